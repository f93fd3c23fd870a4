//! Writes a failing input, the program's result and an optimal route.

use std::io::{self, Write};

use wayfront::{Limits, Outcome};
use wayfront_formats::Text;
use wayfront_problems::judge::Failure;

use super::Check;
use super::messages::describe_size;
use crate::excerpt::{LINES, escaped, excerpt};
use crate::{Out, localize, solution};

/// An input within these limits is shown in full, with its route.
const MAX_INPUT_LINES: usize = 210;
const MAX_INPUT_BYTES: usize = 6000;

impl Check<'_> {
    pub(super) fn write_failure(self, out: &mut Out, failure: &Failure) -> io::Result<()> {
        let is_complete = is_shown_in_full(&failure.input);
        writeln!(out, "{}", self.format_metadata(failure, is_complete))?;
        self.write_input(out, &failure.input)?;
        writeln!(out)?;
        self.write_outputs(out, failure)?;
        if let Some(message) = &failure.checker {
            let label = localize!(self.language, "check-label-checker");
            writeln!(out, "{label}: {}", excerpt(message.trim(), LINES))?;
        }
        if let Some(finding) = &failure.sanitizer {
            let label = localize!(self.language, "check-label-sanitizer");
            writeln!(out, "\n{label}:\n{}", excerpt(&self.language.format(finding), LINES))?;
        }
        if is_complete { self.write_route(out, &failure.input) } else { Ok(()) }
    }

    pub(super) fn write_input(self, out: &mut Out, input: &str) -> io::Result<()> {
        let (label, input) = (localize!(self.language, "check-label-input"), input.trim_end());
        if is_shown_in_full(input) {
            return writeln!(out, "{label}:\n{}", escaped(input));
        }
        let omission = localize!(self.language, "check-input-truncated");
        writeln!(out, "{label}:\n{}\n{omission}", excerpt(input, LINES))
    }

    /// A line with the size and the origin of the input, or nothing if neither applies.
    fn format_metadata(self, failure: &Failure, is_complete: bool) -> String {
        let size = failure.size.as_ref().filter(|_| !is_complete).map(|&size| describe_size(size));
        let original_size = failure.original_size.as_ref().map(|&size| describe_size(size));
        let parts = [
            size.map(|size| self.language.format(&size)),
            failure
                .origin
                .as_deref()
                .map(|origin| localize!(self.language, "check-origin", origin)),
            original_size.map(|size| localize!(self.language, "check-original-size", size)),
        ];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        if parts.is_empty() { String::new() } else { format!("({})\n", parts.join("; ")) }
    }

    /// Writes an optimal route for `input`, if there is one.
    fn write_route(self, out: &mut Out, input: &str) -> io::Result<()> {
        let text = Text::new("input", input.to_owned()).ok();
        let parsed = self.problem.zip(text).map(|(problem, text)| problem.read(&mut text.reader()));
        let Some(Ok(instance)) = parsed else { return Ok(()) };
        match instance.solve(&Limits::new()) {
            Ok(solved) if matches!(solved.outcome, Outcome::Found(_)) => {
                writeln!(out, "\n{}:", localize!(self.language, "check-label-route"))?;
                solution::route(out, &solved.view, self.language)
            }
            _ => Ok(()),
        }
    }
}

fn is_shown_in_full(input: &str) -> bool {
    let input = input.trim_end();
    input.len() <= MAX_INPUT_BYTES && input.lines().count() <= MAX_INPUT_LINES
}
