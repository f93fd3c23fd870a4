//! Splits a line of a delimited map into fields.

use super::Legend;
use crate::characters::is_delimiter;
use crate::{Class, Line};

/// Splits lines at the spaces and separators that a legend does not name.
pub(super) struct Splitter {
    pub legend: Legend,
    /// Whether each ASCII character is part of a field.
    pub is_ascii_content: [bool; 128],
}

impl Splitter {
    pub fn new(legend: &Legend) -> Self {
        let is_ascii_content =
            std::array::from_fn(|byte| is_content(legend, char::from(byte as u8)));
        Self { legend: legend.clone(), is_ascii_content }
    }

    /// Whether a character is part of a field.
    #[inline]
    pub fn is_field_character(&self, character: char) -> bool {
        let is_ascii_content = self.is_ascii_content.get(character as usize).copied();
        is_ascii_content.unwrap_or_else(|| is_content(&self.legend, character))
    }

    pub fn has_tile(&self, line: Line<'_>) -> bool {
        line.characters().any(|(_, character)| self.is_field_character(character))
    }

    /// `false` if `line` has only tiles and spaces. This is much faster than splitting it.
    pub fn may_have_separator(&self, line: Line<'_>) -> bool {
        memchr::memchr3(b',', b';', b'\t', line.bytes).is_some() || !line.bytes.is_ascii()
    }

    pub fn iter_fields<'a>(&self, line: Line<'a>) -> impl Iterator<Item = Line<'a>> {
        let mut characters = line.characters();
        std::iter::from_fn(move || {
            let (start, _) =
                characters.find(|&(_, character)| self.is_field_character(character))?;
            let gap = characters.find(|&(_, character)| {
                !self.is_field_character(character)
                    && Class::from_char(character) != Class::Invisible
            });
            Some(line.slice(start, gap.map_or(line.end(), |(offset, _)| offset)))
        })
    }

    /// The offset and field of every cell, blank or not, after `indent` tabs. A tab separates only
    /// in a line with no comma or semicolon.
    pub fn iter_cells<'a>(
        &self,
        line: Line<'a>,
        indent: usize,
    ) -> impl Iterator<Item = (usize, Option<Line<'a>>)> {
        let tab_count = line.bytes.iter().take(indent).take_while(|&&byte| byte == b'\t').count();
        let line = line.slice(line.offset + tab_count, line.end());
        let is_comma =
            move |character| !self.is_field_character(character) && is_delimiter(character);
        let is_tab_separated =
            !self.is_field_character('\t') && !line.characters().any(|(_, next)| is_comma(next));
        let separators = (line.characters())
            .filter(move |&(_, next)| is_comma(next) || (is_tab_separated && next == '\t'))
            .map(|(offset, separator)| (offset, offset + separator.len_utf8()));
        let mut start = line.offset;
        separators.chain([(line.end(), line.end())]).flat_map(move |(end, next)| {
            let cell = line.slice(std::mem::replace(&mut start, next), end);
            let mut fields = self.iter_fields(cell).map(|field| (field.offset, Some(field)));
            std::iter::once(fields.next().unwrap_or((cell.offset, None))).chain(fields)
        })
    }
}

fn is_content(legend: &Legend, character: char) -> bool {
    Class::from_char(character).is_content() || legend.has_rule_for(character)
}
