//! DIMACS point-to-point queries: `p aux sp p2p COUNT`, then a line `q FROM TO` for each.

use wayfront::message;

use super::Network;
use super::query_rows::GraphQuery;
use super::words::{check_count, make_form_error, parse_integer, split_exactly, split_words};
use crate::excerpt::count_line_breaks;
use crate::source::Source;
use crate::{Error, Field, Line, MemoryBudget, Result};

fn is_keyword(word: Line<'_>, name: &str) -> bool {
    word.bytes.eq_ignore_ascii_case(name.as_bytes())
}

fn read_records(source: Source<'_>) -> impl Iterator<Item = Line<'_>> {
    source
        .non_blank_lines()
        .filter(|&line| !split_words(line).next().is_some_and(|word| is_keyword(word, "c")))
}

/// The type keyword of an auxiliary DIMACS file: `p2p`, `ss` or `co`.
fn find_auxiliary_kind(source: Source<'_>) -> Option<Line<'_>> {
    let mut words = split_words(read_records(source).next()?);
    let is_auxiliary = ["p", "aux", "sp"]
        .iter()
        .all(|name| words.next().is_some_and(|word| is_keyword(word, name)));
    words.next().filter(|_| is_auxiliary)
}

/// The error for such a file where a graph is expected.
pub(super) fn make_not_a_graph_error(source: Source<'_>) -> Option<Error> {
    let kind = find_auxiliary_kind(source)?;
    let cause = if is_keyword(kind, "co") {
        message!("dimacs-coordinates-as-graph")
    } else {
        message!("dimacs-queries-as-graph")
    };
    Some(source.error(kind.offset, cause).help(message!("dimacs-auxiliary-help")))
}

/// The queries, or `None` if the content is in some other format.
pub(super) fn read(
    source: Source<'_>,
    network: &Network,
    memory: &mut MemoryBudget,
) -> Result<Option<Vec<GraphQuery>>> {
    let Some(kind) = find_auxiliary_kind(source) else { return Ok(None) };
    if !is_keyword(kind, "p2p") {
        let error = source.error(kind.offset, message!("dimacs-expected-p2p"));
        return Err(error.help(message!("dimacs-expected-p2p-help")));
    }
    let mut lines = read_records(source);
    let [.., count] =
        split_exactly::<5>(source, lines.next().unwrap_or(kind), "p aux sp p2p COUNT")?;
    let expected_count =
        parse_integer(source, count, Field::new("field-query-count", 1, u32::MAX.into()))?;
    let parse_node = |word: Line<'_>| {
        network.resolve_node(word.as_str(), &|message| source.error(word.offset, message))
    };
    let (mut queries, mut line, mut previous_offset) = (Vec::new(), 1, 0);
    for record in lines {
        let [keyword, from, to] = split_exactly(source, record, "q FROM TO")?;
        if !is_keyword(keyword, "q") {
            return Err(make_form_error(source, keyword.offset, "q FROM TO"));
        }
        memory.charge(size_of::<GraphQuery>() as u64)?;
        (line, previous_offset) =
            (line + count_line_breaks(source.bytes, previous_offset..record.offset), record.offset);
        queries.push(GraphQuery {
            from: parse_node(from)?,
            to: parse_node(to)?,
            max: Vec::new(),
            line,
        });
    }
    check_count(
        source,
        count.offset,
        "graph-records-queries",
        expected_count,
        queries.len() as u64,
    )?;
    Ok(Some(queries))
}
