//! `Rules::gravity` and `Tile::climb`: falling, and ladders.

use super::definition::{Definition, Properties};
use crate::grid::Position;
use crate::level::model::Direction;
use crate::level::model::{CompiledRules, CompiledTile, Move};

pub(super) const DEFINITION: Definition = Definition {
    properties: Properties {
        changes_map: false,
        forces_moves: true,
        teleports: false,
        reads_other_cells: false,
        affects_inert_moves: false,
        breaks_step_symmetry: true,
        restricts_entry: false,
        acts_on_first_entry: false,
        acts_on_every_entry: false,
        acts_on_exit: false,
    },
    is_on_tile: |_| false,
    is_in_rules: |rules| rules.gravity,
    add_state: |_, _| {},
    is_reversible: |_, _, _| true,
    simplify: |_, _| {},
};

/// The index of the step that gravity tries to force at a position.
#[inline]
pub fn step(rules: &CompiledRules, (row, column): Position) -> Option<usize> {
    let is_supported =
        |row| rules.level.checked_index((row, column)).is_none_or(|cell| rules.tile(cell).climb);
    (rules.gravity && !is_supported(row) && !is_supported(row + 1))
        .then_some(Direction::Down as usize)
}

/// Whether gravity allows a chosen `movement` from the tile `from`.
#[inline]
pub fn allows(rules: &CompiledRules, from: &CompiledTile, movement: &Move) -> bool {
    !rules.gravity || movement.offset.0 >= 0 || movement.leap.is_some() || from.climb
}
