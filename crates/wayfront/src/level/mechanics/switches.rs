//! `Tile::sets` and `toggles`: every entry assigns budget amounts.

use super::definition::{Definition, Properties};
use super::layout::PaymentTrigger;
use crate::level::model::Action;
use crate::level::model::{CompiledTile, Inventory};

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
    is_on_tile: is_used,
    is_in_rules: |_| false,
    add_state: |rules, layout| {
        for tile in rules.passable_tiles() {
            for budget in tile.sets.iter().map(|set| set.0).chain(tile.toggles.iter().copied()) {
                layout.spend(&vec![(budget, 1)], PaymentTrigger::Entry);
                // As with a refill, the previous amount is irrelevant afterwards.
                (layout.budgets[budget].given, layout.budgets[budget].refilled) = (true, true);
                layout.budgets[budget].is_assigned = true;
            }
            // Setting a budget preserves monotonicity, but toggling does not.
            tile.toggles.iter().for_each(|&budget| layout.budgets[budget].is_exact = true);
            layout.may_revisit |= is_used(tile);
        }
    },
    is_reversible: |_, _, _| true,
    simplify: |_, _| {},
};

fn is_used(tile: &CompiledTile) -> bool {
    !(tile.sets.is_empty() && tile.toggles.is_empty())
}

#[inline]
pub fn apply_switches(tile: &CompiledTile, inventory: &mut impl Inventory) {
    tile.sets.iter().for_each(|&(budget, amount)| inventory.amounts()[budget] = amount);
    inventory.emit_event(Action::Sets, &tile.sets, None);
    for &budget in &tile.toggles {
        let amount = u64::from(inventory.amounts()[budget] == 0);
        inventory.amounts()[budget] = amount;
        inventory.emit_event(Action::Toggles, &[(budget, amount)], None);
    }
}
