//! Short excerpts of a program's output that are safe to print.

use wayfront_formats::internal::escape;

/// The default number of lines in an excerpt.
pub const LINES: usize = 12;
const MAX_LINE_LENGTH: usize = 200;

/// The first `max_lines` lines of `text`, escaped. Each truncation is marked.
pub fn excerpt(text: &str, max_lines: usize) -> String {
    let truncate_line = |line: &str| match line.char_indices().nth(MAX_LINE_LENGTH) {
        Some((end, _)) => escaped(&line[..end]) + " [...]",
        None => escaped(line),
    };
    let mut lines: Vec<_> = text.lines().take(max_lines).map(truncate_line).collect();
    lines.extend(text.lines().nth(max_lines).map(|_| "[...]".to_owned()));
    lines.join("\n")
}

/// The last [`LINES`] lines of `text`.
pub fn tail(text: &str) -> &str {
    let line_limit_start = text.rmatch_indices('\n').nth(LINES - 1).map_or(0, |(end, _)| end + 1);
    let length_limit_start =
        text.char_indices().nth_back(LINES * MAX_LINE_LENGTH).map_or(0, |(start, _)| start);
    &text[line_limit_start.max(length_limit_start)..]
}

/// Keeps the lines and their indentation, and escapes other control characters.
pub fn escaped(text: &str) -> String {
    text.lines().map(|line| escape(&line.replace('\t', "    "))).collect::<Vec<_>>().join("\n")
}
