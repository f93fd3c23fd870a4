//! A lower bound on the pushes: a minimum-cost matching of boxes to targets by the Hungarian
//! method, ignoring collisions between boxes.

use super::board::{Board, Square, UNREACHABLE};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

const UNMATCHED: usize = usize::MAX;

/// A target, or a dummy for a spare box.
#[derive(Clone, Copy)]
struct Column {
    potential: i64,
    /// The box that it is matched to.
    row: usize,
}

/// A column in the search for an augmenting path.
#[derive(Clone, Copy)]
struct Visit {
    column: usize,
    distance: i64,
    previous: usize,
}

#[derive(Default)]
pub struct Matching {
    columns: Vec<Column>,
    working_columns: Vec<Column>,
    visits: Vec<Visit>,
}

impl Matching {
    /// Matches `boxes` in O(n³). `None` if some target cannot receive a box.
    pub fn solve(
        &mut self,
        board: &Board,
        boxes: &[Square],
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<u32>> {
        self.working_columns.clear();
        self.working_columns.resize(boxes.len(), Column { potential: 0, row: UNMATCHED });
        let pushes = |row: usize| board.pushes_from(boxes[row]);
        for row in 0..boxes.len() {
            tracker.poll_limits()?;
            self.augment(row, pushes);
        }
        self.columns.clone_from(&self.working_columns);
        Ok(self.total(pushes))
    }

    /// The bound after moving box `box_index` of the last [`solve`](Self::solve) to `to`, in O(n²).
    pub fn solve_after_push(
        &mut self,
        board: &Board,
        boxes: &[Square],
        box_index: usize,
        to: Square,
    ) -> Option<u32> {
        let unmatch = |&column: &Column| Column {
            row: if column.row == box_index { UNMATCHED } else { column.row },
            ..column
        };
        self.working_columns.clear();
        self.working_columns.extend(self.columns.iter().map(unmatch));
        let pushes = |row: usize| board.pushes_from(if row == box_index { to } else { boxes[row] });
        self.augment(box_index, pushes);
        self.total(pushes)
    }

    fn total<'a>(&self, pushes: impl Fn(usize) -> &'a [u32]) -> Option<u32> {
        let matched = self
            .working_columns
            .iter()
            .enumerate()
            .map(|(index, column)| pushes(column.row)[index]);
        Some(matched.fold(0, u32::saturating_add)).filter(|&total| total < UNREACHABLE)
    }

    /// Dijkstra over reduced costs, from an unmatched box to the nearest free column.
    fn augment<'a>(&mut self, root: usize, pushes: impl Fn(usize) -> &'a [u32]) {
        let (columns, visits) = (&mut self.working_columns[..], &mut self.visits);
        visits.clear();
        visits.extend((0..columns.len()).map(|column| Visit {
            column,
            distance: i64::MAX,
            previous: UNMATCHED,
        }));
        // The visits before `settled` are final, and `previous` is an index among them.
        let (mut row, mut offset, mut settled) = (root, 0, 0_usize);
        while row != UNMATCHED {
            let (costs, mut nearest) = (pushes(row), (i64::MAX, settled));
            for (index, visit) in visits.iter_mut().enumerate().skip(settled) {
                let column = columns[visit.column];
                let distance = offset + i64::from(costs[visit.column]) - column.potential;
                if distance < visit.distance {
                    (visit.distance, visit.previous) = (distance, settled.wrapping_sub(1));
                }
                // Ties prefer an unmatched column, which ends the search.
                let rank = 2 * visit.distance + i64::from(column.row != UNMATCHED);
                if rank < nearest.0 {
                    nearest = (rank, index);
                }
            }
            visits.swap(settled, nearest.1);
            let Visit { column, distance, .. } = visits[settled];
            settled += 1;
            row = columns[column].row;
            if row != UNMATCHED {
                offset = distance - i64::from(pushes(row)[column]) + columns[column].potential;
            }
        }
        let mut last = visits[settled - 1];
        for visit in &visits[..settled] {
            columns[visit.column].potential += visit.distance - last.distance;
        }
        while let Some(&predecessor) = visits.get(last.previous) {
            columns[last.column].row = columns[predecessor.column].row;
            last = predecessor;
        }
        columns[last.column].row = root;
    }
}
