//! Numbers with a decimal point or a decimal comma.
//!
//! In `1,234` and `1.234` the mark may be a decimal mark or a thousands separator. Such numbers are
//! parsed as fractions, and the file is rejected at its end unless its other numbers confirm that.
//! If only the delimiter suggests it, a note is added.

use wayfront::graph::{Entry, Value};
use wayfront::message;

use super::cell::{is_infinite, normalize_cell, parse_digits};
use super::negative::make_negative_error;
use crate::excerpt::shorten;
use crate::source::Source;
use crate::{Error, Note, Result};

const MARKS: [char; 2] = ['.', ','];
/// Indices into [`MARKS`].
const POINT: usize = 0;
const COMMA: usize = 1;

pub(super) struct DecimalParser<'a> {
    source: Source<'a>,
    /// The decimal mark that the delimiter suggests.
    default_mark: usize,
    /// For each mark, whether some number shows that it is the decimal mark.
    is_confirmed: [bool; 2],
    /// For each mark, the offset and text of the first number in which it may separate thousands.
    first_ambiguous: [Option<(usize, String)>; 2],
}

impl<'a> DecimalParser<'a> {
    pub(super) fn new(source: Source<'a>, delimiter: u8) -> Self {
        let default_mark = if delimiter == b';' { COMMA } else { POINT };
        Self { source, default_mark, is_confirmed: [false; 2], first_ambiguous: [None, None] }
    }

    /// Parses a non-negative value of `column`. `find_offset` may be slow, so it is called lazily.
    pub(super) fn parse_non_negative(
        &mut self,
        bytes: &[u8],
        column: &str,
        find_offset: &dyn Fn() -> usize,
    ) -> Result<Value> {
        let value = self.parse_signed(bytes, column, find_offset)?;
        if value.is_negative() {
            return Err(make_negative_error(self.source, find_offset(), column, value));
        }
        Ok(value)
    }

    /// Parses an edge's value, which may be negative or infinite.
    #[inline]
    pub(super) fn parse_entry(
        &mut self,
        bytes: &[u8],
        column: &str,
        find_offset: impl Fn() -> usize,
    ) -> Result<Entry> {
        match parse_digits(bytes) {
            Some(integer) => Ok(Entry::Value(integer.into())),
            None if is_infinite(bytes) => Ok(Entry::Infinite),
            None => self.parse_signed(bytes, column, &find_offset).map(Entry::Value),
        }
    }

    fn parse_signed(
        &mut self,
        bytes: &[u8],
        column: &str,
        find_offset: &dyn Fn() -> usize,
    ) -> Result<Value> {
        let (source, text) = (self.source, normalize_cell(bytes));
        let text = if text.contains('．') { text.replace('．', ".").into() } else { text };
        let unsigned = text.strip_prefix(['+', '-', '−']).unwrap_or(&text);
        let make_error = || make_syntax_error(source, find_offset(), column, &text);
        let canonical = self.canonicalize_number(unsigned, find_offset).ok_or_else(make_error)?;
        let value = canonical.parse::<Value>().map_err(|error| match canonical.parse::<f64>() {
            Ok(_) => source
                .error(find_offset(), error.to_message())
                .help(message!("graph-round-value-help")),
            Err(_) => make_error(),
        })?;
        Ok(if text.starts_with(['-', '−']) { value.negated() } else { value })
    }

    /// Rewrites `text` with a decimal point and no thousands separators, and records which decimal
    /// mark it confirms.
    fn canonicalize_number(
        &mut self,
        text: &str,
        find_offset: &dyn Fn() -> usize,
    ) -> Option<String> {
        if !text
            .starts_with(|character: char| character.is_ascii_digit() || MARKS.contains(&character))
        {
            return None;
        }
        let find_mark = |character| MARKS.iter().position(|&mark| mark == character);
        let decimal_index =
            text.rfind(MARKS).filter(|&index| !text[..index].contains(&text[index..=index]));
        let (integer_part, fraction) =
            decimal_index.map_or((text, ""), |index| (&text[..index], &text[index + 1..]));
        let is_first_group = |group: &str| {
            group.len() <= 3 && !group.starts_with('0') && parse_digits(group.as_bytes()).is_some()
        };
        let is_later_group =
            |group: &str| group.len() == 3 && parse_digits(group.as_bytes()).is_some();
        let separator = integer_part.chars().find(|&character| ".,'’ ".contains(character));
        if let Some(separator) = separator {
            let mut groups = integer_part.split(separator);
            if !(groups.next().is_some_and(is_first_group) && groups.all(is_later_group)) {
                return None;
            }
            if let Some(mark) = find_mark(separator) {
                self.is_confirmed[1 - mark] = true;
            }
        }
        let mut canonical = String::with_capacity(text.len());
        canonical.extend(integer_part.chars().filter(|&character| Some(character) != separator));
        if let Some(mark) = decimal_index.and_then(|index| find_mark(text.as_bytes()[index].into()))
        {
            if separator.is_none() && is_first_group(integer_part) && is_later_group(fraction) {
                self.first_ambiguous[mark].get_or_insert_with(|| (find_offset(), text.to_owned()));
            } else {
                self.is_confirmed[mark] = true;
            }
            canonical.extend([".", fraction]);
        }
        Some(canonical)
    }

    /// Resolves the ambiguous numbers.
    pub(super) fn finish(self) -> Result<Option<Note>> {
        let mut note = None;
        for (mark, ambiguous) in self.first_ambiguous.iter().enumerate() {
            let Some((offset, text)) = ambiguous else { continue };
            if self.is_confirmed[1 - mark]
                || !(self.is_confirmed[mark] || mark == self.default_mark)
            {
                let cause =
                    message!("graph-ambiguous-decimal", text, integer = text.replace(MARKS, ""));
                let help = message!("graph-ambiguous-decimal-help", text);
                return Err(self.source.error(*offset, cause).help(help));
            } else if !self.is_confirmed[mark] {
                let message = match mark {
                    POINT => message!("graph-decimal-point-note", text),
                    _ => message!("graph-decimal-comma-note", text),
                };
                note = Some(self.source.note(*offset, message));
            }
        }
        Ok(note)
    }
}

#[cold]
fn make_syntax_error(source: Source<'_>, offset: usize, column: &str, text: &str) -> Error {
    if text.is_empty() {
        source
            .error(offset, message!("graph-empty-number", column))
            .help(message!("graph-empty-number-help"))
    } else {
        source
            .error(
                offset,
                message!("graph-invalid-number", column, actual = shorten(text.as_bytes())),
            )
            .help(message!("graph-invalid-number-help"))
    }
}
