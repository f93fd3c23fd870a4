//! Matrix Market files. The entry in row i and column j is an edge from node i to node j.

use wayfront::graph::{Graph, Value};
use wayfront::message;

use super::GraphOptions;
use super::attributes::{Attributes, Edge};
use super::builder::NetworkBuilder;
use super::cell::is_infinite;
use super::cost::FALLBACK_COSTS;
use super::node_names::Nodes;
use super::words::{
    NODE_FIELD_NAME, check_count, check_isolated_nodes, parse_integer, split_exactly, split_words,
    starts_with_any,
};
use crate::excerpt::shorten;
use crate::source::Source;
use crate::{Field, Line, MemoryBudget, Result};

struct Banner {
    /// Every entry is listed, column by column.
    is_array: bool,
    is_pattern: bool,
    is_symmetric: bool,
}

impl Banner {
    fn read(source: Source<'_>, line: Line<'_>) -> Result<Self> {
        let form = "%%MatrixMarket matrix coordinate real general";
        let [_, object, format, field, symmetry] = split_exactly(source, line, form)?;
        let parse_choice = |word: Line<'_>, choices: &[&'static str]| {
            let choice =
                choices.iter().find(|name| word.bytes.eq_ignore_ascii_case(name.as_bytes()));
            choice.copied().ok_or_else(|| {
                let expected = choices
                    .iter()
                    .map(|name| message!("matrix-market-choice", name))
                    .reduce(|first, second| message!("matrix-market-choices", first, second));
                let cause = message!(
                    "matrix-market-banner",
                    expected = Vec::from_iter(expected),
                    actual = shorten(word.bytes)
                );
                source.error(word.offset, cause).help(message!("matrix-market-banner-help"))
            })
        };
        parse_choice(object, &["matrix"])?;
        let is_array = parse_choice(format, &["coordinate", "array"])? == "array";
        let fields = ["pattern", "real", "double", "integer", "unsigned-integer"];
        Ok(Self {
            is_array,
            is_pattern: parse_choice(field, &fields[usize::from(is_array)..])? == "pattern",
            is_symmetric: parse_choice(symmetry, &["general", "symmetric"])? == "symmetric",
        })
    }

    /// The numbers of nodes and of entries.
    fn parse_size(&self, source: Source<'_>, line: Line<'_>) -> Result<(u64, u64)> {
        let (rows, columns, entry_count) = if self.is_array {
            let [rows, columns] = split_exactly(source, line, "ROWS COLUMNS")?;
            (rows, columns, None)
        } else {
            let [rows, columns, entry_count] = split_exactly(source, line, "ROWS COLUMNS ENTRIES")?;
            (rows, columns, Some(entry_count))
        };
        let max_nodes = Graph::MAX_NODES as u64;
        let node_count = parse_integer(source, rows, Field::new("field-row-count", 1, max_nodes))?;
        let width = parse_integer(source, columns, Field::new("field-column-count", 1, max_nodes))?;
        if width != node_count {
            let message = message!("matrix-market-not-square", node_count, width);
            let help = message!("matrix-market-not-square-help");
            return Err(source.error(columns.offset, message).help(help));
        }
        let entry_count = match entry_count {
            Some(word) => parse_integer(
                source,
                word,
                Field::new("field-entry-count", 0, Graph::MAX_EDGES as u64),
            )?,
            None if self.is_symmetric => node_count * (node_count + 1) / 2,
            None => node_count * node_count,
        };
        check_isolated_nodes(source, rows.offset, node_count, entry_count)?;
        Ok((node_count, entry_count))
    }
}

pub(super) fn read(
    source: Source<'_>,
    options: &GraphOptions,
    memory: &MemoryBudget,
) -> Result<Option<NetworkBuilder>> {
    // Some collections write the banner with one `%`.
    let is_banner = |line: &Line<'_>| {
        let first = split_words(*line).next().map_or(&[][..], |word| word.bytes);
        [&b"%%MatrixMarket"[..], b"%MatrixMarket"]
            .iter()
            .any(|name| first.eq_ignore_ascii_case(name))
    };
    let mut lines = source.non_blank_lines();
    let Some(banner) = lines.next().filter(is_banner) else { return Ok(None) };
    let banner = Banner::read(source, banner)?;
    let mut lines = lines.filter(|line| !starts_with_any(line.bytes, b"%"));
    let make_size_error = || source.error_at_end(message!("matrix-market-no-size"));
    let size_line = lines.next().ok_or_else(make_size_error)?;
    let (node_count, entry_count) = banner.parse_size(source, size_line)?;

    let mut attributes = Attributes::new(source, memory);
    let weight = attributes.intern_name("weight", 0)?;
    let node_field = Field::new(NODE_FIELD_NAME, 1, node_count);
    let parse_node = |word| Ok(parse_integer(source, word, node_field)? as usize - 1);
    let get_first_row = |column| if banner.is_symmetric { column } else { 0 };
    let mut positions = (0..node_count as usize).flat_map(|column| {
        (get_first_row(column)..node_count as usize).map(move |row| [row, column])
    });
    let mut actual_count = 0;
    for line in lines {
        actual_count += 1;
        let (endpoints, value) = if banner.is_array {
            let [value] = split_exactly(source, line, "VALUE")?;
            // In a dense matrix, zero and infinity mean that there is no edge.
            let text = value.as_str();
            let is_edge = !is_infinite(value.bytes) && text.parse() != Ok(Value::default());
            let Some(endpoints) = positions.next().filter(|_| is_edge) else { continue };
            (endpoints, Some(value))
        } else if banner.is_pattern {
            let [row, column] = split_exactly(source, line, "ROW COLUMN")?;
            ([parse_node(row)?, parse_node(column)?], None)
        } else {
            let [row, column, value] = split_exactly(source, line, "ROW COLUMN VALUE")?;
            ([parse_node(row)?, parse_node(column)?], Some(value))
        };
        attributes.push_edge(Edge {
            offset: line.offset,
            endpoints,
            is_two_way: banner.is_symmetric,
        })?;
        if let Some(value) = value {
            attributes.set_value(weight, value.bytes, value.offset)?;
        }
    }
    check_count(source, size_line.offset, "graph-records-entries", entry_count, actual_count)?;
    if !banner.is_array && !banner.is_pattern {
        check_duplicates(source, &mut attributes)?;
    }
    attributes
        .finish(Nodes::default(), FALLBACK_COSTS, options)?
        .with_numbered_nodes(node_count as usize)
        .map(Some)
}

/// Rejects two entries for one position, which SciPy sums and a multigraph keeps apart.
fn check_duplicates(source: Source<'_>, attributes: &mut Attributes<'_>) -> Result<()> {
    let Attributes { edges, memory, .. } = attributes;
    let get_position = |edge: &Edge| {
        let [row, column] = edge.endpoints.map(|node| node as u64);
        if edge.is_two_way { row.max(column) << 32 | row.min(column) } else { row << 32 | column }
    };
    // The positions are freed before the graph is built.
    memory.clone().charge(8 * edges.len() as u64)?;
    let mut positions: Vec<_> = edges.iter().map(get_position).collect();
    positions.sort_unstable();
    let Some(&[position, _]) = positions.array_windows().find(|[left, right]| left == right) else {
        return Ok(());
    };
    let duplicates: Vec<_> =
        edges.iter().filter(|edge| get_position(edge) == position).take(2).collect();
    let message =
        message!("matrix-market-duplicate", line = source.find_line_number(duplicates[0].offset));
    let help = message!("matrix-market-duplicate-help");
    Err(source.error(duplicates[1].offset, message).help(help))
}
