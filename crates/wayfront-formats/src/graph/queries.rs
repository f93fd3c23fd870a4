//! Queries on one graph.

use wayfront::graph::Value;
use wayfront::message;

use super::cell::{is_blank, is_same_name, starts_with_digit};
use super::decimals::DecimalParser;
use super::identifier::{is_identifier, is_label, split_name};
use super::query_rows::{GraphQueries, GraphQuery};
use super::table::Table;
use super::{Network, dimacs_queries};
use crate::excerpt::count_line_breaks;
use crate::source::Source;
use crate::{Result, Text};

/// Reads a table of `from`, `to` and a column of limits for any of the graph's columns. An empty
/// field sets no limit. With `from` and `to` alone the header may be omitted.
/// Columns of text, identifiers and coordinates are ignored, with a note. A DIMACS `.p2p` file is
/// read too. Expected time is linear in the rows.
///
/// ```
/// use wayfront_formats::{GraphOptions, Text, read_graph, read_queries};
///
/// let network = read_graph(&[("g.csv", b"from,to,km\na,b,5")], &GraphOptions::default())?;
/// let queries = read_queries(&Text::new("q.csv", "from,to,km\nb,a,9")?, &network)?;
/// assert_eq!((queries.rows[0].from, queries.rows[0].to), (1, 0));
/// # Ok::<(), wayfront_formats::Error>(())
/// ```
///
/// # Errors
///
/// If a node is unknown, a limit is not a non-negative number, any other column contains a number,
/// or there is no query.
pub fn read_queries(text: &Text, network: &Network) -> Result<GraphQueries> {
    let (source, mut memory) = (Source::from_text(text), text.memory.clone());
    if let Some(rows) = dimacs_queries::read(source, network, &mut memory)? {
        return Ok(GraphQueries { rows, notes: Vec::new() });
    }
    let table = Table::with_header(source)?.unwrap_or_else(|| Table::from_pairs(source));
    let mut notes = table.notes.clone();
    let (mut columns, mut unknown_columns) = (Vec::new(), Vec::new());
    for field in table.value_fields() {
        let name = &table.names[field];
        let make_error = |message| table.header.error(field, message);
        // A query's `id` is not a limit on the edges' `id`.
        let is_label = match network.resolve_column(name, &make_error) {
            _ if is_identifier(name) => true,
            Ok(column) => {
                columns.push((field, column));
                continue;
            }
            // pandas writes its index as a first column with no name.
            Err(_) if name.is_empty() && field == 0 => true,
            Err(error) if name.is_empty() || !is_label(name) || may_be_limit(name, network) => {
                let help = message!("queries-unknown-column-help");
                unknown_columns.push((field, error.or_help(help)));
                false
            }
            Err(_) => true,
        };
        let column = if name.is_empty() {
            message!("queries-column-by-number", number = field + 1)
        } else {
            message!("queries-column-by-name", name)
        };
        let note = if is_label {
            message!("queries-ignored-label", column)
        } else {
            message!("queries-ignored-text", column)
        };
        notes.push(source.note(table.header.find_offset(field), note));
    }
    let (mut rows, mut decimals) = (table.rows(), DecimalParser::new(source, table.delimiter));
    let mut queries = Vec::new();
    let (mut line, mut previous_offset) = (1, 0);
    while let Some(row) = rows.read_row()? {
        table.check_width(
            row,
            if columns.is_empty() { usize::MAX } else { table.header.record.len() },
        )?;
        if let Some((_, error)) =
            unknown_columns.iter().find(|(field, _)| starts_with_digit(row.cell(*field)))
        {
            return Err(error.clone());
        }
        let parse_node = |side: usize| table.resolve_node(row, table.endpoints[side], network);
        let (from, to, mut max) = (parse_node(0)?, parse_node(1)?, Vec::new());
        for &(field, column) in columns.iter().filter(|(field, _)| !is_blank(row.cell(*field))) {
            let limit =
                decimals.parse_non_negative(row.cell(field), column, &|| row.find_offset(field))?;
            max.push((column.to_owned(), limit));
        }
        memory.charge(
            (size_of::<GraphQuery>() + max.capacity() * size_of::<(String, Value)>()) as u64,
        )?;
        (line, previous_offset) =
            (line + count_line_breaks(source.bytes, previous_offset..row.start), row.start);
        queries.push(GraphQuery { from, to, max, line });
    }
    notes.extend(decimals.finish()?);
    if queries.is_empty() {
        return Err(source.error_at_end(message!("read-no-query")));
    }
    Ok(GraphQueries { rows: queries, notes })
}

/// Whether a name that is a label may still be intended as a limit, as `max_x` may.
fn may_be_limit(name: &str, network: &Network) -> bool {
    split_name(name).iter().any(|word| ["max", "limit", "budget"].contains(&&**word))
        || network.unusable_columns().any(|(column, _)| is_same_name(column, name))
        || network.graph.columns().any(|column| is_same_name(column, name))
}
