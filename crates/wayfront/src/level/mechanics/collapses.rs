//! `Tile::collapses`: solid once it has been left. The collapsed cells are part of the place.

use super::definition::{Definition, Properties};
use crate::level::model::CompiledRules;

pub(super) const DEFINITION: Definition = Definition {
    properties: Properties {
        changes_map: true,
        forces_moves: false,
        teleports: false,
        reads_other_cells: false,
        affects_inert_moves: false,
        breaks_step_symmetry: true,
        restricts_entry: false,
        acts_on_first_entry: false,
        acts_on_every_entry: false,
        acts_on_exit: true,
    },
    is_on_tile: |tile| tile.collapses,
    is_in_rules: is_used,
    add_state: |rules, layout| layout.may_revisit |= is_used(rules),
    is_reversible: |rules, _, _| !is_used(rules),
    simplify: |_, _| {},
};

/// Impassable tiles count, since the player can start on one.
fn is_used(rules: &CompiledRules) -> bool {
    rules.tiles.iter().any(|tile| tile.collapses)
}
