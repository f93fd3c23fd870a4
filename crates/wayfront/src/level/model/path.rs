//! The output of a kernel, before it is replayed into a route.

use crate::grid::Position;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// The cells and moves of a route.
pub struct Path {
    /// The player's position at the start and after each move.
    pub cells: Vec<Position>,
    /// The index of each move. May be empty if all moves are steps that do not teleport.
    pub moves: Vec<u32>,
}

impl Path {
    pub fn try_clone(&self, tracker: &mut LimitTracker) -> SearchResult<Self> {
        Ok(Self {
            cells: tracker.allocate_copy(&self.cells)?,
            moves: tracker.allocate_copy(&self.moves)?,
        })
    }

    /// Keeps the first `moves` moves.
    pub fn truncate(&mut self, moves: usize) {
        self.cells.truncate(moves + 1);
        self.moves.truncate(moves);
    }
}
