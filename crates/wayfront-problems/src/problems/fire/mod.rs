//! Escaping a fire: the fires and the runner share one search, and a cell belongs to the first to
//! reach it. The fires are queued first, so they win every tie.

mod judge;

use wayfront::record::{Fact, Label};
use wayfront::search::Step;
use wayfront_formats::Result;
use wayfront_formats::internal::{Field, Reader};

use crate::grid_model::{GridRules, State, Visit};
use crate::messages::{ExplanationMessages, Hazard};
use crate::tile_map::{Goal, Point, Spelling, TileMap};
use crate::{Instance, Problem, RunLimits};

pub(super) const PROBLEM: Problem = Problem {
    name: "fire",
    number: 4179,
    summary_id: "fire-summary",
    statement_id: "fire-statement",
    format_id: "fire-format",
    example: "4 5\n#####\nF..J#\n###.#\n###.#\n",
    example_answer: 3,
    no_route: "IMPOSSIBLE",
    offset: 1,
    limits: RunLimits::new(1, 256),
    messages: &ExplanationMessages {
        question: "fire-question",
        answer: "fire-answer",
        layer: "fire-layer",
        time: "fire-time",
        state: &["fire-state"],
        skipped_moves: Some("fire-skipped-moves"),
        convention: Some("fire-convention"),
        hazard: Some(Hazard {
            json_key: "fire",
            name: "explain-tile-fire",
            reached: "fire-reached",
            duplicate: "fire-duplicate",
            hazard_first: "fire-hazard-first",
            player_first: "fire-player-first",
        }),
        ..ExplanationMessages::UNWEIGHTED
    },
    inputs: &judge::INPUTS,
    mistakes: judge::add_mistakes,
    read,
};

fn read(reader: &mut Reader<'_>) -> Result<Box<dyn Instance>> {
    let size = reader.header([Field::ROWS, Field::COLUMNS])?;
    let (map, start) = TileMap::read_with_start(
        reader,
        size,
        Spelling { symbols: ".#JF", tiles: ".#S^" },
        "fire-legend",
    )?;
    Ok(Box::new((map.with_goal(Goal::Edge), Fire { start })))
}

#[derive(Clone, Copy)]
struct Fire {
    start: Point,
}

impl GridRules for Fire {
    /// Whether the state is a fire, and not the runner.
    type Data = bool;
    type Cost = Step;
    const IS_RACE: bool = true;

    #[inline]
    fn visit_moves(&self, map: &TileMap, from: State<Self>, _: bool, mut visit: impl Visit<Self>) {
        map.visit_neighbors(from.0, |point, tile| {
            if tile == TileMap::OPEN {
                visit((point, from.1), Step);
            }
        });
    }

    fn starts(&self, map: &TileMap) -> impl IntoIterator<Item = State<Self>> {
        map.find_points(TileMap::HAZARD).map(|point| (point, true)).chain([(self.start, false)])
    }

    fn is_goal(&self, map: &TileMap, (point, is_fire): State<Self>) -> bool {
        !is_fire && map.is_edge(point)
    }

    fn label(&self, is_fire: bool) -> Label {
        Label::from_iter(is_fire.then_some(Fact::Hazard))
    }
}
