//! Breaking walls by day: the time of day is part of the place, and breaks are a resource.

mod judge;

use wayfront::record::{Fact, Label};
use wayfront::search::Step;
use wayfront_formats::Result;
use wayfront_formats::internal::{Field, Reader};

use super::walls;
use crate::grid_model::{GridRules, State, Visit};
use crate::messages::{ExplanationMessages, Variable};
use crate::tile_map::TileMap;
use crate::{Instance, Problem, RunLimits};

pub(super) const PROBLEM: Problem = Problem {
    name: "night-walls",
    number: 16933,
    summary_id: "night-walls-summary",
    statement_id: "night-walls-statement",
    format_id: "walls-format",
    example: "2 4 1\n0010\n1110\n",
    example_answer: 6,
    no_route: "-1",
    offset: 1,
    limits: RunLimits::new(2, 512).needing_a_jit(),
    messages: &ExplanationMessages {
        question: "night-walls-question",
        state: &["night-walls-state", "walls-state"],
        skipped_moves: Some("night-walls-skipped-moves"),
        flag: Some(Variable { json_key: "night", description: "night-walls-flag" }),
        ..walls::MESSAGES
    },
    inputs: &judge::INPUTS,
    mistakes: judge::add_mistakes,
    read,
};

fn read(reader: &mut Reader<'_>) -> Result<Box<dyn Instance>> {
    let [rows, columns, breaks] = reader.header([Field::ROWS, Field::COLUMNS, walls::BREAKS])?;
    let map = TileMap::read_corner_to_corner(reader, [rows, columns])?;
    Ok(Box::new((map, NightWalls { breaks: breaks.value })))
}

#[derive(Clone, Copy)]
struct NightWalls {
    breaks: u64,
}

impl GridRules for NightWalls {
    /// The walls broken, and whether the next move is by night.
    type Data = (u32, bool);
    type Cost = Step;
    const HAS_RESOURCE: bool = true;

    #[inline]
    fn visit_moves(
        &self,
        map: &TileMap,
        from: State<Self>,
        can_spend: bool,
        mut visit: impl Visit<Self>,
    ) {
        let (from, (break_count, is_night)) = from;
        let mut should_wait = false;
        map.visit_neighbors(from, |point, tile| match tile {
            TileMap::OPEN => visit((point, (break_count, !is_night)), Step),
            _ if !can_spend => {}
            _ if is_night => should_wait = true,
            _ => visit((point, (break_count + 1, true)), Step),
        });
        // Any wait can be postponed until the wall that requires it.
        if should_wait {
            visit((from, (break_count, false)), Step);
        }
    }

    fn layer_count(&self) -> usize {
        2
    }

    fn get_layer((_, is_night): Self::Data) -> usize {
        is_night.into()
    }

    fn limit(&self) -> u64 {
        self.breaks
    }

    fn used((break_count, _): Self::Data) -> u32 {
        break_count
    }

    fn label(&self, (break_count, is_night): Self::Data) -> Label {
        vec![Fact::Used(break_count.into()), Fact::Flag(is_night)]
    }
}
