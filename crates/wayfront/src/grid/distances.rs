//! Distances from the nearest of several starts to every cell.

use std::fmt;

use super::bfs::BreadthFirstSearch;
use super::lane::{Lane, with_lane};
use super::query::WallPolicy;
use super::workspace::Workspace;
use super::{Cell, Grid, Position};
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::pages::Pages;

const UNREACHED: u32 = u32::MAX;

/// The fewest moves from any start to each cell of a grid.
#[derive(Clone, PartialEq, Eq)]
pub struct Distances {
    rows: usize,
    columns: usize,
    /// Laid out as the grid's padded cells.
    costs: Pages<u32>,
}

impl Distances {
    /// The fewest moves to `position`, or `None` if it is out of reach or off the grid.
    pub fn get(&self, (row, column): Position) -> Option<u64> {
        if row >= self.rows || column >= self.columns {
            return None;
        }
        let cost = self.costs[(row + 1) * (self.columns + 1) + column];
        (cost != UNREACHED).then_some(cost.into())
    }

    /// [`get`](Self::get) for every cell, row by row.
    pub fn iter(&self) -> impl Iterator<Item = Option<u64>> + '_ {
        (0..self.rows)
            .flat_map(move |row| (0..self.columns).map(move |column| self.get((row, column))))
    }

    pub(super) fn search(
        grid: &Grid,
        starts: &[Position],
        breaks: u64,
        workspace: &mut Workspace,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        let count = |cell: Cell| {
            grid.break_costs().iter().filter(|&&break_cost| break_cost == cell as u8).count()
        };
        let (open_count, wall_count) = (count(Cell::Open), count(Cell::Wall));
        let (wall_policy, unreached_count) = match breaks {
            0 => (WallPolicy::Break(0), open_count),
            _ if breaks >= wall_count as u64 => (WallPolicy::Ignore, open_count + wall_count),
            // With nothing solid, a shortest route never needs more moves than this.
            _ if open_count + wall_count == grid.rows() * grid.columns()
                && breaks >= (grid.rows() + grid.columns()) as u64 =>
            {
                (WallPolicy::Ignore, open_count + wall_count)
            }
            _ => (WallPolicy::Break(breaks as u32), open_count + wall_count),
        };
        let mut costs = tracker.allocate_pages(grid.break_costs().len())?;
        costs.fill(UNREACHED);
        with_lane!(wall_policy.breaks(), L => {
            fill_costs(BreadthFirstSearch::<L>::new(grid, starts, wall_policy, workspace, tracker)?, unreached_count, &mut costs, tracker)?
        });
        Ok(Self { rows: grid.rows(), columns: grid.columns(), costs })
    }
}

/// Runs `bfs` until it is empty or `unreached_count` cells have been reached.
fn fill_costs<L: Lane>(
    mut bfs: BreadthFirstSearch<L>,
    mut unreached_count: usize,
    costs: &mut [u32],
    tracker: &mut LimitTracker,
) -> SearchResult<()> {
    loop {
        let depth = bfs.depth() as u32;
        for cell in bfs.layer() {
            unreached_count -= usize::from(costs[cell] == UNREACHED);
            costs[cell] = costs[cell].min(depth);
        }
        if unreached_count == 0 || !bfs.advance::<false>(|_| true, tracker)? {
            return Ok(());
        }
    }
}

impl fmt::Debug for Distances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Distances of {} x {}", self.rows, self.columns)
    }
}
