//! Keys and doors: the keys held are part of the place.

mod judge;

use wayfront::record::{Fact, Label};
use wayfront::search::Step;
use wayfront_formats::Result;
use wayfront_formats::internal::{Field, Reader};

use crate::grid_model::{GridRules, State, Visit};
use crate::messages::ExplanationMessages;
use crate::tile_map::{Point, Spelling, TileMap};
use crate::{Instance, Problem, RunLimits};

pub(super) const PROBLEM: Problem = Problem {
    name: "keys",
    number: 1194,
    summary_id: "keys-summary",
    statement_id: "keys-statement",
    format_id: "keys-format",
    example: "2 5\na.0A1\n##.##\n",
    example_answer: 6,
    no_route: "-1",
    offset: 0,
    limits: RunLimits::new(2, 128),
    messages: &ExplanationMessages {
        question: "keys-question",
        state: &["keys-state"],
        skipped_moves: Some("keys-skipped-moves"),
        naive_soundness: "problem-naive-unsound",
        naive_causes: &[judge::NO_KEYS],
        ..ExplanationMessages::UNWEIGHTED
    },
    inputs: &judge::INPUTS,
    mistakes: judge::add_mistakes,
    read,
};

fn read(reader: &mut Reader<'_>) -> Result<Box<dyn Instance>> {
    let size = reader.header([Field::ROWS, Field::COLUMNS])?;
    let spelling = Spelling { symbols: ".#01abcdefABCDEF", tiles: ".#SGabcdefABCDEF" };
    let (map, start) = TileMap::read_with_start(reader, size, spelling, "keys-legend")?;
    let (has_tile, mut useful_count) = (|tile| map.find_points(tile).next().is_some(), 0);
    let bits = [0, 1, 2, 3, 4, 5].map(|letter| {
        let is_useful = u8::from(has_tile(b'a' + letter) && has_tile(b'A' + letter));
        useful_count += is_useful;
        is_useful << (useful_count - is_useful)
    });
    Ok(Box::new((map, Keys { start, bits, set_count: 1 << useful_count })))
}

#[derive(Clone, Copy)]
struct Keys {
    start: Point,
    /// Each letter's bit in a set of keys. A key that opens no door has none, which saves places.
    bits: [u8; 6],
    /// The number of distinct sets of keys.
    set_count: usize,
}

impl GridRules for Keys {
    /// The set of keys held.
    type Data = u8;
    type Cost = Step;

    #[inline]
    fn visit_moves(
        &self,
        map: &TileMap,
        (from, key_set): State<Self>,
        _: bool,
        mut visit: impl Visit<Self>,
    ) {
        map.visit_neighbors(from, |point, tile| match tile {
            TileMap::WALL => {}
            b'A'..=b'F' if key_set & self.bits[usize::from(tile - b'A')] == 0 => {}
            b'a'..=b'f' => visit((point, key_set | self.bits[usize::from(tile - b'a')]), Step),
            _ => visit((point, key_set), Step),
        });
    }

    fn starts(&self, _: &TileMap) -> impl IntoIterator<Item = State<Self>> {
        [(self.start, 0)]
    }

    fn is_goal(&self, map: &TileMap, (point, _): State<Self>) -> bool {
        map.tile(point.position()) == TileMap::GOAL
    }

    fn layer_count(&self) -> usize {
        self.set_count
    }

    fn get_layer(key_set: u8) -> usize {
        key_set.into()
    }

    fn label(&self, key_set: u8) -> Label {
        let keys = ('a'..='f').zip(self.bits).filter(|(_, bit)| key_set & bit != 0);
        vec![Fact::Keys(keys.map(|(letter, _)| (letter.into(), 1)).collect())]
    }
}
