//! `Tile::only_if`: a cell that can be entered only with exact budget amounts.

use super::definition::{Definition, Properties};
use super::layout::PaymentTrigger;
use crate::level::model::CompiledTile;

pub(super) const DEFINITION: Definition = Definition {
    properties: Properties {
        changes_map: false,
        forces_moves: false,
        teleports: false,
        reads_other_cells: false,
        affects_inert_moves: false,
        breaks_step_symmetry: false,
        restricts_entry: true,
        acts_on_first_entry: false,
        acts_on_every_entry: false,
        acts_on_exit: false,
    },
    is_on_tile: |tile| !tile.only_if.is_empty(),
    is_in_rules: |_| false,
    add_state: |rules, layout| {
        for tile in rules.passable_tiles() {
            layout.spend(&tile.only_if, PaymentTrigger::Entry);
            tile.only_if.iter().for_each(|&(budget, _)| layout.budgets[budget].is_exact = true);
            layout.may_revisit |= !tile.only_if.is_empty();
        }
    },
    is_reversible: |_, _, _| true,
    simplify: |_, _| {},
};

#[inline]
pub fn is_open(tile: &CompiledTile, amounts: &[u64]) -> bool {
    tile.only_if.iter().all(|&(budget, amount)| amounts[budget] == amount)
}
