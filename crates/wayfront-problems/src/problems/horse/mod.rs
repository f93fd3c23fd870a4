//! A walk with a few knight's leaps: a later arrival matters only if it has leapt less.

mod judge;

use wayfront::level::{Leap, Rules};
use wayfront::message;
use wayfront::record::{Fact, Label};
use wayfront::search::Step;
use wayfront_formats::Result;
use wayfront_formats::internal::{Field, Reader};

use crate::grid_model::{GridRules, State, Visit};
use crate::messages::{ExplanationMessages, Resource, Variable};
use crate::tile_map::TileMap;
use crate::{Instance, Problem, RunLimits};

pub(super) const PROBLEM: Problem = Problem {
    name: "horse",
    number: 1600,
    summary_id: "horse-summary",
    statement_id: "horse-statement",
    format_id: "horse-format",
    example: "1\n4 3\n0 1 0 0\n1 1 0 1\n0 1 0 0\n",
    example_answer: 3,
    no_route: "-1",
    offset: 0,
    limits: RunLimits::new(2, 256).needing_a_jit(),
    messages: &ExplanationMessages {
        question: "horse-question",
        state: &["horse-state"],
        naive_soundness: "problem-naive-unsound",
        naive_causes: &[judge::NO_LEAPS],
        tile_names: &[("solid", "horse-tile-solid")],
        resource: Some(Resource {
            used: Variable { json_key: "leaps", description: "horse-used" },
            name: "horse-resource",
            comparison: "horse-comparison",
        }),
        ..ExplanationMessages::UNWEIGHTED
    },
    inputs: &judge::INPUTS,
    mistakes: judge::add_mistakes,
    read,
};

const LEAPS: Field = Field::new("field-leap-count", 0, u64::MAX);
const KNIGHT: [(i32, i32); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

fn read(reader: &mut Reader<'_>) -> Result<Box<dyn Instance>> {
    let [leaps] = reader.header([LEAPS])?;
    let mut read_side = |field| match reader.token() {
        Some(token) => reader.number(token, field),
        None => Err(reader.text().error_at_end(message!("horse-missing-size"))),
    };
    let (columns, rows) = (read_side(Field::COLUMNS)?, read_side(Field::ROWS)?);
    let map = TileMap::read_corner_to_corner(reader, [rows, columns])?;
    Ok(Box::new((map, Horse { leaps: leaps.value })))
}

#[derive(Clone, Copy)]
struct Horse {
    leaps: u64,
}

impl GridRules for Horse {
    /// The leaps made.
    type Data = u32;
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
        let mut visit_if_open = |point, tile, leaps| {
            if tile == TileMap::OPEN {
                visit((point, leaps), Step);
            }
        };
        map.visit_neighbors(from.0, |point, tile| visit_if_open(point, tile, from.1));
        if can_spend {
            map.visit_offsets(from.0, KNIGHT, |point, tile| visit_if_open(point, tile, from.1 + 1));
        }
    }

    fn limit(&self) -> u64 {
        self.leaps
    }

    fn used(leaps: u32) -> u32 {
        leaps
    }

    fn label(&self, leaps: u32) -> Label {
        vec![Fact::Used(leaps.into())]
    }

    fn to_level_rules(&self) -> Option<Rules> {
        Some(Rules::new().budget("leaps", self.leaps).leap(Leap::new(KNIGHT).spends("leaps", 1)))
    }
}
