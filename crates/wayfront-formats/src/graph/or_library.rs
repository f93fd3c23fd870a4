//! OR-Library's resource-constrained shortest path problems.
//!
//! A vertex's own resource consumption is added to the arcs that enter it. The first vertex's is
//! added to those that leave it, since the route begins there. `Network::check_ends` rejects the
//! endpoints for which that gives other sums.

use wayfront::graph::{Entry, Graph};
use wayfront::message;

use super::GraphOptions;
use super::builder::NetworkBuilder;
use super::network::EmbeddedQuery;
use super::rows::COMMENT_MARKS;
use super::words::{split_words, starts_with_any};
use crate::numbers::{MAX_TITLE_LINES, integer};
use crate::source::Source;
use crate::{Error, Field, Line, MemoryBudget, Number, Reader, Result, Text};

const HEADER: [Field; 3] = [
    Field::new("field-vertex-count", 1, Graph::MAX_NODES as u64),
    Field::new("field-arc-count", 0, Graph::MAX_EDGES as u64),
    Field::new("field-resource-count", 0, 1000),
];
/// Three of these still add up within 64 bits.
const MAX_AMOUNT: u64 = 1_000_000_000_000_000_000;

#[cold]
fn add_layout_help(error: Error) -> Error {
    error.help(message!("or-library-layout-help"))
}

/// An edge list with no header is lines of numbers too, but all of one length, except that an edge
/// may lack its only weight. An arc here has at least four numbers.
fn is_or_library(source: Source<'_>) -> bool {
    let is_all_integers = |line: Line<'_>| line.tokens().all(|token| integer(token).is_some());
    let mut lines = source.non_blank_lines();
    let Some(header) = lines.by_ref().take(MAX_TITLE_LINES + 1).find(|&line| is_all_integers(line))
    else {
        return false;
    };
    let mut lines = lines.filter(|line| !starts_with_any(line.bytes, COMMENT_MARKS));
    let count_fields =
        |line: Line<'_>| split_words(line).take_while(|word| word.bytes != b"#").count();
    match (count_fields(header), lines.next()) {
        _ if header.bytes.iter().any(|byte| b",;".contains(byte)) => false,
        (1, _) => true,
        (3, Some(second)) if count_fields(second) == 3 => {
            let has_lower_limit = second.first_token().and_then(integer) == Some(0);
            has_lower_limit && lines.any(|line| !matches!(count_fields(line), 2 | 3))
        }
        (3, Some(second)) if count_fields(second) == 2 => {
            lines.any(|line| !matches!(count_fields(line), 2 | 3))
        }
        (3, Some(_)) => true,
        _ => false,
    }
}

fn read_number(
    reader: &mut Reader<'_>,
    name_id: &'static str,
    min: u64,
    max: u64,
) -> Result<Number> {
    let (text, field) = (reader.text(), Field::new(name_id, min, max));
    let Some(token) = reader.token() else {
        return Err(add_layout_help(
            text.error_at_end(message!("or-library-truncated", name = field.name())),
        ));
    };
    if integer(token).is_some_and(|value| value < 0) {
        let cause = message!("or-library-negative", name = field.name(), token = token.to_string());
        return Err(text.error(token.offset(), cause).help(message!("graph-negative-value-help")));
    }
    reader.number(token, field)
}

fn read_amount(reader: &mut Reader<'_>, name_id: &'static str) -> Result<u64> {
    Ok(read_number(reader, name_id, 0, MAX_AMOUNT)?.value)
}

pub(super) fn read(
    source: Source<'_>,
    options: &GraphOptions,
    memory: &MemoryBudget,
) -> Result<Option<NetworkBuilder>> {
    if !is_or_library(source) {
        return Ok(None);
    }
    let mut memory = memory.clone();
    memory.charge(source.bytes.len() as u64)?;
    let text = Text::new(source.name, source.bytes.to_vec())?;
    let reader = &mut text.reader();
    let header = reader.header(HEADER).map_err(add_layout_help)?;
    let [vertex_count, arc_count, resource_count] = header.map(|number| number.value as usize);
    if resource_count == 0 {
        return Err(add_layout_help(
            text.error(header[2].offset, message!("or-library-no-resource")),
        ));
    }
    for _ in 0..resource_count {
        let Number { value, offset } = read_number(reader, "field-lower-limit", 0, MAX_AMOUNT)?;
        if value > 0 {
            let cause = message!("or-library-lower-limit", value);
            return Err(add_layout_help(text.error(offset, cause)));
        }
    }
    let mut columns = vec!["cost".to_owned()];
    columns.extend((1..=resource_count).map(|resource| format!("r{resource}")));
    let read_limit =
        |column: &String| Ok((column.clone(), read_amount(reader, "field-upper-limit")?.into()));
    let limits = columns[1..].iter().map(read_limit).collect::<Result<_>>()?;
    let (mut vertex_consumption, mut first_consumption_offset) = (Vec::new(), None);
    for _ in 0..vertex_count as u64 * resource_count as u64 {
        let Number { value, offset } =
            read_number(reader, "field-vertex-consumption", 0, MAX_AMOUNT)?;
        memory.charge(2 * size_of::<u64>() as u64)?;
        vertex_consumption.push(value);
        first_consumption_offset = first_consumption_offset.or((value > 0).then_some(offset));
    }
    if let Some(offset) = first_consumption_offset.filter(|_| vertex_count == 1) {
        let message = message!("or-library-single-vertex");
        return Err(text.error(offset, message));
    }

    // With vertex consumption, the two directions of an arc differ.
    let is_mirrored = options.undirected && first_consumption_offset.is_some();
    let mut network = NetworkBuilder::new(&columns, options.undirected && !is_mirrored, memory)?;
    let (mut amounts, mut values) =
        (vec![0; resource_count], vec![Entry::Infinite; resource_count + 1]);
    for _ in 0..arc_count {
        let tail = read_number(reader, "field-arc-tail", 1, vertex_count as u64)?;
        let head = read_number(reader, "field-arc-head", 1, vertex_count as u64)?;
        values[0] = Entry::Value(read_amount(reader, "field-arc-cost")?.into());
        for amount in &mut amounts {
            *amount = read_amount(reader, "field-arc-consumption")?;
        }
        let (tail_node, head_node) = (tail.value as usize - 1, head.value as usize - 1);
        for [from, to] in [[tail_node, head_node], [head_node, tail_node]]
            .into_iter()
            .take(1 + usize::from(is_mirrored))
        {
            for (resource, amount) in amounts.iter().enumerate() {
                let leaving = if from == 0 { vertex_consumption[resource] } else { 0 };
                let entering =
                    if to == 0 { 0 } else { vertex_consumption[to * resource_count + resource] };
                values[resource + 1] = Entry::Value((amount + leaving + entering).into());
            }
            network.add_edge(Source::from_text(&text), tail.offset, [from, to], &values)?;
        }
    }
    if let Some(extra) = reader.token() {
        let message = message!("or-library-extra-token", arc_count, token = extra.to_string());
        return Err(text.error(extra.offset(), message).help(message!("graph-extra-arcs-help")));
    }
    let has_consumption = |&node: &usize| {
        vertex_consumption[node * resource_count..][..resource_count]
            .iter()
            .any(|&amount| amount > 0)
    };
    let consuming_nodes = (0..vertex_count).filter(has_consumption).collect();
    network.notes = reader.notes().to_vec();
    network.embedded_query =
        EmbeddedQuery { endpoints: Some((0, vertex_count - 1)), limits, consuming_nodes };
    network.with_numbered_nodes(vertex_count).map(Some)
}
