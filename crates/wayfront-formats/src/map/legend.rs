//! The legend, which maps the names in a map to tiles.

use std::collections::HashMap;
use std::sync::Arc;

use wayfront::grid::Position;
use wayfront::level::Tile;
use wayfront::message;

use super::Context;
use super::near_miss::{self, Candidate};
use super::tile_flags::{OPEN, format_default_entry, format_entry};
use super::unknown::UnknownTiles;
use crate::rules::format_toml_key;
use crate::rules::tile_table::{TileTable, find_normalized};
use crate::suggest::{find_nearest_name, list_names};
use crate::{Error, Message, Result};

/// Greater than the bits of all IDs together.
const NO_ID: u32 = 1 << u16::BITS;

/// Maximum number of names that `other_tiles` resolves to separate tiles. Further names share one,
/// so that a photograph or prose cannot exhaust the 16-bit tile IDs.
const MAX_OTHER_NAMES: usize = 4096;
/// A help message suggests no entry whose key has more bytes than this.
const MAX_SUGGESTED_KEY_LENGTH: usize = 80;

/// Tiles by name. A tile gets an ID on first use, so that a level stores no unused tiles.
#[derive(Clone)]
pub(super) struct Legend {
    /// The rules file's tiles, whose indices come before those of `added`.
    table: Option<Arc<TileTable>>,
    added: Vec<Tile>,
    added_by_name: HashMap<String, usize>,
    /// For each tile's index, its ID, which is an index into `used`.
    ids: Vec<Option<u16>>,
    used: Vec<Tile>,
    /// The ID of each name of one byte, or [`NO_ID`]. It avoids hashing them.
    ascii_ids: [u32; 256],
    /// The rules file's `other_tiles`, and the IDs of the names that it has resolved.
    other: Option<Tile>,
    other_ids: HashMap<String, u16>,
    unknown: UnknownTiles,
    /// The format's default tiles, if a rules file replaces them.
    replaced_defaults: Vec<Tile>,
    /// Whether it comes from a rules file.
    pub is_custom: bool,
}

impl Legend {
    /// The rules file's tiles if there are any, or else `default_tiles`.
    pub fn new(context: &Context<'_>, default_tiles: Vec<Tile>) -> Self {
        let rules = &context.options.rules;
        let custom = rules.tiles();
        let mut legend = Self {
            table: rules.tile_table.clone(),
            added: Vec::new(),
            added_by_name: HashMap::new(),
            ids: vec![None; custom.unwrap_or_default().len()],
            used: Vec::new(),
            ascii_ids: [NO_ID; _],
            other: rules.other_tiles().cloned(),
            other_ids: HashMap::new(),
            unknown: UnknownTiles::default(),
            replaced_defaults: Vec::new(),
            is_custom: custom.is_some(),
        };
        default_tiles.into_iter().for_each(|tile| legend.add_default(tile));
        legend
    }

    /// Adds a tile unless its name is taken.
    pub fn add(&mut self, tile: Tile) {
        if self.find_index(&tile.name).is_none() {
            self.added_by_name.insert(tile.name.clone(), self.ids.len());
            self.added.push(tile);
            self.ids.push(None);
        }
    }

    /// Adds one of the format's default tiles, unless a rules file replaces them.
    pub fn add_default(&mut self, tile: Tile) {
        if self.is_custom { self.replaced_defaults.push(tile) } else { self.add(tile) }
    }

    fn find_index(&self, name: &str) -> Option<usize> {
        let custom = self.table.as_ref().and_then(|table| table.find_name(name));
        custom.or_else(|| find_normalized(&self.added_by_name, name))
    }

    fn custom_tiles(&self) -> &[Tile] {
        self.table.as_ref().map_or(&[], |table| &table.tiles)
    }

    fn get_tile(&self, index: usize) -> &Tile {
        let custom = self.custom_tiles();
        custom.get(index).unwrap_or_else(|| &self.added[index - custom.len()])
    }

    pub fn get(&self, name: &str) -> Option<&Tile> {
        self.find_index(name).map(|index| self.get_tile(index))
    }

    /// Whether the rules file names exactly `character`, which is then not a separator.
    pub fn has_rule_for(&self, character: char) -> bool {
        let name = character.to_string();
        self.is_custom && self.get(&name).is_some_and(|tile| tile.name == name)
    }

    /// The ID of the tile called `name`, assigned on first use.
    pub fn intern(&mut self, name: &str) -> Option<u16> {
        let index = self.find_index(name)?;
        if self.ids[index].is_none() {
            self.ids[index] = self.push(self.get_tile(index).clone());
        }
        self.ids[index]
    }

    /// The ID for the cell at `position`, falling back on `other_tiles`. An unresolved `name` is
    /// recorded for [`check_unknown_tiles`](Self::check_unknown_tiles).
    #[inline]
    pub fn resolve_cell(&mut self, name: &str, position: Position) -> Option<u16> {
        let ascii_code = (name.len() == 1).then(|| usize::from(name.as_bytes()[0]));
        if let Some(id) = ascii_code.and_then(|byte| u16::try_from(self.ascii_ids[byte]).ok()) {
            return Some(id);
        }
        let id = self.intern(name).or_else(|| self.resolve_unnamed(name, position));
        if let Some(byte) = ascii_code {
            self.ascii_ids[byte] = id.map_or(NO_ID, u32::from);
        }
        id
    }

    /// As [`resolve_cell`](Self::cell), for a name that the legend lacks.
    pub fn resolve_unnamed(&mut self, name: &str, position: Position) -> Option<u16> {
        let id = self.intern_other(name);
        if id.is_none() {
            self.unknown.add(name, position);
        }
        id
    }

    /// Whether `name` has a tile of its own, or `other_tiles` applies.
    pub fn can_resolve(&self, name: &str) -> bool {
        self.other.is_some() || self.get(name).is_some()
    }

    fn intern_other(&mut self, name: &str) -> Option<u16> {
        let other = self.other.as_ref().filter(|_| self.used.len() <= usize::from(u16::MAX))?;
        let is_full = self.other_ids.len() >= MAX_OTHER_NAMES && !self.other_ids.contains_key(name);
        let name = if is_full { &other.name } else { name };
        if let Some(&id) = self.other_ids.get(name) {
            return Some(id);
        }
        let (mut tile, name) = (other.clone(), name.to_owned());
        tile.name.clone_from(&name);
        let id = self.push(tile)?;
        self.other_ids.insert(name, id);
        Some(id)
    }

    /// The ID of a new tile, which no name refers to.
    pub fn push(&mut self, tile: Tile) -> Option<u16> {
        let id = u16::try_from(self.used.len()).ok()?;
        self.used.push(tile);
        Some(id)
    }

    /// Appends one cell per byte of `names`. If any has no ID yet, appends none and returns `false`.
    pub fn try_extend_cells(&self, names: &[u8], cells: &mut Vec<u16>) -> bool {
        let (original_length, mut id_bits) = (cells.len(), 0);
        cells.extend(names.iter().map(|&byte| {
            let id = self.ascii_ids[usize::from(byte)];
            id_bits |= id;
            id as u16
        }));
        let are_resolved = id_bits < NO_ID;
        cells.truncate(if are_resolved { cells.len() } else { original_length });
        are_resolved
    }

    /// Fails if any cell was unresolved. `make_error` adds the location to the cause.
    pub fn check_unknown_tiles(&self, make_error: impl FnOnce(Message) -> Error) -> Result<()> {
        let Some((first_name, cause)) = self.unknown.describe() else { return Ok(()) };
        if self.used.len() > usize::from(u16::MAX) {
            return Err(make_error(message!("map-too-many-tiles")).past_limit());
        }
        Err(make_error(cause).help(self.make_unknown_tiles_help(first_name)))
    }

    fn make_unknown_tiles_help(&self, first_name: &str) -> Message {
        if self.get("other_tiles").is_some() {
            return message!("map-misplaced-other-tiles-help");
        }
        let defaults =
            self.replaced_defaults.iter().filter(|tile| self.unknown.contains(&tile.name));
        let mut entries = Vec::from_iter(defaults.map(format_default_entry));
        let alternative = if entries.is_empty() {
            message!("map-other-tiles-instead-help")
        } else {
            message!("map-other-tiles-afterward-help")
        };
        if format_toml_key(first_name).len() <= MAX_SUGGESTED_KEY_LENGTH
            && !self.replaced_defaults.iter().any(|tile| tile.name == first_name)
        {
            entries.push(format_entry(first_name, OPEN));
        }
        if !self.is_custom {
            // [tiles] replaces the default legend, so it must list the known tiles too.
            entries.splice(..0, self.used.iter().map(format_default_entry));
        }
        let (entry_count, entries) =
            (entries.len(), list_names(entries.iter().map(String::as_str)));
        if !self.is_custom {
            return message!("map-add-rules-help", entry_count, alternative, entries);
        }
        let help = message!("map-add-tiles-help", entry_count, alternative, entries);
        let names = self.custom_tiles().iter().chain(&self.added).map(|tile| tile.name.as_str());
        match find_nearest_name(first_name, names)
            .filter(|_| first_name.starts_with(char::is_alphabetic))
        {
            Some(name) => message!("map-nearest-tile-help", name, help),
            None => help,
        }
    }

    /// Fails if a name in `[tiles]` is a misspelling of that of a cell which `[tiles]` lacks.
    pub fn check_near_misses(&self, context: &Context<'_>) -> Result<()> {
        let is_unmatched = |name: &&str| {
            self.table.as_ref().is_some_and(|table| table.find_name(name).is_none())
                && (self.other_ids.contains_key(*name) || self.added_by_name.contains_key(*name))
        };
        let names = self.used.iter().map(|tile| tile.name.as_str());
        let names = names.filter(is_unmatched);
        let unmatched: Vec<_> = names.clone().map(Candidate::new).collect();
        // An editor's project is checked as a whole, with all its levels.
        if unmatched.is_empty() || context.is_from_editor {
            return Ok(());
        }
        let rules = self.custom_tiles().iter().zip(&self.ids);
        let unused = rules.filter(|(_, id)| id.is_none()).map(|(tile, _)| &*tile.name);
        near_miss::check_names(context, unused, &unmatched)?;
        near_miss::check_case_variants(context, names)
    }

    /// The format's default tiles that occur in the map and that `other_tiles` makes passable.
    pub fn iter_opened_defaults(&self) -> impl Iterator<Item = &Tile> {
        let is_open = self.other.as_ref().is_some_and(|other| !other.solid);
        self.replaced_defaults
            .iter()
            .filter(move |tile| is_open && self.other_ids.contains_key(&tile.name))
    }

    /// The note for a map that has no wall under `other_tiles`.
    pub fn make_other_tiles_note(&self) -> Option<Message> {
        self.other.as_ref().filter(|other| !other.solid && !self.other_ids.is_empty())?;
        let is_covered = |name: &str| self.other_ids.contains_key(name);
        let names = self.used.iter().map(|tile| &*tile.name).filter(|name| is_covered(name));
        (!self.used.iter().any(|tile| tile.solid))
            .then(|| message!("map-other-tiles-no-walls", names = list_names(names)))
    }

    pub fn get_name(&self, id: u16) -> &str {
        &self.used[usize::from(id)].name
    }

    /// The tiles by ID.
    pub fn used_tiles(&self) -> &[Tile] {
        &self.used
    }

    pub fn into_used_tiles(self) -> Vec<Tile> {
        self.used
    }
}

/// A copy of `prototype` for each character of `names`.
pub(super) fn make_tiles(names: &str, prototype: Tile) -> Vec<Tile> {
    let make_tile = |name: char| {
        let mut tile = prototype.clone();
        tile.name = name.into();
        tile
    };
    names.chars().map(make_tile).collect()
}
