//! The fewest walls: entering a wall costs one, and any other move nothing.

mod judge;

use wayfront_formats::Result;
use wayfront_formats::internal::{Field, Reader};

use crate::grid_model::{GridRules, State, Visit};
use crate::messages::ExplanationMessages;
use crate::tile_map::TileMap;
use crate::{Instance, Problem, RunLimits};

pub(super) const PROBLEM: Problem = Problem {
    name: "fewest-walls",
    number: 1261,
    summary_id: "fewest-walls-summary",
    statement_id: "fewest-walls-statement",
    format_id: "fewest-walls-format",
    example: "5 3\n01010\n01011\n01010\n",
    example_answer: 2,
    no_route: "-1",
    offset: 0,
    limits: RunLimits::new(1, 128),
    messages: &ExplanationMessages {
        question: "fewest-walls-question",
        answer: "fewest-walls-answer",
        convention: Some("fewest-walls-convention"),
        has_breakable_walls: true,
        ..ExplanationMessages::WEIGHTED
    },
    inputs: &judge::INPUTS,
    mistakes: judge::add_mistakes,
    read,
};

fn read(reader: &mut Reader<'_>) -> Result<Box<dyn Instance>> {
    let [columns, rows] = reader.header([Field::COLUMNS, Field::ROWS])?;
    Ok(Box::new((TileMap::read_corner_to_corner(reader, [rows, columns])?, FewestWalls)))
}

#[derive(Clone, Copy)]
struct FewestWalls;

impl GridRules for FewestWalls {
    type Data = ();
    type Cost = u64;

    #[inline]
    fn visit_moves(
        &self,
        map: &TileMap,
        (from, ()): State<Self>,
        _: bool,
        mut visit: impl Visit<Self>,
    ) {
        map.visit_neighbors(from, |point, tile| {
            visit((point, ()), u64::from(tile == TileMap::WALL))
        });
    }
}
