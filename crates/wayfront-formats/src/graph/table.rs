//! A table with columns of nodes, such as `from` and `to`, as a spreadsheet saves it.

use std::borrow::Cow;

use wayfront::message;

use super::Network;
use super::cell::{is_blank, is_number, is_same_name, normalize_cell};
use super::rows::{COMMENT_MARKS, Row, Rows, WHITESPACE};
use super::undirected_marker::is_undirected_marker;
use super::words::starts_with_any;

use crate::numbers::{MAX_TITLE_LINES, describe_skipped_title};
use crate::source::Source;
use crate::suggest::list_names;
use crate::{Error, Line, Note, Result};

const DELIMITERS: [u8; 5] = *b"\t;,| ";
pub(super) const ENDPOINT_NAMES: [[&str; 2]; 2] = [["from", "to"], ["source", "target"]];
/// Endpoint names that may also be node names, so they are a header only on the first line.
pub(super) const AMBIGUOUS_ENDPOINT_NAMES: [[&str; 2]; 12] = [
    ["u", "v"],
    ["i", "j"],
    ["start", "end"],
    ["src", "dst"],
    ["source", "destination"],
    ["origin", "destination"],
    ["node1", "node2"],
    ["tail", "head"],
    ["FromNodeId", "ToNodeId"],
    ["from_node", "to_node"],
    ["from_node_id", "to_node_id"],
    ["init_node", "term_node"],
];

pub(super) struct Table<'a> {
    pub(super) source: Source<'a>,
    pub(super) delimiter: u8,
    /// The header's names, up to the last that is not empty.
    pub(super) names: Vec<String>,
    /// The fields of `from` and `to`, or of the first and last column that it must have.
    pub(super) endpoints: [usize; 2],
    pub(super) notes: Vec<Note>,
    pub(super) header: Row<'a>,
    /// The offset of the first row.
    body_offset: usize,
    has_comments: bool,
    /// Whether `2.0` is the node `2`.
    pub(super) normalizes_numbers: bool,
    /// Whether a row of only two nodes has the weight 1, as in NetworkX.
    pub(super) has_optional_weight: bool,
}

impl<'a> Table<'a> {
    /// The table of `from` and `to`, if one of the first lines is its header.
    pub(super) fn with_header(source: Source<'a>) -> Result<Option<Self>> {
        Self::find(source, &ENDPOINT_NAMES.each_ref().map(|names| &names[..]), DELIMITERS)
    }

    /// The table that has the columns `keys`.
    pub(super) fn with_columns(source: Source<'a>, keys: &[&str], example: &str) -> Result<Self> {
        let delimiters = DELIMITERS.map(|byte| if byte == b' ' { WHITESPACE } else { byte });
        Self::find(source, &[keys], delimiters)?.ok_or_else(|| {
            let offset = source.non_blank_lines().next().map_or(0, |line| line.offset);
            let error = source.error(
                offset,
                message!("table-missing-header", names = list_names(keys.iter().copied())),
            );
            error.help(message!("table-missing-header-help", example))
        })
    }

    /// The table below the first line that has all the names of one of `choices`.
    fn find(source: Source<'a>, choices: &[&[&str]], delimiters: [u8; 5]) -> Result<Option<Self>> {
        let (mut notes, mut titles, mut declared_delimiter) = (Vec::new(), Vec::new(), None);
        for line in source.non_blank_lines().take(MAX_TITLE_LINES + 2) {
            if let Some(delimiter) = parse_declared_delimiter(line) {
                declared_delimiter = Some(delimiter);
                continue;
            }
            // A title may contain "from A to B", so with spaces the names must come first.
            for delimiter in declared_delimiter.map_or(delimiters.to_vec(), |byte| vec![byte]) {
                let mut rows = Rows::new(source, delimiter, line.offset);
                let Ok(Some(row)) = rows.read_row() else { continue };
                let find_field = |name: &str| find_header_field(row, name);
                let fields: Option<Vec<_>> = choices
                    .iter()
                    .find_map(|keys| keys.iter().map(|key| find_field(key)).collect());
                let has_spaces = matches!(delimiter, b' ' | WHITESPACE);
                // An edge from the node `source` to the node `target` is not a header.
                let is_edge = (delimiter == b' ' || !titles.is_empty())
                    && find_field("source") == Some(0)
                    && is_number(row.cell(2));
                if let Some(fields) = fields
                    && (!has_spaces || fields.iter().copied().eq(0..fields.len()))
                    && !is_edge
                {
                    let endpoints = [fields[0], fields[fields.len() - 1]];
                    let mut table =
                        Self { notes, ..Self::from_header(source, rows.row, endpoints)? };
                    // Below a comment such as `# from to`, the rows may be separated by tabs.
                    if delimiter == b' ' && line.bytes.starts_with(b"#") {
                        table.delimiter = WHITESPACE;
                    }
                    titles.iter().try_for_each(|&title| table.check_title(title))?;
                    return Ok(Some(table));
                }
            }
            if !is_undirected_marker(line) {
                notes.push(source.note(line.offset, describe_skipped_title(line)));
            }
            titles.push(line);
        }
        Ok(None)
    }

    /// Fails if a line above the header may be a row, as after sorting the file: it has the
    /// header's width, and names a node of the table.
    fn check_title(&self, title: Line<'_>) -> Result<()> {
        let mut rows = Rows::new(self.source, self.delimiter, title.offset);
        let Ok(Some(row)) = rows.read_row() else { return Ok(()) };
        let has_values = self.value_fields().next().is_none()
            || self.value_fields().any(|field| is_number(row.cell(field)));
        let is_comment = starts_with_any(title.bytes, COMMENT_MARKS);
        if is_comment || row.width() != self.names.len() || !has_values {
            return Ok(());
        }
        for name in self.endpoints.iter().filter_map(|&field| self.get_node_name(row, field).ok()) {
            if self.find_node(&name)?.is_some() {
                let message = message!("table-title-or-row");
                let help = message!("table-title-or-row-help");
                return Err(self.source.error(title.offset, message).help(help));
            }
        }
        Ok(())
    }

    /// The offset of the first endpoint that is `name`. It reads every row.
    pub(super) fn find_node(&self, name: &str) -> Result<Option<usize>> {
        let mut rows = self.rows();
        while let Some(row) = rows.read_row()? {
            let has_name = |&field: &usize| normalize_cell(row.cell(field)) == name;
            if let Some(field) = self.endpoints.into_iter().find(has_name) {
                return Ok(Some(row.find_offset(field)));
            }
        }
        Ok(None)
    }

    /// The table below a header.
    pub(super) fn from_header(
        source: Source<'a>,
        header: Row<'a>,
        endpoints: [usize; 2],
    ) -> Result<Self> {
        let (names, delimiter, body_offset) = (header.parse_names()?, header.delimiter, header.end);
        let notes = Vec::new();
        Ok(Self {
            source,
            delimiter,
            names,
            endpoints,
            notes,
            header,
            body_offset,
            has_comments: false,
            normalizes_numbers: false,
            has_optional_weight: false,
        })
    }

    /// The table whose rows begin with `first`, and have two endpoints and then `value_names`.
    pub(super) fn without_header(
        source: Source<'a>,
        first: Row<'a>,
        value_names: impl IntoIterator<Item = String>,
    ) -> Self {
        let names = ENDPOINT_NAMES[0].map(String::from).into_iter().chain(value_names).collect();
        let (delimiter, body_offset, notes) = (first.delimiter, first.start, Vec::new());
        Self {
            source,
            delimiter,
            names,
            endpoints: [0, 1],
            notes,
            header: first,
            body_offset,
            has_comments: true,
            normalizes_numbers: false,
            has_optional_weight: false,
        }
    }

    /// A table of `from` and `to` alone.
    pub(super) fn from_pairs(source: Source<'a>) -> Self {
        let first = source.non_blank_lines().next().map_or(&[][..], |line| line.bytes.trim_ascii());
        let is_delimiter = |&delimiter: &u8| {
            let mut rows = Rows::new(Source { bytes: first, ..source }, delimiter, 0);
            matches!(rows.read_row(), Ok(Some(row)) if row.record.len() > 1)
        };
        let delimiter = DELIMITERS.into_iter().find(is_delimiter).unwrap_or(b',');
        let table = Self::without_header(source, Rows::new(source, delimiter, 0).row, []);
        // A query's start may begin with `#`.
        Self { has_comments: false, ..table }
    }

    pub(super) fn rows(&self) -> Rows<'a> {
        let mut rows = Rows::new(self.source, self.delimiter, self.body_offset);
        rows.has_comments = self.has_comments;
        rows
    }

    /// The fields besides the two endpoints.
    pub(super) fn value_fields(&self) -> impl Iterator<Item = usize> {
        (0..self.names.len()).filter(|field| !self.endpoints.contains(field))
    }

    /// The field of a column.
    pub(super) fn find_field(&self, name: &str) -> Option<usize> {
        find_header_field(&self.header, name)
    }

    /// The node of `network` that a field names.
    pub(super) fn resolve_node(
        &self,
        row: &Row<'_>,
        field: usize,
        network: &Network,
    ) -> Result<usize> {
        network.resolve_node(&self.get_node_name(row, field)?, &|message| row.error(field, message))
    }

    /// The name of a node.
    #[inline]
    pub(super) fn get_node_name<'r>(&self, row: &'r Row<'_>, field: usize) -> Result<Cow<'r, str>> {
        let name = normalize_cell(row.cell(field));
        if name.is_empty() { Err(self.make_missing_node_error(row, field)) } else { Ok(name) }
    }

    #[cold]
    fn make_missing_node_error(&self, row: &Row<'_>, field: usize) -> Error {
        let cause = message!("table-missing-node", column = self.names[field]);
        row.error(field, cause).help(message!("table-missing-node-help"))
    }

    /// Fails if a row has a value past the header's last name, or more than `width` fields.
    #[inline]
    pub(super) fn check_width(&self, row: &Row<'_>, width: usize) -> Result<()> {
        let is_extra = |&field: &usize| field >= width || !is_blank(row.cell(field));
        (self.names.len()..row.record.len())
            .find(is_extra)
            .map_or(Ok(()), |field| Err(self.make_width_error(row, field)))
    }

    #[cold]
    fn make_width_error(&self, row: &Row<'_>, field: usize) -> Error {
        let cause =
            message!("table-field-count", expected = self.names.len(), actual = row.record.len());
        row.error(field, cause).help(message!("table-extra-field-help"))
    }
}

fn find_header_field(header: &Row<'_>, name: &str) -> Option<usize> {
    let has_name = |cell| is_same_name(normalize_cell(cell).trim_start_matches(['#', ' ']), name);
    header.record.iter().position(has_name)
}

pub(super) fn make_no_header_error(source: Source<'_>) -> Error {
    let help = message!("graph-no-header-help");
    match source.non_blank_lines().next() {
        Some(line) => source.error(line.offset, message!("graph-no-header")),
        None => source.error(0, message!("graph-empty-input")),
    }
    .help(help)
}

/// The delimiter of Excel's `sep=;` line.
pub(super) fn parse_declared_delimiter(line: Line<'_>) -> Option<u8> {
    let bytes = line.bytes.trim_ascii_start();
    let (key, rest) = bytes.strip_prefix(b"\"").unwrap_or(bytes).split_at_checked(4)?;
    rest.first().copied().filter(|byte| key.eq_ignore_ascii_case(b"sep=") && byte.is_ascii())
}
