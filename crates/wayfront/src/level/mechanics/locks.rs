//! `Tile::opens` and `Rules::breaks`: paid once, after which the cell stays open.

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
        acts_on_first_entry: true,
        acts_on_every_entry: false,
        acts_on_exit: false,
    },
    is_on_tile: |tile| !tile.opens.is_empty(),
    is_in_rules: |_| false,
    // The budget is a resource, and so is the set of opened cells.
    add_state: |rules, layout| {
        rules
            .passable_tiles()
            .for_each(|tile| layout.spend(&tile.opens, PaymentTrigger::FirstEntry))
    },
    // Every lock on the return path is open, except one under the start.
    is_reversible: |_, _, start| start.opens.is_empty(),
    simplify: |rules, layout| {
        // A cell in several groups can be opened one group at a time, with refills in between.
        let (map_tiles, group_tiles) = rules.tiles.split_at_mut(rules.level.tiles.len());
        for tile in map_tiles.iter_mut().filter(|tile| !tile.is_shared).chain(group_tiles) {
            tile.passable &= layout.is_attainable(&tile.opens, &rules.start);
        }
    },
};
