//! Writes an answer as text or as JSON.

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use wayfront::message::Message;

use crate::Language;

/// An answer that can be written as text or as JSON.
pub trait Present {
    /// The JSON form, which is always in English. It borrows routes, which can have millions of
    /// cells.
    fn data(&self) -> impl Serialize;

    /// Writes the text form, in the language of `out`.
    fn text(&self, out: &mut Out) -> io::Result<()>;

    /// Writes the text, or the data as a line of JSON.
    fn write(&self, out: &mut Out, is_json: bool) -> io::Result<()> {
        if !is_json {
            return self.text(out);
        }
        serde_json::to_writer(&mut *out, &self.data())?;
        writeln!(out)
    }
}

/// A buffered writer with the language of its text and whether to use ANSI colors.
pub struct Out<'a> {
    buffer: BufWriter<&'a mut dyn Write>,
    pub(crate) is_colored: bool,
    /// The language of text answers.
    pub language: Language,
}

impl<'a> Out<'a> {
    pub fn new(writer: &'a mut dyn Write, is_colored: bool) -> Self {
        Self { buffer: BufWriter::new(writer), is_colored, language: Language::English }
    }

    /// Writes `message` as a line.
    pub fn write_message(&mut self, message: &Message) -> io::Result<()> {
        writeln!(self.buffer, "{}", self.language.format(message))
    }
}

impl Write for Out<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.buffer.write(bytes)
    }

    // Long routes are written a few bytes at a time, which the buffer's own method does fastest.
    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.buffer.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.buffer.flush()
    }
}
