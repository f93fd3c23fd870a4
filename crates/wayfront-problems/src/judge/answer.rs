//! The expected answers of a catalog problem. An answer of -1 means that there is no route.

use wayfront::Limits;
use wayfront_formats::Text;

use crate::Problem;
use crate::inputs::Case;

/// A valid input with its expected answer.
pub(super) struct SolvedCase {
    pub(super) case: Case,
    pub(super) expected: i64,
}

impl Problem {
    /// Returns the answer to any input that parses, valid or not.
    pub(super) fn solve_text(&self, input: &str) -> Option<i64> {
        let text = Text::new("input", input.to_owned()).ok()?;
        let outcome = self.read(&mut text.reader()).ok()?.answer(&Limits::new()).ok()?;
        Some(outcome.found().map_or(-1, |answer| answer as i64))
    }

    /// Returns `None` if `case` violates the problem's limits or guarantees.
    pub(super) fn compute_expected(&self, case: &Case) -> Option<i64> {
        if !self.inputs.is_valid(case) {
            return None;
        }
        let answer = self.solve_text(&self.inputs.format_case(case))?;
        (answer >= 0 || !self.inputs.guarantees_route()).then_some(answer)
    }

    /// Returns `None` if `case` is invalid.
    pub(super) fn solve_case(&self, case: Case) -> Option<SolvedCase> {
        Some(SolvedCase { expected: self.compute_expected(&case)?, case })
    }

    pub(super) fn format_answer(&self, answer: i64) -> String {
        if answer < 0 { self.no_route.into() } else { answer.to_string() }
    }
}
