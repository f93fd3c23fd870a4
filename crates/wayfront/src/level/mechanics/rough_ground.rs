//! `Tile::cost`, and per-cell costs.

use super::definition::{Definition, Properties};
use crate::level::model::CompiledRules;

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
    is_in_rules: |rules| rules.uniform_cost().is_none(),
    add_state: |_, _| {},
    is_reversible: |_, _, _| true,
    simplify: |_, _| {},
};

impl CompiledRules<'_> {
    /// The cost of a straight move onto `cell`.
    #[inline]
    pub fn cell_cost(&self, cell: usize) -> f64 {
        self.level.costs().map_or_else(|| self.tile(cell).cost, |costs| costs[cell])
    }

    /// The common cost of all passable tiles, if there is one and no per-cell costs are set.
    pub fn uniform_cost(&self) -> Option<f64> {
        let tiles = self.tiles[..self.level.tiles.len()].iter().filter(|tile| tile.passable);
        let mut costs = tiles.map(|tile| tile.cost);
        costs.next().filter(|&first| self.level.costs.is_none() && costs.all(|cost| cost == first))
    }
}
