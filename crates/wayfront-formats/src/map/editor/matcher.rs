//! Matches an editor's tiles and objects against the rules in `[tiles]`.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use wayfront::level::{Direction, Slide, Tile};

use super::item::Item;
use super::orientation::Orientation;
use super::{LayerAttributes, Properties, TileSource};
use crate::map::{Context, Legend};
use crate::rules::tile_table::{TileTable, split_property};

/// Beyond this many parts, the tiles that `other_tiles` covers share one name, to save tile IDs.
const MAX_NAMED_PARTS: usize = 4096;

/// An index into [`RuleMatcher::parts`].
pub(super) type PartIndex = usize;

/// A tile's `enter`, `leave` and `slides`.
type Directions = (Vec<Direction>, Vec<Direction>, Option<Slide>);

pub(super) struct RuleMatcher {
    pub legend: Legend,
    /// The tiles that cells are made of.
    pub parts: Vec<Tile>,
    by_name: HashMap<String, PartIndex>,
    oriented_parts: HashMap<(PartIndex, Directions), PartIndex>,
    table: Option<Arc<TileTable>>,
    /// The indices in `table` that a source of properties matches, by its address.
    property_matches: HashMap<*const Properties, Vec<usize>>,
    /// Those that the names of a layer match.
    layer_matches: HashMap<*const LayerAttributes, Vec<usize>>,
    other: Option<Tile>,
    pub has_used_other: bool,
}

impl RuleMatcher {
    pub fn new(context: &Context<'_>) -> Self {
        let starts = ["start", "Start", "S", "@"].map(|name| Tile::new(name).start());
        let goals = ["goal", "Goal", "G", "E"].map(|name| Tile::new(name).goal());
        let rules = &context.options.rules;
        Self {
            legend: Legend::new(context, [&[Tile::new("0")][..], &starts, &goals].concat()),
            parts: Vec::new(),
            by_name: HashMap::new(),
            oriented_parts: HashMap::new(),
            table: rules.tile_table.clone(),
            property_matches: HashMap::new(),
            layer_matches: HashMap::new(),
            other: rules.other_tiles().cloned(),
            has_used_other: false,
        }
    }

    pub fn add_part(&mut self, tile: Tile) -> PartIndex {
        self.parts.push(tile);
        self.parts.len() - 1
    }

    fn find_named(&mut self, name: &str) -> Option<PartIndex> {
        let tile = self.legend.get(name).filter(|_| !name.is_empty())?;
        if let Some(&part) = self.by_name.get(&tile.name) {
            return Some(part);
        }
        self.by_name.insert(tile.name.clone(), self.parts.len());
        Some(self.add_part(tile.clone()))
    }

    /// The parts for all the rules that match `item`, each once, from the bottom up. Its class is
    /// on top, and so names the cell.
    pub fn find_parts(&mut self, item: Item<'_>) -> Vec<PartIndex> {
        let mut parts = Vec::new();
        let mut number = item.number();
        match item {
            Item::Tile(..) => {
                parts.extend(item.tile_names().filter_map(|name| self.find_named(name)));
                if !parts.is_empty()
                    && item.tile_info().is_some_and(|info| info.has_ambiguous_number)
                {
                    number = None;
                }
            }
            Item::Object(object) => {
                parts.extend(self.find_named(&object.class));
                let has_class_rule = !parts.is_empty();
                // The rule `1` is for a tile, not for a checkpoint that is named 1.
                if !has_class_rule || object.name.parse::<u32>().is_err() {
                    parts.extend(self.find_named(&object.name));
                }
                // As in Tiled, an object's class replaces its tile's.
                if object.class.is_empty() && (self.legend.is_custom || parts.is_empty()) {
                    parts.extend(item.tile_names().filter_map(|name| self.find_named(name)));
                }
                number = number.filter(|_| self.legend.is_custom);
            }
        }
        parts.extend(number.and_then(|number| self.find_named(&number.to_string())));
        if let Some(table) = self.table.clone() {
            let indices = self.match_properties(&table, item).into_iter();
            parts.extend(indices.filter_map(|index| self.find_named(&table.tiles[index].name)));
        }
        if parts.len() > 1 {
            let mut seen = HashSet::new();
            parts.retain(|&part| seen.insert(part));
            parts.reverse();
        }
        parts
    }

    /// The indices in `table` of the `key=value` rules that match `item`.
    fn match_properties(&mut self, table: &TileTable, item: Item<'_>) -> Vec<usize> {
        let (sources, layer, mut indices) = (item.property_sources(), item.inherited(), Vec::new());
        for (rank, &source) in sources.iter().enumerate().filter(|(_, source)| !source.is_empty()) {
            let matches = self.property_matches.entry(source).or_insert_with(|| {
                let find = |key, value: &String| table.find_property(key, value);
                let indices = source.iter().flat_map(|(key, values)| {
                    values.iter().flat_map(move |value| find(key, value))
                });
                indices.copied().collect()
            });
            let is_overridden = |index: usize| {
                split_property(&table.tiles[index].name).is_some_and(|(key, _)| {
                    sources[..rank].iter().any(|earlier| earlier.contains_key(key))
                })
            };
            indices.extend(matches.iter().filter(|&&index| !is_overridden(index)));
        }
        indices.extend_from_slice(self.layer_matches.entry(layer).or_insert_with(|| {
            layer
                .names
                .iter()
                .flat_map(|name| table.find_property("layer", name))
                .copied()
                .collect()
        }));
        indices
    }

    /// The parts for a tile of a layer, or for an empty cell if `item` is `None`. The error is its
    /// unknown name.
    pub fn resolve_tile(&mut self, item: Option<Item<'_>>) -> Result<Vec<PartIndex>, String> {
        let (parts, source) = match item {
            Some(item @ Item::Tile(layer, _)) => (self.find_parts(item), layer.source),
            _ => (Vec::from_iter(self.find_named("0")), TileSource::Numbered),
        };
        if !parts.is_empty() || source == TileSource::IntGridRules {
            return Ok(parts);
        }
        let name = item.and_then(|item| item.names().next()).unwrap_or_else(|| "0".into());
        match self.other.clone() {
            Some(mut other) => {
                self.has_used_other |= item.is_some();
                if self.parts.len() < MAX_NAMED_PARTS {
                    other.name = name;
                }
                Ok(vec![self.add_part(other)])
            }
            // A tag may mark a floor as well as a wall.
            None if self.legend.is_custom || source != TileSource::Numbered => Err(name),
            None => {
                self.legend.add(Tile::new(&name).solid());
                Ok(self.find_named(&name).into_iter().collect())
            }
        }
    }

    /// `part` with its directions transformed by [`Orientation::orient_tile`].
    pub fn orient_part(&mut self, part: PartIndex, orientation: Orientation) -> Option<PartIndex> {
        if orientation.is_identity() {
            return Some(part);
        }
        let oriented = orientation.orient_tile(&self.parts[part])?;
        if oriented == self.parts[part] {
            return Some(part);
        }
        let key = (part, (oriented.enter.clone(), oriented.leave.clone(), oriented.slides));
        Some(*self.oriented_parts.entry(key).or_insert_with(|| {
            self.parts.push(oriented);
            self.parts.len() - 1
        }))
    }
}
