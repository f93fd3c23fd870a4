//! `Rules::turn_cost`, `reverse_cost` and `facing`: the cost of a change of heading.

use super::definition::{Definition, Properties};
use crate::level::model::{CompiledRules, Move};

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
    is_in_rules: |rules| rules.turn_cost > 0.0 || rules.reverse_cost > 0.0,
    // The place includes the last heading, which is 0 before the first move.
    add_state: |rules, layout| {
        if rules.turn_cost > 0.0 || rules.reverse_cost > 0.0 {
            layout.heading_count = rules.moves.len() + 1;
        }
        // If these differ, a loop may be the cheaper way to turn.
        layout.may_revisit |= rules.reverse_cost != rules.turn_cost;
    },
    is_reversible: |_, _, _| true,
    simplify: |_, _| {},
};

pub enum Turn {
    None,
    Aside,
    Back,
}

impl CompiledRules<'_> {
    #[inline]
    pub fn classify_turn(&self, heading: u32, movement: &Move) -> Turn {
        if heading == 0 || heading == movement.heading || movement.is_forced {
            Turn::None
        } else if heading == movement.reverse {
            Turn::Back
        } else {
            Turn::Aside
        }
    }

    #[inline]
    pub fn compute_turn_cost(&self, heading: u32, movement: &Move) -> f64 {
        [0.0, self.turn_cost, self.reverse_cost][self.classify_turn(heading, movement) as usize]
    }
}
