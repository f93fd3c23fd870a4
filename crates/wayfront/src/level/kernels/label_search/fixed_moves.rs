//! *Fixed* moves: those that are legal for every inventory, and do not change it.

use super::{State, StateSpace};

use crate::level::model::CompiledTile;

/// The properties of a tile, precomputed for the inner loops.
#[derive(Clone, Copy)]
pub struct TileFlags {
    /// Whether entering the tile is a fixed move.
    pub is_inert: bool,
    /// Whether the inventory can decide if a forced step into the tile is possible.
    pub may_block: bool,
    pub acts_on_every_entry: bool,
    pub acts_on_exit: bool,
}

pub struct FixedMoves<'a> {
    pub space: &'a StateSpace<'a>,
    /// Indexed by tile.
    flags: Vec<TileFlags>,
    /// `false` if no move is fixed.
    pub has_fixed_moves: bool,
}

impl<'a> FixedMoves<'a> {
    /// With `takes_pickups`, taking a harmless pickup also counts as a fixed move.
    pub fn new(space: &'a StateSpace<'a>, takes_pickups: bool) -> Self {
        let rules = space.rules;
        let compute_flags = |tile: &CompiledTile| {
            let has_no_pickup = tile.gives.is_empty() || takes_pickups && space.is_harmless(tile);
            let is_plain = CompiledTile { gives: Vec::new(), ..tile.clone() }.is_plain();
            let acts_on_exit = tile.has_property(|mechanic| mechanic.acts_on_exit);
            TileFlags {
                is_inert: tile.passable && has_no_pickup && is_plain && !acts_on_exit,
                may_block: tile
                    .has_property(|mechanic| mechanic.restricts_entry || mechanic.changes_map),
                acts_on_every_entry: tile.has_property(|mechanic| mechanic.acts_on_every_entry),
                acts_on_exit,
            }
        };
        let has_obstacles = rules.has_obstacles();
        let has_fixed_moves = !(rules.goal_at_rest && space.goals.is_none())
            && !rules.has_property(|mechanic| {
                mechanic.affects_inert_moves || mechanic.reads_other_cells && has_obstacles
            });
        Self { space, flags: rules.tiles.iter().map(compute_flags).collect(), has_fixed_moves }
    }

    #[inline]
    pub fn is_inert(&self, cell: usize) -> bool {
        self.flags(cell).is_inert
    }

    #[inline]
    pub fn flags(&self, cell: usize) -> TileFlags {
        self.flags[usize::from(self.space.rules.level.cells[cell])]
    }

    #[inline]
    pub fn is_goal_cell(&self, cell: usize) -> bool {
        self.space.goals.as_ref().is_some_and(|goals| goals.has(cell))
    }

    /// The candidate moves from `state`, or `None` if the inventory decides which move is forced.
    #[inline]
    pub fn moves(&self, state: &State) -> Option<impl Iterator<Item = (usize, usize)> + use<'a>> {
        let (rules, from) = (self.space.rules, state.cell as usize);
        let forced =
            rules.has_forced_moves().then(|| rules.forced_steps(from, state.momentum).next());
        let may_block = |(_, cell)| self.flags(cell).may_block;
        let is_determined =
            !self.flags(from).acts_on_exit && !forced.flatten().is_some_and(may_block);
        (self.has_fixed_moves && is_determined)
            .then(|| rules.candidate_moves(from, forced.flatten()))
    }

    /// Whether one of the [`moves`](Self::moves) is fixed. No move from a goal is, since a route
    /// may end there.
    #[inline]
    pub fn is_fixed(&self, state: &State, move_index: usize, cell: usize) -> bool {
        self.is_inert(cell)
            && self.space.rules.moves[move_index].spends.is_empty()
            && !self.is_goal_cell(state.cell as usize)
    }
}
