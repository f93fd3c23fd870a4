//! Objects, and the templates that they inherit from.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use wayfront::message;

use super::custom_types::estimate_bytes;
use super::element::{Element, LinkedFormat, MAX_MAGNITUDE, Node};
use super::projection::Projection;
use super::tileset::{self, Tileset, Tilesets};
use crate::map::editor::orientation::{NUMBER_MASK, Orientation};
use crate::map::editor::rasterize::{Point, Shape};
use crate::map::editor::{Object, ObjectLabel, Properties};
use crate::map::{Context, linked};
use crate::{MemoryBudget, Result};

/// Estimated size of an [`Object`], excluding its text, points and properties.
const BYTES_PER_OBJECT: usize = 1024;

const TEMPLATE: LinkedFormat = LinkedFormat {
    name_id: "editor-format-template",
    matches_root: |root| {
        root.is_root("template", "object")
            && root.child("object").is_some_and(|object| match object.node {
                Node::Xml(_) => true,
                Node::Json(value) => value.is_object(),
            })
    },
};

#[derive(Clone, Default)]
enum Geometry {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Polygon(Vec<Point>),
    Polyline(Vec<Point>),
}

/// Everything about an object except its position, which is what a template may define.
#[derive(Clone, Default)]
struct ObjectData {
    name: String,
    class: String,
    size: Point,
    rotation: f64,
    geometry: Geometry,
    number: Option<u32>,
    /// As it is stored, for its flip flags.
    gid: u32,
    tile: Option<(Rc<Tileset>, u32)>,
    properties: Properties,
}

pub(super) struct ObjectReader {
    pub projection: Projection,
    pub tilesets: Tilesets,
    pub files: tileset::SharedFiles,
    templates: HashMap<PathBuf, ObjectData>,
}

impl ObjectReader {
    pub fn new(context: &mut Context<'_>, map: Element<'_>) -> Result<Self> {
        let (projection, mut files) = (Projection::read(map)?, tileset::SharedFiles::default());
        let tilesets = tileset::read_tilesets(context, map, context.directory, &mut files)?;
        Ok(Self { projection, tilesets, files, templates: HashMap::new() })
    }

    /// An object on a layer that is moved by `offset` pixels.
    pub fn read(
        &mut self,
        context: &mut Context<'_>,
        element: Element<'_>,
        offset: Point,
    ) -> Result<Object> {
        let template =
            element.get_non_empty("template").map(|file| self.load_template(context, &file));
        let mut data = template.transpose()?.unwrap_or_default();
        let list = element.child("properties");
        data.properties.extend(self.files.custom_types.read_properties(
            context,
            list,
            context.directory,
        )?);
        data.update(element, &self.tilesets, &mut context.memory)?;
        context.memory.charge(data.estimate_bytes())?;
        let position = element.read_pair(["x", "y"])?;
        let id = element.get_non_empty("id");
        let tile = data.tile.as_ref().and_then(|(tileset, id)| tileset.tile_infos.get(id));
        let tile_class = tile.and_then(|tile| tile.names.first()).map_or("", String::as_str);
        let class = if data.class.is_empty() { tile_class } else { &data.class };
        let mut class_defaults =
            self.files.custom_types.get_class_defaults(context, class, "object")?;
        if let Some(tile) = tile.filter(|_| class_defaults.is_empty() && class == tile_class) {
            class_defaults = tile.class_defaults.clone();
        }
        let is_isometric = self.projection.is_isometric;
        Ok(Object {
            class_defaults,
            orientation: Orientation { flags: data.gid, degrees: data.rotation, is_isometric },
            label: id.map_or(ObjectLabel::ObjectAt(position), ObjectLabel::Id),
            tile: tile.cloned().unwrap_or_default(),
            shape: data.compute_shape(self.projection, position, offset),
            class: data.class,
            name: data.name,
            number: data.number,
            properties: data.properties,
            ..Object::default()
        })
    }

    fn load_template(&mut self, context: &mut Context<'_>, file: &str) -> Result<ObjectData> {
        let path = linked::resolve_path(context, context.directory, file)?;
        if let Some(data) = self.templates.get(&path) {
            return Ok(data.clone());
        }
        let mut data = ObjectData::default();
        TEMPLATE.read(context, &path, |context, root| {
            let object = root.child("object").expect("`matches_root` requires an object");
            if object.get("template").is_some() {
                return Err(object.error(message!("editor-nested-template")));
            }
            let tilesets = tileset::read_tilesets(context, root, path.parent(), &mut self.files)?;
            let list = object.child("properties");
            data.properties =
                self.files.custom_types.read_properties(context, list, path.parent())?;
            data.update(object, &tilesets, &mut context.memory)
        })?;
        // The map may assign a different GID to the same tile.
        data.number = data.tile.as_ref().and_then(|(tileset, id)| {
            let (first, _) =
                self.tilesets.iter().find(|(_, candidate)| Rc::ptr_eq(candidate, tileset))?;
            Some(first + id)
        });
        self.templates.insert(path, data.clone());
        Ok(data)
    }
}

impl ObjectData {
    /// Overrides whatever `element` gives, apart from the properties.
    fn update(
        &mut self,
        element: Element<'_>,
        tilesets: &Tilesets,
        memory: &mut MemoryBudget,
    ) -> Result<()> {
        if let Some(name) = element.get("name") {
            self.name = name.into_owned();
        }
        if let Some(class) = element.class() {
            self.class = class;
        }
        for (side, key) in self.size.iter_mut().zip(["width", "height"]) {
            *side = element.read_float(key)?.unwrap_or(*side);
        }
        self.rotation = element.read_float("rotation")?.unwrap_or(self.rotation);
        if element.get("gid").is_some() {
            self.gid = element.read_integer("gid", 0..=u32::MAX.into())? as u32;
            let number = self.gid & NUMBER_MASK;
            self.number = (number != 0).then_some(number);
            self.tile =
                self.number.map(|number| tileset::find_tile(tilesets, number).unwrap_or_default());
        }
        let geometries = [
            ("ellipse", Geometry::Ellipse),
            ("capsule", Geometry::Capsule),
            ("point", Geometry::Point),
        ];
        if let Some((_, geometry)) =
            geometries.into_iter().find(|(name, _)| element.child(name).is_some())
        {
            self.geometry = geometry;
        } else if let Some(points) = read_points(element, "polygon", memory)? {
            self.geometry = Geometry::Polygon(points);
        } else if let Some(points) = read_points(element, "polyline", memory)? {
            self.geometry = Geometry::Polyline(points);
        }
        Ok(())
    }

    /// The approximate size of an object built from it. Each object copies its template.
    fn estimate_bytes(&self) -> u64 {
        let points = match &self.geometry {
            Geometry::Polygon(points) | Geometry::Polyline(points) => size_of_val(&points[..]),
            _ => 0,
        };
        (BYTES_PER_OBJECT + self.name.len() + self.class.len() + points) as u64
            + estimate_bytes(&self.properties)
    }

    /// Its shape in cells. Tiled rotates an object about its position, in screen space.
    fn compute_shape(&self, projection: Projection, position: Point, offset: Point) -> Shape {
        let (sin, cos) = self.rotation.to_radians().sin_cos();
        let [left, top] = projection.to_screen(position);
        let rotate = |[x, y]: Point| {
            [left + offset[0] + x * cos - y * sin, top + offset[1] + x * sin + y * cos]
        };
        let Some((tileset, id)) = &self.tile else {
            let locate = |point| projection.to_cells(rotate(projection.to_screen(point)));
            let rounded = |rounding| Shape::rectangle([0.0; 2], self.size, rounding).map(locate);
            let min_side = self.size[0].min(self.size[1]);
            let locate_all = |points: &[Point]| points.iter().copied().map(locate).collect();
            return match &self.geometry {
                Geometry::Ellipse => rounded([1.0; 2]),
                Geometry::Capsule if min_side > 0.0 => {
                    rounded(self.size.map(|side| min_side / side))
                }
                Geometry::Rectangle | Geometry::Capsule => rounded([0.0; 2]),
                Geometry::Point => Shape::default().map(locate),
                Geometry::Polygon(points) => Shape::Polygon(locate_all(points)),
                Geometry::Polyline(points) => Shape::Polyline(locate_all(points)),
            };
        };
        let tile_size = tileset.get_tile_size(*id);
        let size = [0, 1]
            .map(|axis| if self.size[axis] == 0.0 { tile_size[axis] } else { self.size[axis] });
        let default_anchor = [if projection.is_isometric { 0.5 } else { 0.0 }, 1.0];
        let anchor = tileset.anchor.unwrap_or(default_anchor);
        let [x, y] = [0, 1].map(|axis| {
            let scale = if tile_size[axis] > 0.0 { size[axis] / tile_size[axis] } else { 1.0 };
            tileset.offset[axis] * scale - anchor[axis] * size[axis]
        });
        let shape = if projection.is_isometric {
            // The image is drawn upright, and occupies the cell at its base.
            let base =
                [x + size[0] / 2.0, y + size[1] - size[1].min(projection.tile_size[1]) / 2.0];
            Shape::rectangle(base, [0.0; 2], [0.0; 2])
        } else {
            Shape::rectangle([x, y], size, [0.0; 2])
        };
        shape.map(|point| projection.to_cells(rotate(point)))
    }
}

fn read_points(
    object: Element<'_>,
    key: &str,
    memory: &mut MemoryBudget,
) -> Result<Option<Vec<Point>>> {
    let Some(list) = object.child(key) else { return Ok(None) };
    let points: Option<Vec<_>> = match list.node {
        Node::Xml(node) => {
            let number =
                |text: &str| text.parse().ok().filter(|number: &f64| number.abs() < MAX_MAGNITUDE);
            let point =
                |pair: &str| pair.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
            let pairs = node.get_attribute("points").unwrap_or_default().split_whitespace();
            let mut points = memory.reserve(pairs.clone().count())?;
            pairs
                .map(point)
                .try_for_each(|point| point.map(|point| points.push(point)))
                .map(|()| points)
        }
        Node::Json(_) => {
            let point = |point: Element<'_>| {
                Some([point.read_float("x").ok()??, point.read_float("y").ok()??])
            };
            object.children(&[], key).into_iter().map(point).collect()
        }
    };
    let points = points.filter(|points| !points.is_empty());
    points.map(Some).ok_or_else(|| object.error(message!("editor-expected-points", key)))
}
