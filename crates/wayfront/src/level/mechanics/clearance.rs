//! `Leap::clear`: cells that must not be blocked for a leap to be made.

use super::definition::{Definition, Properties};
use crate::grid::Position;
use crate::level::model::{CompiledRules, Move, offset_position};

pub(super) const DEFINITION: Definition = Definition {
    properties: Properties {
        changes_map: false,
        forces_moves: false,
        teleports: false,
        reads_other_cells: true,
        affects_inert_moves: false,
        breaks_step_symmetry: true,
        restricts_entry: false,
        acts_on_first_entry: false,
        acts_on_every_entry: false,
        acts_on_exit: false,
    },
    is_on_tile: |_| false,
    is_in_rules: |rules| rules.usable_moves().any(|movement| !movement.clear.is_empty()),
    add_state: |_, _| {},
    is_reversible: |rules, _, _| rules.usable_moves().all(|movement| movement.clear.is_empty()),
    simplify: |_, _| {},
};

#[inline]
pub fn is_clear(
    rules: &CompiledRules,
    from: Position,
    movement: &Move,
    is_blocked: impl Fn(usize) -> bool,
) -> bool {
    let mut cells = movement
        .clear
        .iter()
        .filter_map(|&offset| rules.level.checked_index(offset_position(from, offset, 1)));
    !cells.any(is_blocked)
}
