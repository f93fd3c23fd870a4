//! First lines of two fields that may be an edge, or else counts or a header.

use wayfront::message;

use super::cell::{is_same_name, normalize_cell, parse_digits};
use super::rows::{Row, Rows};
use super::table::Table;
use crate::Result;
use crate::source::Source;

/// Headers that are also common names of nodes.
const NODE_LIKE_HEADERS: [&str; 6] = ["u", "v", "i", "j", "start", "end"];

/// Whether the `first` row is `N M`, the numbers of nodes and edges. That is certain only if
/// exactly M wider rows follow. It is an error if the row could be either counts or an edge.
pub(super) fn is_count_line(source: Source<'_>, first: &Row<'_>) -> Result<bool> {
    let parse_field = |row: &Row<'_>, field| parse_digits(row.cell(field).trim_ascii());
    let (Some(node_count @ 2..), Some(edge_count), 2) =
        (parse_field(first, 0), parse_field(first, 1), first.width())
    else {
        return Ok(false);
    };
    let mut rows = Rows::new(source, first.delimiter, first.end);
    rows.has_comments = true;
    let (mut row_count, mut max_node, mut are_all_wider) = (0, 0, true);
    let mut weighted_count = 0;
    while let Ok(Some(row)) = rows.read_row() {
        weighted_count += u64::from(row.width() > 2);
        row_count += 1;
        are_all_wider &= row.width() > 2;
        max_node = (0..2)
            .map(|field| parse_field(row, field).unwrap_or(u64::MAX))
            .fold(max_node, u64::max);
        if !are_all_wider && max_node > node_count {
            return Ok(false);
        }
    }
    let is_exact = edge_count == row_count && max_node <= node_count;
    // N is the last node, from 0 or from 1, and M is off by one or enough to connect the nodes.
    let is_miscounted = node_count.saturating_sub(max_node) <= 1
        && (edge_count + 1 >= node_count
            || (edge_count > 1 && edge_count.abs_diff(row_count) == 1));
    // M weighted edges may be followed by queries.
    let has_queries = edge_count > 0 && edge_count == weighted_count && max_node <= node_count;
    if row_count == 0 || !(are_all_wider || is_exact || is_miscounted || has_queries) {
        return Ok(false);
    } else if are_all_wider && is_exact {
        return Ok(true);
    }
    let message = message!("graph-edge-or-counts", node_count, edge_count, row_count);
    let help = if are_all_wider {
        message!("graph-counts-or-weight-help")
    } else {
        message!("graph-counts-or-header-help")
    };
    Err(source.error(first.start, message).help(help))
}

/// Whether the header of `table` is really an edge, as `u v` is above `v w`. It is an error if the
/// rows name both of its nodes, since the two readings then give different routes between them.
pub(super) fn is_edge(table: &Table<'_>) -> Result<bool> {
    let is_node_like =
        |name: &String| NODE_LIKE_HEADERS.iter().any(|header| is_same_name(header, name));
    if table.names.len() != 2 || !table.names.iter().all(is_node_like) {
        return Ok(false);
    }
    let is_node = |field| {
        let name = normalize_cell(table.header.cell(field));
        table.find_node(&name).map(|offset| offset.is_some())
    };
    match [is_node(0)?, is_node(1)?] {
        [true, true] => {
            let [from, to] = [&table.names[0], &table.names[1]];
            let message = message!("graph-header-or-edge", from, to);
            let help = message!("graph-header-or-edge-help");
            Err(table.header.error(0, message).help(help))
        }
        [false, false] => Ok(table.rows().read_row()?.is_none()),
        _ => Ok(true),
    }
}
