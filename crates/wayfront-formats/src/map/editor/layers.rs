//! Selects the tile layers to read, and computes the grid that they share.

use std::collections::{BTreeSet, HashSet};

use wayfront::message;

use super::rasterize::{CellRange, OWN_CELL, Point, locate_rectangle};
use super::{Layer, Scene, TileSource};
use crate::Result;
use crate::map::Context;
use crate::suggest::{list_names, suggest_name};

/// A map may have this many cells, and `MAX_CELLS_PER_TILE` for each cell that its layers store.
/// Nothing else bounds the time that a small file with a large size takes.
const MAX_EMPTY_CELLS: u64 = 1 << 24;
const MAX_CELLS_PER_TILE: u64 = 64;

/// A level, and the position of its top left corner on the map, in scene units.
pub(super) type PositionedScene<'a> = (&'a Scene, Point);

/// The selected layers from the bottom up, each with the position of its level.
pub(super) fn select_layers<'a>(
    context: &mut Context<'_>,
    scenes: &[PositionedScene<'a>],
    is_ldtk: bool,
) -> Result<Vec<(&'a Layer, Point)>> {
    let iter_layers = |&(scene, level_position): &PositionedScene<'a>| {
        scene.layers.iter().map(move |layer| (layer, level_position))
    };
    let mut layers: Vec<_> = scenes.iter().flat_map(iter_layers).collect();
    let (requested, rules) = (&context.options.layers, &context.options.rules);
    let paths = || layers.iter().map(|(layer, _)| layer.path.as_str());
    let mut selected_paths = HashSet::new();
    for name in requested {
        let by_name = layers.iter().filter(|(layer, _)| layer.name == *name);
        let matching_paths: BTreeSet<_> = match paths().find(|path| path == name) {
            Some(path) => [path].into(),
            None => by_name.map(|(layer, _)| layer.path.as_str()).collect(),
        };
        if matching_paths.is_empty() {
            let group_members =
                layers.iter().filter(|(layer, _)| layer.inherited.names.contains(name));
            let group_members: Vec<_> =
                group_members.map(|(layer, _)| layer.path.as_str()).collect();
            if !group_members.is_empty() {
                selected_paths.extend(group_members);
                continue;
            }
            let error = context.error(message!("editor-unknown-layer", name));
            return Err(error.help(suggest_name(name, paths().collect::<BTreeSet<_>>())));
        } else if matching_paths.len() > 1 {
            let error = context.error(message!("editor-ambiguous-layer", name));
            return Err(error.help(message!(
                "editor-ambiguous-layer-help",
                names = list_names(matching_paths)
            )));
        }
        selected_paths.extend(matching_paths);
    }
    if !requested.is_empty() {
        layers.retain(|(layer, _)| selected_paths.contains(layer.path.as_str()));
    } else if layers.is_empty() && rules.tiles().is_none() && rules.other_tiles().is_none() {
        let cause = if is_ldtk {
            message!("editor-no-intgrid-layer")
        } else {
            message!("editor-no-tile-layer")
        };
        let help = message!("editor-no-layer-help");
        return Err(context.error(cause).help(help));
    } else if let candidates =
        scenes[0].0.layers.iter().filter(|layer| layer.source != TileSource::IntGridRules)
        && let count @ 2.. = candidates.clone().count()
    {
        let names = list_names(candidates.map(|layer| layer.path.as_str()));
        // Without `other_tiles`, a layer of ground would be read as walls.
        if !is_ldtk && rules.other_tiles().is_none() {
            let cause = message!("editor-several-layers", count, names);
            return Err(context.error(cause).help(message!("editor-several-layers-help")));
        }
        context.add_note(message!("editor-merged-layers", names));
    }
    Ok(layers)
}

/// The origin, cell size and dimensions of the map's grid.
#[derive(Clone, Copy)]
pub(super) struct CellGrid {
    /// The top left and the side of a cell, in units.
    origin: Point,
    pub cell_size: u32,
    /// Columns and rows.
    pub size: [i64; 2],
}

impl CellGrid {
    /// The largest cells that divide those of every layer. If every layer has an offset, they are
    /// aligned with the bottom one.
    pub fn new(
        context: &mut Context<'_>,
        scenes: &[PositionedScene<'_>],
        layers: &[(&Layer, Point)],
    ) -> Result<Self> {
        let grids = layers.iter().map(|(layer, _)| layer.grid);
        let cell_size = grids.clone().reduce(compute_gcd).unwrap_or(scenes[0].0.grid);
        if grids.max().is_some_and(|largest| largest != cell_size) {
            context.add_note(message!("editor-different-grids", cell_size));
        }
        let offsets = || layers.iter().map(|(layer, _)| layer.offset);
        let origin =
            offsets().find(|&offset| offset == [0.0; 2]).or(offsets().next()).unwrap_or_default();
        let mut cell_grid = Self { origin, cell_size, size: [0; 2] };
        if scenes[0].0.size.is_some() {
            for [_, end] in
                scenes.iter().map(|&scene| cell_grid.get_extent(scene)).collect::<Vec<_>>()
            {
                cell_grid.size = [0, 1].map(|axis| cell_grid.size[axis].max(end[axis]));
            }
        } else {
            let [[left, top], [right, bottom]] = (cell_grid.find_painted_bounds(scenes[0].0))
                .ok_or_else(|| context.error(message!("editor-empty-infinite-map")))?;
            context.add_note(message!("editor-infinite-map-origin", left, top));
            cell_grid.origin = [origin[0] + left as f64, origin[1] + top as f64];
            cell_grid.size = [right - left + 1, bottom - top + 1];
        }
        let [columns, rows] = cell_grid.size;
        let chunks =
            scenes.iter().flat_map(|(scene, _)| &scene.layers).flat_map(|layer| &layer.chunks);
        let stored_count: u64 = chunks.map(|chunk| chunk.gids.len() as u64).sum();
        let max_cells = MAX_EMPTY_CELLS + MAX_CELLS_PER_TILE * stored_count;
        if context.check_area(rows as u64, columns as u64)? as u64 > max_cells {
            let cause = message!("editor-too-sparse", columns, rows, stored_count, max_cells);
            return Err(context.error(cause).past_limit().help(message!("editor-too-sparse-help")));
        }
        Ok(cell_grid)
    }

    /// Converts `point`, of the level at `level_position`, to cells.
    pub fn locate(&self, point: Point, level_position: Point) -> Point {
        let cell_size = f64::from(self.cell_size);
        [0, 1].map(|axis| {
            (point[axis] - self.origin[axis]) / cell_size
                + (level_position[axis] / cell_size).round()
        })
    }

    /// The cells of each tile of `layer`, which may be off the map, and its GID.
    pub fn locate_tiles(
        self,
        layer: &Layer,
        level_position: Point,
    ) -> impl Iterator<Item = (CellRange, u32)> {
        let corner = self.locate(layer.offset, level_position).map(round_to_integer);
        let scale = i64::from(layer.grid / self.cell_size);
        let tiles = layer.iter_tiles().map(move |(cell, gid)| {
            let footprint = layer.footprints.get(&gid).copied().flatten();
            let locate = |offset: [i64; 2]| {
                [0, 1].map(|axis| corner[axis] + (cell[axis] + offset[axis]) * scale)
            };
            (footprint.unwrap_or(OWN_CELL).map(locate), gid)
        });
        let sprites = layer.sprites.iter().map(move |&(position, gid)| {
            let locate = |extent: f64| {
                self.locate(
                    [0, 1].map(|axis| layer.offset[axis] + position[axis] + extent),
                    level_position,
                )
            };
            (locate_rectangle([0.0, layer.sprite_size].map(locate)), gid)
        });
        tiles.chain(sprites)
    }

    /// A level's first cell, and the one past its last.
    pub fn get_extent(&self, positioned_scene: PositionedScene<'_>) -> CellRange {
        let (scene, level_position) = positioned_scene;
        let first = level_position.map(|value| round_to_integer(value / f64::from(self.cell_size)));
        let cells = |axis: usize| match scene.size {
            Some(size) => size[axis].div_ceil(self.cell_size.into()) as i64,
            None => self.size[axis],
        };
        [first, [0, 1].map(|axis| first[axis] + cells(axis))]
    }

    /// The first and the last column and row with a tile on any layer.
    fn find_painted_bounds(&self, scene: &Scene) -> Option<[[i64; 2]; 2]> {
        let tiles = scene.layers.iter().flat_map(|layer| self.locate_tiles(layer, [0.0; 2]));
        let ranges = tiles.map(|([start, end], _)| [start, end.map(|index| index - 1)]);
        ranges.reduce(|[min, max], [first, last]| {
            [
                [0, 1].map(|axis| min[axis].min(first[axis])),
                [0, 1].map(|axis| max[axis].max(last[axis])),
            ]
        })
    }
}

/// The nearest integer, clamped to 32 bits so that short sums cannot overflow.
fn round_to_integer(value: f64) -> i64 {
    i64::from((value + 0.5).floor() as i32)
}

fn compute_gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { compute_gcd(b, a % b) }
}
