//! Integers: a single token, a header of several, and a counted list.

use wayfront::grid::Grid;
use wayfront::message;
use wayfront::message::Message;

use crate::characters::is_delimiter;
use crate::excerpt::shorten;
use crate::{Class, Error, ErrorKind, Line, Reader, Result, Token};

/// The maximum number of title lines above a header. A file with more is in another format.
pub(crate) const MAX_TITLE_LINES: usize = 8;

/// An integer field of a format: its name and its valid range.
#[derive(Debug, Clone, Copy)]
pub struct Field {
    name_id: &'static str,
    pub(crate) min: u64,
    pub(crate) max: u64,
}

impl Field {
    /// A grid's height.
    pub const ROWS: Self = Self::new("field-row-count", 1, Grid::MAX_CELLS as u64);
    /// A grid's width.
    pub const COLUMNS: Self = Self::new("field-column-count", 1, Grid::MAX_CELLS as u64);

    /// An integer in `min..=max`. `name_id` is the catalog ID of a noun phrase, such as "the
    /// amount".
    pub const fn new(name_id: &'static str, min: u64, max: u64) -> Self {
        Self { name_id, min, max }
    }

    pub(crate) fn name(self) -> Message {
        Message::new(self.name_id)
    }
}

/// A parsed integer and its location.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct Number {
    /// The value, which is within its field's range.
    pub value: u64,
    /// The byte offset of its token.
    pub offset: usize,
}

impl Reader<'_> {
    /// Reads the integers at the start of a file, either all on one line or one per line. Title
    /// lines above them are skipped with a note.
    ///
    /// # Errors
    ///
    /// If one is missing, is not an integer, or is out of range.
    pub fn header<const N: usize>(&mut self, fields: [Field; N]) -> Result<[Number; N]> {
        let mut numbers = [Number::default(); N];
        self.read_header_into(&fields, &mut numbers)?;
        Ok(numbers)
    }

    /// The body of [`header`](Self::header), which is compiled once for all values of `N`.
    fn read_header_into(&mut self, fields: &[Field], numbers: &mut [Number]) -> Result<()> {
        let text = self.text();
        let make_help = || {
            let names = (fields.iter().map(|field| field.name()))
                .reduce(|first, second| message!("header-field-sequence", first, second));
            message!("header-layout-help", names = Vec::from_iter(names))
        };
        self.skip_title(fields.len());
        let Some(line) = self.clone().non_blank_line() else {
            return Err(text.error(0, message!("header-empty-input")).help(make_help()));
        };
        let token_count = line.tokens().take(fields.len()).count();
        for (index, &field) in fields.iter().enumerate() {
            // Continuing on a line of several tokens would consume the first row of a grid.
            let has_token =
                index < token_count || (token_count == 1 && self.next_line_has_one_token());
            let Some(token) = has_token.then(|| self.token()).flatten() else {
                let cause = message!("header-line-ends", name = field.name());
                return Err(text.error(self.offset, cause).help(make_help()));
            };
            numbers[index] = self.number(token, field).map_err(|error| match integer(token) {
                None => error.help(make_help()),
                // The line may be a title, such as a date and a name, above the real header.
                Some(_) if !is_header(line, fields.len()) => error.with_kind(ErrorKind::Malformed),
                Some(_) => error,
            })?;
        }
        Ok(())
    }

    /// Reads the rest of the file as exactly `count` integers, with any line breaks.
    ///
    /// # Errors
    ///
    /// If there are more or fewer, one exceeds `field` or 32 bits, or `validate` rejects one.
    pub fn list(
        &mut self,
        count: Number,
        field: Field,
        validate: impl Fn(Number) -> Result<()>,
    ) -> Result<Vec<u32>> {
        let (text, expected) = (self.text(), count.value);
        let field = Field { max: field.max.min(u32::MAX.into()), ..field };
        let mut values = Vec::new();
        while (values.len() as u64) < expected {
            let Some(token) = self.token() else {
                let actual = values.len();
                let cause = message!("list-too-short", actual, expected, name = field.name());
                let help = message!("list-too-short-help", actual);
                return Err(text.error_at_end(cause).help(help));
            };
            let number = self.number(token, field)?;
            validate(number)?;
            self.memory.charge(size_of::<u32>() as u64)?;
            values.try_reserve(1).map_err(|_| {
                Error::new(ErrorKind::System, text.name(), message!("read-out-of-memory"))
            })?;
            values.push(number.value as u32);
        }
        let Some(extra) = self.token() else { return Ok(values) };
        let actual = expected + 1 + std::iter::from_fn(|| self.token()).count() as u64;
        let cause = message!("list-too-long", expected, token = extra.to_string());
        let help = message!("list-too-long-help", actual);
        Err(text.error(extra.offset(), cause).help(help))
    }

    /// Parses `token` as an integer.
    ///
    /// # Errors
    ///
    /// If it is not an integer, or is outside the range of `field`.
    pub fn number(&self, token: Token<'_>, field: Field) -> Result<Number> {
        let (text, offset) = (self.text(), token.offset());
        let Some(value) = integer(token) else {
            let cause =
                message!("number-not-integer", name = field.name(), token = token.to_string());
            return Err(text.error(offset, cause).help(message!("number-not-integer-help")));
        };
        if let [b',', b'0', b'0'..=b'9', b'0'..=b'9', ..] = text.bytes()[token.0.end()..] {
            let cause = message!("number-thousands-separator", name = field.name());
            return Err(text
                .error(offset, cause)
                .help(message!("number-thousands-separator-help")));
        }
        self.check_no_empty_field(token)?;
        let Field { min, max, .. } = field;
        match u64::try_from(value) {
            Ok(value) if (min..=max).contains(&value) => Ok(Number { value, offset }),
            _ => {
                let cause = message!(
                    "number-out-of-range",
                    min,
                    max,
                    name = field.name(),
                    token = token.to_string()
                );
                Err(text.error(offset, cause).past_limit())
            }
        }
    }

    /// Fails if there is an empty field between `token` and the next token on its line. Trailing
    /// empty fields are accepted, because spreadsheets pad rows with them.
    pub(crate) fn check_no_empty_field(&self, token: Token<'_>) -> Result<()> {
        let (text, offset) = (self.text(), token.0.end());
        let (mut has_delimiter, mut empty_field_offset) = (false, None);
        for (offset, character) in (Line { offset, bytes: &text.bytes()[offset..] }).characters() {
            if is_delimiter(character) {
                empty_field_offset = empty_field_offset.or(has_delimiter.then_some(offset));
                has_delimiter = true;
            } else if matches!(character, '\n' | '\r') {
                break;
            } else if Class::from_char(character).is_content() {
                let Some(offset) = empty_field_offset else { break };
                let error = text.error(offset, message!("number-empty-field"));
                return Err(error.help(message!("number-empty-field-help")));
            }
        }
        Ok(())
    }

    fn next_line_has_one_token(&self) -> bool {
        self.clone().non_blank_line().is_some_and(|line| line.tokens().nth(1).is_none())
    }

    /// Advances to the header. Without one it does not advance, so the error names the first line.
    ///
    /// A line with digits may be a labeled header, such as `n=3 k=15`. It is skipped as a title
    /// only if a later line has exactly `field_count` tokens; otherwise the error names it.
    fn skip_title(&mut self, field_count: usize) {
        let mut lookahead = self.clone();
        let mut at_ambiguous_line = None;
        for _ in 0..=MAX_TITLE_LINES {
            let Some(line) = lookahead.non_blank_line() else { return };
            if is_header(line, field_count) {
                lookahead.offset = line.offset;
                let is_complete = line.tokens().take(field_count + 1).count() == field_count;
                *self = at_ambiguous_line.filter(|_| !is_complete).unwrap_or(lookahead);
                return;
            }
            if line.content().any(|(_, character)| is_digit(character)) {
                at_ambiguous_line.insert(lookahead.clone()).offset = line.offset;
            }
            lookahead.note(line.offset, describe_skipped_title(line));
        }
    }
}

/// The text of the note for a title line above a header.
pub(crate) fn describe_skipped_title(line: Line<'_>) -> Message {
    message!("header-skipped-title", title = shorten(line.bytes))
}

fn is_digit(character: char) -> bool {
    matches!(Class::from_char(character), Class::Digit(_))
}

/// Whether `line` is a header, possibly with a typo. Skipping a mistyped header as a title would
/// make the first data line the header.
fn is_header(line: Line<'_>, field_count: usize) -> bool {
    let tokens = line.tokens().take(field_count);
    let integer_count = tokens.clone().filter(|&token| integer(token).is_some()).count();
    let has_at_most_one_typo = |token: Token<'_>| {
        token.characters().filter(|&character| !is_digit(character)).nth(1).is_none()
    };
    let starts_with_digit = line.content().next().is_some_and(|(_, first)| is_digit(first));
    let has_expected_width = line.tokens().take(field_count + 1).count() == field_count;
    integer_count == tokens.clone().count()
        || (has_expected_width
            && (integer_count > 0 || starts_with_digit)
            && tokens.clone().all(has_at_most_one_typo))
}

/// Parses a token of digits with an optional sign. The magnitude saturates at 2^64.
pub(crate) fn integer(token: Token<'_>) -> Option<i128> {
    let mut characters = token.characters().peekable();
    let sign = characters.next_if(|first| matches!(first, '+' | '-' | '−'));
    characters.peek()?;
    let magnitude =
        characters.try_fold(0, |magnitude: i128, character| match Class::from_char(character) {
            Class::Digit(digit) => Some((magnitude * 10 + i128::from(digit)).min(1 << 64)),
            _ => None,
        })?;
    Some(if matches!(sign, None | Some('+')) { magnitude } else { -magnitude })
}
