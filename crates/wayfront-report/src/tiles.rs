//! Classifies a level's tiles for display, and finds their cells.

use std::collections::HashSet;

use wayfront::grid::Position;
use wayfront::level::{Direction, Level, Rules, Slide, Tile};

/// Whether a tile's `enter` or `leave` lacks a direction.
pub fn is_restricted(allowed: &[Direction]) -> bool {
    let all = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];
    all.iter().any(|direction| !allowed.contains(direction))
}

pub fn is_one_way(tile: &Tile) -> bool {
    is_restricted(&tile.enter) || is_restricted(&tile.leave)
}

pub fn is_switch(tile: &Tile) -> bool {
    !(tile.sets.is_empty() && tile.toggles.is_empty())
}

/// Whether `tile` requires an amount to be held, or paid once.
pub fn is_door(tile: &Tile) -> bool {
    !(tile.needs.is_empty() && tile.opens.is_empty() && tile.only_if.is_empty())
}

/// Whether entering `tile` can emit an event.
pub fn emits_events(tile: &Tile) -> bool {
    let has_amounts = !(tile.spends.is_empty() && tile.gives.is_empty() && tile.refills.is_empty());
    has_amounts || is_door(tile) || is_switch(tile) || tile.to.is_some() || tile.r#box
}

/// Whether `tile` emits events or is a floor with a mechanic.
pub fn has_mechanic(tile: &Tile) -> bool {
    let is_special_floor = tile.slides.is_some() || tile.collapses || tile.climb || tile.target;
    is_special_floor || is_one_way(tile) || emits_events(tile)
}

/// The `kind` of `Tile` in `page/story.d.ts` that draws `tile`.
pub fn classify_tile(rules: &Rules, tile: &Tile) -> &'static str {
    match tile {
        _ if tile.solid && rules.breaks.is_some() => "wall",
        _ if tile.solid => "solid",
        _ if is_door(tile) => "door",
        _ if tile.r#box => "box",
        _ if tile.to.is_some() => "portal",
        _ if is_switch(tile) => "switch",
        _ if !(tile.gives.is_empty() && tile.refills.is_empty()) => "item",
        _ if !tile.spends.is_empty() => "hazard",
        _ if tile.target => "target",
        _ if tile.collapses => "fragile",
        _ if tile.climb => "ladder",
        _ if tile.slides == Some(Slide::Ahead) => "ice",
        _ if tile.slides.is_some() || is_one_way(tile) => "directed",
        _ if tile.cost != 1.0 || tile.enclosed => "rough",
        _ => "open",
    }
}

/// The name of `tile`, if it is one printable ASCII character.
pub fn get_letter(tile: &Tile) -> Option<char> {
    match tile.name.as_bytes() {
        &[byte @ b' '..=b'~'] => Some(byte.into()),
        _ => None,
    }
}

/// The names of the tiles that portals lead to.
pub fn find_portal_destinations(level: &Level) -> HashSet<&str> {
    level.tiles().iter().filter_map(|tile| tile.to.as_deref()).collect()
}

/// The cells whose tiles satisfy `predicate`, in row-major order.
pub fn find_cells(
    level: &Level,
    predicate: impl Fn(&Tile) -> bool,
) -> impl Iterator<Item = Position> {
    let is_match = Vec::from_iter(level.tiles().iter().map(predicate));
    let cells = if is_match.contains(&true) { level.cells() } else { &[] };
    let matches = cells.iter().enumerate().filter(move |(_, tile)| is_match[usize::from(**tile)]);
    matches.map(|(cell_index, _)| (cell_index / level.columns(), cell_index % level.columns()))
}

/// Each tile of `level` with its number of cells.
pub fn count_cells_by_tile(level: &Level) -> Vec<(&Tile, u64)> {
    let mut counts = vec![0; level.tiles().len()];
    level.cells().iter().for_each(|&tile| counts[usize::from(tile)] += 1);
    level.tiles().iter().zip(counts).collect()
}
