//! Edge lists with no header of `from` and `to`, as NetworkX, SNAP and KONECT have them.

use std::collections::VecDeque;

use wayfront::message;

use super::cell::{CellKind, classify_cell, is_number, is_same_name, normalize_cell, parse_digits};
use super::comment_header::{CommentHeader, check_comment};
use super::rows::{COMMENT_MARKS, Row, Rows, WHITESPACE};
use super::table::{AMBIGUOUS_ENDPOINT_NAMES, ENDPOINT_NAMES, Table, parse_declared_delimiter};
use super::undirected_marker::is_undirected_marker;
use super::words::{get_tuple_length, starts_with_any};
use super::{GraphOptions, builder::NetworkBuilder, edge_list, first_line, matrix};
use crate::source::Source;
use crate::{Line, MemoryBudget, Result};

const DELIMITERS: [u8; 5] = [b'\t', b';', b',', b'|', WHITESPACE];
/// How many of the comments above the first edge may be its header.
const MAX_HEADER_COMMENTS: usize = 16;

/// The fields of the two endpoints, if the row is a header rather than a title.
fn find_header_endpoints(row: &Row<'_>) -> Option<[usize; 2]> {
    let find_field =
        |name: &str| row.record.iter().position(|cell| is_same_name(&normalize_cell(cell), name));
    let mut pairs = ENDPOINT_NAMES.iter().chain(&AMBIGUOUS_ENDPOINT_NAMES);
    let endpoints = pairs.find_map(|&[from, to]| Some([find_field(from)?, find_field(to)?]))?;
    let is_title = row.delimiter == WHITESPACE && endpoints != [0, 1] && row.width() > 2;
    (!is_title && !row.record.iter().any(is_number)).then_some(endpoints)
}

/// Splits `line` with each delimiter that yields at least two fields, the most likely first.
fn list_splits<'a>(
    source: Source<'a>,
    line: Line<'_>,
    declared_delimiter: Option<u8>,
) -> Vec<Row<'a>> {
    let mut splits = Vec::new();
    for delimiter in declared_delimiter.map_or(DELIMITERS.to_vec(), |byte| vec![byte]) {
        let mut rows = Rows::new(source, delimiter, line.offset);
        if let Ok(Some(row)) = rows.read_row()
            && row.width() >= 2
            && !splits_name(row, line.bytes.trim_ascii())
        {
            splits.push(rows.row);
        }
    }
    // Lists of numbers mix tabs and spaces freely.
    let is_all_numeric =
        |row: &Row<'_>| row.delimiter == WHITESPACE && row.record.iter().all(is_number);
    splits.sort_by_key(|row| !is_all_numeric(row));
    splits
}

/// Whether the delimiter splits a name: spaces in `Stop 1,Stop 2`, or commas in `(0, 1) (0, 2)`.
fn splits_name(row: &Row<'_>, line: &[u8]) -> bool {
    let endpoints = || row.record.iter().take(2);
    if row.delimiter != WHITESPACE {
        let is_unclosed =
            |endpoint: &[u8]| endpoint.iter().rfind(|byte| b"()".contains(byte)) == Some(&b'(');
        return row.delimiter == b',' && endpoints().any(is_unclosed);
    }
    let has_delimiter = |endpoint: &[u8]| {
        get_tuple_length(endpoint) != Some(endpoint.len())
            && endpoint.iter().any(|byte| DELIMITERS[..4].contains(byte))
    };
    let has_tabs = line.contains(&b'\t') && !line.windows(2).any(|pair| pair == b"\t\t");
    endpoints().any(has_delimiter)
        || (has_tabs && !endpoints().all(|endpoint| parse_digits(endpoint).is_some()))
}

/// Whether the first row of `table` is an edge without a weight, while a later one has a weight.
/// Two words that name no other row's node are more likely a title.
fn lacks_first_weight(table: &Table<'_>) -> bool {
    let first_endpoints = [table.header.cell(0), table.header.cell(1)];
    let (mut has_weight, mut is_edge) =
        (false, first_endpoints.iter().all(|endpoint| is_number(endpoint)));
    let mut rows = table.rows();
    while let Ok(Some(row)) = rows.read_row() {
        has_weight |= is_number(row.cell(2));
        is_edge |= row.start != table.header.start
            && (0..2).any(|endpoint| first_endpoints.contains(&row.cell(endpoint)));
        if has_weight && is_edge {
            return true;
        }
    }
    false
}

pub(super) fn read(
    source: Source<'_>,
    options: &GraphOptions,
    memory: &MemoryBudget,
) -> Result<Option<NetworkBuilder>> {
    let (mut declared_delimiter, mut lines) = (None, source.non_blank_lines());
    let mut comments = VecDeque::new();
    let mut first = loop {
        let Some(line) = lines.next() else { return Ok(None) };
        if let Some(delimiter) = parse_declared_delimiter(line) {
            declared_delimiter = Some(delimiter);
        } else if !starts_with_any(line.bytes, COMMENT_MARKS) {
            break line;
        } else if line.bytes.starts_with(b"% bip") {
            let cause = message!("graph-bipartite");
            let help = message!("graph-bipartite-help");
            return Err(source.error(line.offset, cause).help(help));
        } else if !is_undirected_marker(line) {
            comments.truncate(MAX_HEADER_COMMENTS - 1);
            comments.push_front(line);
        }
    };
    let mut splits = list_splits(source, first, declared_delimiter);
    let find_comment_header = |splits: &[Row<'_>]| {
        comments.iter().find_map(|&comment| {
            (splits.iter().enumerate())
                .find_map(|(index, row)| Some((index, CommentHeader::parse(source, comment, row)?)))
        })
    };
    let (mut comment_header, mut notes) = (find_comment_header(&splits), Vec::new());
    if let (None, Some(row)) = (&comment_header, splits.first())
        && first_line::is_count_line(source, row)?
    {
        notes.push(source.note(first.offset, message!("graph-skipped-counts")));
        first = lines.find(|line| !starts_with_any(line.bytes, COMMENT_MARKS)).unwrap_or(first);
        splits = list_splits(source, first, declared_delimiter);
        comment_header = find_comment_header(&splits);
    }
    let mut table_with_header = None;
    if let Some((row, endpoints)) = (list_splits(source, first, declared_delimiter).into_iter())
        .find_map(|row| find_header_endpoints(&row).map(|endpoints| (row, endpoints)))
    {
        let table = Table::from_header(source, row, endpoints)?;
        table_with_header = (!first_line::is_edge(&table)?).then_some(table);
    }
    // A word where the first value belongs is an unknown header, or the file is not an edge list.
    let weighted_index = splits
        .iter()
        .position(|row| row.width() > 2 && !matches!(classify_cell(row.cell(2)), CellKind::Text));
    let mut table = if let Some(table) = table_with_header {
        table
    } else if let Some((index, CommentHeader { names, endpoints })) = comment_header {
        let mut table = Table::without_header(source, splits.swap_remove(index), []);
        (table.names, table.endpoints) = (names, endpoints);
        table
    } else if let Some(index) =
        weighted_index.or(splits.first().filter(|row| row.width() == 2).map(|_| 0))
    {
        let row = splits.swap_remove(index);
        let values = (1..row.width() - 1).map(|number| match number {
            1 => "weight".to_owned(),
            _ => format!("weight{number}"),
        });
        row.check_column_limit()?;
        comments.iter().try_for_each(|&comment| check_comment(source, comment, &row))?;
        let mut table = Table::without_header(source, row, values);
        matrix::reject_matrix(&table)?;
        table.has_optional_weight = table.delimiter == WHITESPACE && table.names.len() <= 3;
        table
    } else {
        return Ok(None);
    };
    (table.notes, table.normalizes_numbers) = (notes, true);
    match edge_list::read_table(&table, options, memory) {
        // Testing for this first would cost every unweighted list a second pass.
        Err(_)
            if table.has_optional_weight
                && table.names.len() == 2
                && lacks_first_weight(&table) =>
        {
            table.names.push("weight".to_owned());
            edge_list::read_table(&table, options, memory).map(Some)
        }
        network => network.map(Some),
    }
}
