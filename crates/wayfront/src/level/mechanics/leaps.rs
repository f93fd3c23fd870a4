//! `Rules::leaps`: extra moves, of which only the landing cell counts.

use super::definition::{Definition, Properties};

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
    is_on_tile: |_| false,
    is_in_rules: |rules| rules.usable_moves().any(|movement| movement.leap.is_some()),
    add_state: |_, _| {},
    // A diagonal step does not count as the reverse, since a corner may block it.
    is_reversible: |rules, _, _| {
        rules.usable_moves().filter(|movement| movement.leap.is_some()).all(|leap| {
            let back = (-leap.offset.0, -leap.offset.1);
            rules.usable_moves().any(|movement| !movement.is_diagonal && movement.offset == back)
        })
    },
    simplify: |_, _| {},
};
