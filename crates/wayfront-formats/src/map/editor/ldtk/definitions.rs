//! What a project defines for all its levels.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::schema::{Definitions, EntityDefinition, LayerDefinition, TilesetDefinition};
use crate::map::editor::TileInfo;
use crate::map::editor::orientation::NUMBER_MASK;
use crate::map::editor::rasterize::Point;
use crate::map::{Context, linked};
use crate::{MemoryBudget, Result};

/// Estimated size of the [`TileInfo`] for a tagged tile, excluding the tag.
const BYTES_PER_TAGGED_TILE: u64 = 512;

type TileInfos = Arc<HashMap<u32, Arc<TileInfo>>>;

/// Each kind of definition, by `uid`.
pub(super) struct DefinitionIndex {
    pub layers: HashMap<i64, LayerType>,
    pub tilesets: HashMap<i64, Tileset>,
    pub entities: HashMap<i64, EntityDefinition>,
}

pub(super) struct LayerType {
    /// The IntGrid values that have an identifier.
    pub values: TileInfos,
    pub tile_pivot: Point,
}

pub(super) struct Tileset {
    /// The tiles that have enum tags, by [number](get_tile_number).
    pub tagged_tiles: TileInfos,
    pub tile_size: Option<f64>,
}

/// LDtk's tile IDs start at 0, but number 0 is no tile.
pub(super) fn get_tile_number(id: i64) -> Option<u32> {
    u32::try_from(id).ok().filter(|&id| id < NUMBER_MASK).map(|id| id + 1)
}

impl DefinitionIndex {
    /// Indexes the `definitions` of a project in `directory`, and records the files that they name.
    pub fn new(
        context: &mut Context<'_>,
        definitions: Definitions,
        directory: Option<&Path>,
    ) -> Result<Self> {
        let Definitions { layers, entities, tilesets, external_enums } = definitions;
        let images = tilesets.iter().map(|tileset| &tileset.rel_path);
        for file in
            images.chain(external_enums.iter().map(|file| &file.external_rel_path)).flatten()
        {
            linked::record_path(context, directory, file)?;
        }
        let index_tileset = |tileset: TilesetDefinition| {
            let tagged_tiles = index_tags(&tileset, &mut context.memory)?;
            Ok((tileset.uid, Tileset { tagged_tiles, tile_size: tileset.tile_grid_size }))
        };
        Ok(Self {
            layers: index_layers(&layers),
            tilesets: tilesets.into_iter().map(index_tileset).collect::<Result<_>>()?,
            entities: entities.into_iter().map(|entity| (entity.uid, entity)).collect(),
        })
    }
}

fn index_tags(tileset: &TilesetDefinition, memory: &mut MemoryBudget) -> Result<TileInfos> {
    let mut tile_infos = HashMap::<_, TileInfo>::new();
    for tag in &tileset.enum_tags {
        for number in tag.tile_ids.iter().copied().filter_map(get_tile_number) {
            memory.charge(BYTES_PER_TAGGED_TILE + tag.enum_value_id.len() as u64)?;
            tile_infos.entry(number).or_default().names.push(tag.enum_value_id.clone());
        }
    }
    Ok(Arc::new(tile_infos.into_iter().map(|(number, info)| (number, Arc::new(info))).collect()))
}

fn index_layers(layers: &[LayerDefinition]) -> HashMap<i64, LayerType> {
    fn list_values(layer: &LayerDefinition) -> impl Iterator<Item = (u32, Option<&String>)> {
        let values = (1..).zip(&layer.int_grid_values);
        values.map(|(position, value)| (value.value.unwrap_or(position), value.identifier.as_ref()))
    }
    // Each IntGrid layer numbers its values from 1.
    let mut meanings = HashMap::new();
    for (number, identifier) in layers.iter().flat_map(list_values) {
        let (first_identifier, is_ambiguous) =
            meanings.entry(number).or_insert((identifier, false));
        *is_ambiguous |= *first_identifier != identifier;
    }
    let make_tile_info = |(number, identifier): (u32, Option<&String>)| {
        let (names, has_ambiguous_number) = (vec![identifier?.clone()], meanings[&number].1);
        Some((number, Arc::new(TileInfo { names, has_ambiguous_number, ..TileInfo::default() })))
    };
    let index_layer = |layer: &LayerDefinition| {
        let values = Arc::new(list_values(layer).filter_map(make_tile_info).collect());
        (layer.uid, LayerType { values, tile_pivot: [layer.tile_pivot_x, layer.tile_pivot_y] })
    };
    layers.iter().map(index_layer).collect()
}
