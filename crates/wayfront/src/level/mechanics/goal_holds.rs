//! `Rules::goal_holds`: the amounts that are required at the goal.

use super::definition::{Definition, Properties};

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
        acts_on_every_entry: false,
        acts_on_exit: false,
    },
    is_on_tile: |_| false,
    is_in_rules: |rules| !rules.goal_holds.is_empty(),
    add_state: |rules, layout| layout.require(&rules.goal_holds),
    is_reversible: |rules, layout, _| !layout.spends_any(&rules.goal_holds),
    simplify: |rules, layout| layout.remove_satisfied(&mut rules.goal_holds, &rules.start),
};
