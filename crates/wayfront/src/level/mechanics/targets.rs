//! `Tile::target` and `Rules::goal_covered`: every target must have a box at the goal.

use super::definition::{Definition, Properties};

pub(super) const DEFINITION: Definition = Definition {
    properties: Properties {
        changes_map: false,
        forces_moves: false,
        teleports: false,
        reads_other_cells: false,
        affects_inert_moves: false,
        // Conservative: the pruning rules that need symmetric steps are not proven for targets.
        breaks_step_symmetry: true,
        restricts_entry: false,
        acts_on_first_entry: false,
        acts_on_every_entry: false,
        acts_on_exit: false,
    },
    is_on_tile: |_| false,
    is_in_rules: |rules| rules.goal_covered,
    add_state: |_, _| {},
    is_reversible: |_, _, _| true,
    simplify: |rules, _| rules.goal_covered &= !rules.boxes.targets.is_empty(),
};
