//! Comments that declare a graph undirected.

use wayfront::message;

use super::GraphOptions;
use super::identifier::split_name;
use super::rows::COMMENT_MARKS;
use super::words::starts_with_any;
use crate::source::Source;
use crate::{Line, Note};

/// Whether a comment or title is SNAP's `# Undirected graph` or KONECT's `% sym`, in any letter
/// case and with any separator.
pub(super) fn is_undirected_marker(line: Line<'_>) -> bool {
    const MAX_MARKER_LENGTH: usize = 64;
    const NEXT_WORDS: [&str; 6] = ["graph", "network", "weighted", "unweighted", "true", "yes"];
    let prefix = &line.bytes[..line.bytes.len().min(MAX_MARKER_LENGTH)];
    let words = split_name(&String::from_utf8_lossy(prefix));
    match words.first().map(String::as_str) {
        Some("undirected") => words.get(1).is_none_or(|word| NEXT_WORDS.contains(&&**word)),
        Some("sym") => starts_with_any(prefix, b"%"),
        _ => false,
    }
}

/// Makes `options` undirected, with a note, if a line before `header_offset` or a leading comment
/// is such a marker.
pub(super) fn apply_marker(
    source: Source<'_>,
    header_offset: usize,
    options: &GraphOptions,
) -> (GraphOptions, Option<Note>) {
    let marker = (source.non_blank_lines())
        .take_while(|line| {
            line.offset < header_offset || starts_with_any(line.bytes, COMMENT_MARKS)
        })
        .find(|&line| !options.undirected && is_undirected_marker(line));
    let undirected = options.undirected || marker.is_some();
    let note = marker.map(|line| source.note(line.offset, message!("graph-undirected-marker")));
    (GraphOptions { undirected, ..options.clone() }, note)
}
