//! Tilesets, in a map or in files of their own.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use wayfront::message;

use super::custom_types::CustomTypes;
use super::element::{Element, LinkedFormat};
use super::projection::Projection;
use crate::Result;
use crate::map::editor::TileInfo;
use crate::map::editor::orientation::{FLIPPED_DIAGONALLY, NUMBER_MASK};
use crate::map::editor::rasterize::{CellRange, OWN_CELL, Point, locate_rectangle};
use crate::map::{Context, linked};

// Estimated sizes for the memory limit: an entry of the map's GID table, a `TileInfo`, and the
// first node of its properties, which is allocated at full size.
const BYTES_PER_GID: u64 = 64;
const BYTES_PER_TILE: u64 = 256;
const BYTES_PER_B_TREE: u64 = 512;

const TILESET: LinkedFormat = LinkedFormat {
    name_id: "editor-format-tileset",
    matches_root: |root| {
        root.is_root("tileset", "tilewidth")
            && root.get("source").is_none()
            && root.child("layers").is_none()
    },
};

#[derive(Default)]
pub(super) struct Tileset {
    pub tile_infos: HashMap<u32, Arc<TileInfo>>,
    /// The size of a tile, and of those that have pictures of their own.
    size: Point,
    sizes: HashMap<u32, Point>,
    pub offset: Point,
    /// The point of a tile object that its position refers to, in fractions of its size.
    pub anchor: Option<Point>,
    /// Whether tile layers scale its tiles to the map's grid.
    is_scaled_to_grid: bool,
}

/// The tilesets of a map or a template, by the number of their first tile.
pub(super) type Tilesets = BTreeMap<u32, Rc<Tileset>>;

/// What a map and its templates share.
#[derive(Default)]
pub(super) struct SharedFiles {
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    pub custom_types: CustomTypes,
}

/// The tileset that contains tile `number`, and the tile's local ID.
pub(super) fn find_tile(tilesets: &Tilesets, number: u32) -> Option<(Rc<Tileset>, u32)> {
    let (first_gid, tileset) = tilesets.range(..=number).next_back()?;
    Some((tileset.clone(), number - first_gid))
}

/// The tilesets of `owner`, whose file is in `directory`.
pub(super) fn read_tilesets(
    context: &mut Context<'_>,
    owner: Element<'_>,
    directory: Option<&Path>,
    files: &mut SharedFiles,
) -> Result<Tilesets> {
    let (mut tilesets, mut entries) = (Tilesets::new(), owner.children(&["tileset"], "tilesets"));
    if entries.is_empty() {
        entries.extend(owner.child("tileset"));
    }
    for entry in entries {
        let tileset = match entry.get_non_empty("source") {
            None => Rc::new(Tileset::read(context, entry, directory, &mut files.custom_types)?),
            // One that is built into Tiled.
            Some(source) if source.starts_with(":/") || source.starts_with("qrc:") => Rc::default(),
            Some(source) => {
                let path = linked::resolve_path(context, directory, &source)?;
                if !files.tilesets.contains_key(&path) {
                    let tileset = TILESET.read(context, &path, |context, root| {
                        Tileset::read(context, root, path.parent(), &mut files.custom_types)
                    })?;
                    files.tilesets.insert(path.clone(), Rc::new(tileset));
                }
                files.tilesets[&path].clone()
            }
        };
        context.memory.charge(BYTES_PER_GID * tileset.tile_infos.len() as u64)?;
        tilesets.insert(entry.read_integer("firstgid", 1..=NUMBER_MASK.into())? as u32, tileset);
    }
    Ok(tilesets)
}

impl Tileset {
    /// Reads a tileset from a file in `directory`.
    fn read(
        context: &mut Context<'_>,
        element: Element<'_>,
        directory: Option<&Path>,
        custom_types: &mut CustomTypes,
    ) -> Result<Self> {
        element.record_image(context, directory)?;
        element.record_file_properties(context, directory)?;
        let offset = element.child("tileoffset").map(|offset| offset.read_pair(["x", "y"]));
        let mut tileset = Self {
            size: element.read_pair(["tilewidth", "tileheight"])?,
            offset: offset.transpose()?.unwrap_or_default(),
            anchor: read_anchor(element)?,
            is_scaled_to_grid: element.get("tilerendersize").is_some_and(|size| size == "grid"),
            ..Self::default()
        };
        // Before Tiled 1.2, JSON had tables by id, with the properties in one of their own.
        let read_table = |key| {
            let members = element.child(key).map(Element::members).unwrap_or_default();
            members.into_iter().filter_map(|(id, tile)| Some((id.parse::<u32>().ok()?, tile)))
        };
        let mut tiles: Vec<_> = read_table("tiles").collect();
        for tile in element.children(&["tile"], "tiles") {
            tiles.push((tile.read_integer("id", 0..=NUMBER_MASK.into())? as u32, tile));
        }
        let mut tile_infos = HashMap::<_, TileInfo>::new();
        for (id, tile) in tiles {
            tile.record_image(context, directory)?;
            let mut properties =
                custom_types.read_properties(context, tile.child("properties"), directory)?;
            let shapes =
                tile.child("objectgroup").map(|group| group.children(&["object"], "objects"));
            if shapes.is_some_and(|shapes| !shapes.is_empty()) {
                properties.insert("collision_shape".into(), vec!["true".into()]);
            }
            let class = tile.class();
            let class_defaults =
                custom_types.get_class_defaults(context, class.as_deref().unwrap_or(""), "tile")?;
            context.memory.charge(
                BYTES_PER_TILE + if properties.is_empty() { 0 } else { BYTES_PER_B_TREE },
            )?;
            tile_infos.insert(
                id,
                TileInfo {
                    names: Vec::from_iter(class),
                    properties,
                    class_defaults,
                    ..TileInfo::default()
                },
            );
            let image = tile.child("image").map(|image| image.read_pair(["width", "height"]));
            let image = image.transpose()?.unwrap_or_default();
            let sizes = [
                tile.read_pair(["width", "height"])?,
                tile.read_pair(["imagewidth", "imageheight"])?,
                image,
            ];
            tileset
                .sizes
                .extend(sizes.into_iter().find(|size| size[0] > 0.0).map(|size| (id, size)));
        }
        for (id, list) in read_table("tileproperties") {
            tile_infos.entry(id).or_default().properties.extend(custom_types.read_properties(
                context,
                Some(list),
                directory,
            )?);
        }
        tileset.tile_infos =
            tile_infos.into_iter().map(|(id, info)| (id, Arc::new(info))).collect();
        Ok(tileset)
    }

    pub fn get_tile_size(&self, id: u32) -> Point {
        self.sizes.get(&id).copied().unwrap_or(self.size)
    }

    /// Whether some tile may cover more cells of a layer than its own.
    pub fn may_overhang(&self, projection: Projection) -> bool {
        let is_large =
            |size: &Point| size[0] > projection.tile_size[0] || size[1] > projection.tile_size[1];
        !self.is_scaled_to_grid && self.sizes.values().chain([&self.size]).any(is_large)
    }

    /// The cells that the tile `id` covers on a layer, relative to its own, with the flags of `gid`.
    /// Tiled draws it from the bottom left of its cell. `None` if that does not determine the cells.
    pub fn find_footprint(&self, id: u32, gid: u32, projection: Projection) -> Option<CellRange> {
        let ([grid_width, grid_height], mut size) = (projection.tile_size, self.get_tile_size(id));
        if gid & FLIPPED_DIAGONALLY != 0 {
            size.reverse();
        }
        let [width, height] = size;
        // An isometric image stands upright on a diamond as wide as itself.
        let column_count = width / grid_width;
        let row_count = if projection.is_isometric { column_count } else { height / grid_height };
        // A tile that reaches no other cell's center is in its own, whatever the drawing offset.
        if self.is_scaled_to_grid || column_count.max(row_count) < 1.5 {
            return Some(OWN_CELL);
        }
        let (left, bottom) = (self.offset[0], grid_height + self.offset[1]);
        if !projection.is_isometric {
            let corners = [[left, bottom - height], [left + width, bottom]];
            return Some(locate_rectangle(corners.map(|corner| projection.to_cells(corner))));
        }
        let top = [left + (width - grid_width) / 2.0, bottom - row_count * grid_height];
        let corners =
            [0.0, row_count].map(|side| projection.to_cells(top).map(|value| value + side));
        let is_aligned = corners.as_flattened().iter().all(|value| value.fract() == 0.0);
        is_aligned.then(|| locate_rectangle(corners))
    }
}

fn read_anchor(tileset: Element<'_>) -> Result<Option<Point>> {
    Ok(Some(match tileset.get_non_empty("objectalignment").as_deref() {
        None | Some("unspecified") => return Ok(None),
        Some("topleft") => [0.0, 0.0],
        Some("top") => [0.5, 0.0],
        Some("topright") => [1.0, 0.0],
        Some("left") => [0.0, 0.5],
        Some("center") => [0.5, 0.5],
        Some("right") => [1.0, 0.5],
        Some("bottomleft") => [0.0, 1.0],
        Some("bottom") => [0.5, 1.0],
        Some("bottomright") => [1.0, 1.0],
        Some(_) => return Err(tileset.error(message!("editor-unknown-alignment"))),
    }))
}
