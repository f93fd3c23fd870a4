//! `Rules::step_spends`: paid on every chosen move.
//!
//! The amounts are compiled into `Move::spends`, whose state and simplification [`super::tolls`]
//! defines.

use super::definition::{Definition, Properties};

pub(super) const DEFINITION: Definition = Definition {
    properties: Properties {
        changes_map: false,
        forces_moves: false,
        teleports: false,
        reads_other_cells: false,
        affects_inert_moves: true,
        breaks_step_symmetry: false,
        restricts_entry: false,
        acts_on_first_entry: false,
        acts_on_every_entry: false,
        acts_on_exit: false,
    },
    is_on_tile: |_| false,
    is_in_rules: |rules| !rules.moves[0].spends.is_empty(),
    add_state: |_, _| {},
    is_reversible: |_, _, _| true,
    simplify: |_, _| {},
};
