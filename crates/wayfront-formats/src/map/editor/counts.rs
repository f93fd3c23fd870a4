//! Counts the tiles, layers, properties and objects of a project, for `init`.

use std::collections::HashMap;

use super::item::Item;
use super::{Project, Properties, Scene, TileSource};
use crate::map::tile_counts::{Group, TileCounts};

pub(super) fn count_tiles(project: &Project) -> TileCounts {
    let mut tile_counts = TileCounts::default();
    let mut property_counts = PropertyCounts::default();
    for (item, count) in project.scenes.iter().flat_map(Scene::count_items) {
        let has_name = item.tile_names().next().is_some();
        let (group, layer_group) = match item {
            Item::Object(_) => (Group::Objects, Group::ObjectLayers),
            Item::Tile(layer, _) if layer.source != TileSource::Numbered => {
                item.tile_names().for_each(|tag| tile_counts.add(Group::Classes, tag, count));
                continue;
            }
            Item::Tile(..) if project.is_ldtk => (Group::Values, Group::Layers),
            Item::Tile(..) if has_name => (Group::Classes, Group::Layers),
            Item::Tile(..) => (Group::Numbers, Group::Layers),
        };
        if let Some(name) = item.names().next() {
            tile_counts.add(group, &name, count);
        }
        let sources = item.property_sources();
        let layer_names = sources.iter().find_map(|source| source.get("layer"));
        for name in layer_names.into_iter().flatten().map(|name| format!("layer={name}")) {
            tile_counts.add(layer_group, &name, count);
            if let Item::Object(object) = item
                && (has_name || !object.class.is_empty() || !object.name.is_empty())
            {
                *tile_counts.named_object_counts.entry(name).or_default() += 1;
            }
        }
        property_counts.add(item, count);
    }
    for (key, value, count) in property_counts.iter().filter(|&(key, ..)| key != "layer") {
        tile_counts.add(Group::Properties, &format!("{key}={value}"), count);
    }
    tile_counts
}

/// How many items have each property. Shared sources are expanded once, not once for each item.
#[derive(Default)]
pub(super) struct PropertyCounts<'a> {
    /// Each source by its address, with the number of items that have it.
    sources: HashMap<*const Properties, (&'a Properties, u64)>,
    /// For a source and a key, the number of its items that take the key from an earlier source.
    overrides: HashMap<(*const Properties, &'a str), u64>,
}

impl<'a> PropertyCounts<'a> {
    pub fn add(&mut self, item: Item<'a>, count: u64) {
        let sources = item.property_sources();
        for (index, &source) in sources.iter().enumerate().filter(|(_, source)| !source.is_empty())
        {
            self.sources.entry(source).or_insert((source, 0)).1 += count;
            let mut overridden: Vec<&str> = Vec::new();
            for &earlier in &sources[..index] {
                let (smaller, larger) = if earlier.len() < source.len() {
                    (earlier, source)
                } else {
                    (source, earlier)
                };
                overridden.extend(
                    smaller.keys().map(String::as_str).filter(|&key| larger.contains_key(key)),
                );
            }
            overridden.sort_unstable();
            overridden.dedup();
            for key in overridden {
                *self.overrides.entry((source, key)).or_default() += count;
            }
        }
    }

    /// Each key and value with a count above 0, in no order. A pair may occur more than once.
    pub fn iter(&self) -> impl Iterator<Item = (&'a str, &'a str, u64)> {
        let entries = self.sources.iter().flat_map(move |(&address, &(source, count))| {
            source.iter().flat_map(move |(key, values)| {
                let count = count - self.overrides.get(&(address, key.as_str())).unwrap_or(&0);
                values.iter().map(move |value| (key.as_str(), value.as_str(), count))
            })
        });
        entries.filter(|&(.., count)| count > 0)
    }
}
