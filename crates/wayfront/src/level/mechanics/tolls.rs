//! The `spends` of steps, leaps and tiles: paid every time, from a budget that is a resource.

use super::definition::{Definition, Properties};
use super::layout::PaymentTrigger;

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
        acts_on_every_entry: true,
        acts_on_exit: false,
    },
    is_on_tile: |tile| !tile.spends.is_empty(),
    // A leap with a toll of its own lists more payments than a step.
    is_in_rules: |rules| {
        rules.usable_moves().any(|movement| movement.spends.len() > rules.moves[0].spends.len())
    },
    add_state: |rules, layout| {
        rules
            .usable_moves()
            .for_each(|movement| layout.spend(&movement.spends, PaymentTrigger::Move));
        rules.passable_tiles().for_each(|tile| layout.spend(&tile.spends, PaymentTrigger::Entry));
    },
    is_reversible: |_, layout, _| {
        layout.budgets.iter().all(|role| role.spent < Some(PaymentTrigger::Entry))
    },
    simplify: |rules, layout| {
        rules.moves.iter_mut().for_each(|movement| {
            movement.usable &= layout.is_attainable(&movement.spends, &rules.start)
        });
        for tile in &mut rules.tiles {
            tile.passable &= layout.is_attainable(&tile.spends, &rules.start);
        }
    },
};

/// Subtracts `payment` from `amounts`. Returns `false` if an amount is insufficient.
#[inline]
pub fn pay(payment: &[(usize, u64)], amounts: &mut [u64]) -> bool {
    payment.iter().all(|&(budget, amount)| {
        amounts[budget].checked_sub(amount).map(|remaining| amounts[budget] = remaining).is_some()
    })
}
