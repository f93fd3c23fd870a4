//! Converts a byte offset to a line, a column and an excerpt. These are computed only for an error
//! or a note, so readers keep no line index.

use std::fmt;

use crate::characters::{characters, push_escaped};

/// The number of characters shown on each side of an error. Both sides fit an 80-column terminal.
const CONTEXT_LENGTH: usize = 36;

#[derive(Debug, Clone)]
pub(crate) struct Excerpt {
    pub(crate) line: usize,
    pub(crate) column: usize,
    before: String,
    after: String,
}

impl Excerpt {
    pub(crate) fn new(bytes: &[u8], offset: usize) -> Self {
        let (head, tail) = bytes.split_at(offset.min(bytes.len()));
        let line_break_count = count_line_breaks(bytes, 0..head.len());
        let head = &head[memchr::memrchr2(b'\n', b'\r', head).map_or(0, |index| index + 1)..];
        let tail = &tail[..memchr::memchr2(b'\n', b'\r', tail).unwrap_or(tail.len())];
        let preceding_count = characters(head).count();
        let before = match characters(head).nth(preceding_count.saturating_sub(CONTEXT_LENGTH)) {
            Some((start @ 1.., _)) => format!("...{}", shorten(&head[start..])),
            _ => shorten(head),
        };
        Self {
            line: line_break_count + 1,
            column: preceding_count + 1,
            before,
            after: shorten(tail),
        }
    }

    /// The location of the invalid byte that follows `valid_prefix`, without the text around it.
    pub(crate) fn at_invalid_byte(valid_prefix: &[u8]) -> Self {
        let excerpt = Self::new(valid_prefix, valid_prefix.len());
        let before = if excerpt.column > 1 { "..." } else { "" }.to_owned();
        Self { before, after: char::REPLACEMENT_CHARACTER.into(), ..excerpt }
    }
}

/// Counts the line breaks in `range`. CRLF counts once.
pub(crate) fn count_line_breaks(bytes: &[u8], range: std::ops::Range<usize>) -> usize {
    memchr::memchr2_iter(b'\n', b'\r', &bytes[range.clone()])
        .filter(|&index| !bytes[range.start + index..].starts_with(b"\r\n"))
        .count()
}

/// Truncates `bytes` to [`CONTEXT_LENGTH`] characters and escapes them.
pub(crate) fn shorten(bytes: &[u8]) -> String {
    let mut excerpt = String::new();
    let mut rest = characters(bytes);
    for (_, character) in rest.by_ref().take(CONTEXT_LENGTH) {
        push_escaped(&mut excerpt, if character == '\t' { ' ' } else { character });
    }
    if rest.next().is_some() {
        excerpt.push_str("...");
    }
    excerpt
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, before, after, .. } = self;
        let gutter = " ".repeat(line.to_string().len());
        let indent = " ".repeat(unicode_width::UnicodeWidthStr::width(before.as_str()));
        write!(f, " {line} | {before}{after}\n {gutter} | {indent}^")
    }
}
