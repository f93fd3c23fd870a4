//! A cursor over a text.

use wayfront::message::Message;

use crate::source::Source;
use crate::{Line, MemoryBudget, Note, Text, Token};

/// Iterates over a [`Text`] by lines or by tokens, and collects notes. Clone it to look ahead.
#[derive(Debug, Clone)]
pub struct Reader<'a> {
    text: &'a Text,
    /// Cached, because [`Text::bytes`] is a virtual call.
    bytes: &'a [u8],
    pub(crate) offset: usize,
    notes: Vec<Note>,
    pub(crate) memory: MemoryBudget,
}

impl Text {
    /// A reader at the start of the text.
    #[doc(hidden)]
    pub fn reader(&self) -> Reader<'_> {
        Reader {
            text: self,
            bytes: self.bytes(),
            offset: 0,
            notes: Vec::new(),
            memory: self.memory.clone(),
        }
    }
}

impl<'a> Reader<'a> {
    /// The text that is being read.
    pub fn text(&self) -> &'a Text {
        self.text
    }

    /// The rest of the current line, blank or not. A line ends with LF, CRLF, CR or the file.
    #[inline]
    pub(crate) fn line(&mut self) -> Option<Line<'a>> {
        Source { name: self.text.name(), bytes: self.bytes }.read_line(&mut self.offset)
    }

    /// The next line that has a token.
    #[inline]
    pub(crate) fn non_blank_line(&mut self) -> Option<Line<'a>> {
        std::iter::from_fn(|| self.line()).find(|line| line.content().next().is_some())
    }

    /// The next token, on this line or a later one.
    pub fn token(&mut self) -> Option<Token<'a>> {
        let token = self.rest().first_token()?;
        self.offset = token.0.end();
        Some(token)
    }

    /// Records a note about the line that contains `offset`.
    pub(crate) fn note(&mut self, offset: usize, message: Message) {
        self.notes.push(Source::from_text(self.text).note(offset, message));
    }

    /// The notes so far. They often explain an error too.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The bytes allocated for the grids and lists that were read, which outlive the text.
    pub fn allocated_bytes(&self) -> u64 {
        self.text.memory.remaining_bytes - self.memory.remaining_bytes
    }

    /// The unread text as a single `Line`, including its line breaks.
    pub(crate) fn rest(&self) -> Line<'a> {
        Line { offset: self.offset, bytes: &self.bytes[self.offset..] }
    }
}
