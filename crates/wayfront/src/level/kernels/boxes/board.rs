//! The floor cells of a box puzzle, densely indexed, and the tables that depend only on the walls.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::grid::Position;
use crate::level::model::CompiledRules;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// The index of a floor cell, or [`WALL`].
pub type Square = u16;
pub const WALL: Square = 0;
/// The push distance to an unreachable target. It exceeds any sum of finite distances.
pub const UNREACHABLE: u32 = 1 << 30;
/// Square indices and walk distances must leave two `u16` values for sentinels.
const MAX_SQUARES: usize = 65_000;
const MAX_BOXES: usize = 1024;

pub const fn opposite(direction: usize) -> usize {
    direction ^ 2
}

pub struct Board {
    /// Each square's cell in the level.
    pub cells: Vec<u32>,
    squares: HashMap<u32, Square, FixedState>,
    /// Indexed by direction. The wall is its own neighbor.
    neighbors: Vec<[Square; 4]>,
    /// The initial box squares.
    pub boxes: Vec<Square>,
    pub is_target: Vec<bool>,
    /// Whether a box on each square can still be part of a solution. The other squares are *dead*.
    pub is_live: Vec<bool>,
    /// Whether there are more boxes than targets, so that some may be left anywhere.
    pub has_spare_boxes: bool,
    /// Whether some target can never receive a box.
    pub is_unsolvable: bool,
    /// For each square, the push distance of a single box to each target, then 0 for each spare
    /// box.
    pushes: Vec<u32>,
}

impl Board {
    /// The floor connected to `starts`. `None` if it has too many squares or boxes.
    pub fn new(
        rules: &CompiledRules,
        starts: &[Position],
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<Self>> {
        let (mut cells, mut neighbors) = (vec![u32::MAX], vec![[WALL; 4]]);
        let mut squares = HashMap::<u32, Square, FixedState>::default();
        let mut intern_square = |cell: usize,
                                 cells: &mut Vec<u32>,
                                 tracker: &mut LimitTracker|
         -> SearchResult<Square> {
            tracker.reserve_map(&mut squares, 1)?;
            let square = *squares.entry(cell as u32).or_insert(cells.len() as Square);
            if usize::from(square) == cells.len() {
                tracker.push(cells, cell as u32)?;
            }
            Ok(square)
        };
        for &start in starts.iter().take(MAX_SQUARES + 1) {
            intern_square(rules.level.index(start), &mut cells, tracker)?;
        }
        while let Some(&cell) = cells.get(neighbors.len()) {
            if cells.len() > MAX_SQUARES || starts.len() > MAX_SQUARES {
                return Ok(None);
            }
            let mut adjacent = [WALL; 4];
            for (step, next) in rules.successors(cell as usize) {
                adjacent[step] = intern_square(next, &mut cells, tracker)?;
            }
            tracker.push(&mut neighbors, adjacent)?;
        }

        let to_squares = |cells: &[u32]| {
            Vec::from_iter(cells.iter().filter_map(|cell| squares.get(cell)).copied())
        };
        let (boxes, targets) = (to_squares(&rules.boxes.cells), to_squares(&rules.boxes.targets));
        if boxes.len() > MAX_BOXES {
            return Ok(None);
        }
        // Published levels have covered targets in their walls, as decoration.
        let is_walled_off =
            |cell| !squares.contains_key(cell) && rules.boxes.cells.binary_search(cell).is_err();
        let mut board = Self {
            is_unsolvable: boxes.len() < targets.len()
                || rules.boxes.targets.iter().any(is_walled_off),
            has_spare_boxes: boxes.len() > targets.len(),
            is_target: tracker.allocate_zeroed(cells.len())?,
            is_live: tracker.allocate_filled(cells.len(), boxes.len() > targets.len())?,
            pushes: tracker.allocate_zeroed(cells.len() * boxes.len())?,
            cells,
            squares,
            neighbors,
            boxes,
        };
        board.is_live[usize::from(WALL)] = false;
        let mut queue = Vec::new();
        tracker.reserve(&mut queue, board.cells.len())?;
        for (column, &target) in targets.iter().enumerate().take(board.boxes.len()) {
            board.compute_pull_distances(target, column, &mut queue);
            tracker.check_limits()?;
        }
        tracker.free(queue);
        Ok(Some(board))
    }

    /// Fills `column` of the push distances by breadth-first search, pulling a box from `target`.
    fn compute_pull_distances(&mut self, target: Square, column: usize, queue: &mut Vec<Square>) {
        let width = self.boxes.len();
        let entry = |square: Square| usize::from(square) * width + column;
        self.pushes.iter_mut().skip(column).step_by(width).for_each(|pushes| *pushes = UNREACHABLE);
        (self.pushes[entry(target)], self.is_target[usize::from(target)]) = (0, true);
        queue.clear();
        queue.push(target);
        let mut head = 0;
        while let Some(&square) = queue.get(head) {
            head += 1;
            self.is_live[usize::from(square)] = true;
            for direction in 0..4 {
                let from = self.next(square, direction);
                if self.next(from, direction) != WALL && self.pushes[entry(from)] == UNREACHABLE {
                    self.pushes[entry(from)] = self.pushes[entry(square)] + 1;
                    queue.push(from);
                }
            }
        }
    }

    pub fn square(&self, cell: usize) -> Option<Square> {
        self.squares.get(&(cell as u32)).copied()
    }

    #[inline(always)]
    pub fn neighbors_of(&self, square: Square) -> [Square; 4] {
        self.neighbors[usize::from(square)]
    }

    #[inline(always)]
    pub fn next(&self, square: Square, direction: usize) -> Square {
        self.neighbors[usize::from(square)][direction]
    }

    #[inline(always)]
    pub fn pushes_from(&self, square: Square) -> &[u32] {
        &self.pushes[usize::from(square) * self.boxes.len()..][..self.boxes.len()]
    }
}

/// The squares that the player can reach without pushing, with their distances.
pub struct ReachableArea {
    steps: Vec<u16>,
    queue: Vec<Square>,
    size: usize,
}

impl ReachableArea {
    const BLOCKED: u16 = u16::MAX;
    const UNREACHED: u16 = u16::MAX - 1;

    pub fn new(board: &Board, tracker: &mut LimitTracker) -> SearchResult<Self> {
        let squares = board.cells.len();
        Ok(Self {
            steps: tracker.allocate_zeroed(squares)?,
            queue: tracker.allocate_zeroed(squares)?,
            size: 0,
        })
    }

    /// Breadth-first search from `player`.
    pub fn flood(&mut self, board: &Board, boxes: &[Square], player: Square) {
        let (steps, queue) = (&mut self.steps[..], &mut self.queue[..]);
        steps.fill(Self::UNREACHED);
        boxes.iter().chain(&[WALL]).for_each(|&square| steps[usize::from(square)] = Self::BLOCKED);
        (steps[usize::from(player)], queue[0]) = (0, player);
        let (mut head, mut size) = (0, 1);
        while head < size {
            let next_distance = steps[usize::from(queue[head])] + 1;
            // Branchless, since whether a neighbor is new is unpredictable.
            for next in board.neighbors_of(queue[head]) {
                let existing = steps[usize::from(next)];
                let is_new = existing == Self::UNREACHED;
                steps[usize::from(next)] =
                    std::hint::select_unpredictable(is_new, next_distance, existing);
                queue[size] = next;
                size += usize::from(is_new);
            }
            head += 1;
        }
        self.size = size;
    }

    pub fn squares(&self) -> &[Square] {
        &self.queue[..self.size]
    }

    #[inline(always)]
    pub fn steps(&self, square: Square) -> Option<u16> {
        Some(self.steps[usize::from(square)]).filter(|&steps| steps < Self::UNREACHED)
    }

    #[inline(always)]
    pub fn has(&self, square: Square) -> bool {
        self.steps(square).is_some()
    }

    /// Whether `square` is a wall or has a box.
    #[inline(always)]
    pub fn is_blocked(&self, square: Square) -> bool {
        self.steps[usize::from(square)] == Self::BLOCKED
    }

    /// The destination of the box on `from`, if the player can push it in `direction` to a live
    /// square.
    #[inline(always)]
    pub fn push(&self, board: &Board, from: Square, direction: usize) -> Option<Square> {
        let (behind, to) = (board.next(from, opposite(direction)), board.next(from, direction));
        (self.has(behind) && !self.is_blocked(to) && board.is_live[usize::from(to)]).then_some(to)
    }

    /// The directions of a shortest walk to `square`, in reverse order.
    pub fn trace_back(&self, board: &Board, mut square: Square) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let previous_distance = self.steps(square)?.checked_sub(1)?;
            let back = (0..4)
                .find(|&back| self.steps(board.next(square, back)) == Some(previous_distance))?;
            square = board.next(square, back);
            Some(opposite(back))
        })
    }
}
