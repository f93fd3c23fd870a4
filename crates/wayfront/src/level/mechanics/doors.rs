//! `Tile::needs`: amounts that are required to enter a cell, and are not spent.

use super::definition::{Definition, Properties};

pub(super) const DEFINITION: Definition = Definition {
    properties: Properties {
        changes_map: false,
        forces_moves: false,
        teleports: false,
        reads_other_cells: false,
        affects_inert_moves: false,
        breaks_step_symmetry: false,
        restricts_entry: true,
        acts_on_first_entry: false,
        acts_on_every_entry: false,
        acts_on_exit: false,
    },
    is_on_tile: |tile| !tile.needs.is_empty(),
    is_in_rules: |_| false,
    // The place counts a key only up to the maximum that a door requires.
    add_state: |rules, layout| rules.passable_tiles().for_each(|tile| layout.require(&tile.needs)),
    // A door is one-way for a player who spends its budget, or who starts on it without the key.
    is_reversible: |rules, layout, start| {
        start.needs.is_empty() && !rules.passable_tiles().any(|tile| layout.spends_any(&tile.needs))
    },
    simplify: |rules, layout| {
        for tile in &mut rules.tiles {
            tile.passable &= layout.is_attainable(&tile.needs, &rules.start);
            layout.remove_satisfied(&mut tile.needs, &rules.start);
        }
    },
};
