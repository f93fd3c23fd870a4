//! The parts of LDtk's JSON that are read.

use std::num::NonZeroU32;

use serde::Deserialize;
use serde_json::Value;

use crate::map::editor::rasterize::Point;

/// A project, or one of the worlds in it, which has the same keys for its levels.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct World {
    pub identifier: Option<String>,
    pub world_layout: Option<String>,
    pub levels: Option<Vec<Level>>,
    #[serde(default)]
    pub worlds: Vec<World>,
    #[serde(default)]
    pub defs: Definitions,
}

#[derive(Deserialize, Default)]
pub(super) struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub entities: Vec<EntityDefinition>,
    #[serde(default)]
    pub tilesets: Vec<TilesetDefinition>,
    #[serde(default, rename = "externalEnums")]
    pub external_enums: Vec<ExternalEnum>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TilesetDefinition {
    pub uid: i64,
    pub rel_path: Option<String>,
    pub tile_grid_size: Option<f64>,
    #[serde(default)]
    pub enum_tags: Vec<EnumTag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<i64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ExternalEnum {
    pub external_rel_path: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub uid: i64,
    #[serde(default)]
    pub int_grid_values: Vec<IntGridValue>,
    /// The point of a tile that lies on the same point of its cell, in fractions of each.
    #[serde(default)]
    pub tile_pivot_x: f64,
    #[serde(default)]
    pub tile_pivot_y: f64,
}

#[derive(Deserialize)]
pub(super) struct IntGridValue {
    /// Old versions omit it, and number the values by their position in the list.
    pub value: Option<u32>,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EntityDefinition {
    pub uid: i64,
    pub width: f64,
    pub height: f64,
    pub pivot_x: f64,
    pub pivot_y: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Level {
    pub identifier: String,
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(default)]
    pub world_x: i32,
    #[serde(default)]
    pub world_y: i32,
    #[serde(default)]
    pub world_depth: i64,
    pub external_rel_path: Option<String>,
    pub bg_rel_path: Option<String>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    pub layer_instances: Option<Vec<LayerInstance>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerInstance {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub layer_type: String,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__gridSize")]
    pub grid: NonZeroU32,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: f64,
    pub layer_def_uid: Option<i64>,
    pub int_grid_csv: Option<Vec<u32>>,
    /// Old versions list the painted cells, with values from 0.
    pub int_grid: Option<Vec<PaintedCell>>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset_uid: Option<i64>,
    #[serde(default)]
    pub grid_tiles: Vec<TileInstance>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<TileInstance>,
}

/// Versions that lack one of these keys have no enum tags either.
#[derive(Deserialize, Default)]
#[serde(default)]
pub(super) struct TileInstance {
    pub px: [f32; 2],
    #[serde(rename = "t")]
    pub id: i32,
    /// Bit 0 flips it horizontally, and bit 1 vertically.
    #[serde(rename = "f")]
    pub flips: u8,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PaintedCell {
    pub coord_id: usize,
    pub v: u16,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    pub px: Point,
    #[serde(rename = "__pivot")]
    pub pivot: Option<Point>,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub def_uid: Option<i64>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type", default)]
    pub value_type: String,
    #[serde(rename = "__value", default)]
    pub value: Value,
}
