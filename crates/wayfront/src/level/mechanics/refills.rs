//! `Tile::refills`: every entry raises budgets to their starting amounts.

use super::definition::{Definition, Properties};
use crate::level::model::Action;
use crate::level::model::{CompiledRules, CompiledTile, Inventory};

pub(super) const DEFINITION: Definition = Definition {
    properties: Properties {
        changes_map: false,
        forces_moves: false,
        teleports: false,
        reads_other_cells: false,
        affects_inert_moves: false,
        breaks_step_symmetry: false,
        restricts_entry: false,
        acts_on_first_entry: false,
        acts_on_every_entry: true,
        acts_on_exit: false,
    },
    is_on_tile: |tile| !tile.refills.is_empty(),
    is_in_rules: |_| false,
    add_state: |rules, layout| {
        let refilled = rules.passable_tiles().flat_map(|tile| &tile.refills);
        refilled.for_each(|&budget| layout.budgets[budget].refilled = true);
    },
    is_reversible: |_, _, _| true,
    simplify: |rules, layout| {
        let is_spent = |&budget: &usize| layout.budgets[budget].is_spent();
        rules.tiles.iter_mut().for_each(|tile| tile.refills.retain(is_spent));
    },
};

#[inline]
pub fn refill(rules: &CompiledRules, tile: &CompiledTile, inventory: &mut impl Inventory) {
    for &budget in &tile.refills {
        let increase = rules.start[budget].saturating_sub(inventory.amounts()[budget]);
        if increase > 0 {
            inventory.amounts()[budget] += increase;
            inventory.emit_event(Action::Refills, &[(budget, increase)], None);
        }
    }
}
