//! Borrowed text, so that a very large file need not be copied into a [`Text`].

use quick_xml::events::Event;
use wayfront::message::Message;

use crate::excerpt::Excerpt;
use crate::{Error, Line, Note};

#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) name: &'a str,
    pub(crate) bytes: &'a [u8],
}

impl<'a> Source<'a> {
    /// Reads the line that starts at `cursor`, and advances `cursor` past its line break.
    #[inline]
    pub(crate) fn read_line(self, cursor: &mut usize) -> Option<Line<'a>> {
        let (offset, rest) = (*cursor, &self.bytes[*cursor..]);
        if rest.is_empty() {
            return None;
        }
        let (bytes, remainder) =
            rest.split_at(memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()));
        *cursor +=
            bytes.len() + if remainder.starts_with(b"\r\n") { 2 } else { remainder.len().min(1) };
        Some(Line { offset, bytes })
    }

    /// Whether it is XML whose root element has this local name.
    pub(crate) fn has_xml_root(self, name: &str) -> bool {
        if !self.bytes.trim_ascii_start().starts_with(b"<") {
            return false;
        }
        let mut reader = quick_xml::Reader::from_reader(self.bytes);
        loop {
            match reader.read_event() {
                Ok(Event::Start(tag) | Event::Empty(tag)) => {
                    return tag.local_name().into_inner() == name;
                }
                Ok(Event::Eof) | Err(_) => return false,
                Ok(_) => {}
            }
        }
    }

    /// The lines that have a token.
    pub(crate) fn non_blank_lines(self) -> impl Iterator<Item = Line<'a>> {
        let mut cursor = 0;
        std::iter::from_fn(move || self.read_line(&mut cursor))
            .filter(|line| line.content().next().is_some())
    }

    #[cold]
    pub(crate) fn error(self, offset: usize, message: Message) -> Error {
        Error::malformed(self.name, message).with_excerpt(Excerpt::new(self.bytes, offset))
    }

    #[cold]
    pub(crate) fn error_at_end(self, message: Message) -> Error {
        self.error(self.bytes.trim_ascii_end().len(), message)
    }

    /// The 1-based number of the line that contains `offset`. It takes linear time.
    pub(crate) fn find_line_number(self, offset: usize) -> usize {
        Excerpt::new(self.bytes, offset).line
    }

    #[cold]
    pub(crate) fn note(self, offset: usize, message: Message) -> Note {
        Note::at_line(self.name, self.find_line_number(offset), message)
    }
}
