//! Output comparison for problems that have no checker.

use std::borrow::Cow;

const TRAILING_WHITESPACE: [char; 4] = [' ', '\t', '\r', '\n'];

/// The rule by which an output equals the expected output.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Comparison {
    /// Equal after trailing whitespace is removed from each line and from the end.
    #[default]
    Lines,
    /// As `Lines`, but a space also matches a line break.
    Separators,
    /// The same whitespace-separated tokens.
    Tokens,
}

impl Comparison {
    /// Whether `output` equals `expected` under this rule.
    pub fn matches(self, output: &str, expected: &str) -> bool {
        match self {
            Self::Lines => split_lines(output).eq(split_lines(expected)),
            Self::Separators => {
                let split_line = |line| str::split(line, ' ');
                let expected_fields = split_lines(expected).flat_map(split_line);
                split_lines(output).flat_map(split_line).eq(expected_fields)
            }
            Self::Tokens => output.split_ascii_whitespace().eq(expected.split_ascii_whitespace()),
        }
    }

    /// Returns `output` as a checker reads it.
    pub(super) fn normalize(self, output: &str) -> Cow<'_, str> {
        match self {
            Self::Lines | Self::Separators => trim_lines(output).into(),
            Self::Tokens => output.into(),
        }
    }
}

/// Removes trailing whitespace from each line and from the end, including the last line break.
pub(super) fn trim_lines(text: &str) -> String {
    let mut trimmed: String = split_lines(text).flat_map(|line| [line, "\n"]).collect();
    trimmed.pop();
    trimmed
}

/// Whether the last lines of `output` equal `expected`.
pub(super) fn ends_with_answer(output: &str, expected: &str) -> bool {
    let mut output_lines = output.trim().lines().rev().map(str::trim);
    let mut expected_lines = expected.trim().lines().rev().map(str::trim).peekable();
    expected_lines.peek().is_some() && expected_lines.all(|line| output_lines.next() == Some(line))
}

fn split_lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.trim_end_matches(TRAILING_WHITESPACE).lines();
    lines.map(|line| line.trim_end_matches(TRAILING_WHITESPACE))
}

#[cfg(test)]
mod tests {
    use super::Comparison::{Lines, Separators, Tokens};

    #[test]
    fn each_rule_ignores_only_its_own_whitespace() {
        for (output, expected_matches) in [
            ("1 2 \t\r\n3\n\n \n", [true, true, true]),
            ("1 2\n3", [true, true, true]),
            ("1\n2 3\n", [false, true, true]),
            (" 1 2\n3\n", [false, false, true]),
            ("\n1 2\n3\n", [false, false, true]),
            ("1  2\n3\n", [false, false, true]),
            ("1\t2\n3\n", [false, false, true]),
            ("1 2\n\n3\n", [false, false, true]),
            ("1 2\n3\u{a0}\n", [false, false, false]),
            ("\u{feff}1 2\n3\n", [false, false, false]),
            ("1 2\n", [false, false, false]),
        ] {
            let matches = [Lines, Separators, Tokens].map(|rule| rule.matches(output, "1 2\n3\n"));
            assert_eq!(matches, expected_matches, "{output:?}");
        }
    }

    #[test]
    fn a_checker_reads_no_trailing_whitespace() {
        assert_eq!(Lines.normalize(" a \r\n\nb\t\n\n"), " a\n\nb");
        assert_eq!(Lines.normalize(" \n"), "");
        assert_eq!(Tokens.normalize("a \n"), "a \n");
    }
}
