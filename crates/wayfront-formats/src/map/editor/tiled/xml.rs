//! A read-only element tree, built from the events of `quick-xml`.
//!
//! Elements are stored in one vector in document order, so that neither parsing nor dropping
//! recurses. Only the predefined entities and character references are expanded.

use std::borrow::Cow;
use std::ops::Range;

use quick_xml::errors::SyntaxError;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::attributes::{AttrError, Attributes};
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use wayfront::message;

use crate::error::describe_xml_error;
use crate::excerpt::shorten;
use crate::{Error, MemoryBudget, Message, Result, Text};

/// Maximum element nesting. The readers apply a lower limit to the elements that they visit.
const MAX_NESTING: usize = u16::MAX as usize;
/// Upper bounds on the tree's memory for each `<` and each `=` of the source, excluding text.
const BYTES_PER_TAG: u64 = 160;
const BYTES_PER_ATTRIBUTE: u64 = 80;

pub(super) struct Document<'a> {
    elements: Vec<ElementData<'a>>,
    attributes: Vec<(&'a str, Cow<'a, str>)>,
}

struct ElementData<'a> {
    local_name: &'a str,
    offset: usize,
    /// A range of [`Document::attributes`].
    attributes: Range<usize>,
    /// The index after that of its last descendant.
    subtree_end: usize,
    /// The concatenation of its text and CDATA children.
    text: Cow<'a, str>,
    /// The length of `text` at its first other child, if it has one.
    leading_text_length: Option<usize>,
}

/// An element of a [`Document`].
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    document: &'a Document<'a>,
    index: usize,
}

impl<'a> Document<'a> {
    /// Fails unless `text` is well-formed XML without entity declarations.
    pub fn parse(text: &'a Text, memory: &mut MemoryBudget) -> Result<Self> {
        let count_bytes = |byte| memchr::memchr_iter(byte, text.bytes()).count();
        let tag_count = count_bytes(b'<');
        memory.charge(
            BYTES_PER_TAG * tag_count as u64 + BYTES_PER_ATTRIBUTE * count_bytes(b'=') as u64,
        )?;
        let mut elements = Vec::new();
        elements
            .try_reserve_exact(tag_count)
            .map_err(|error| memory.make_io_error(error.into()))?;
        let document = Self { elements, attributes: Vec::new() };
        Parser { text, source: text.as_str(), document, open_indices: Vec::new() }.parse()
    }

    pub fn root(&'a self) -> Node<'a> {
        Node { document: self, index: 0 }
    }
}

impl<'a> Node<'a> {
    fn data(self) -> &'a ElementData<'a> {
        &self.document.elements[self.index]
    }

    /// The tag name without a namespace prefix.
    pub fn name(self) -> &'a str {
        self.data().local_name
    }

    /// The byte offset of the start tag in the file.
    pub fn offset(self) -> usize {
        self.data().offset
    }

    pub fn get_attribute(self, name: &str) -> Option<&'a str> {
        let attributes = &self.document.attributes[self.data().attributes.clone()];
        attributes.iter().find(|(key, _)| *key == name).map(|(_, value)| &**value)
    }

    /// The text of the element, without that of its descendants.
    pub fn text(self) -> &'a str {
        &self.data().text
    }

    /// The text before the first child element or comment.
    pub fn leading_text(self) -> &'a str {
        &self.text()[..self.data().leading_text_length.unwrap_or(self.text().len())]
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let get_child =
            move |index| (index < self.data().subtree_end).then_some(Self { index, ..self });
        std::iter::successors(get_child(self.index + 1), move |child| {
            get_child(child.data().subtree_end)
        })
    }
}

struct Parser<'a> {
    text: &'a Text,
    source: &'a str,
    document: Document<'a>,
    /// The elements whose end tag is pending, outermost first.
    open_indices: Vec<usize>,
}

impl<'a> Parser<'a> {
    fn parse(mut self) -> Result<Document<'a>> {
        if let Some(offset) = self.source.bytes().position(|byte| !is_xml_character(byte.into())) {
            return Err(self.make_error(offset, message!("editor-xml-control-character")));
        }
        let start =
            self.source.len() - self.source.trim_start().trim_start_matches('\u{feff}').len();
        let mut reader = Reader::from_str(&self.source[start..]);
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().check_comments = true;
        loop {
            let offset = start + reader.buffer_position() as usize;
            let event = reader.read_event().map_err(|error| {
                self.convert_error(start + reader.error_position() as usize, &error)
            })?;
            match event {
                Event::Start(tag) => self.open_element(offset, &tag)?,
                Event::End(_) => {
                    let index = self.open_indices.pop().expect("the reader matches end tags");
                    self.document.elements[index].subtree_end = self.document.elements.len();
                }
                Event::Text(text)
                    if self.open_indices.is_empty() && text.trim_ascii().is_empty() => {}
                Event::Text(text) => self.append_text(offset, text.xml10_content())?,
                Event::CData(text) => self.append_text(offset, text.xml10_content())?,
                Event::GeneralRef(reference) => {
                    self.append_text(offset, self.resolve_reference(offset, &reference)?)?
                }
                // Old maps name a DTD. Entities could expand without bound, and Tiled writes none.
                Event::DocType(declaration) if declaration.contains("<!ENTITY") => {
                    return Err(self.make_error(offset, message!("editor-xml-entity-declaration")));
                }
                Event::Decl(declaration) if offset == start => {
                    declaration.version().map_err(|error| self.convert_error(offset, &error))?;
                }
                Event::DocType(_) if self.document.elements.is_empty() => {}
                Event::Decl(_) | Event::DocType(_) => {
                    return Err(
                        self.make_error(offset, message!("editor-xml-misplaced-declaration"))
                    );
                }
                Event::Eof
                    if self.open_indices.is_empty() && !self.document.elements.is_empty() =>
                {
                    return Ok(self.document);
                }
                Event::Eof => return Err(self.make_truncation_error()),
                _ => self.end_leading_text(),
            }
        }
    }

    fn open_element(&mut self, offset: usize, tag: &BytesStart<'_>) -> Result<()> {
        if self.open_indices.is_empty() && !self.document.elements.is_empty() {
            return Err(self.make_error(offset, message!("editor-xml-outside-root")));
        } else if self.open_indices.len() == MAX_NESTING {
            return Err(
                self.make_error(offset, message!("editor-xml-too-deep", max_depth = MAX_NESTING))
            );
        }
        // Slices of the source outlive the event, so names and values need no copy.
        let content = &self.source[offset + 1..][..tag.len()];
        let name = &content[..tag.name().into_inner().len()];
        self.check_name(name)?;
        if let Some(index) = content.find('<') {
            return Err(
                self.make_error(offset + 1 + index, message!("editor-xml-unescaped-bracket"))
            );
        }
        let first_attribute = self.document.attributes.len();
        for attribute in Attributes::new(content, name.len()) {
            let attribute =
                attribute.map_err(|error| self.convert_attribute_error(content, error))?;
            let key = attribute.key.into_inner();
            let key_offset = self.get_offset(key);
            if !self.source.as_bytes()[key_offset - 1].is_ascii_whitespace() {
                return Err(self.make_error(key_offset, message!("editor-xml-missing-space")));
            }
            self.check_name(key)?;
            let value = attribute
                .normalized_value(XmlVersion::Implicit1_0)
                .map_err(|error| self.convert_error(key_offset, &error))?;
            self.document.attributes.push((key, value));
        }
        self.end_leading_text();
        self.open_indices.push(self.document.elements.len());
        self.document.elements.push(ElementData {
            local_name: name.split_once(':').map_or(name, |(_, local_name)| local_name),
            offset,
            attributes: first_attribute..self.document.attributes.len(),
            subtree_end: 0,
            text: Cow::Borrowed(""),
            leading_text_length: None,
        });
        Ok(())
    }

    /// `quick-xml` accepts any characters in a name. `name` must be a slice of the source.
    fn check_name(&self, name: &str) -> Result<()> {
        let is_start = |character: char| {
            !character.is_ascii() || matches!(character, 'a'..='z' | 'A'..='Z' | '_' | ':')
        };
        let is_continuation =
            |character| is_start(character) || matches!(character, '0'..='9' | '-' | '.');
        if name.starts_with(is_start) && name.chars().all(is_continuation) {
            return Ok(());
        }
        Err(self.make_error(
            self.get_offset(name),
            message!("editor-xml-invalid-name", name = shorten(name.as_bytes())),
        ))
    }

    fn resolve_reference(&self, offset: usize, reference: &BytesRef<'_>) -> Result<Cow<'a, str>> {
        let text = match reference.resolve_char_ref() {
            Ok(Some(character)) if is_xml_character(character) => {
                Some(character.to_string().into())
            }
            _ => resolve_predefined_entity(reference).map(Cow::Borrowed),
        };
        text.ok_or_else(|| {
            self.make_error(
                offset,
                message!("editor-xml-invalid-reference", name = shorten(reference.as_bytes())),
            )
        })
    }

    fn append_text(&mut self, offset: usize, text: Cow<'a, str>) -> Result<()> {
        let Some(&index) = self.open_indices.last() else {
            return Err(self.make_error(offset, message!("editor-xml-outside-root")));
        };
        self.document.elements[index].text += text;
        Ok(())
    }

    fn end_leading_text(&mut self) {
        if let Some(&index) = self.open_indices.last() {
            let element = &mut self.document.elements[index];
            element.leading_text_length.get_or_insert(element.text.len());
        }
    }

    fn get_offset(&self, slice: &str) -> usize {
        slice.as_ptr().addr() - self.source.as_ptr().addr()
    }

    /// `offset` is where `quick-xml` reports `error`: for unclosed markup, at its start.
    fn convert_error(&self, offset: usize, error: &quick_xml::Error) -> Error {
        // A later tag means that a quote or a bracket is missing, and not the rest of the file.
        let is_last_tag = !self.source.as_bytes().iter().skip(offset + 1).any(|&byte| byte == b'<');
        match error {
            quick_xml::Error::Syntax(error)
                if is_last_tag && *error != SyntaxError::InvalidBangMarkup =>
            {
                self.make_truncation_error()
            }
            _ => self.make_error(offset, describe_xml_error(error)),
        }
    }

    /// `content` is the tag without its brackets, which the positions in `error` index.
    fn convert_attribute_error(&self, content: &str, error: AttrError) -> Error {
        let (position, cause) = match error {
            AttrError::Duplicated(position, _) => {
                let name = content[position..].split('=').next().unwrap_or_default().trim_end();
                let name = shorten(name.as_bytes());
                (position, message!("editor-xml-duplicate-attribute", name))
            }
            AttrError::ExpectedName(position)
            | AttrError::ExpectedEq(position)
            | AttrError::ExpectedValue(position)
            | AttrError::UnquotedValue(position)
            | AttrError::ExpectedQuote(position, _) => {
                (position, message!("editor-xml-malformed-attribute"))
            }
        };
        self.make_error(self.get_offset(content) + position, cause)
    }

    fn make_error(&self, offset: usize, cause: Message) -> Error {
        self.text.error(offset, message!("editor-invalid-xml", cause))
    }

    fn make_truncation_error(&self) -> Error {
        self.text.error_at_end(message!("editor-truncated-xml"))
    }
}

fn is_xml_character(character: char) -> bool {
    character >= ' ' || matches!(character, '\t' | '\n' | '\r')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn make_text(source: &str) -> Text {
        Text::new("map.tmx", source.to_owned()).unwrap()
    }

    fn parse(text: &Text) -> Result<Document<'_>> {
        Document::parse(text, &mut text.memory.clone())
    }

    #[test]
    fn references_cdata_and_line_breaks_are_decoded() {
        let text = make_text(concat!(
            "\n<?xml version='1.0'?><!DOCTYPE map SYSTEM 'map.dtd'>\n",
            "<map name='a&amp;&#x42;\tc'>1&lt;\r\n<![CDATA[<&>]]><!-- x -->2<a><b/>3</a><t:c/></map>\n",
        ));
        let document = parse(&text).unwrap();
        let root = document.root();
        assert_eq!(root.get_attribute("name"), Some("a&B c"));
        assert_eq!((root.text(), root.leading_text()), ("1<\n<&>2", "1<\n<&>"));
        assert_eq!(Vec::from_iter(root.children().map(Node::name)), ["a", "c"]);
        assert!(text.bytes()[root.offset()..].starts_with(b"<map"));
    }

    #[test]
    fn malformed_documents_are_rejected_with_a_location() {
        for (source, column, expected) in [
            ("<map><a>", 9, "cut short"),
            ("<map a='1", 10, "cut short"),
            ("<!-- no root -->", 17, "cut short"),
            ("<map></a>", 6, "`</map>`"),
            ("<map/></map>", 7, "not valid XML"),
            ("<map/><map/>", 7, "outside the root"),
            ("<map/>text", 7, "outside the root"),
            ("<map a='1' a='2'/>", 12, "duplicate attribute `a`"),
            ("<map a='1'b='2'/>", 11, "expected a space"),
            ("<map><a b='''/></map>", 6, "not valid XML"),
            ("<?xml?><map/>", 1, "not valid XML"),
            ("<map a=1/>", 8, "quoted value"),
            ("<map a='<'/>", 9, "inside a tag"),
            ("<map a='&x;'/>", 6, "not valid XML"),
            ("<map>&x;</map>", 6, "invalid reference"),
            ("<map><1/></map>", 7, "invalid name"),
            ("<map>\u{1}</map>", 6, "control characters"),
            ("<map><?xml version='1.0'?></map>", 6, "start of the file"),
            ("<!DOCTYPE map [<!ENTITY a 'b'>]><map/>", 1, "entity declarations"),
        ] {
            let error = parse(&make_text(source)).err().expect(source);
            assert!(error.to_string().contains(expected), "{error}");
            assert_eq!(error.location(), Some((1, column)), "{error}");
        }
    }

    #[test]
    fn nesting_and_memory_are_bounded() {
        let nest = |depth| make_text(&("<a>".repeat(depth) + &"</a>".repeat(depth)));
        assert!(parse(&nest(MAX_NESTING)).is_ok());
        assert!(parse(&nest(MAX_NESTING + 1)).is_err());
        assert!(Document::parse(&nest(100), &mut MemoryBudget::new("map.tmx", 10_000)).is_err());
        assert!(size_of::<ElementData<'_>>() + 2 * size_of::<usize>() <= BYTES_PER_TAG as usize);
    }
}
