//! Paints the tiles of a layer onto the canvas.

use hashbrown::hash_map::{Entry, HashMap};
use wayfront::message;

use super::canvas::Canvas;
use super::item::Item;
use super::matcher::PartIndex;
use super::merge::{has_effect, is_essential, is_single_use};
use super::objects::link_cells;
use super::orientation::{NUMBER_MASK, Orientation};
use super::rasterize::Point;
use super::{Layer, TileSource};
use crate::map::Context;
use crate::{Message, Result};

/// Estimated size of the cached parts of one GID, including oriented copies of their tiles.
const BYTES_PER_GID: u64 = 1024;

/// Paints `layer`, whose level has its top left at `position`.
pub(super) fn paint_layer(
    context: &mut Context<'_>,
    canvas: &mut Canvas,
    layer: &Layer,
    position: Point,
    is_isometric: bool,
) -> Result<()> {
    let [columns, rows] = canvas.grid.size;
    let (mut parts_by_gid, mut off_map_count) = (HashMap::new(), 0);
    let may_overlap = !layer.footprints.is_empty() || !layer.sprites.is_empty();
    for ([[left, top], [right, bottom]], gid) in canvas.grid.locate_tiles(layer, position) {
        let item = Item::Tile(layer, gid & NUMBER_MASK);
        let (x_range, y_range) = (left.max(0)..right.min(columns), top.max(0)..bottom.min(rows));
        let parts = match parts_by_gid.entry(gid) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                context.memory.charge(BYTES_PER_GID)?;
                let mut parts = canvas.matcher.resolve_tile(Some(item));
                let orientation = Orientation { flags: gid, degrees: 0.0, is_isometric };
                for part in parts.iter_mut().flatten() {
                    *part = canvas.matcher.orient_part(*part, orientation).expect("`degrees` is 0");
                    let tile = &canvas.matcher.parts[*part];
                    if has_effect(tile)
                        && let Some((cause, help)) =
                            find_ambiguity(canvas, layer, gid, &tile.name, is_isometric)
                    {
                        let cause = message!("editor-at-cell", cause, row = top, column = left);
                        context.reject_ambiguity(context.error(cause).help(help))?;
                    }
                }
                entry.insert(parts)
            }
        };
        if x_range.is_empty() || y_range.is_empty() {
            let mut tiles = parts.iter().flatten().map(|&part| &canvas.matcher.parts[part]);
            // An auto-layer's rules may draw past the edge of a level.
            if layer.source > TileSource::Tagged {
                continue;
            } else if let Some(tile) = tiles.find(|tile| is_essential(tile, context.options)) {
                let (name, path) = (&tile.name, &layer.path);
                let cause = message!("editor-tile-off-map", top, left, name, path);
                return Err(context.error(cause).help(message!("editor-tile-off-map-help")));
            }
            off_map_count += 1;
            continue;
        }
        let parts = match parts {
            Ok(parts) => &parts[..],
            Err(name) => {
                canvas
                    .matcher
                    .legend
                    .resolve_cell(name, (y_range.start as usize, x_range.start as usize));
                continue;
            }
        };
        let cell_count = (x_range.end - x_range.start) * (y_range.end - y_range.start);
        if may_overlap && cell_count > 1 {
            canvas.rasterizer.charge_steps(cell_count)?;
        }
        let cells = y_range.flat_map(|y| x_range.clone().map(move |x| (y * columns + x) as usize));
        if layer.source > TileSource::Tagged {
            for &part in parts {
                paint_missing(context, canvas, part, cells.clone())?;
            }
        } else {
            paint_cells(context, canvas, parts, cells)?;
        }
    }
    if off_map_count > 0 {
        let path = &layer.path;
        context.add_note(message!("editor-tiles-off-map", off_map_count, path));
    }
    Ok(())
}

fn paint_cells(
    context: &mut Context<'_>,
    canvas: &mut Canvas,
    parts: &[PartIndex],
    cells: impl Iterator<Item = usize> + Clone,
) -> Result<()> {
    let mut cell_count = 0;
    for cell in cells.clone() {
        canvas.push_parts(&mut context.memory, cell, parts)?;
        cell_count += 1;
    }
    // A key that covers several cells is still one key.
    let mut tiles = parts.iter().map(|&part| &canvas.matcher.parts[part]);
    if cell_count > 1 && tiles.any(|tile| is_single_use(tile) || tile.r#box) {
        let mut indices = context.memory.reserve(cell_count)?;
        indices.extend(cells);
        link_cells(context, canvas, parts, &indices)?;
    }
    Ok(())
}

/// Paints a generated tile on those `cells` that lack it, so that its amounts are not added twice.
fn paint_missing(
    context: &mut Context<'_>,
    canvas: &mut Canvas,
    part: PartIndex,
    cells: impl Iterator<Item = usize>,
) -> Result<()> {
    let tile = &canvas.matcher.parts[part];
    let missing: Vec<_> =
        cells.filter(|&cell| !canvas.iter_parts(cell).any(|other| other == tile)).collect();
    paint_cells(context, canvas, &[part], missing.iter().copied())
}

/// The cause and the help, if the cells that the tiles with `gid` cover have several readings.
fn find_ambiguity(
    canvas: &Canvas,
    layer: &Layer,
    gid: u32,
    name: &str,
    is_isometric: bool,
) -> Option<(Message, Message)> {
    let path = &layer.path;
    let shift @ [x, y] = canvas.grid.locate(layer.offset, [0.0; 2]);
    if layer.footprints.get(&gid) == Some(&None) {
        Some((
            message!("editor-ambiguous-footprint", name, path),
            message!("editor-ambiguous-footprint-help"),
        ))
    } else if shift.iter().any(|value| value.fract().abs() == 0.5) {
        Some((
            message!("editor-ambiguous-half-cell", name, path),
            message!("editor-ambiguous-half-cell-help"),
        ))
    } else if is_isometric && x == y && x.abs() > 0.5 {
        Some((
            message!("editor-ambiguous-height", name, path),
            message!("editor-ambiguous-height-help"),
        ))
    } else {
        None
    }
}
