//! The expected and the actual output, and their first difference.

use std::io::{self, Write};

use wayfront_problems::judge::{Comparison, Failure};

use super::Check;
use super::messages::describe_run_error;
use crate::excerpt::{LINES, escaped, excerpt, tail};
use crate::{Out, localize};

/// For a longer line, the position of the first difference is shown.
const MAX_SHORT_LINE_LENGTH: usize = 60;
/// The characters that are shown before the first difference in a long line.
const CONTEXT_LENGTH: usize = 20;

impl Check<'_> {
    pub(super) fn write_outputs(self, out: &mut Out, failure: &Failure) -> io::Result<()> {
        let (expected, actual) = (failure.expected.trim_end(), failure.output().trim_end());
        let labels =
            ["check-label-expected", "check-label-output"].map(|id| localize!(self.language, id));
        if !expected.is_empty() {
            write_labeled(out, &labels[0], &excerpt(expected, LINES))?;
        }
        if let Some(error) = describe_run_error(&failure.result) {
            let label = localize!(self.language, "check-label-result");
            return writeln!(out, "{label}: {}", escaped(&self.language.format(&error)));
        }
        if actual.is_empty() {
            return write_labeled(out, &labels[1], &localize!(self.language, "check-no-output"));
        }
        // A one-line answer is probably the last line, after any debug output.
        if !expected.contains('\n') && actual.contains('\n') {
            let last_lines = tail(actual);
            let label_id = if last_lines.len() < actual.len() {
                "check-output-tail"
            } else {
                "check-label-output"
            };
            return writeln!(
                out,
                "{}:\n{}",
                localize!(self.language, label_id),
                escaped(last_lines)
            );
        }
        write_labeled(out, &labels[1], &excerpt(actual, LINES))?;

        let is_long = expected.contains('\n') || expected.len() > MAX_SHORT_LINE_LENGTH;
        // A checker may accept other outputs than the expected one.
        let shows_difference = is_long && failure.checker.is_none();
        let Some((number, lines)) =
            find_first_difference(expected, actual).filter(|_| shows_difference)
        else {
            return Ok(());
        };
        let heading = localize!(self.language, "check-first-difference", line = number);
        writeln!(out, "\n{heading}")?;
        let prefix_length = match lines {
            [Some(expected_line), Some(actual_line)]
                if expected_line.len().max(actual_line.len()) > MAX_SHORT_LINE_LENGTH =>
            {
                expected_line.chars().zip(actual_line.chars()).take_while(|(a, b)| a == b).count()
            }
            _ => 0,
        };
        labels.iter().zip(lines).try_for_each(|(label, line)| {
            let end_marker = localize!(self.language, "check-end-of-output");
            let shown = line
                .map(|line| skip_characters(line, prefix_length.saturating_sub(CONTEXT_LENGTH)));
            writeln!(out, "  {label}: {}", shown.as_deref().unwrap_or(&end_marker))
        })
    }
}

fn write_labeled(out: &mut Out, label: &str, text: &str) -> io::Result<()> {
    writeln!(out, "{label}:{}{text}", if text.contains('\n') { '\n' } else { ' ' })
}

/// Returns the number of the first line that differs, and that line of each text that has it.
/// Differences in whitespace count only if the tokens are all equal.
fn find_first_difference<'a>(
    expected: &'a str,
    actual: &'a str,
) -> Option<(usize, [Option<&'a str>; 2])> {
    let has_equal_tokens = Comparison::Tokens.matches(actual, expected);
    let comparison = if has_equal_tokens { Comparison::Lines } else { Comparison::Tokens };
    let (mut expected, mut actual) = (expected.lines(), actual.lines());
    let pairs = std::iter::repeat_with(|| [expected.next(), actual.next()]);
    (1..).zip(pairs.take_while(|pair| *pair != [None; 2])).find(|(_, pair)| match pair {
        [Some(expected_line), Some(line)] => !comparison.matches(line, expected_line),
        _ => true,
    })
}

/// A line without its first `skipped` characters.
fn skip_characters(line: &str, skipped: usize) -> String {
    let rest: String = line.chars().skip(skipped).collect();
    format!("{}{}", if skipped > 0 { "[...] " } else { "" }, excerpt(&rest, 1))
}
