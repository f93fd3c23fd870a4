//! The interface of a format whose files may contain several levels.

use wayfront::message;

use super::tile_counts::TileCounts;
use super::{Context, TileMap};
use crate::Result;

/// A parsed file, which builds the cells of a level on demand.
pub(super) trait Collection: Send + Sync {
    /// The name of each level. Names may be empty or repeated.
    fn level_names(&self) -> Vec<&str>;

    fn read_level(&self, context: &mut Context<'_>, index: usize) -> Result<TileMap>;

    /// The names of the worlds that the levels form, if the format has worlds.
    fn world_names(&self) -> Vec<&str> {
        Vec::new()
    }

    /// Joins the levels of an entry of [`world_names`](Self::world_names) into one map.
    fn read_world(&self, context: &mut Context<'_>, _index: usize) -> Result<TileMap> {
        Err(context.error(message!("map-no-worlds")))
    }

    /// The format's built-in rules file, if it has one.
    fn default_rules(&self) -> Option<&'static str> {
        None
    }

    /// The counts for `init`, if the file has more names than those of its levels' cells.
    fn count_tiles(&self) -> Option<TileCounts> {
        None
    }
}
