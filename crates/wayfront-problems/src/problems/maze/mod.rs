//! The plain maze: with equal steps, the first arrival is the shortest.

mod judge;

use wayfront::grid::Cell;
use wayfront_formats::Result;
use wayfront_formats::internal::{Field, Reader};

use super::walls::crossing;
use crate::messages::ExplanationMessages;
use crate::{Instance, Problem, RunLimits};

pub(super) const PROBLEM: Problem = Problem {
    name: "maze",
    number: 2178,
    summary_id: "maze-summary",
    statement_id: "maze-statement",
    format_id: "maze-format",
    example: "3 5\n10111\n10101\n11101\n",
    example_answer: 11,
    no_route: "-1",
    offset: 1,
    limits: RunLimits::new(1, 192),
    messages: &MESSAGES,
    inputs: &judge::INPUTS,
    mistakes: judge::add_mistakes,
    read,
};

pub(super) const MESSAGES: ExplanationMessages = ExplanationMessages {
    question: "maze-question",
    answer: "problem-answer-cells",
    answer_name: "problem-unit-cells",
    convention: Some("maze-convention"),
    ..ExplanationMessages::UNWEIGHTED
};

fn read(reader: &mut Reader<'_>) -> Result<Box<dyn Instance>> {
    let size = reader.header([Field::ROWS, Field::COLUMNS])?;
    crossing::read(reader, size, [Cell::Solid, Cell::Open], 0)
}
