//! `Tile::to`: entering the tile moves the player to another cell, without that cell's effects.

use super::definition::{Definition, Properties};
use crate::level::model::CompiledRules;

pub(super) const DEFINITION: Definition = Definition {
    properties: Properties {
        changes_map: false,
        forces_moves: false,
        teleports: true,
        reads_other_cells: true,
        affects_inert_moves: false,
        breaks_step_symmetry: true,
        restricts_entry: false,
        acts_on_first_entry: false,
        acts_on_every_entry: false,
        acts_on_exit: false,
    },
    is_on_tile: |tile| tile.is_portal,
    is_in_rules: |_| false,
    add_state: |_, _| {},
    is_reversible: |rules, _, _| !rules.passable_tiles().any(|tile| tile.is_portal),
    simplify: |_, _| {},
};

impl CompiledRules<'_> {
    /// The cells on which the player may end up after entering `cell`.
    #[inline]
    pub fn landing_cells(
        &self,
        cell: usize,
        has_obstacles: bool,
    ) -> impl Iterator<Item = usize> + use<> {
        let is_portal = self.tile(cell).is_portal;
        let destination = is_portal.then(|| self.level.portals.destination(cell));
        destination.into_iter().chain((!is_portal || has_obstacles).then_some(cell))
    }

    /// The inverse of [`landing_cells`](Self::landing_cells).
    #[inline]
    pub fn entry_cells(&self, cell: usize, has_obstacles: bool) -> impl Iterator<Item = usize> {
        let own = (!self.tile(cell).is_portal || has_obstacles).then_some(cell);
        own.into_iter().chain(self.level.portals.sources(cell))
    }
}
