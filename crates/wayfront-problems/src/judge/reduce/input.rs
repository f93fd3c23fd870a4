//! An input as lines of tokens.

use std::borrow::Cow;
use std::ops::Range;

/// A wider line is treated as an array, and any other as a record with fields.
pub const MAX_RECORD_WIDTH: usize = 6;

/// A line index and a token index.
pub type Position = (usize, usize);

/// Tokens that probably have one type: a column of records, or entire array lines.
#[derive(Clone)]
pub struct Field {
    pub lines: Range<usize>,
    pub tokens: Range<usize>,
}

impl Field {
    pub fn size(&self) -> usize {
        self.lines.len() * self.tokens.len()
    }

    pub fn positions(&self) -> impl Iterator<Item = Position> + '_ {
        let width = self.tokens.len();
        (0..self.size())
            .map(move |index| (self.lines.start + index / width, self.tokens.start + index % width))
    }
}

/// Tokens are split at every single space, so that formatting reproduces any text.
#[derive(Clone)]
pub struct Input<'a> {
    pub lines: Vec<Vec<Cow<'a, str>>>,
}

impl<'a> Input<'a> {
    pub fn new(text: &'a str) -> Self {
        let tokens = |line: &'a str| match line {
            "" => Vec::new(),
            _ => line.split(' ').map(Cow::from).collect(),
        };
        Self { lines: text.lines().map(tokens).collect() }
    }

    /// Formats the lines whose index `is_kept`.
    pub fn format_lines(&self, is_kept: &dyn Fn(usize) -> bool) -> String {
        let mut text = String::new();
        for (index, line) in self.lines.iter().enumerate() {
            if is_kept(index) {
                let mut separator = "";
                for token in line {
                    text.push_str(separator);
                    text.push_str(token);
                    separator = " ";
                }
                text.push('\n');
            }
        }
        text
    }

    pub fn width(&self, line: usize) -> usize {
        self.lines.get(line).map_or(0, Vec::len)
    }

    /// Parses an integer token. Digits with a leading zero are treated as a grid row.
    pub fn get_integer(&self, (line, token): Position) -> Option<i64> {
        let token = self.lines.get(line)?.get(token)?;
        token.parse().ok().filter(|_| token.len() == 1 || !token.starts_with(['0', '+']))
    }

    pub fn get_count(&self, position: Position) -> Option<usize> {
        Some(u32::try_from(self.get_integer(position)?).ok()? as usize)
    }

    pub fn set_token(&mut self, (line, token): Position, value: i64) {
        self.lines[line][token] = value.to_string().into();
    }

    /// The text with the numbers at some positions changed.
    pub fn format_with_changes(&self, changes: impl Iterator<Item = (Position, i64)>) -> String {
        let mut copy = self.clone();
        for (position, value) in changes {
            copy.set_token(position, value);
        }
        copy.format_lines(&|_| true)
    }

    /// The first `max_count` maximal ranges of lines with equal token counts, from line `from` on.
    pub fn list_sections(&self, from: usize, max_count: usize) -> Vec<Range<usize>> {
        let (mut sections, mut start) = (Vec::new(), from);
        for end in from + 1..=self.lines.len() {
            if sections.len() == max_count {
                break;
            } else if end == self.lines.len() || self.width(end) != self.width(start) {
                sections.push(start..end);
                start = end;
            }
        }
        sections
    }

    pub fn list_fields(&self, lines: Range<usize>) -> Vec<Field> {
        let field = |tokens| Field { lines: lines.clone(), tokens };
        match self.width(lines.start) {
            width if width > MAX_RECORD_WIDTH => vec![field(0..width)],
            width => (0..width).map(|token| field(token..token + 1)).collect(),
        }
    }
}
