//! Freeze deadlocks: boxes that walls, dead squares and other frozen boxes block permanently.

use super::board::{Board, Square, WALL};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

pub struct FreezeDetector {
    /// True for the wall, and for the boxes not yet shown to be movable.
    is_fixed: Vec<bool>,
    candidates: Vec<Square>,
}

impl FreezeDetector {
    pub fn new(board: &Board, tracker: &mut LimitTracker) -> SearchResult<Self> {
        let mut is_fixed = tracker.allocate_zeroed(board.cells.len())?;
        is_fixed[usize::from(WALL)] = true;
        Ok(Self { is_fixed, candidates: Vec::new() })
    }

    /// Whether a box is frozen off the targets. Movable boxes are removed until a fixed point. The
    /// rest are frozen, since whichever could move first would have been removed.
    pub fn is_deadlock(&mut self, board: &Board, boxes: &[Square]) -> bool {
        let Self { is_fixed, candidates } = self;
        candidates.extend(boxes);
        candidates.iter().for_each(|&square| is_fixed[usize::from(square)] = true);
        let mut previous_count = usize::MAX;
        while candidates.len() < std::mem::replace(&mut previous_count, candidates.len()) {
            candidates.retain(|&square| {
                let [right, down, left, up] = board.neighbors_of(square).map(usize::from);
                let is_open = |first: usize, second: usize| {
                    !(is_fixed[first] | is_fixed[second])
                        & (board.is_live[first] | board.is_live[second])
                };
                is_fixed[usize::from(square)] = !(is_open(left, right) | is_open(up, down));
                is_fixed[usize::from(square)]
            });
        }
        let is_deadlock = candidates.iter().any(|&square| !board.is_target[usize::from(square)]);
        candidates.drain(..).for_each(|square| is_fixed[usize::from(square)] = false);
        is_deadlock
    }
}
