//! The table of map formats. A file is read by the first format that matches its content.

use wayfront::level::{Rules, Tile};
use wayfront::message;

use super::collection::Collection;
#[cfg(feature = "tiled")]
use super::editor::{ldtk::read as read_ldtk, tiled::read as read_tiled};
#[cfg(feature = "image")]
use super::picture::{read as read_picture, ros::read as read_ros};
use super::{Context, MapOptions, TileMap, moving_ai, sokoban, text};
use crate::{ErrorKind, Result, Text};

pub(super) struct Format {
    /// The ID of the message that names the format.
    pub name_id: &'static str,
    /// The format-specific options that it takes.
    pub options: &'static [&'static str],
    /// Whether it has eight moves unless the rules say otherwise.
    pub diagonal: bool,
    /// Whether its cells come from pixels.
    pub has_pixels: bool,
    /// Adds the format's default goal.
    pub set_rules: fn(&MapOptions, &mut Rules, &mut [Tile]),
    reader: Reader,
}

/// A predicate on the content, and the function that reads content which matches it.
enum Reader {
    Binary(fn(&[u8]) -> bool, fn(&mut Context<'_>, &[u8]) -> Result<TileMap>),
    Text(fn(&Text) -> bool, fn(&mut Context<'_>, &Text) -> Result<TileMap>),
    /// For a file that may contain several levels. To let users choose one, list the option `level`.
    Levels(
        fn(&Context<'_>, &Text) -> bool,
        fn(&mut Context<'_>, &Text) -> Result<Box<dyn Collection>>,
    ),
}

pub(super) enum Content {
    Cells(Box<TileMap>),
    Levels(Box<dyn Collection>),
}

const fn define_format(
    name_id: &'static str,
    options: &'static [&'static str],
    reader: Reader,
) -> Format {
    Format { name_id, options, diagonal: false, has_pixels: false, set_rules: |_, _, _| {}, reader }
}

pub(super) static FORMATS: &[Format] = &[
    Format {
        has_pixels: true,
        ..define_format(
            "map-format-picture",
            &["cell", "threshold", "crop"],
            Reader::Binary(is_picture, read_picture),
        )
    },
    define_format(
        "map-format-ldtk",
        &["layer", "level"],
        Reader::Levels(|_, text| is_ldtk(text), read_ldtk),
    ),
    define_format(
        "map-format-tiled",
        &["layer"],
        Reader::Levels(|_, text| is_xml(text) || is_json(text), read_tiled),
    ),
    Format {
        set_rules: sokoban::set_rules,
        ..define_format(
            "map-format-sokoban",
            &["level", "count"],
            Reader::Levels(sokoban::matches_format, sokoban::read),
        )
    },
    Format {
        diagonal: true,
        ..define_format(
            "map-format-moving-ai",
            &[],
            Reader::Text(moving_ai::matches_format, moving_ai::read),
        )
    },
    Format {
        has_pixels: true,
        ..define_format("map-format-ros", &[], Reader::Text(is_ros, read_ros))
    },
    define_format("map-format-text", &["crop"], Reader::Text(|_| true, text::read)),
];

pub(super) fn read(context: &mut Context<'_>, bytes: &[u8]) -> Result<(&'static Format, Content)> {
    let mut decoded = None;
    for format in FORMATS {
        match format.reader {
            Reader::Binary(matches_format, read) if matches_format(bytes) => {
                return Ok((format, Content::Cells(read(context, bytes)?.into())));
            }
            Reader::Binary(..) => {}
            Reader::Text(..) | Reader::Levels(..) => {
                let text = decoded.map_or_else(|| decode_map(context, bytes), Ok)?;
                match format.reader {
                    Reader::Text(matches_format, read) if matches_format(&text) => {
                        return Ok((format, Content::Cells(read(context, &text)?.into())));
                    }
                    Reader::Levels(matches_format, read) if matches_format(context, &text) => {
                        return Ok((format, Content::Levels(read(context, &text)?)));
                    }
                    _ => decoded = Some(text),
                }
            }
        }
    }
    unreachable!("the last format takes any text")
}

/// Decodes a file that is not a picture of a supported format.
fn decode_map(context: &mut Context<'_>, bytes: &[u8]) -> Result<Text> {
    context.decode(context.name, bytes).map_err(|error| match error.kind() {
        ErrorKind::Malformed => error.or_help(message!("map-picture-format-help")),
        _ => error,
    })
}

/// A text map may begin with `BM` or `P1`, so those signatures alone are not sufficient.
pub(super) fn is_picture(bytes: &[u8]) -> bool {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => true,
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => true,
        [b'B', b'M', rest @ ..] => rest.iter().take(16).any(|&byte| byte == 0),
        [b'P', b'1'..=b'6', space, rest @ ..] if space.is_ascii_whitespace() => {
            let lines = rest.split(|&byte| byte == b'\n').take(3);
            lines.into_iter().any(|line| line.trim_ascii().len() > 2)
        }
        _ => false,
    }
}

fn is_xml(text: &Text) -> bool {
    let tags = ["<?xml", "<map", "<!--", "<!DOCTYPE map", "<tileset", "<template"];
    tags.iter().any(|tag| text.bytes().trim_ascii_start().starts_with(tag.as_bytes()))
        && !sokoban::is_xml_collection(text)
}

fn is_json(text: &Text) -> bool {
    let object = text.bytes().trim_ascii_start().strip_prefix(b"{");
    object.is_some_and(|rest| rest.trim_ascii_start().starts_with(b"\""))
}

fn is_ldtk(text: &Text) -> bool {
    let has_key = |key: &str| memchr::memmem::find(text.bytes(), key.as_bytes()).is_some();
    is_json(text) && (has_key("\"jsonVersion\"") || has_key("\"layerInstances\""))
}

fn is_ros(text: &Text) -> bool {
    let prefix = &text.bytes()[..text.bytes().len().min(ROS_PREFIX_LENGTH)];
    let keys = ["image:", "resolution:", "free_thresh:"];
    let has_key =
        |line: &[u8]| keys.iter().any(|key| line.trim_ascii().starts_with(key.as_bytes()));
    prefix.split(|byte| b"\r\n{".contains(byte)).any(has_key)
}

#[cfg(not(feature = "image"))]
fn read_ros(context: &mut Context<'_>, _: &Text) -> Result<TileMap> {
    read_picture(context, &[])
}

#[cfg(not(feature = "image"))]
fn read_picture(context: &mut Context<'_>, _: &[u8]) -> Result<TileMap> {
    Err(context.error(message!("map-missing-image-feature")))
}

#[cfg(not(feature = "tiled"))]
fn read_tiled(context: &mut Context<'_>, _: &Text) -> Result<Box<dyn Collection>> {
    Err(context.error(message!("map-missing-tiled-feature")))
}

#[cfg(not(feature = "tiled"))]
use read_tiled as read_ldtk;

/// The number of bytes searched for the keys of a ROS map, so that a large text map is not scanned.
const ROS_PREFIX_LENGTH: usize = 4096;
