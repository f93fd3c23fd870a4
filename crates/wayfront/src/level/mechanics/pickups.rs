//! `Tile::gives`: taken on the first entry.

use super::definition::{Definition, Properties};
use crate::level::model::{CompiledRules, CompiledTile};

pub(super) const DEFINITION: Definition = Definition {
    properties: Properties {
        changes_map: false,
        forces_moves: false,
        teleports: false,
        reads_other_cells: false,
        affects_inert_moves: false,
        breaks_step_symmetry: false,
        restricts_entry: false,
        acts_on_first_entry: true,
        acts_on_every_entry: false,
        acts_on_exit: false,
    },
    is_on_tile: |tile| !tile.gives.is_empty(),
    is_in_rules: |_| false,
    // A collected cell is part of the place if it gives a key, and otherwise of the resources.
    add_state: |rules, layout| {
        let given = rules.passable_tiles().flat_map(|tile| &tile.gives);
        given.for_each(|&(budget, _)| layout.budgets[budget].given = true);
    },
    is_reversible: |_, _, _| true,
    simplify: |rules, layout| {
        let is_useful = |&(budget, _): &(usize, u64)| {
            layout.budgets[budget].is_spent()
                || layout.budgets[budget].max_required > rules.start[budget]
        };
        rules.tiles.iter_mut().for_each(|tile| tile.gives.retain(is_useful));
    },
};

#[inline]
pub fn take(tile: &CompiledTile, amounts: &mut [u64]) {
    for &(budget, amount) in &tile.gives {
        amounts[budget] = amounts[budget].saturating_add(amount);
    }
}

impl CompiledRules<'_> {
    /// The cells that have a pickup.
    pub fn pickups(&self) -> impl Iterator<Item = usize> {
        (0..self.level.cells.len()).filter(|&cell| !self.tile(cell).gives.is_empty())
    }
}
