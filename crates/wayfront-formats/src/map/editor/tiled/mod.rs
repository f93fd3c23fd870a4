//! Tiled's maps, in XML or JSON.

mod custom_types;
mod data;
mod element;
mod objects;
mod project;
mod projection;
mod properties;
mod tileset;
mod xml;

use std::collections::HashMap;
use std::sync::Arc;

use wayfront::message;

use self::custom_types::estimate_bytes;
use self::element::{Element, MAX_DEPTH, Tree};
use self::objects::ObjectReader;
use super::orientation::NUMBER_MASK;
use super::rasterize::{OWN_CELL, Point};
use super::{Layer, LayerAttributes, MissingNames, Object, Project, Scene, TileInfo};
use crate::map::Context;
use crate::map::collection::Collection;
use crate::{Result, Text};

// Estimated sizes for the memory limit, including spare capacity but excluding text.
const BYTES_PER_FOOTPRINT: u64 = 128;
const BYTES_PER_LAYER: usize = 1024;
const BYTES_PER_NAME: usize = 32;

pub(in crate::map) fn read(context: &mut Context<'_>, text: &Text) -> Result<Box<dyn Collection>> {
    let tree = Tree::parse(text, &mut context.memory)?;
    let map = tree.root(text);
    if !map.is_root("map", "layers") {
        let help = message!("editor-not-a-map-help");
        return Err(map.error(message!("editor-not-a-map")).help(help));
    }
    context.has_default_endpoints = text.bytes().trim_ascii_start().starts_with(b"<");
    let is_infinite = matches!(map.get("infinite").as_deref(), Some("1" | "true"));
    let size = (!is_infinite).then(|| data::read_size(map)).transpose()?;
    size.map(|[width, height]| context.check_area(height, width)).transpose()?;
    let objects = ObjectReader::new(context, map)?;
    let mut tile_infos = HashMap::new();
    for (&first_gid, tileset) in &objects.tilesets {
        // A tileset that has grown since the map was saved overlaps the GIDs of the next one.
        let next_gid =
            objects.tilesets.range(first_gid + 1..).next().map_or(u32::MAX, |(&next, _)| next);
        let in_range = tileset.tile_infos.iter().filter(|&(&id, _)| id < next_gid - first_gid);
        tile_infos.extend(in_range.map(|(id, info)| (first_gid + id, info.clone())));
    }
    map.record_file_properties(context, context.directory)?;
    let is_isometric = objects.projection.is_isometric;
    let has_overhang =
        objects.tilesets.values().any(|tileset| tileset.may_overhang(objects.projection));
    let scene = Scene { size, grid: 1, is_isometric, ..Scene::default() };
    let mut reader = Reader { objects, tile_infos: Arc::new(tile_infos), has_overhang, scene };
    reader.read_layers(context, map, &Group::default())?;
    let integer_enums = reader.objects.files.custom_types.undefined_enums;
    let missing_names = MissingNames { integer_enums, ..MissingNames::default() };
    Ok(Box::new(Project { scenes: vec![reader.scene], missing_names, ..Project::default() }))
}

/// What the layers in a group inherit.
#[derive(Default)]
struct Group {
    prefix: String,
    offset: Point,
    inherited: LayerAttributes,
    depth: usize,
}

struct Reader {
    objects: ObjectReader,
    tile_infos: Arc<HashMap<u32, Arc<TileInfo>>>,
    /// Whether some tile may cover more cells than its own.
    has_overhang: bool,
    scene: Scene,
}

impl Reader {
    fn add_footprints(&self, context: &mut Context<'_>, layer: &mut Layer) -> Result<()> {
        let mut footprints = hashbrown::HashMap::new();
        for (_, gid) in layer.iter_tiles() {
            if !footprints.contains_key(&gid)
                && let Some((tileset, id)) =
                    tileset::find_tile(&self.objects.tilesets, gid & NUMBER_MASK)
            {
                context.memory.charge(BYTES_PER_FOOTPRINT)?;
                footprints.insert(gid, tileset.find_footprint(id, gid, self.objects.projection));
            }
        }
        footprints.retain(|_, footprint| *footprint != Some(OWN_CELL));
        layer.footprints = footprints;
        Ok(())
    }

    /// Hidden layers are read too, since those for collisions often are.
    fn read_layers(
        &mut self,
        context: &mut Context<'_>,
        parent: Element<'_>,
        group: &Group,
    ) -> Result<()> {
        if group.depth > MAX_DEPTH {
            return Err(parent
                .error(message!("editor-groups-too-deep", max_depth = MAX_DEPTH))
                .past_limit());
        }
        for element in parent.children(&["layer", "objectgroup", "imagelayer", "group"], "layers") {
            let name = element.get_non_empty("name").unwrap_or_default();
            let path = format!("{}{name}", group.prefix);
            let own_offset = element.read_pair(["offsetx", "offsety"])?;
            let offset = [group.offset[0] + own_offset[0], group.offset[1] + own_offset[1]];
            let LayerAttributes { mut properties, mut names } = group.inherited.clone();
            names.extend(
                [name.clone(), path.clone()].into_iter().chain(element.get_non_empty("class")),
            );
            properties.insert("layer".into(), vec![name.clone()]);
            let custom_types = &mut self.objects.files.custom_types;
            let class = element.get_non_empty("class").unwrap_or_default();
            properties.extend(
                custom_types.get_class_defaults(context, &class, "layer")?.as_ref().clone(),
            );
            properties.extend(custom_types.read_properties(
                context,
                element.child("properties"),
                context.directory,
            )?);
            let name_bytes: usize = names.iter().map(|name| BYTES_PER_NAME + name.len()).sum();
            context.memory.charge(
                (BYTES_PER_LAYER + path.len() + name_bytes) as u64 + estimate_bytes(&properties),
            )?;
            let inherited = LayerAttributes { properties, names };
            match element.tag() {
                "group" => {
                    let (prefix, depth) = (path + "/", group.depth + 1);
                    self.read_layers(
                        context,
                        element,
                        &Group { prefix, offset, inherited, depth },
                    )?;
                }
                "layer" | "tilelayer" => {
                    let chunks = data::read_chunks(context, element, self.scene.size)?;
                    let (offset, tile_infos) =
                        (self.objects.projection.to_cells(offset), self.tile_infos.clone());
                    let inherited = Arc::new(inherited);
                    let mut layer = Layer {
                        name,
                        path,
                        inherited,
                        grid: 1,
                        offset,
                        chunks,
                        tile_infos,
                        ..Layer::default()
                    };
                    if self.has_overhang {
                        self.add_footprints(context, &mut layer)?;
                    }
                    self.scene.layers.push(layer);
                }
                "objectgroup" => {
                    let shared = Arc::new(inherited);
                    for object in element.children(&["object"], "objects") {
                        let object = self.objects.read(context, object, offset)?;
                        self.scene.objects.push(Object { inherited: shared.clone(), ..object });
                    }
                }
                "imagelayer" => element.record_image(context, context.directory)?,
                _ => return Err(element.error(message!("editor-unknown-layer-type"))),
            }
        }
        Ok(())
    }
}
