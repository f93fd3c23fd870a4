//! Maps in every format, recognized by their content.

mod ascii_art;
mod blanks;
mod collection;
mod conflicts;
mod context;
mod delimited;
#[cfg(feature = "tiled")]
mod editor;
mod endpoints;
mod formats;
mod frame;
mod guess;
mod header;
mod init;
mod legend;
mod levels;
mod line_maze;
#[cfg(any(feature = "image", feature = "tiled"))]
mod linked;
mod lists;
mod margin;
mod moving_ai;
mod near_miss;
mod options;
mod output;
#[cfg(feature = "image")]
mod picture;
mod rows;
mod sokoban;
mod splitter;
mod text;
mod tile_counts;
mod tile_flags;
mod tile_map;
mod unknown;

use std::path::Path;

use self::context::Context;
pub use self::init::{FirstRules, init};
use self::legend::Legend;
pub use self::levels::{Levels, read_levels};
pub use self::options::{Count, MapOptions};
pub use self::output::Map;
use self::tile_map::TileMap;
use crate::Result;

/// Reads a text map, a CSV of tile numbers, a Moving AI map, a picture, a Tiled map, or a level of
/// an LDtk project or a Sokoban collection.
///
/// Messages call the file `name`. Tilesets, templates and levels in other files are looked for from
/// `directory`; without one, no file is opened. Time and memory are linear in the bytes and the cells
/// or pixels that they decode to, and an object costs the cells that it covers.
///
/// ```
/// use wayfront_formats::{MapOptions, read_map};
///
/// let map = read_map("level.txt", b"S.#\n..G\n", None, &MapOptions::default().breaks(1))?;
/// assert_eq!(map.level.goals(), [(1, 2)]);
/// # Ok::<(), wayfront_formats::Error>(())
/// ```
///
/// # Errors
///
/// If the map is malformed or too large, has a tile that the legend lacks, or does not suit the
/// options, or if the file has several levels and the options select none.
pub fn read_map(
    name: &str,
    bytes: &[u8],
    directory: Option<&Path>,
    options: &MapOptions,
) -> Result<Map> {
    read_levels(name, bytes, directory, options)?.into_only()
}
