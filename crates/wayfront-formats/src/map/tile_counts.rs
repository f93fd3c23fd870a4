//! Occurrence counts of the names in a map, from which `init` writes a rules file.

use std::collections::BTreeMap;

use wayfront::message;

use super::TileMap;
use super::tile_flags::{OPEN, TileFlags, get_flags};
use crate::Message;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(all(feature = "tiled", feature = "image")), allow(dead_code))]
pub(super) enum Group {
    Cells,
    Colors,
    Values,
    Layers,
    ObjectLayers,
    Properties,
    Objects,
    Classes,
    Numbers,
}

impl Group {
    pub fn heading(self) -> Message {
        match self {
            Self::Cells => message!("map-init-cells"),
            Self::Colors => message!("map-init-colors"),
            Self::Values => message!("map-init-values"),
            Self::Layers => message!("map-init-layers"),
            Self::ObjectLayers => message!("map-init-object-layers"),
            Self::Properties => message!("map-init-properties"),
            Self::Objects => message!("map-init-objects"),
            Self::Classes => message!("map-init-classes"),
            Self::Numbers => message!("map-init-numbers"),
        }
    }
}

#[derive(Default)]
pub(super) struct TileCounts {
    /// The format's built-in rules file, which replaces all guesses.
    pub rules: Option<&'static str>,
    pub groups: BTreeMap<Group, BTreeMap<String, u64>>,
    /// The format's default meaning of each name that is not an open tile.
    pub default_flags: BTreeMap<String, TileFlags>,
    /// For each `layer=name`, how many of its objects have a name or a class.
    pub named_object_counts: BTreeMap<String, u64>,
}

impl TileCounts {
    pub fn add(&mut self, group: Group, name: &str, count: u64) {
        *self.groups.entry(group).or_default().entry(name.to_owned()).or_default() += count;
    }

    pub fn add_cells(&mut self, grid: TileMap) {
        let tiles = grid.legend.into_used_tiles();
        let mut counts = vec![0; tiles.len()];
        grid.cells.iter().for_each(|&cell| counts[usize::from(cell)] += 1);
        for (tile, count) in tiles.iter().zip(counts).filter(|&(_, count)| count > 0) {
            self.add(Group::Cells, &tile.name, count);
            if get_flags(tile) != OPEN {
                self.default_flags.insert(tile.name.clone(), get_flags(tile));
            }
        }
    }
}
