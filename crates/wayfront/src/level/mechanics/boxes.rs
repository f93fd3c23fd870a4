//! `Tile::box` and `Rules::push_cost`. The box positions are part of the place.

use super::definition::{Definition, Properties};
use crate::level::model::Action;
use crate::level::model::{CompiledRules, Inventory, MapChange, Move, offset_position};

pub(super) const DEFINITION: Definition = Definition {
    properties: Properties {
        changes_map: true,
        forces_moves: false,
        teleports: false,
        reads_other_cells: false,
        affects_inert_moves: true,
        breaks_step_symmetry: true,
        restricts_entry: false,
        acts_on_first_entry: false,
        acts_on_every_entry: false,
        acts_on_exit: false,
    },
    is_on_tile: |_| false,
    is_in_rules: |rules| !rules.boxes.cells.is_empty(),
    add_state: |rules, layout| layout.may_revisit |= !rules.boxes.cells.is_empty(),
    is_reversible: |rules, _, _| rules.boxes.cells.is_empty(),
    simplify: |_, _| {},
};

/// Pushes the box on `cell`, and returns whether there was one. `None` if it cannot be pushed.
#[inline]
pub fn push(
    rules: &CompiledRules,
    movement: &Move,
    cell: usize,
    inventory: &mut impl Inventory,
) -> Option<bool> {
    if !inventory.has(MapChange::Box(cell as u32)) {
        return Some(false);
    }
    let destination = rules.level.checked_index(offset_position(
        rules.level.position(cell),
        movement.offset,
        1,
    ))?;
    let is_straight = !(movement.is_forced || movement.is_diagonal) && movement.leap.is_none();
    (is_straight && !rules.tile(destination).blocks && !inventory.is_obstacle(destination)).then(
        || {
            inventory.remove(MapChange::Box(cell as u32));
            inventory.add(MapChange::Box(destination as u32));
            inventory.emit_event(Action::Pushes, &[], Some(destination));
            true
        },
    )
}
