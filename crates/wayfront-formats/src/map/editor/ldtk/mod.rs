//! LDtk's projects: IntGrid values, tagged tiles and entities, in levels that may have files of
//! their own.

mod definitions;
mod schema;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;
use wayfront::message;

use self::definitions::{DefinitionIndex, get_tile_number};
use self::schema::{Entity, Field, LayerInstance, Level, World};
use super::orientation::{FLIPPED_HORIZONTALLY, FLIPPED_VERTICALLY, NUMBER_MASK};
use super::rasterize::{Point, Shape};
use super::{
    Chunk, Layer, LayerAttributes, Object, ObjectLabel, Project, Properties, Scene, TileSource,
    json,
};
use crate::map::collection::Collection;
use crate::map::{Context, linked};
use crate::{Message, Result, Text};

/// Upper bound on the memory that one byte of JSON takes after parsing.
const MAX_BYTES_PER_JSON_BYTE: u64 = 8;
/// Estimated size of the [`Object`] for an entity.
const BYTES_PER_ENTITY: u64 = 1024;
/// Keeps products of sizes and coordinates within 64 bits.
const MAX_GRID_SIZE: u32 = 1 << 16;

fn parse<T: for<'a> Deserialize<'a>>(context: &mut Context<'_>, text: &Text) -> Result<T> {
    context.memory.charge(text.bytes().len() as u64 * MAX_BYTES_PER_JSON_BYTE)?;
    json::parse(text)
}

/// Parses the file at `path`, which is in the format named `expected` if it is a JSON object with
/// `required_key`. Errors quote the file only in that case.
fn read_linked<T: for<'a> Deserialize<'a>>(
    context: &mut Context<'_>,
    path: &Path,
    expected: &Message,
    required_key: &str,
) -> Result<T> {
    let text = linked::read_text(context, path, expected)?;
    let key = format!("\"{required_key}\"");
    let has_key = memchr::memmem::find(text.bytes(), key.as_bytes()).is_some();
    if !has_key || !text.bytes().trim_ascii_start().starts_with(b"{") {
        return Err(linked::make_format_error(context, path, expected));
    }
    parse(context, &text)
}

pub(in crate::map) fn read(context: &mut Context<'_>, text: &Text) -> Result<Box<dyn Collection>> {
    context.has_default_endpoints = false;
    let mut root: World = parse(context, text)?;
    let mut project = Project { is_ldtk: true, ..Project::default() };
    let mut directory = context.directory.map(Path::to_owned);
    if root.levels.is_none() && root.worlds.is_empty() {
        // A level's own file, whose definitions are in its project.
        root.levels = Some(vec![parse(context, text)?]);
        match find_project(context) {
            Some(path) => {
                root.defs = read_linked::<World>(
                    context,
                    &path,
                    &message!("editor-format-ldtk-project"),
                    "jsonVersion",
                )?
                .defs;
                directory = path.parent().map(Path::to_owned);
            }
            None => project.missing_names.lacks_definitions = true,
        }
    }
    let directory = directory.as_deref();
    let definitions = DefinitionIndex::new(context, std::mem::take(&mut root.defs), directory)?;
    let mut reader = Reader { definitions, directory, project };
    let mut files = HashSet::new();
    for world in if root.worlds.is_empty() { vec![root] } else { root.worlds } {
        let axis = ["LinearHorizontal", "LinearVertical"]
            .iter()
            .position(|&layout| Some(layout) == world.world_layout.as_deref());
        let mut next_position = [0.0; 2];
        for mut level in world.levels.unwrap_or_default() {
            if let (None, Some(file)) = (&level.layer_instances, &level.external_rel_path) {
                let path = linked::resolve_path(context, context.directory, file)?;
                if !files.insert(path.clone()) {
                    return Err(context.error(message!("editor-shared-level-file", file)));
                }
                let external: Level = read_linked(
                    context,
                    &path,
                    &message!("editor-format-ldtk-level"),
                    "layerInstances",
                )?;
                level.layer_instances = external.layer_instances;
            }
            let size = [level.px_wid, level.px_hei];
            let mut scene = reader.read_level(context, level)?;
            scene.world = reader.project.worlds.len();
            if let Some(axis) = axis {
                scene.position = next_position;
                next_position[axis] += f64::from(size[axis]);
            }
            reader.project.scenes.push(scene);
        }
        reader.project.worlds.push(world.identifier.unwrap_or_else(|| "world".into()));
    }
    Ok(Box::new(reader.project))
}

/// LDtk saves the levels of `game.ldtk` in the directory `game` beside it.
fn find_project(context: &Context<'_>) -> Option<PathBuf> {
    let path = linked::get_map_directory(context)?.with_added_extension("ldtk");
    path.is_file().then_some(path)
}

struct Reader<'a> {
    definitions: DefinitionIndex,
    /// The project's, which all paths are relative to.
    directory: Option<&'a Path>,
    project: Project,
}

impl Reader<'_> {
    fn read_level(&mut self, context: &mut Context<'_>, level: Level) -> Result<Scene> {
        let name = level.identifier;
        let Some(layers) = level.layer_instances else {
            return Err(context.error(message!("editor-missing-layer-instances", name)));
        };
        if let Some(image) = &level.bg_rel_path {
            linked::record_path(context, self.directory, image)?;
        }
        self.record_file_fields(context, &level.field_instances)?;
        let mut scene = Scene {
            size: Some([level.px_wid.into(), level.px_hei.into()]),
            grid: layers.iter().map(|layer| layer.grid.get()).min().unwrap_or(16),
            position: [level.world_x.into(), level.world_y.into()],
            depth: level.world_depth,
            ..Scene::default()
        };
        // LDtk lists the top layer first.
        for mut instance in layers.into_iter().rev() {
            let names = vec![instance.identifier.clone()];
            let properties = Properties::from([("layer".into(), names.clone())]);
            let inherited = Arc::new(LayerAttributes { properties, names });
            let offset = [instance.offset_x, instance.offset_y];
            for entity in std::mem::take(&mut instance.entity_instances) {
                context.memory.charge(BYTES_PER_ENTITY)?;
                self.record_file_fields(context, &entity.field_instances)?;
                let object = make_object(entity, offset, &self.definitions);
                scene.objects.push(Object { inherited: inherited.clone(), ..object });
            }
            if instance.layer_type == "IntGrid" {
                let chunks = vec![read_int_grid(context, &name, &mut instance)?];
                let layer_type =
                    instance.layer_def_uid.and_then(|uid| self.definitions.layers.get(&uid));
                let tile_infos = layer_type.map(|layer| layer.values.clone()).unwrap_or_default();
                scene.layers.push(Layer {
                    chunks,
                    tile_infos,
                    ..make_layer(&instance, inherited.clone())
                });
            }
            scene.layers.extend(self.read_tagged_tiles(&instance, inherited));
        }
        Ok(Scene { name, ..scene })
    }

    /// The tiles of `instance` that have enum tags, as a layer, if there are any.
    fn read_tagged_tiles(
        &mut self,
        instance: &LayerInstance,
        inherited: Arc<LayerAttributes>,
    ) -> Option<Layer> {
        let (source, tiles, inherited) = match &*instance.layer_type {
            "Tiles" => (TileSource::Tagged, &instance.grid_tiles, inherited),
            "AutoLayer" => (TileSource::AutoLayer, &instance.auto_layer_tiles, inherited),
            // `layer=` means its values.
            _ => (TileSource::IntGridRules, &instance.auto_layer_tiles, Arc::default()),
        };
        let mut layer = Layer { source, ..make_layer(instance, inherited) };
        if let Some(tileset) =
            instance.tileset_uid.and_then(|uid| self.definitions.tilesets.get(&uid))
        {
            let grid = f64::from(layer.grid);
            (layer.tile_infos, layer.sprite_size) =
                (tileset.tagged_tiles.clone(), tileset.tile_size.unwrap_or(grid));
            let layer_type =
                instance.layer_def_uid.and_then(|uid| self.definitions.layers.get(&uid));
            let pivot = layer_type.map_or([0.0; 2], |layer| layer.tile_pivot);
            for tile in tiles {
                let number = get_tile_number(tile.id.into())
                    .filter(|number| layer.tile_infos.contains_key(number));
                let Some(number) = number else { continue };
                let position = [0, 1].map(|axis| {
                    f64::from(tile.px[axis]) + pivot[axis] * (grid - layer.sprite_size)
                });
                let flags = [
                    0,
                    FLIPPED_HORIZONTALLY,
                    FLIPPED_VERTICALLY,
                    FLIPPED_HORIZONTALLY | FLIPPED_VERTICALLY,
                ];
                layer.sprites.push((position, number | flags[usize::from(tile.flips & 3)]));
            }
        }
        if layer.sprites.len() < tiles.len() && source != TileSource::IntGridRules {
            self.project.missing_names.untagged_layers.insert(instance.identifier.clone());
        }
        (!layer.sprites.is_empty()).then_some(layer)
    }

    fn record_file_fields(&self, context: &mut Context<'_>, fields: &[Field]) -> Result<()> {
        let fields = fields
            .iter()
            .filter(|field| matches!(&*field.value_type, "FilePath" | "Array<FilePath>"));
        let mut files = fields.flat_map(|field| list_values(&field.value));
        files.try_for_each(|file| linked::record_path(context, self.directory, &file))
    }
}

/// A layer with the name and the grid of `instance`, and no tiles.
fn make_layer(instance: &LayerInstance, inherited: Arc<LayerAttributes>) -> Layer {
    Layer {
        name: instance.identifier.clone(),
        path: instance.identifier.clone(),
        inherited,
        grid: instance.grid.get(),
        offset: [instance.offset_x, instance.offset_y],
        ..Layer::default()
    }
}

/// The text of a field's value, or of each value of an array. Points and references have none.
fn list_values(value: &Value) -> impl Iterator<Item = String> {
    let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    values.iter().filter_map(|value| match value {
        Value::String(text) => Some(text.clone()),
        Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
        _ => None,
    })
}

fn read_int_grid(
    context: &mut Context<'_>,
    level: &str,
    layer: &mut LayerInstance,
) -> Result<Chunk> {
    let area = context.check_area(layer.rows.into(), layer.columns.into())?;
    let (file, name) = (context.name, &layer.identifier);
    let make_error = |cause| crate::Error::malformed(file, cause);
    if layer.grid.get() > MAX_GRID_SIZE {
        return Err(make_error(message!(
            "editor-grid-too-large",
            name,
            level,
            max_size = MAX_GRID_SIZE
        ))
        .past_limit());
    }
    let values = match (layer.int_grid_csv.take(), &layer.int_grid) {
        (None, Some(painted)) => {
            let mut values = context.memory.reserve(area)?;
            values.resize(area, 0);
            for cell in painted {
                let make_index_error = || {
                    make_error(message!(
                        "editor-invalid-cell-index",
                        name,
                        level,
                        index = cell.coord_id
                    ))
                };
                *values.get_mut(cell.coord_id).ok_or_else(make_index_error)? =
                    u32::from(cell.v) + 1;
            }
            values
        }
        (values, _) => values.unwrap_or_default(),
    };
    if values.len() != area {
        let error =
            make_error(message!("editor-value-count", name, level, area, count = values.len()));
        return Err(error.help(message!("editor-value-count-help")));
    }
    if let Some(value) = values.iter().find(|&&value| value > NUMBER_MASK) {
        return Err(make_error(message!(
            "editor-value-too-large",
            name,
            level,
            value,
            max_value = NUMBER_MASK
        ))
        .past_limit());
    }
    Ok(Chunk { corner: [0; 2], width: layer.columns as usize, gids: values })
}

fn make_object(entity: Entity, offset: Point, definitions: &DefinitionIndex) -> Object {
    let definition = entity.def_uid.and_then(|uid| definitions.entities.get(&uid));
    let (size, pivot) = definition.map_or(([0.0; 2], [0.0; 2]), |definition| {
        ([definition.width, definition.height], [definition.pivot_x, definition.pivot_y])
    });
    let size = [entity.width.unwrap_or(size[0]), entity.height.unwrap_or(size[1])];
    let pivot = entity.pivot.unwrap_or(pivot);
    let corner = [0, 1].map(|axis| offset[axis] + entity.px[axis] - pivot[axis] * size[axis]);
    let property = |field: Field| (field.identifier, list_values(&field.value).collect());
    Object {
        label: ObjectLabel::EntityAt(entity.px),
        class: entity.identifier,
        properties: entity.field_instances.into_iter().map(property).collect(),
        shape: Shape::rectangle(corner, size, [0.0; 2]),
        ..Object::default()
    }
}
