//! PI-corral pruning. A *corral* is floor that boxes separate from the player. It is a PI-corral if
//! the first push of any of its boxes must go *inward*, and the *player* can make each such push
//! now.
//!
//! If it contains an empty target or a box off the targets, every solution makes one of those
//! pushes. No earlier push affects the corral, so making it first changes only the walking
//! distance.

use super::board::{Board, ReachableArea, Square, WALL, opposite};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

pub struct Corrals {
    /// The last corral that contained each square. IDs are never reused, so the table needs no
    /// clearing.
    corral_ids: Vec<u64>,
    count: u64,
    members: Vec<Square>,
    boundary_boxes: Vec<Square>,
}

impl Corrals {
    pub fn new(board: &Board, tracker: &mut LimitTracker) -> SearchResult<Self> {
        let corral_ids = tracker.allocate_zeroed(board.cells.len())?;
        Ok(Self { corral_ids, count: 0, members: Vec::new(), boundary_boxes: Vec::new() })
    }

    /// The pushable boxes of the unfinished PI-corral that has the fewest. An empty list is a
    /// deadlock. `board` must have no spare boxes.
    pub fn find_boundary_boxes(
        &mut self,
        board: &Board,
        boxes: &[Square],
        area: &ReachableArea,
    ) -> Option<&[Square]> {
        if 1 + boxes.len() + area.squares().len() == board.cells.len() {
            return None;
        }
        let (previous_count, mut is_found) = (self.count, false);
        for seed in boxes.iter().flat_map(|&square| board.neighbors_of(square)) {
            let is_new = self.corral_ids[usize::from(seed)] <= previous_count;
            if is_new && !area.has(seed) && !area.is_blocked(seed) && self.grow(board, area, seed) {
                self.members.retain(|&square| {
                    area.is_blocked(square)
                        && (0..4).any(|to| area.push(board, square, to).is_some())
                });
                if !is_found || self.members.len() < self.boundary_boxes.len() {
                    std::mem::swap(&mut self.members, &mut self.boundary_boxes);
                }
                is_found = true;
            }
        }
        is_found.then_some(&self.boundary_boxes)
    }

    /// Adds floor and boxes from `seed` until they form a PI-corral. Returns whether they form an
    /// unfinished one.
    fn grow(&mut self, board: &Board, area: &ReachableArea, seed: Square) -> bool {
        self.count += 1;
        self.members.clear();
        self.corral_ids[usize::from(WALL)] = self.count;
        self.add(seed);
        let (mut head, mut is_unfinished) = (0, false);
        while let Some(&square) = self.members.get(head) {
            head += 1;
            is_unfinished |= area.is_blocked(square) != board.is_target[usize::from(square)];
            if !area.is_blocked(square) {
                board.neighbors_of(square).into_iter().for_each(|next| self.add(next));
                continue;
            }
            for direction in 0..4 {
                let behind = board.next(square, opposite(direction));
                let ahead = board.next(square, direction);
                let is_impossible = self.has(behind)
                    || !board.is_live[usize::from(ahead)]
                    || self.has(ahead) && area.is_blocked(ahead);
                if is_impossible {
                } else if !area.has(behind) {
                    self.add(behind);
                } else if !area.has(ahead) {
                    self.add(ahead);
                } else {
                    return false;
                }
            }
        }
        is_unfinished
    }

    fn has(&self, square: Square) -> bool {
        self.corral_ids[usize::from(square)] == self.count
    }

    fn add(&mut self, square: Square) {
        if !self.has(square) {
            self.corral_ids[usize::from(square)] = self.count;
            self.members.push(square);
        }
    }
}
