//! Breaking one wall: the walls problem with K = 1.

mod judge;

use wayfront::grid::Cell;
use wayfront_formats::Result;
use wayfront_formats::internal::{Field, Reader};

use super::walls::{self, crossing};
use crate::messages::ExplanationMessages;
use crate::{Instance, Problem, RunLimits};

pub(super) const PROBLEM: Problem = Problem {
    name: "one-wall",
    number: 2206,
    summary_id: "one-wall-summary",
    statement_id: "one-wall-statement",
    format_id: "one-wall-format",
    example: "3 5\n01000\n01011\n00010\n",
    example_answer: 7,
    no_route: "-1",
    offset: 1,
    limits: RunLimits::new(2, 192),
    messages: &ExplanationMessages { question: "one-wall-question", ..walls::MESSAGES },
    inputs: &judge::INPUTS,
    mistakes: judge::add_mistakes,
    read,
};

fn read(reader: &mut Reader<'_>) -> Result<Box<dyn Instance>> {
    let size = reader.header([Field::ROWS, Field::COLUMNS])?;
    crossing::read(reader, size, [Cell::Open, Cell::Wall], 1)
}
