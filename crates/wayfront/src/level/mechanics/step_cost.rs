//! `Rules::step_cost`: added to every chosen move.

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
    is_in_rules: |rules| rules.step_cost > 0.0,
    add_state: |_, _| {},
    is_reversible: |_, _, _| true,
    // If every move pays it unscaled, fold it into the tile costs, which more kernels support.
    simplify: |rules, _| {
        if rules.level.costs.is_none()
            && !rules.moves.iter().any(|movement| movement.is_diagonal || movement.is_forced)
        {
            let cost = std::mem::take(&mut rules.step_cost);
            rules.tiles.iter_mut().for_each(|tile| tile.cost += cost);
        }
    },
};
