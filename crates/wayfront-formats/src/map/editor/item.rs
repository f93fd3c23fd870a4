//! The names and properties by which rules match a tile or an object.

use std::collections::BTreeMap;

use super::orientation::NUMBER_MASK;
use super::{Layer, LayerAttributes, Object, Properties, Scene, TileInfo, TileSource};

#[derive(Clone, Copy)]
pub(super) enum Item<'a> {
    /// All the tiles of one number on a layer.
    Tile(&'a Layer, u32),
    Object(&'a Object),
}

impl<'a> Item<'a> {
    pub fn tile_info(self) -> Option<&'a TileInfo> {
        match self {
            Self::Tile(layer, number) => layer.tile_infos.get(&number).map(|info| &**info),
            Self::Object(object) => Some(&object.tile),
        }
    }

    /// The class, identifier or enum tags of its tile.
    pub fn tile_names(self) -> impl Iterator<Item = &'a str> {
        self.tile_info().into_iter().flat_map(|info| &info.names).map(String::as_str)
    }

    /// The number of its tile, if rules may use that.
    pub fn number(self) -> Option<u32> {
        match self {
            Self::Tile(layer, number) => (layer.source == TileSource::Numbered).then_some(number),
            Self::Object(object) => object.number,
        }
    }

    /// All of its names, the most descriptive first.
    pub fn names(self) -> impl Iterator<Item = String> {
        let object_names = match self {
            Self::Tile(..) => [""; 2],
            Self::Object(object) => [&*object.class, &*object.name],
        };
        let names =
            object_names.into_iter().filter(|name| !name.is_empty()).chain(self.tile_names());
        names.map(str::to_owned).chain(self.number().map(|number| number.to_string()))
    }

    pub fn inherited(self) -> &'a LayerAttributes {
        match self {
            Self::Tile(layer, _) => &layer.inherited,
            Self::Object(object) => &object.inherited,
        }
    }

    /// Its properties, where the first source that has a key gives its values. Sources are shared
    /// among items, and the layer's is the last.
    pub fn property_sources(self) -> [&'a Properties; 4] {
        static NONE: Properties = Properties::new();
        let tile_properties = self.tile_info().map_or(&NONE, |info| &info.properties);
        let (object_properties, class_defaults) = match self {
            Self::Tile(..) => (&NONE, self.tile_info().map_or(&NONE, |info| &*info.class_defaults)),
            Self::Object(object) => (&object.properties, &*object.class_defaults),
        };
        [object_properties, tile_properties, class_defaults, &self.inherited().properties]
    }
}

impl Layer {
    /// Each tile number that it has, in order, with its count.
    pub fn count_items(&self) -> impl Iterator<Item = (Item<'_>, u64)> {
        let mut counts = BTreeMap::new();
        let runs = self.chunks.iter().flat_map(|chunk| chunk.gids.chunk_by(PartialEq::eq));
        let runs = runs.map(|run| (run[0], run.len() as u64));
        for (gid, count) in runs.chain(self.sprites.iter().map(|&(_, gid)| (gid, 1))) {
            *counts.entry(gid & NUMBER_MASK).or_insert(0) += count;
        }
        counts.remove(&0);
        counts.into_iter().map(|(number, count)| (Item::Tile(self, number), count))
    }
}

impl Scene {
    /// The tile numbers of each layer with their counts, and then the objects.
    pub fn count_items(&self) -> impl Iterator<Item = (Item<'_>, u64)> {
        let objects = self.objects.iter().map(|object| (Item::Object(object), 1));
        self.layers.iter().flat_map(Layer::count_items).chain(objects)
    }
}
