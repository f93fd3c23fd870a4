//! The reading code that node tables and turn tables share. They are stricter than an edge list,
//! because a skipped constraint would silently change the route.

use std::collections::HashMap;
use std::hash::Hash;

use wayfront::message;
use wayfront::message::Message;

use super::cell::{is_blank, starts_with_digit};
use super::decimals::DecimalParser;
use super::identifier::is_label;
use super::rows::{Row, WHITESPACE};
use super::table::Table;
use crate::source::Source;
use crate::{Error, MemoryBudget, Note, Result, Text};

/// An upper bound on the memory of one field, here and in the query.
const BYTES_PER_FIELD: u64 = 96;

pub(super) struct SideTable<'a> {
    pub(super) table: Table<'a>,
    pub(super) notes: Vec<Note>,
    /// The fields that are ignored only while they contain no number, each with the error if one
    /// does.
    unknown_columns: Vec<(usize, Error)>,
    memory: MemoryBudget,
}

impl<'a> SideTable<'a> {
    pub(super) fn open(text: &'a Text, keys: &[&str], example: &str) -> Result<Self> {
        let table = Table::with_columns(Source::from_text(text), keys, example)?;
        Ok(Self {
            notes: table.notes.clone(),
            table,
            unknown_columns: Vec::new(),
            memory: text.memory.clone(),
        })
    }

    /// Whether a column has no name, or only labels the rows.
    pub(super) fn is_label(&self, field: usize) -> bool {
        let name = &self.table.names[field];
        name.is_empty() || is_label(name)
    }

    /// Ignores a column, with a note. With an `error_if_numeric`, it must contain no number.
    pub(super) fn ignore_column(&mut self, field: usize, error_if_numeric: Option<Error>) {
        self.unknown_columns.extend(error_if_numeric.map(|error| (field, error)));
        let message = match self.table.names[field].as_str() {
            // `read_rows` checks that it is empty.
            "" if field > 0 => return,
            "" => message!("table-ignored-index-column"),
            name => message!("table-ignored-column", name),
        };
        self.notes.push(self.table.source.note(self.table.header.find_offset(field), message));
    }

    /// Calls `read_row` for each row, and returns the notes. The keys that it returns must be
    /// unique. `key_name` names them in the error.
    pub(super) fn read_rows<K: Hash + Eq>(
        mut self,
        key_name: Message,
        mut read_row: impl FnMut(&Table<'_>, &Row<'_>, &mut DecimalParser<'_>) -> Result<K>,
    ) -> Result<Vec<Note>> {
        let (table, source) = (&self.table, self.table.source);
        let (mut rows, mut decimals) = (table.rows(), DecimalParser::new(source, table.delimiter));
        let mut row_offsets = HashMap::new();
        while let Some(row) = rows.read_row()? {
            check_fields(table, row)?;
            if let Some((_, error)) =
                self.unknown_columns.iter().find(|(field, _)| starts_with_digit(row.cell(*field)))
            {
                return Err(error.clone());
            }
            self.memory.charge(BYTES_PER_FIELD * row.record.len() as u64)?;
            if let Some(first_offset) =
                row_offsets.insert(read_row(table, row, &mut decimals)?, row.start)
            {
                let message = message!(
                    "table-duplicate-row",
                    key_name,
                    line = source.find_line_number(first_offset)
                );
                let help = message!("table-duplicate-row-help", key_name);
                return Err(row.error(table.endpoints[0], message).help(help));
            }
        }
        self.notes.extend(decimals.finish()?);
        if row_offsets.is_empty() {
            self.notes.push(source.note(table.header.start, message!("table-no-rows")));
        }
        Ok(self.notes)
    }
}

/// Fails if a value may be in another column than intended.
fn check_fields(table: &Table<'_>, row: &Row<'_>) -> Result<()> {
    table.check_width(row, table.header.record.len())?;
    let (expected, actual) = (table.names.len(), row.record.len());
    if table.delimiter == WHITESPACE && actual < expected {
        let error = row.error(actual, message!("table-field-count", expected, actual));
        return Err(error.help(message!("table-empty-field-help")));
    }
    let is_unnamed_value =
        |&field: &usize| table.names[field].is_empty() && !is_blank(row.cell(field));
    (1..expected.min(actual)).find(is_unnamed_value).map_or(Ok(()), |field| {
        Err(row
            .error(field, message!("table-unnamed-column"))
            .help(message!("table-unnamed-column-help")))
    })
}
