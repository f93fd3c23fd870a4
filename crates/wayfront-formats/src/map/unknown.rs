//! Collects the tiles of a map that its legend lacks, to report them in one error.

use std::collections::HashMap;

use wayfront::grid::Position;
use wayfront::message;

use crate::Message;
use crate::excerpt::shorten;

/// Maximum number of names recorded, which is the number of tile IDs.
const MAX_NAMES: usize = 1 << 16;
/// Maximum number of names in the error. More than this indicates a photograph or prose.
const MAX_LISTED: usize = 2000;

#[derive(Clone)]
struct Occurrences {
    /// The number of distinct names that appeared before this one.
    order: usize,
    first_position: Position,
    count: u64,
}

#[derive(Clone, Default)]
pub(super) struct UnknownTiles {
    by_name: HashMap<String, Occurrences>,
}

impl UnknownTiles {
    pub fn add(&mut self, name: &str, position: Position) {
        let order = self.by_name.len();
        if let Some(occurrences) = self.by_name.get_mut(name) {
            occurrences.count += 1;
        } else if order < MAX_NAMES {
            self.by_name
                .insert(name.to_owned(), Occurrences { order, first_position: position, count: 1 });
        }
    }

    pub fn contains(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    /// The first name, and a message that lists all of them.
    pub fn describe(&self) -> Option<(&str, Message)> {
        let mut entries = Vec::from_iter(&self.by_name);
        entries.sort_unstable_by_key(|(_, occurrences)| occurrences.order);
        let (first_name, _) = entries.first()?;
        let tiles = Vec::from_iter(entries.iter().take(MAX_LISTED).map(|(name, occurrences)| {
            let Occurrences { first_position: (row, column), count, .. } = occurrences;
            message!("map-unknown-tile-entry", row, count, column, name = shorten(name.as_bytes()))
        }));
        let message = match entries.len() {
            1 => message!("map-unknown-tile", tiles),
            count @ ..=MAX_LISTED => message!("map-unknown-tiles", count, tiles),
            _ => message!("map-unknown-tiles-truncated", tiles, count = MAX_LISTED),
        };
        Some((first_name, message))
    }
}
