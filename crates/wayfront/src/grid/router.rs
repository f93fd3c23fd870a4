//! The queries that a grid answers.

use std::fmt;

use super::query::{KernelResult, OutputKind};
use super::workspace::Workspace;
use super::{Distances, Grid, Position, Route, Tradeoff, plan};
use crate::support::limit_tracker::{LimitTracker, SearchAbort, SearchResult};
use crate::term::Term;
use crate::{Limits, Outcome, Reason, Result, parallel};

/// Answers queries on any [`Grid`], and keeps its memory from one query to the next.
///
/// A move goes up, down, left or right and costs 1. Entering a
/// [`Cell::Wall`](super::Cell::Wall), the goal included, takes one of the query's `breaks`.
///
/// Every query fails with an [`Error`](crate::Error) if a position is off the grid, a start is
/// not open, or allocation fails. At worst it takes time in proportion to the cells
/// times the breaks that a route can use, and memory in proportion to the cells.
#[derive(Default)]
pub struct Router {
    limits: Limits,
    workspace: Workspace,
}

impl Router {
    /// A router without limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// A router that applies `limits` to each query.
    pub fn with_limits(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }

    /// Applies `limits` to later queries, and keeps the router's memory.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// The fewest moves from `start` to `goal`.
    ///
    /// ```
    /// # use wayfront::grid::{Cell, Grid, Router};
    /// let grid = Grid::from_fn(1, 3, |_, column| [Cell::Open, Cell::Wall][column % 2])?;
    /// assert_eq!(Router::new().cost(&grid, (0, 0), (0, 2), 1)?.found(), Some(2));
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    pub fn cost(
        &mut self,
        grid: &Grid,
        start: Position,
        goal: Position,
        breaks: u64,
    ) -> Result<Outcome<u64>> {
        self.find_answer(grid, start, goal, breaks, OutputKind::Cost, |answer, _| {
            Ok(answer.front[0].0)
        })
    }

    /// A route with the fewest moves from `start` to `goal`.
    ///
    /// An equally short route may break fewer walls. To break the fewest, query again with the
    /// breaks of the first point of [`tradeoff`](Self::tradeoff).
    pub fn route(
        &mut self,
        grid: &Grid,
        start: Position,
        goal: Position,
        breaks: u64,
    ) -> Result<Outcome<Route>> {
        self.find_answer(grid, start, goal, breaks, OutputKind::Route, |answer, tracker| {
            Route::new(grid, start, answer.moves, tracker)
        })
    }

    /// The fewest moves from `start` to `goal` for every number of breaks from 0 to `breaks`.
    ///
    /// ```
    /// use wayfront::grid::{Cell, Grid, Router};
    ///
    /// let mut grid = Grid::new(2, 3)?;
    /// grid.row_mut(0)[1] = Cell::Wall;
    /// let curve = Router::new().tradeoff(&grid, (0, 0), (0, 2), 5)?.found().unwrap();
    /// assert_eq!([0, 1, 2].map(|breaks| curve.cost(breaks)), [Some(4), Some(2), Some(2)]);
    /// assert_eq!(curve.cost(6), None);
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    pub fn tradeoff(
        &mut self,
        grid: &Grid,
        start: Position,
        goal: Position,
        breaks: u64,
    ) -> Result<Outcome<Tradeoff>> {
        self.find_answer(grid, start, goal, breaks, OutputKind::Tradeoff, |answer, _| {
            Ok(Tradeoff { front: answer.front, max_breaks: breaks })
        })
    }

    /// The fewest moves to every cell from the nearest of `starts`. The outcome is never
    /// [`Outcome::Unreachable`]: an unreachable cell has no distance.
    ///
    /// ```
    /// use wayfront::grid::{Grid, Router};
    ///
    /// let grid = Grid::new(1, 5)?;
    /// let distances = Router::new().distances(&grid, &[(0, 0), (0, 4)], 0)?.found().unwrap();
    /// assert_eq!(distances.iter().flatten().collect::<Vec<_>>(), [0, 1, 2, 1, 0]);
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    pub fn distances(
        &mut self,
        grid: &Grid,
        starts: &[Position],
        breaks: u64,
    ) -> Result<Outcome<Distances>> {
        starts.iter().try_for_each(|&start| grid.check_start(start))?;
        self.run_search(|workspace, tracker| {
            Distances::search(grid, starts, breaks, workspace, tracker).map(Some)
        })
    }

    /// Calls `run_query` for each of `queries` on all cores, and returns the answers in order. Each
    /// core has a router with these limits, and an equal share of their memory.
    pub fn batch<Q: Sync, T: Send>(
        &self,
        queries: &[Q],
        run_query: impl Fn(&mut Self, &Q) -> T + Sync,
    ) -> Vec<T> {
        parallel::run_queries(
            &self.limits,
            |limits, _| Self::with_limits(limits),
            queries,
            run_query,
        )
    }

    fn find_answer<T>(
        &mut self,
        grid: &Grid,
        start: Position,
        goal: Position,
        breaks: u64,
        output: OutputKind,
        convert: impl Fn(KernelResult, &mut LimitTracker) -> SearchResult<T>,
    ) -> Result<Outcome<T>> {
        grid.check_start(start)?;
        grid.check_position(Term::Goal, goal)?;
        self.run_search(|workspace, tracker| {
            let answer = plan::solve(grid, start, goal, breaks, output, workspace, tracker)?;
            (!answer.front.is_empty()).then(|| convert(answer, tracker)).transpose()
        })
    }

    fn run_search<T>(
        &mut self,
        search: impl Fn(&mut Workspace, &mut LimitTracker) -> SearchResult<Option<T>>,
    ) -> Result<Outcome<T>> {
        let workspace = &mut self.workspace;
        LimitTracker::run_search(&self.limits, |tracker| {
            let retained_bytes = workspace.allocated_bytes();
            match tracker.charge(retained_bytes).and_then(|()| search(workspace, tracker)) {
                // Tables retained from earlier queries must not make this one exceed the memory
                // limit.
                Err(SearchAbort::Stopped(Reason::Memory)) if retained_bytes > 0 => {
                    *workspace = Workspace::default();
                    tracker.release(usize::MAX);
                    search(workspace, tracker)
                }
                result => result,
            }
        })
    }
}

impl fmt::Debug for Router {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Router").field("limits", &self.limits).finish_non_exhaustive()
    }
}
