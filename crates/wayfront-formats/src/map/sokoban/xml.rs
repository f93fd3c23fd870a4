//! Sokoban collections in XML (`.slc`): a `<Level Id="...">` holds an `<L>` for each row.

use quick_xml::events::Event;
use quick_xml::{Reader, XmlVersion};
use wayfront::message;

use super::boards::{Board, MAX_TITLE_LENGTH};
use crate::source::Source;
use crate::{MemoryBudget, Result, Text};

/// Whether the root element is `<SokobanLevels>`.
pub(in crate::map) fn is_xml_collection(text: &Text) -> bool {
    Source::from_text(text).has_xml_root("SokobanLevels")
}

/// The levels in document order. `Width` and `Height` are redundant, and are not read.
pub(super) fn read_boards(text: &Text, memory: &mut MemoryBudget) -> Result<Vec<Board>> {
    let mut reader = Reader::from_str(text.as_str());
    reader.config_mut().expand_empty_elements = true;
    let (mut boards, mut level) = (Vec::new(), None::<Board>);
    loop {
        let offset = reader.buffer_position() as usize;
        let convert_error = |error: quick_xml::Error| {
            text.error(
                offset,
                message!(
                    "map-sokoban-invalid-xml",
                    error = crate::error::describe_xml_error(&error)
                ),
            )
        };
        match reader.read_event().map_err(convert_error)? {
            Event::Start(tag) if tag.local_name().as_ref() == "Level" && level.is_none() => {
                let id =
                    tag.try_get_attribute("Id").map_err(|error| convert_error(error.into()))?;
                let id = id.map(|id| id.normalized_value(XmlVersion::Implicit1_0));
                let id = id.transpose().map_err(convert_error)?.unwrap_or_default();
                let title = id.trim().chars().take(MAX_TITLE_LENGTH).collect();
                level = Some(Board::new(title, offset, memory)?);
            }
            Event::Start(tag) if tag.local_name().as_ref() == "L" => {
                let level = level
                    .as_mut()
                    .ok_or_else(|| text.error(offset, message!("map-sokoban-row-outside-level")))?;
                let start = reader.buffer_position() as usize;
                reader.read_to_end(tag.name()).map_err(convert_error)?;
                let element = &text.bytes()[start..reader.buffer_position() as usize];
                let content = &element[..memchr::memrchr(b'<', element).unwrap_or(0)];
                let row = match content.strip_circumfix(b"<![CDATA[", b"]]>") {
                    Some(row) => start + "<![CDATA[".len()..start + "<![CDATA[".len() + row.len(),
                    None => start..start + content.len(),
                };
                level.push_line(row, memory)?;
            }
            Event::End(tag) if tag.local_name().as_ref() == "Level" => boards.extend(level.take()),
            Event::End(tag) if tag.local_name().as_ref() == "SokobanLevels" => return Ok(boards),
            Event::Eof => {
                return Err(text.error_at_end(message!("map-sokoban-truncated-xml")));
            }
            _ => {}
        }
    }
}
