//! The `.map` files of the Moving AI Lab's benchmarks.

use wayfront::level::Tile;
use wayfront::message;

use super::legend::make_tiles;
use super::rows::{self, check_size};
use super::splitter::Splitter;
use super::{Context, Legend, TileMap, ascii_art};
use crate::{Error, Field, Result, Text, Token};

fn add_header_help(error: Error) -> Error {
    error.help(message!("map-moving-ai-header-help"))
}

fn to_keyword(token: Token<'_>) -> String {
    token.characters().take(16).flat_map(char::to_lowercase).collect()
}

pub(super) fn matches_format(text: &Text) -> bool {
    text.reader()
        .token()
        .is_some_and(|first| matches!(&*to_keyword(first), "type" | "height" | "width"))
}

pub(super) fn read(context: &mut Context<'_>, text: &Text) -> Result<TileMap> {
    let mut reader = text.reader();
    let (mut height, mut width) = (None, None);
    let end = loop {
        let Some(line) = reader.non_blank_line() else {
            return Err(add_header_help(text.error_at_end(message!("map-moving-ai-truncated"))));
        };
        let tokens: Vec<_> = line.tokens().take(3).collect();
        match (&*to_keyword(tokens[0]), &tokens[1..]) {
            ("map", []) => break line.offset,
            ("type", &[kind]) if to_keyword(kind) == "octile" => {}
            ("height", &[size]) if height.is_none() => {
                height = Some(reader.number(size, Field::ROWS)?)
            }
            ("width", &[size]) if width.is_none() => {
                width = Some(reader.number(size, Field::COLUMNS)?)
            }
            _ => {
                return Err(add_header_help(
                    text.error(line.offset, message!("map-moving-ai-invalid-header")),
                ));
            }
        }
    };
    let (Some(height), Some(width)) = (height, width) else {
        return Err(add_header_help(text.error(end, message!("map-moving-ai-missing-size"))));
    };
    let open = Tile::default;
    let default_tiles = [
        make_tiles(".GS", open()),
        make_tiles("@OT", open().solid()),
        make_tiles("W", open().enclosed()),
    ];
    let legend = Legend::new(context, default_tiles.concat());
    let lines = rows::collect_lines(context, reader)?;
    let grid = if legend.has_rule_for(' ') {
        ascii_art::read(context, text, legend, &lines)?
    } else {
        Splitter::new(&legend).read(context, text, &lines)?
    };
    check_size(text, height.offset, [height.value, width.value], &grid)?;
    Ok(grid)
}
