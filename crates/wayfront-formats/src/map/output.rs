//! The format-independent last stage, which combines a map's cells with its rules and endpoints.

use std::path::PathBuf;
use std::sync::Arc;

use wayfront::level::Level;
use wayfront::message;

use super::formats::Format;
use super::{Context, TileMap, conflicts, endpoints, sokoban};
use crate::{Note, Result};

/// A map that was read.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Map {
    /// Its cells, rules, starts and goals.
    pub level: Level,
    /// What was skipped or chosen.
    pub notes: Vec<Note>,
    /// Whether it is from a level editor, where objects mark the endpoints.
    #[doc(hidden)]
    pub is_from_editor: bool,
    /// The files that the map refers to, whether or not they were read. Some may not exist.
    #[doc(hidden)]
    pub linked_files: Arc<Vec<PathBuf>>,
}

/// Validates `grid` against the options, and builds its level.
pub(super) fn build_map(mut context: Context<'_>, format: &Format, grid: TileMap) -> Result<Map> {
    let options = context.options;
    grid.legend.check_near_misses(&context)?;
    conflicts::check_conflicts(&mut context, format, &grid.legend)?;
    let mut rules = options.rules.rules().clone();
    rules.diagonal = match options.moves {
        Some(moves @ (4 | 8)) => moves == 8,
        Some(moves) => return Err(context.error(message!("map-invalid-moves", moves))),
        None => rules.diagonal || (format.diagonal && !options.rules.sets_moves),
    };
    rules.corners = options.corners.unwrap_or(rules.corners);
    rules.breaks = options.breaks;
    let has_portals = grid.legend.used_tiles().iter().any(|tile| tile.to.is_some());
    let mut tiles = grid.legend.into_used_tiles();
    (format.set_rules)(options, &mut rules, &mut tiles);
    if format.options.contains(&"count") || tiles.iter().any(|tile| tile.r#box) {
        sokoban::set_costs(options, &mut rules, &mut tiles);
    }
    let mut level = Level::new(rules, tiles, grid.columns, grid.cells).map_err(|error| {
        // Every other error was caught when the rules were read.
        let help = message!("map-portal-help");
        let error = context.error(error.to_message());
        if has_portals { error.help(help) } else { error }
    })?;
    level
        .set_objects(std::mem::take(&mut context.objects))
        .map_err(|error| context.error(error.to_message()))?;
    endpoints::set_endpoints(&mut context, &mut level)?;
    let Context { notes, is_from_editor, linked_files, .. } = context;
    Ok(Map { level, notes, is_from_editor, linked_files })
}
