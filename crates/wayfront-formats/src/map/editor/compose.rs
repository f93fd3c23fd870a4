//! Composes layers and objects into one tile for each cell.

use wayfront::message;

use super::canvas::Canvas;
use super::layers::{CellGrid, PositionedScene, select_layers};
use super::matcher::RuleMatcher;
use super::merge::has_effect;
use super::objects::add_objects;
use super::paint::paint_layer;
use super::{Layer, TileSource};
use crate::Result;
use crate::map::{Context, TileMap};

pub(super) fn compose_map(
    context: &mut Context<'_>,
    scenes: &[PositionedScene<'_>],
    is_ldtk: bool,
) -> Result<TileMap> {
    let mut layers = select_layers(context, scenes, is_ldtk)?;
    // Generated tiles are painted last, so that they can skip cells that already have them.
    layers.sort_by_key(|(layer, _)| layer.source > TileSource::Tagged);
    let mut matcher = RuleMatcher::new(context);
    let grid_layers =
        layers.iter().copied().filter(|(layer, _)| affects_cell_size(&mut matcher, layer));
    let grid = CellGrid::new(context, scenes, &grid_layers.collect::<Vec<_>>())?;
    if !matcher.legend.is_custom && context.options.rules.other_tiles().is_none() {
        context.add_note(message!("editor-default-legend"));
    }
    let mut canvas = Canvas::new(context, grid, matcher, scenes)?;
    for &(layer, position) in &layers {
        paint_layer(context, &mut canvas, layer, position, scenes[0].0.is_isometric)?;
    }
    canvas.fill_empty_cells(&mut context.memory)?;
    canvas.matcher.legend.check_unknown_tiles(|cause| context.error(cause))?;
    add_objects(context, &mut canvas, scenes)?;
    canvas.into_tile_map(context)
}

/// Whether the map's cells must divide those of `layer`. Decoration does not change their size.
fn affects_cell_size(matcher: &mut RuleMatcher, layer: &Layer) -> bool {
    layer.source == TileSource::Numbered
        || layer.count_items().any(|(item, _)| {
            matcher.find_parts(item).into_iter().any(|part| has_effect(&matcher.parts[part]))
        })
}
