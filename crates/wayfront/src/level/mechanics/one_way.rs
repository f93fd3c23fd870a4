//! `Tile::enter` and `leave`: the directions in which a cell can be crossed.

use super::definition::{Definition, Properties};
use crate::level::model::Direction;
use crate::level::model::{CompiledTile, Move, Offset};

pub(super) const DEFINITION: Definition = Definition {
    properties: Properties {
        changes_map: false,
        forces_moves: false,
        teleports: false,
        reads_other_cells: false,
        affects_inert_moves: false,
        breaks_step_symmetry: true,
        restricts_entry: false,
        acts_on_first_entry: false,
        acts_on_every_entry: false,
        acts_on_exit: false,
    },
    is_on_tile: |tile| tile.no_entry | tile.no_exit != 0,
    // Impassable tiles count, since the player can start on one.
    is_in_rules: |rules| rules.tiles.iter().any(|tile| tile.no_entry | tile.no_exit != 0),
    add_state: |_, _| {},
    is_reversible: |rules, _, _| rules.tiles.iter().all(|tile| tile.no_entry | tile.no_exit == 0),
    simplify: |_, _| {},
};

/// A bit for each direction that is not in `directions`.
pub fn to_excluded_mask(directions: &[Direction]) -> u8 {
    directions.iter().fold(15, |bits, &direction| bits & !(1 << direction as u8))
}

/// A bit for each direction in which an offset has a component.
pub fn to_direction_mask((down, right): Offset) -> u8 {
    u8::from(right > 0)
        | u8::from(down > 0) << 1
        | u8::from(right < 0) << 2
        | u8::from(down < 0) << 3
}

#[inline]
pub fn allows(from: &CompiledTile, movement: &Move, target_tile: &CompiledTile) -> bool {
    movement.directions & (from.no_exit | target_tile.no_entry) == 0
}
