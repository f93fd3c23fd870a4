//! Breaking walls: a later arrival matters only if it has broken fewer.

pub(super) mod crossing;
pub(super) mod faulty;
pub(super) mod judge;

use wayfront::grid::Cell;
use wayfront_formats::Result;
use wayfront_formats::internal::{Field, Reader};

use crate::messages::{ExplanationMessages, Resource, Variable};
use crate::{Instance, Problem, RunLimits};

pub(super) const PROBLEM: Problem = Problem {
    name: "walls",
    number: 14442,
    summary_id: "walls-summary",
    statement_id: "walls-statement",
    format_id: "walls-format",
    example: "3 5 1\n01000\n01011\n00010\n",
    example_answer: 7,
    no_route: "-1",
    offset: 1,
    limits: RunLimits::new(2, 512).needing_a_jit(),
    messages: &MESSAGES,
    inputs: &judge::INPUTS,
    mistakes: judge::add_mistakes,
    read,
};

pub(super) const MESSAGES: ExplanationMessages = ExplanationMessages {
    question: "walls-question",
    state: &["walls-state"],
    naive_soundness: "problem-naive-unsound",
    naive_causes: &[judge::ONE_FLAG, judge::NO_BREAKS],
    has_breakable_walls: true,
    resource: Some(Resource {
        used: Variable { json_key: "breaks", description: "walls-used" },
        name: "walls-resource",
        comparison: "walls-comparison",
    }),
    ..super::maze::MESSAGES
};

pub(crate) const BREAKS: Field = Field::new("field-break-count", 0, u64::MAX);

fn read(reader: &mut Reader<'_>) -> Result<Box<dyn Instance>> {
    let [rows, columns, breaks] = reader.header([Field::ROWS, Field::COLUMNS, BREAKS])?;
    crossing::read(reader, [rows, columns], [Cell::Open, Cell::Wall], breaks.value)
}
