//! The `[tiles]` table, indexed once for all the maps that are read with it.

use std::collections::HashMap;

use wayfront::level::Tile;

use crate::characters::normalize;

#[derive(Debug, PartialEq)]
pub(crate) struct TileTable {
    pub tiles: Vec<Tile>,
    /// Indices into `tiles`, by exact and by normalized name.
    by_name: HashMap<String, usize>,
    /// The indices of the tiles named `key=value`, sorted by key and value.
    by_property: Vec<usize>,
}

impl TileTable {
    pub fn new(tiles: Vec<Tile>) -> Self {
        let names = || tiles.iter().map(|tile| tile.name.as_str()).zip(0..);
        let mut by_name: HashMap<_, _> =
            names().map(|(name, index)| (name.to_owned(), index)).collect();
        for (name, index) in names() {
            by_name.entry(normalize_name(name)).or_insert(index);
        }
        let mut by_property: Vec<usize> =
            names().filter_map(|(name, index)| split_property(name).map(|_| index)).collect();
        by_property.sort_by_key(|&index| split_property(&tiles[index].name));
        Self { tiles, by_name, by_property }
    }

    pub fn find_name(&self, name: &str) -> Option<usize> {
        find_normalized(&self.by_name, name)
    }

    /// The indices of the tiles named `key=value`, with any spacing.
    #[cfg_attr(not(feature = "tiled"), expect(dead_code))]
    pub fn find_property(&self, key: &str, value: &str) -> &[usize] {
        let get_property = |&index: &usize| split_property(&self.tiles[index].name);
        let property = Some((key, value));
        let start = self.by_property.partition_point(|index| get_property(index) < property);
        let rest = &self.by_property[start..];
        &rest[..rest.iter().take_while(|index| get_property(index) == property).count()]
    }
}

/// The key and the value of a name such as `collides=true`.
pub(crate) fn split_property(name: &str) -> Option<(&str, &str)> {
    name.split_once('=').map(|(key, value)| (key.trim(), value.trim()))
}

/// Looks up `name` verbatim, and then in normalized form.
pub(crate) fn find_normalized(indices: &HashMap<String, usize>, name: &str) -> Option<usize> {
    let normalized = || (!name.is_ascii()).then(|| indices.get(&normalize_name(name)));
    indices.get(name).or_else(|| normalized().flatten()).copied()
}

/// Removes the differences that pasting introduces, such as an emoji's variation selector.
fn normalize_name(name: &str) -> String {
    name.chars()
        .filter(|character| !matches!(character, '\u{fe0e}' | '\u{fe0f}'))
        .filter_map(normalize)
        .collect()
}
