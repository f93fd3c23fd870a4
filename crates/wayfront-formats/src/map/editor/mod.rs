//! Maps from level editors. Tiled's and LDtk's files become one model of layers and objects, from
//! which `compose_map` makes the cells.

mod canvas;
mod compose;
mod counts;
mod item;
mod json;
mod layers;
pub(super) mod ldtk;
mod matcher;
mod merge;
mod objects;
mod orientation;
mod paint;
mod rasterize;
pub(super) mod tiled;
mod unmatched;
mod world;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, OnceLock};

use wayfront::message;

use self::compose::compose_map;
use self::layers::PositionedScene;
use self::orientation::{NUMBER_MASK, Orientation};
use self::rasterize::{CellRange, Point, Shape};
use super::collection::Collection;
use super::tile_counts::TileCounts;
use super::{Context, TileMap};
use crate::{Message, Result};

/// For each key, the values that `"key=value"` matches. A list or a multi-value enum has several.
type Properties = BTreeMap<String, Vec<String>>;

/// The levels of a file. A Tiled map has one.
#[derive(Default)]
struct Project {
    scenes: Vec<Scene>,
    /// The names of the worlds that levels are laid out in.
    worlds: Vec<String>,
    /// Whether it is from LDtk, whose layers all describe game logic and so need no selection.
    is_ldtk: bool,
    missing_names: MissingNames,
    /// The result of [`unmatched::check_rules`], which is the same for every level.
    rules_check: OnceLock<Result<Option<Message>>>,
}

/// Names that rules may use, but that the files do not supply.
#[derive(Default)]
struct MissingNames {
    /// The Tiled enums that are stored as integers and that no project defines, by property key.
    integer_enums: BTreeMap<String, String>,
    /// The LDtk Tiles layers and auto-layers that have tiles with no enum tag.
    untagged_layers: BTreeSet<String>,
    /// Whether it is an LDtk level without its project, which has the identifiers and tags.
    lacks_definitions: bool,
}

/// One level. Its lengths are in units: cells for Tiled, and pixels for LDtk.
#[derive(Default)]
struct Scene {
    name: String,
    /// The width and height. An infinite map has none.
    size: Option<[u64; 2]>,
    /// The side of a cell if there is no tile layer.
    grid: u32,
    is_isometric: bool,
    /// From the bottom up, as are the objects.
    layers: Vec<Layer>,
    objects: Vec<Object>,
    world: usize,
    /// Its top left corner in its world, and its `worldDepth`.
    position: Point,
    depth: i64,
}

#[derive(Default)]
struct Layer {
    name: String,
    /// Its name after those of its groups, as in `Group/Walls`.
    path: String,
    inherited: Arc<LayerAttributes>,
    /// The side of its cells.
    grid: u32,
    offset: Point,
    source: TileSource,
    chunks: Vec<Chunk>,
    /// The tiles that have a position in units, not a cell: the top left of each, and its GID.
    sprites: Vec<(Point, u32)>,
    /// The side of a sprite.
    sprite_size: f64,
    /// By GID, the cells of each tile of `chunks` that does not cover just its own, relative to
    /// that one. `None` if they cannot be determined.
    footprints: hashbrown::HashMap<u32, Option<CellRange>>,
    /// Tile metadata by tile number.
    tile_infos: Arc<HashMap<u32, Arc<TileInfo>>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum TileSource {
    /// A Tiled tile layer or an IntGrid, whose tiles rules may name by number.
    #[default]
    Numbered,
    /// The tiles with enum tags on an LDtk Tiles layer.
    Tagged,
    /// Those on an auto-layer, where several of LDtk's rules may draw the same thing on a cell.
    AutoLayer,
    /// Those that an IntGrid layer draws over its values. Rules need not name them.
    IntGridRules,
}

/// What tiles and objects inherit from their layer.
#[derive(Clone, Default)]
struct LayerAttributes {
    properties: Properties,
    /// The other values that `layer=` matches: the name, path and class of the layer and its groups.
    names: Vec<String>,
}

/// A rectangle of GIDs, as in Tiled: tile numbers with flip flags. Number 0 is no tile.
struct Chunk {
    /// Its left and top, in the layer's cells.
    corner: [i64; 2],
    width: usize,
    gids: Vec<u32>,
}

/// An editor's metadata for a tile.
#[derive(Default)]
struct TileInfo {
    /// Its class, its identifier or its enum tags.
    names: Vec<String>,
    properties: Properties,
    class_defaults: Arc<Properties>,
    /// Whether its number denotes a different IntGrid value on another layer.
    has_ambiguous_number: bool,
}

/// Identifies an object in messages.
#[derive(Debug)]
enum ObjectLabel {
    Id(String),
    /// A Tiled object without an ID.
    ObjectAt(Point),
    /// An LDtk entity.
    EntityAt(Point),
}

impl Default for ObjectLabel {
    fn default() -> Self {
        Self::ObjectAt([0.0; 2])
    }
}

impl ObjectLabel {
    fn to_message(&self) -> Message {
        match self {
            Self::Id(id) => message!("editor-object-with-id", id),
            Self::ObjectAt([x, y]) => message!("editor-object-at", x, y),
            Self::EntityAt([x, y]) => message!("editor-entity-at", x, y),
        }
    }
}

#[derive(Default)]
struct Object {
    label: ObjectLabel,
    class: String,
    name: String,
    /// For a tile object, the number and the metadata of its tile.
    number: Option<u32>,
    tile: Arc<TileInfo>,
    properties: Properties,
    /// Those of its own class, or else of its tile's.
    class_defaults: Arc<Properties>,
    inherited: Arc<LayerAttributes>,
    shape: Shape,
    orientation: Orientation,
}

impl Layer {
    /// The column and row of each tile of `chunks`, with its GID.
    fn iter_tiles(&self) -> impl Iterator<Item = ([i64; 2], u32)> {
        self.chunks.iter().flat_map(|chunk| {
            let [left, top] = chunk.corner;
            chunk.gids.chunks(chunk.width).zip(top..).flat_map(move |(gids, y)| {
                let tiles = gids.iter().zip(left..).filter(|&(gid, _)| gid & NUMBER_MASK != 0);
                tiles.map(move |(&gid, x)| ([x, y], gid))
            })
        })
    }
}

impl Project {
    fn compose_map(
        &self,
        context: &mut Context<'_>,
        scenes: &[PositionedScene<'_>],
    ) -> Result<TileMap> {
        context.is_from_editor = true;
        if let Some(note) =
            self.rules_check.get_or_init(|| unmatched::check_rules(self, context)).clone()?
        {
            context.add_note(note);
        }
        compose_map(context, scenes, self.is_ldtk)
    }
}

impl Collection for Project {
    fn level_names(&self) -> Vec<&str> {
        self.scenes.iter().map(|scene| scene.name.as_str()).collect()
    }

    fn read_level(&self, context: &mut Context<'_>, index: usize) -> Result<TileMap> {
        self.compose_map(context, &[(&self.scenes[index], [0.0; 2])])
    }

    fn world_names(&self) -> Vec<&str> {
        self.worlds.iter().map(String::as_str).collect()
    }

    fn read_world(&self, context: &mut Context<'_>, world: usize) -> Result<TileMap> {
        let scenes = world::position_levels(self, context, world)?;
        self.compose_map(context, &scenes)
    }

    fn count_tiles(&self) -> Option<TileCounts> {
        Some(counts::count_tiles(self))
    }
}
