//! The part common to slides and gravity: a step that is the only move whenever it is possible.
//!
//! It breaks monotonicity in the budgets. A player who can pay for a tile, or has opened it, is
//! forced into it where another player would stop.

use super::definition::{Definition, Properties};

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
    is_in_rules: |rules| rules.has_forced_moves(),
    add_state: |rules, layout| {
        if !rules.has_forced_moves() {
            return;
        }
        layout.may_revisit = true;
        for tile in rules.passable_tiles().filter(|tile| tile.is_forced_target) {
            let required = tile.needs.iter().chain(&tile.spends);
            required.for_each(|&(budget, _)| layout.budgets[budget].is_exact = true);
            layout.has_exact_locks |= !tile.opens.is_empty();
        }
        // Simplification must not disable a tile for lack of the counter, since that would stop a
        // forced step before the tile.
        rules
            .spending_counter
            .into_iter()
            .for_each(|spending_counter| layout.budgets[spending_counter].given = true);
    },
    is_reversible: |rules, _, _| !rules.has_forced_moves(),
    simplify: |rules, _| {
        if !rules.gravity && rules.tiles.iter().all(|tile| tile.slides.is_none()) {
            rules.moves.truncate(rules.chosen_move_count);
            rules.goal_at_rest = false;
        }
    },
};
