//! The rows of a table, with the offset of each field.

use csv::{ByteRecord, ReaderBuilder};
use wayfront::message;
use wayfront::message::Message;

use super::cell::{is_blank, normalize_cell};
use super::words::{split_words, starts_with_any};
use crate::source::Source;
use crate::{Error, ErrorKind, Line, Result};

/// Excel's column limit.
const MAX_COLUMNS: usize = 16_384;
/// A pseudo-delimiter for any run of spaces and tabs. It is not valid in UTF-8.
pub(super) const WHITESPACE: u8 = u8::MAX;
/// The characters that start a comment in a list with no header.
pub(super) const COMMENT_MARKS: &[u8] = b"#%";

pub(super) struct Rows<'a> {
    reader: csv::Reader<&'a [u8]>,
    base_offset: usize,
    pub(super) has_comments: bool,
    pub(super) row: Row<'a>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(source: Source<'a>, delimiter: u8, base_offset: usize) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(delimiter);
        let row = Row {
            source,
            delimiter,
            record: ByteRecord::new(),
            start: base_offset,
            end: base_offset,
        };
        Self {
            reader: builder.from_reader(&source.bytes[base_offset..]),
            base_offset,
            has_comments: false,
            row,
        }
    }

    /// The next row that is not empty.
    #[inline]
    pub(super) fn read_row(&mut self) -> Result<Option<&Row<'a>>> {
        let row = &mut self.row;
        if row.delimiter == WHITESPACE {
            return Ok(row.read_words());
        }
        let convert_error =
            |error| Error::new(ErrorKind::System, row.source.name, Message::from_external(error));
        while self.reader.read_byte_record(&mut row.record).map_err(convert_error)? {
            (row.start, row.end) =
                (row.end, self.base_offset + self.reader.position().byte() as usize);
            while matches!(row.source.bytes.get(row.start), Some(b'\n' | b'\r')) {
                row.start += 1;
            }
            if row.record.as_slice().iter().any(|byte| matches!(byte, b'\n' | b'\r')) {
                row.check_quotes()?;
            }
            let is_comment = self.has_comments
                && starts_with_any(&row.source.bytes[row.start..row.end], COMMENT_MARKS);
            if !is_comment && !row.record.iter().all(is_blank) {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }
}

pub(super) struct Row<'a> {
    source: Source<'a>,
    pub(super) delimiter: u8,
    pub(super) record: ByteRecord,
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Row<'_> {
    /// Moves to the next line that has words before any comment.
    fn read_words(&mut self) -> Option<&Self> {
        self.record.clear();
        while self.record.is_empty() {
            let line = self.source.read_line(&mut self.end)?;
            self.start = line.offset;
            if !starts_with_any(line.bytes, COMMENT_MARKS) {
                for word in split_words(line).take_while(|word| !word.bytes.starts_with(b"#")) {
                    self.record.push_field(match word.bytes {
                        [b'"', quoted @ .., b'"'] => quoted,
                        unquoted => unquoted,
                    });
                }
            }
        }
        Some(self)
    }

    /// Whether it ends in a line break, which a truncated file's last row does not.
    pub(super) fn has_line_break(&self) -> bool {
        matches!(self.source.bytes[..self.end].last(), Some(b'\n' | b'\r'))
    }

    /// The number of fields, without the empty ones at the end.
    pub(super) fn width(&self) -> usize {
        let padding = self.record.iter().rev().take_while(|cell| cell.trim_ascii().is_empty());
        self.record.len() - padding.count()
    }

    /// A field, which is empty if the row is too short.
    #[inline]
    pub(super) fn cell(&self, field: usize) -> &[u8] {
        self.record.get(field).unwrap_or_default()
    }

    /// The offset of `field`, or of the row's end if it has fewer fields. It rescans the row.
    #[cold]
    pub(super) fn find_offset(&self, field: usize) -> usize {
        let bytes = self.source.bytes[..self.end].trim_ascii_end();
        if self.delimiter == WHITESPACE {
            let line = Line { offset: self.start, bytes: &self.source.bytes[self.start..self.end] };
            return split_words(line).nth(field).map_or(bytes.len(), |word| word.offset);
        }
        let skip_field = |offset: usize, cell: &[u8]| match bytes.get(offset) {
            Some(b'"') => offset + cell.len() + memchr::memchr_iter(b'"', cell).count() + 3,
            _ => offset + cell.len() + 1,
        };
        self.record.iter().take(field).fold(self.start, skip_field).min(bytes.len())
    }

    #[cold]
    pub(super) fn error(&self, field: usize, message: Message) -> Error {
        self.source.error(self.find_offset(field), message)
    }

    /// An unclosed quote would merge the following rows into one field.
    #[cold]
    fn check_quotes(&self) -> Result<()> {
        for (field, cell) in self.record.iter().enumerate() {
            if memchr::memchr2(b'\n', b'\r', cell).is_some() {
                let closing_offset = self.find_offset(field)
                    + cell.len()
                    + memchr::memchr_iter(b'"', cell).count()
                    + 1;
                let is_closed = match self.source.bytes.get(closing_offset..) {
                    Some([b'"'] | [b'"', b'\n' | b'\r', ..]) => true,
                    Some([b'"', next, ..]) => *next == self.delimiter,
                    _ => false,
                };
                if !is_closed {
                    let error = self.error(field, message!("table-unclosed-quote"));
                    return Err(error.help(message!("table-unclosed-quote-help")));
                }
            }
        }
        Ok(())
    }

    pub(super) fn check_column_limit(&self) -> Result<()> {
        if self.record.len() > MAX_COLUMNS {
            return Err(self
                .error(MAX_COLUMNS, message!("table-too-many-columns", max = MAX_COLUMNS))
                .past_limit());
        }
        Ok(())
    }

    /// Parses the row as a header, up to its last non-empty name.
    pub(super) fn parse_names(&self) -> Result<Vec<String>> {
        self.check_column_limit()?;
        let (mut names, mut seen_names) = (Vec::new(), std::collections::HashSet::new());
        for (field, cell) in self.record.iter().enumerate() {
            let name = normalize_cell(cell);
            if !name.is_empty() && !seen_names.insert(name.to_lowercase()) {
                return Err(self
                    .error(field, message!("table-duplicate-column", name))
                    .help(message!("table-duplicate-column-help")));
            }
            names.push(name.into_owned());
        }
        names.truncate(names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1));
        Ok(names)
    }
}
