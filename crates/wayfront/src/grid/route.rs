//! A route on a grid.

use std::fmt;

use super::{Cell, Grid, Position};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// One move. The order is that of [`Direction::offsets`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Up,
    Left,
    Right,
    Down,
}

impl Direction {
    pub(super) const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    /// What each direction adds, wrapping, to an index in a table with rows `stride` apart.
    pub(super) fn offsets(stride: usize) -> [usize; 4] {
        [stride.wrapping_neg(), usize::MAX, 1, stride]
    }

    pub(super) fn reversed(self) -> Self {
        Self::ALL[3 - self as usize]
    }

    pub(super) fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    pub(super) fn apply(self, (row, column): Position) -> Position {
        const ROWS: [isize; 4] = [-1, 0, 0, 1];
        const COLUMNS: [isize; 4] = [0, -1, 1, 0];
        let index = self as usize;
        (row.wrapping_add_signed(ROWS[index]), column.wrapping_add_signed(COLUMNS[index]))
    }
}

/// A shortest route, and the walls that it breaks. It takes about a byte a move.
#[derive(Clone, PartialEq, Eq)]
pub struct Route {
    start: Position,
    moves: Vec<Direction>,
    /// A bit for each move: whether it enters a wall.
    break_mask: Vec<u64>,
}

impl Route {
    pub(super) fn new(
        grid: &Grid,
        start: Position,
        moves: Vec<Direction>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        let mut break_mask = tracker.allocate_zeroed::<u64>(moves.len().div_ceil(64))?;
        let (break_costs, offsets) = (grid.break_costs(), Direction::offsets(grid.stride()));
        let mut cell = grid.index(start);
        for (word, moves) in break_mask.iter_mut().zip(moves.chunks(64)) {
            for (bit, &direction) in moves.iter().enumerate() {
                cell = cell.wrapping_add(offsets[direction as usize]);
                *word |= u64::from(break_costs[cell] == Cell::Wall as u8) << bit;
            }
        }
        Ok(Self { start, moves, break_mask })
    }

    pub(super) fn into_moves(self) -> Vec<Direction> {
        self.moves
    }

    /// The number of moves.
    pub fn cost(&self) -> u64 {
        self.moves.len() as u64
    }

    /// The number of walls broken.
    pub fn breaks(&self) -> u64 {
        self.break_mask.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// Every cell from the start to the goal, both included.
    pub fn path(&self) -> impl ExactSizeIterator<Item = Position> + Clone + '_ {
        let mut position = self.start;
        (0..self.moves.len() + 1).map(move |step| {
            if step > 0 {
                position = self.moves[step - 1].apply(position);
            }
            position
        })
    }

    /// The walls broken, in order.
    pub fn broken(&self) -> impl Iterator<Item = Position> + Clone + '_ {
        let entered = self.path().skip(1).enumerate();
        entered
            .filter(|(step, _)| self.break_mask[step / 64] >> (step % 64) & 1 == 1)
            .map(|(_, position)| position)
    }
}

impl fmt::Debug for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Route")
            .field("cost", &self.cost())
            .field("path", &self.path().collect::<Vec<_>>())
            .field("broken", &self.broken().collect::<Vec<_>>())
            .finish()
    }
}
