//! The route that a search returns.

use super::map::Map;
use crate::position::Position;
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::parent_tree::{NO_PARENT, ParentTree};

/// A route: its cells, and the index of each move.
pub(crate) struct Path {
    pub(crate) cells: Vec<Position>,
    pub(crate) moves: Vec<u32>,
}

/// How a search with a limit of its own ended.
pub(super) enum RouteResult {
    /// With a cheapest route, or a proof that there is none.
    Finished(Option<Path>),
    Abandoned,
}

impl RouteResult {
    /// The route of a search that had no limit.
    pub(super) fn into_path(self) -> Option<Path> {
        match self {
            Self::Finished(path) => path,
            Self::Abandoned => unreachable!("a search without a limit finishes"),
        }
    }
}

impl Path {
    /// The route that ends at the cell `end` after `moves`.
    pub(super) fn from_moves(
        map: &Map,
        moves: Vec<u32>,
        end: usize,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        let mut position = map.position(end);
        let mut cells = tracker.allocate_filled(moves.len() + 1, position)?;
        for (cell, &move_index) in cells.iter_mut().zip(&moves).rev() {
            let (down, right) = map.edges[move_index as usize].step;
            position.0 = position.0.wrapping_sub_signed(down as isize);
            position.1 = position.1.wrapping_sub_signed(right as isize);
            *cell = position;
        }
        Ok(Self { cells, moves })
    }

    /// The route to the `node` of a `tree` of move indices, which is at the cell `end`.
    pub(super) fn from_tree(
        map: &Map,
        tree: &ParentTree<u32>,
        node: u32,
        end: usize,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        let moves = tree.trace_path(node, tracker, |index, &move_index| {
            (tree.parent(index) != NO_PARENT).then_some(move_index)
        })?;
        Self::from_moves(map, moves, end, tracker)
    }
}
