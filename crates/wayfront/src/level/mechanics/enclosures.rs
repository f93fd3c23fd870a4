//! `Tile::enclosed`: cells that can be entered only from other enclosed cells.

use super::definition::{Definition, Properties};
use crate::level::model::CompiledTile;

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
    is_on_tile: |tile| tile.enclosed,
    is_in_rules: |_| false,
    add_state: |_, _| {},
    is_reversible: |rules, _, _| !rules.passable_tiles().any(|tile| tile.enclosed),
    simplify: |_, _| {},
};

/// Whether `tile` is impassable for a player on `from`.
#[inline(always)]
pub fn is_closed<'a>(tile: &CompiledTile, from: impl FnOnce() -> &'a CompiledTile) -> bool {
    tile.enclosed && !from().enclosed
}
