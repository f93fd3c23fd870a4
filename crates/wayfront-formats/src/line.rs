//! Borrowed lines and tokens, and the splitting of a line into fields.

use std::fmt;

use crate::Class;
use crate::characters::{characters, normalize, to_str};
use crate::excerpt::shorten;

/// A line without its line break, or a slice of one. It is not trimmed, as a space may be a tile.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Line<'a> {
    pub(crate) offset: usize,
    pub(crate) bytes: &'a [u8],
}

impl<'a> Line<'a> {
    /// The offset just past the last byte.
    pub(crate) fn end(self) -> usize {
        self.offset + self.bytes.len()
    }

    /// Validates the bytes again, so it takes linear time.
    pub(crate) fn as_str(self) -> &'a str {
        to_str(self.bytes)
    }

    /// Every character, with its offset in the text.
    #[inline]
    pub(crate) fn characters(self) -> impl Iterator<Item = (usize, char)> + Clone {
        characters(self.bytes).map(move |(index, character)| (self.offset + index, character))
    }

    /// Splits the line into fields. A field starts at a character that `classify` maps to content,
    /// and ends before the next space or separator.
    ///
    /// `find_group_end` receives a field's offset and first character. If those open a group, such
    /// as a quoted string, it returns the offset of the closing character, and the group is not
    /// split.
    #[inline]
    pub(crate) fn split_fields(
        self,
        classify: impl Fn(char) -> Class + Clone,
        find_group_end: impl Fn(usize, char) -> Option<usize> + Clone,
    ) -> impl Iterator<Item = Self> + Clone {
        let mut characters = self.characters();
        std::iter::from_fn(move || {
            let (start, first) =
                characters.find(|&(_, character)| classify(character).is_content())?;
            if let Some(group_end) = find_group_end(start, first) {
                characters.find(|&(offset, _)| offset == group_end);
            }
            let gap = characters.find(|&(_, character)| {
                matches!(classify(character), Class::Space | Class::Separator)
            });
            Some(self.slice(start, gap.map_or(self.end(), |(offset, _)| offset)))
        })
    }

    /// The fields between spaces and separators.
    pub(crate) fn tokens(self) -> impl Iterator<Item = Token<'a>> + Clone {
        self.split_fields(Class::from_char, |_, _| None).map(Token)
    }

    /// The characters that belong to a token.
    #[inline]
    pub(crate) fn content(self) -> impl Iterator<Item = (usize, char)> + Clone {
        self.characters().filter(|&(_, character)| Class::from_char(character).is_content())
    }

    pub(crate) fn first_token(self) -> Option<Token<'a>> {
        self.tokens().next()
    }

    /// `start` and `end` are offsets in the text, not in the line.
    pub(crate) fn slice(self, start: usize, end: usize) -> Self {
        Self { offset: start, bytes: &self.bytes[start - self.offset..end - self.offset] }
    }
}

/// A run of characters between spaces or separators. `Display` truncates and escapes it.
#[derive(Debug, Clone, Copy)]
pub struct Token<'a>(pub(crate) Line<'a>);

impl Token<'_> {
    /// The byte offset of its start in the text.
    pub fn offset(self) -> usize {
        self.0.offset
    }

    /// Its visible characters.
    pub(crate) fn characters(self) -> impl Iterator<Item = char> + Clone {
        self.0.content().map(|(_, character)| character)
    }

    /// Its visible characters, with digits in ASCII.
    pub(crate) fn to_normalized_string(self) -> String {
        self.characters().filter_map(normalize).collect()
    }
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&shorten(self.0.bytes))
    }
}
