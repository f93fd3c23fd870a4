//! Tables with one edge per row.

use wayfront::graph::Entry;
use wayfront::message;

use super::builder::NetworkBuilder;
use super::cell::{CellKind, classify_cell, is_infinite, is_same_name, starts_with_digit};
use super::cost::{add_minimize_help, is_cost_name, make_default_cost_note};
use super::decimals::DecimalParser;
use super::direction::{FlagColumn, check_flags};
use super::negative::{FirstNegative, is_negative};
use super::node_names::{Interner, normalize_integer};
use super::reverse::ReverseColumns;
use super::rows::{Row, WHITESPACE};
use super::table::Table;
use super::undirected_marker::apply_marker;
use super::{GraphOptions, choose_cost};
use crate::source::Source;
use crate::{MemoryBudget, Result};

/// If every column is numeric in this many rows, the rest are not sampled. It trades a second pass
/// over a large file against a retry if a later row has text. It is not tuned by measurement.
const SAMPLE_ROW_COUNT: usize = 1000;

#[derive(Clone, Default)]
struct ColumnStats {
    number_count: usize,
    text_count: usize,
    /// The text cells that start with a digit, such as `5 km`.
    quantity_count: usize,
    first_text_offset: Option<usize>,
    has_infinity: bool,
}

impl ColumnStats {
    /// Whether the column is intended to be numeric, though some or all values may be invalid.
    fn is_numeric(&self) -> bool {
        self.number_count > 0 || 2 * self.quantity_count >= self.text_count.max(1)
    }
}

/// Counts the cell kinds of each column, and finds the maximum number of fields in a valid row.
fn collect_column_stats(table: &Table<'_>) -> Result<(Vec<ColumnStats>, usize)> {
    let mut column_stats = vec![ColumnStats::default(); table.names.len()];
    let (mut rows, mut row_count, mut min_width) = (table.rows(), 0, usize::MAX);
    let mut max_width = 0;
    while let Some(row) = rows.read_row()? {
        for field in table.value_fields().take_while(|&field| field < row.record.len()) {
            let stats = &mut column_stats[field];
            match classify_cell(row.cell(field)) {
                CellKind::Blank => stats.has_infinity |= is_infinite(row.cell(field)),
                CellKind::Number => stats.number_count += 1,
                CellKind::Text => {
                    stats.text_count += 1;
                    stats.quantity_count += usize::from(starts_with_digit(row.cell(field)));
                    stats.first_text_offset.get_or_insert_with(|| row.find_offset(field));
                }
            }
        }
        (row_count, min_width) = (row_count + 1, min_width.min(row.record.len()));
        max_width = max_width.max(row.record.len());
        if row_count == SAMPLE_ROW_COUNT
            && table.value_fields().all(|field| column_stats[field].is_numeric())
        {
            break;
        }
    }
    if row_count == 0 {
        return Err(table.source.error_at_end(message!("graph-no-edges")));
    }
    // With spaces as separators, a name of two words would shift the names after it.
    if matches!(table.delimiter, b' ' | WHITESPACE) && max_width < table.names.len() {
        let message = message!("graph-header-too-wide", max_width, name_count = table.names.len());
        let help = message!("graph-header-too-wide-help");
        return Err(table.header.error(max_width, message).help(help));
    }
    // Empty fields past the header are padding only if every row has them. Otherwise an unquoted
    // `1,234` could shift a row into an empty last column undetected.
    Ok((column_stats, min_width.max(table.header.record.len()).max(table.names.len())))
}

pub(super) fn read(
    source: Source<'_>,
    options: &GraphOptions,
    memory: &MemoryBudget,
) -> Result<Option<NetworkBuilder>> {
    Table::with_header(source)?.map(|table| read_table(&table, options, memory)).transpose()
}

pub(super) fn read_table(
    table: &Table<'_>,
    options: &GraphOptions,
    memory: &MemoryBudget,
) -> Result<NetworkBuilder> {
    let (options, marker_note) = apply_marker(table.source, table.header.start, options);
    let (column_stats, width) = collect_column_stats(table)?;
    let reverse = ReverseColumns::find(&table.names);
    if reverse.is_none() && !options.undirected {
        check_flags(table, memory)?;
    }
    let is_reverse = |field| reverse.as_ref().is_some_and(|reverse| reverse.is_reverse(field));
    let is_all_infinite = |field: usize| {
        let stats = &column_stats[field];
        stats.has_infinity && stats.number_count + stats.text_count == 0
    };
    let is_value_column = |&field: &usize| {
        let name = &table.names[field];
        is_cost_name(name)
            || (!name.is_empty() && (column_stats[field].is_numeric() || is_all_infinite(field)))
    };
    let (mut fields, skipped_fields): (Vec<_>, Vec<_>) =
        table.value_fields().filter(|&field| !is_reverse(field)).partition(is_value_column);
    // A column before the endpoints is often a row number, and one of only `inf` an unlimited
    // capacity. Neither should be minimized by default, nor should a flag such as `oneway`.
    fields.sort_by_key(|&field| {
        let is_flag = FlagColumn::from_name(&table.names[field]).is_some();
        (is_flag, is_all_infinite(field), field < table.endpoints[0].min(table.endpoints[1]))
    });
    let names: Vec<_> = fields.iter().map(|&field| &table.names[field]).collect();
    if let Some(cost) = choose_cost(&names) {
        fields[..=cost].rotate_right(1);
    }
    let normalizes_numbers = table.normalizes_numbers;
    let mut layout = Layout { table, fields, signed_count: 0, width, reverse, normalizes_numbers };
    let mut skipped = Vec::new();
    // Each kind of retry happens at most once.
    let mut network = loop {
        match layout.read_rows(&options, memory.clone())? {
            Pass::Complete(network) => break *network,
            Pass::FloatNodes => layout.normalizes_numbers = true,
            Pass::Columns(column_results) => {
                let mut signed = Vec::new();
                for (field, result) in
                    std::mem::take(&mut layout.fields).into_iter().zip(column_results)
                {
                    match result {
                        Err(error) => skipped.push((table.names[field].clone(), error)),
                        Ok(first_negative) if first_negative.error.is_some() => signed.push(field),
                        Ok(_) => layout.fields.push(field),
                    }
                }
                layout.signed_count = signed.len();
                layout.fields.extend(signed);
            }
        }
    };
    network.notes.extend(marker_note);
    for (name, error) in &skipped {
        network.notes.push(error.to_note(message!("graph-skipped-column", name)));
    }
    network.skipped = skipped;
    if !options.named_cost {
        let names = layout.fields.iter().map(|&field| &*table.names[field]);
        let columns: Vec<_> = names.filter(|name| !network.is_signed(name)).collect();
        network.notes.extend(make_default_cost_note(table.source.name, &columns));
    }
    skipped_fields
        .into_iter()
        .for_each(|field| skip_column(table, field, &column_stats[field], &mut network));
    Ok(network)
}

/// How a table's rows become edges.
struct Layout<'a> {
    table: &'a Table<'a>,
    /// The field of each column of the graph.
    fields: Vec<usize>,
    /// How many of the last `fields` are known to contain negative values.
    signed_count: usize,
    /// The maximum number of fields in a row.
    width: usize,
    reverse: Option<ReverseColumns>,
    /// Whether `2.0` is the node `2`.
    normalizes_numbers: bool,
}

/// The result of one pass over the rows.
enum Pass {
    Complete(Box<NetworkBuilder>),
    /// Some columns have invalid values, or the first is signed. It has the result of each column.
    Columns(Vec<Result<FirstNegative>>),
    /// Every node is an integer, and some are written both as `2` and as `2.0`.
    FloatNodes,
}

/// Reads the values of one edge after another.
struct ValueReader<'a> {
    table: &'a Table<'a>,
    decimals: DecimalParser<'a>,
    /// The last edge's value in each column.
    values: Vec<Entry>,
    /// For each column, its first negative value or else its first invalid one.
    column_results: Vec<Result<FirstNegative>>,
    has_invalid_column: bool,
    /// Whether a query may minimize the first column by default.
    is_first_default_cost: bool,
}

impl ValueReader<'_> {
    #[inline]
    fn read_values(&mut self, row: &Row<'_>, fields: &[usize]) -> Result<()> {
        let table = self.table;
        for (column, &field) in fields.iter().enumerate() {
            // A short row may have lost any of its fields, so the error is fatal instead of
            // skipping a column.
            let (is_short, name) = (field >= row.record.len(), &table.names[field]);
            if is_short && table.has_optional_weight && row.has_line_break() {
                self.values[column] = Entry::Value(1.into());
                continue;
            } else if self.column_results[column].is_err() && !is_short {
                continue;
            }
            let find_offset = || row.find_offset(field);
            let is_cost = column == 0 && self.is_first_default_cost;
            let mut entry = self.decimals.parse_entry(row.cell(field), name, find_offset);
            if let (Ok(value), Ok(first_negative)) = (&entry, &mut self.column_results[column]) {
                first_negative.record_value(*value, table.source, name, find_offset);
                if is_cost && let Some(error) = &first_negative.error {
                    entry = Err(error.clone());
                }
            }
            match entry {
                Ok(entry) => self.values[column] = entry,
                Err(error) if is_short => return Err(error),
                Err(error) if is_cost => return Err(add_minimize_help(error)),
                Err(error) => {
                    (self.column_results[column], self.has_invalid_column) = (Err(error), true)
                }
            }
        }
        Ok(())
    }

    /// Whether the cost in `field` closes its direction.
    fn is_closed(&mut self, row: &Row<'_>, field: usize) -> Result<bool> {
        let name = &self.table.names[field];
        self.decimals.parse_entry(row.cell(field), name, || row.find_offset(field)).map(is_negative)
    }
}

impl Layout<'_> {
    fn read_rows(&self, options: &GraphOptions, memory: MemoryBudget) -> Result<Pass> {
        let Self { table, ref fields, signed_count, .. } = *self;
        let columns: Vec<_> = fields.iter().map(|&field| table.names[field].clone()).collect();
        let mut network =
            NetworkBuilder::with_default_cost(&columns, signed_count, options.undirected, memory)?;
        let mut reader = ValueReader {
            table,
            decimals: DecimalParser::new(table.source, table.delimiter),
            values: vec![Entry::Infinite; fields.len()],
            column_results: vec![Ok(FirstNegative::default()); fields.len()],
            has_invalid_column: false,
            is_first_default_cost: !options.named_cost && choose_cost(&columns) == Some(0),
        };
        let reverse_fields: Vec<_> = (self.reverse.iter())
            .flat_map(|reverse| fields.iter().map(|&field| reverse.opposite[field]))
            .collect();
        // Gephi's `type` column states whether an edge is `Directed` or `Undirected`.
        let type_field =
            table.value_fields().find(|&field| is_same_name(&table.names[field], "type"));
        let (mut names, mut rows) = (Interner::default(), table.rows());
        let (mut first_two_way, mut first_float) = (None, None);
        // The offset of the first row without a weight, and whether a row with one follows it.
        let (mut first_unweighted, mut has_later_weight) = (None, false);
        while let Some(row) = rows.read_row()? {
            table.check_width(row, self.width)?;
            if table.has_optional_weight && row.record.len() < table.names.len() {
                first_unweighted.get_or_insert(row.start);
            } else {
                has_later_weight = first_unweighted.is_some();
            }
            let mut endpoints = [0; 2];
            for (side, node) in endpoints.iter_mut().enumerate() {
                let mut name = table.get_node_name(row, table.endpoints[side])?;
                if self.normalizes_numbers
                    && let Some(integer) = normalize_integer(&name)
                {
                    first_float.get_or_insert_with(|| {
                        let note = message!("graph-float-nodes-note", name);
                        table.source.note(row.start, note)
                    });
                    name = integer.into();
                }
                *node = names.intern(&name, &mut network.memory)?;
            }
            if let Some(reverse) = &self.reverse {
                if reader.is_closed(row, reverse.opposite[reverse.cost])? {
                    network.add_closed_edge(endpoints, true)?;
                } else {
                    reader.read_values(row, &reverse_fields)?;
                    let is_shared = |column: usize| reverse.is_shared(fields[column]);
                    network.add_reverse_edge(endpoints, &reader.values, is_shared)?;
                }
                if reader.is_closed(row, reverse.cost)? {
                    network.add_closed_edge(endpoints, false)?;
                    continue;
                }
            }
            reader.read_values(row, fields)?;
            if !reader.has_invalid_column {
                network.add_edge(table.source, row.start, endpoints, &reader.values)?;
                if type_field.is_some_and(|field| {
                    row.cell(field).trim_ascii().eq_ignore_ascii_case(b"undirected")
                }) {
                    network.make_two_way(endpoints, &reader.values)?;
                    first_two_way.get_or_insert(row.start);
                }
            }
        }
        if let Some(offset) = first_unweighted.filter(|_| !has_later_weight) {
            let message = message!("graph-edge-or-query");
            let help = message!("graph-edge-or-query-help");
            return Err(table.source.error(offset, message).help(help));
        }
        let ValueReader { decimals, column_results, has_invalid_column, .. } = reader;
        let is_first_signed =
            matches!(column_results.first(), Some(Ok(first)) if first.error.is_some());
        if has_invalid_column || (is_first_signed && signed_count == 0) {
            return Ok(Pass::Columns(column_results));
        } else if !self.normalizes_numbers && has_float_nodes(table, &names)? {
            return Ok(Pass::FloatNodes);
        }
        network.notes = table.notes.iter().cloned().chain(decimals.finish()?).collect();
        for (column, first_negative) in columns.iter().zip(column_results.iter().flatten()) {
            network.record_negative(column, first_negative);
        }
        let make_two_way_note =
            |offset| table.source.note(offset, message!("graph-undirected-type-note"));
        network.notes.extend(first_two_way.map(make_two_way_note));
        network.notes.extend(first_float);
        network.nodes = names.into();
        Ok(Pass::Complete(Box::new(network)))
    }
}

/// Whether `2` and `2.0` both occur and are one node, as when pandas has made a column of ids
/// floats. Among other names, such as `2.1`, they could also be two nodes, which is an error.
fn has_float_nodes(table: &Table<'_>, names: &Interner) -> Result<bool> {
    let Some((float, integer)) = names.find_duplicate_number() else { return Ok(false) };
    if names.names().all(|name| name.parse::<i128>().is_ok() || normalize_integer(name).is_some()) {
        return Ok(true);
    }
    let offset = table.find_node(float)?.unwrap_or(table.header.start);
    let message = message!("graph-ambiguous-float-node", float, integer);
    Err(table.source.error(offset, message).help(message!("graph-ambiguous-float-node-help")))
}

/// Adds the note for a column that is not numeric, and the error for a query that uses it.
fn skip_column(table: &Table<'_>, field: usize, stats: &ColumnStats, network: &mut NetworkBuilder) {
    let (name, header_offset) = (&table.names[field], table.header.find_offset(field));
    let message = if !name.is_empty() {
        let (cause, note) = if stats.text_count > 0 {
            (message!("graph-text-column", name), message!("graph-skipped-text-column", name))
        } else {
            (message!("graph-empty-column", name), message!("graph-skipped-empty-column", name))
        };
        let error = table.source.error(stats.first_text_offset.unwrap_or(header_offset), cause);
        network.skipped.push((name.clone(), error.help(message!("graph-text-column-help"))));
        note
    } else if stats.number_count + stats.text_count > 0 {
        message!("graph-skipped-unnamed-column", number = field + 1)
    } else {
        return;
    };
    network.notes.push(table.source.note(header_offset, message));
}
