//! Lines of whitespace-separated words, and the checks that formats with a counted header share.

use wayfront::graph::Graph;
use wayfront::message;

use super::cell::{normalize_cell, parse_digits};
use crate::excerpt::shorten;
use crate::source::Source;
use crate::{Class, Error, Field, Line, Result};

/// The ID of the name of a field that refers to a node.
pub(super) const NODE_FIELD_NAME: &str = "field-node";

/// The field of a header that counts the nodes.
pub(super) const fn make_node_count_field(min: u64) -> Field {
    Field::new("field-node-count", min, Graph::MAX_NODES as u64)
}

/// Splits `line` at whitespace, except inside double quotes or inside a tuple such as `(0, 1)`,
/// which is how NetworkX writes the nodes of a grid.
#[inline]
pub(super) fn split_words(line: Line<'_>) -> impl Iterator<Item = Line<'_>> + Clone {
    let classify = |character: char| {
        if character.is_ascii_graphic() {
            return Class::Other;
        }
        match Class::from_char(character) {
            Class::Separator => Class::Other,
            class => class,
        }
    };
    line.split_fields(classify, move |start, first| match first {
        '"' => Some(start + 1 + memchr::memchr(b'"', line.slice(start + 1, line.end()).bytes)?),
        '(' => Some(start + get_tuple_length(line.slice(start, line.end()).bytes)? - 1),
        _ => None,
    })
}

/// The length of the tuple at the start of `bytes`, if its parenthesis is closed.
#[cold]
pub(super) fn get_tuple_length(bytes: &[u8]) -> Option<usize> {
    /// Keeps the time linear for a line of unclosed parentheses.
    const MAX_TUPLE_LENGTH: usize = 1024;
    let mut depth = 1_usize;
    let closing_index =
        bytes.strip_prefix(b"(")?.iter().take(MAX_TUPLE_LENGTH).position(|&byte| {
            depth = depth + usize::from(byte == b'(') - usize::from(byte == b')');
            depth == 0
        })?;
    Some(closing_index + 2)
}

/// Whether the first non-whitespace byte of `line` is one of `markers`.
#[inline]
pub(super) fn starts_with_any(line: &[u8], markers: &[u8]) -> bool {
    line.trim_ascii_start().first().is_some_and(|first| markers.contains(first))
}

/// Parses `word` as an integer within the range of `field`.
#[inline]
pub(super) fn parse_integer(source: Source<'_>, word: Line<'_>, field: Field) -> Result<u64> {
    let value = parse_digits(word.bytes).or_else(|| normalize_cell(word.bytes).parse().ok());
    value
        .filter(|value| (field.min..=field.max).contains(value))
        .ok_or_else(|| make_integer_error(source, word, field))
}

#[cold]
fn make_integer_error(source: Source<'_>, word: Line<'_>, field: Field) -> Error {
    let (name, actual) = (field.name(), shorten(word.bytes));
    source.error(
        word.offset,
        message!("graph-invalid-integer", name, actual, min = field.min, max = field.max),
    )
}

/// Splits `line` into exactly `N` words. `form` shows the expected layout in the error.
#[inline]
pub(super) fn split_exactly<'a, const N: usize>(
    source: Source<'_>,
    line: Line<'a>,
    form: &str,
) -> Result<[Line<'a>; N]> {
    let (mut words, mut remaining) = ([line; N], split_words(line));
    for word in &mut words {
        *word = remaining.next().ok_or_else(|| make_form_error(source, line.end(), form))?;
    }
    remaining.next().map_or(Ok(words), |extra| Err(make_form_error(source, extra.offset, form)))
}

/// The error for a line that does not have the layout `form`.
#[cold]
pub(super) fn make_form_error(source: Source<'_>, offset: usize, form: &str) -> Error {
    source.error(offset, message!("graph-line-form", form))
}

/// Checks the `actual` number of records against the count that the header at `offset` declares.
/// `records_id` is the catalog ID of their plural name.
pub(super) fn check_count(
    source: Source<'_>,
    offset: usize,
    records_id: &'static str,
    expected: u64,
    actual: u64,
) -> Result<()> {
    if expected == actual {
        return Ok(());
    }
    let cause = message!(
        "graph-count-mismatch",
        expected,
        actual,
        records = message::Message::new(records_id)
    );
    let help = message!("graph-count-mismatch-help", actual);
    Err(source.error(offset, cause).help(help))
}

/// Limits the isolated nodes that the header at `offset` declares, as they take memory but no
/// input.
pub(super) fn check_isolated_nodes(
    source: Source<'_>,
    offset: usize,
    node_count: u64,
    edge_count: u64,
) -> Result<()> {
    const MAX_ISOLATED_NODES: u64 = 1 << 20;
    if node_count <= 2 * edge_count + MAX_ISOLATED_NODES {
        return Ok(());
    }
    let cause = message!("graph-isolated-nodes", node_count, edge_count);
    let help = message!("graph-isolated-nodes-help");
    Err(source.error(offset, cause).past_limit().help(help))
}
