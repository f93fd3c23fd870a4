//! The entry points of raster queries.

use std::fmt;

use super::cells::Raster;
use super::dijkstra::Dijkstra;
use super::front::remove_rounding_ties;
use super::limited::MoveGraph;
use super::moves::Moves;
use super::options::{Options, Resource};
use super::query::{Progress, RouteQuery};
use super::route::Route;
use crate::message::error_message;
use crate::position::Position;
use crate::support::limit_tracker::{LimitTracker, SearchResult, into_outcome};
use crate::term::Term;
use crate::{Error, Limits, Outcome, Result, parallel};

/// Runs queries on one [`Raster`], and reuses its memory between them.
///
/// A query fails with an [`Error`] if a cell is off the raster, a start is a wall or impassable, a
/// layer is unknown, a limit is negative, sums could overflow or be [inaccurate](super#sums), or an
/// allocation fails. A limit on a layer makes the problem NP-hard, so set [`Limits`] for untrusted
/// input.
pub struct Router<'a> {
    raster: &'a Raster,
    limits: Limits,
    dijkstra: Dijkstra,
    may_use_two_threads: bool,
}

impl<'a> Router<'a> {
    /// A router without limits. It may use a second thread within a query.
    pub fn new(raster: &'a Raster) -> Self {
        Self::with_limits(raster, Limits::new())
    }

    /// A router that applies `limits` to each query.
    pub fn with_limits(raster: &'a Raster, limits: Limits) -> Self {
        Self { raster, limits, dijkstra: Dijkstra::new(), may_use_two_threads: true }
    }

    /// Applies `limits` to later queries, and keeps the router's memory.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// A cheapest route within the limits of `options`. A stopped search returns the best such route
    /// that it has found.
    ///
    /// It takes the time of Dijkstra's algorithm if the cheapest route satisfies the limits. The
    /// [module](super) has an example.
    pub fn route(
        &mut self,
        start: Position,
        goal: Position,
        options: &Options,
    ) -> Result<Outcome<Route, f64>> {
        let query = self.resolve_query(start, goal, options)?;
        let (tracker, mut progress) = (&mut LimitTracker::start(&self.limits), Progress::default());
        let result = self.find_route(&query, &mut progress, tracker);
        let Progress { mut routes, lower_bound } = progress;
        let bound = routes.iter().map(Route::cost).fold(lower_bound, f64::min);
        into_outcome(result.map(|()| routes.pop()), bound, || routes.pop())
    }

    /// A route for each Pareto-optimal pair of cost and `layer`, cheapest first, within the limits of
    /// `options`. The layer `breaks` counts broken walls. A stopped search returns the pairs that it
    /// has found.
    ///
    /// It takes time in proportion to the cells times the largest front at a cell, which for
    /// arbitrary floats grows quickly with the distance.
    ///
    /// ```
    /// # use wayfront::raster::{Options, Raster, Router};
    /// let raster = Raster::new(3, &[1.0; 6])?.layer("risk", &[0.0, 9.0, 0.0, 0.0, 0.0, 0.0])?;
    /// let front = Router::new(&raster).tradeoff((0, 0), (0, 2), "risk", &Options::new())?;
    /// let front = front.found().unwrap();
    /// assert_eq!([front[0].cost(), front[1].cost()], [2.0, 4.0]);
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    pub fn tradeoff(
        &mut self,
        start: Position,
        goal: Position,
        layer: &str,
        options: &Options,
    ) -> Result<Outcome<Vec<Route>, f64>> {
        let mut query = self.resolve_query(start, goal, options)?;
        let (resource, resources) =
            (Resource::from_name(self.raster, layer)?, &mut query.limits.resources);
        let index = resources.iter().position(|limit| limit.0 == resource).unwrap_or_else(|| {
            resources.push((resource, f64::INFINITY));
            resources.len() - 1
        });
        let (tracker, mut progress) = (&mut LimitTracker::start(&self.limits), Progress::default());
        let result = if resource == Resource::Breaks && resources[index].1.is_infinite() {
            // No wall can be broken, so the front has one point.
            resources.pop();
            let result = self.find_route(&query, &mut progress, tracker);
            result.inspect_err(|_| progress.routes.clear())
        } else {
            self.search_graph(&query, Some(index + 1), &mut progress, tracker)
        };
        let mut front = remove_rounding_ties(progress.routes, resource);
        let result = result.map(|()| (!front.is_empty()).then(|| std::mem::take(&mut front)));
        into_outcome(result, progress.lower_bound, || Some(front))
    }

    /// The minimum cost to each cell from the nearest of `starts`, row by row. It is infinite where
    /// no route is within the limits of `options`. The outcome is never [`Outcome::Unreachable`].
    ///
    /// It visits only the cells within [`Options::max_cost`]. With breaks or a limit on a layer, it
    /// runs a label search from each start.
    ///
    /// ```
    /// # use wayfront::raster::{Options, Raster, Router, StepCost};
    /// let raster = Raster::new(3, &[1.0, 3.0, 5.0])?.step_cost(StepCost::Mean).spacing(1.0, 10.0)?;
    /// let costs = Router::new(&raster).distances(&[(0, 0)], &Options::new().max_cost(50.0))?;
    /// assert_eq!(costs.found().unwrap(), [0.0, 20.0, f64::INFINITY]);
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    pub fn distances(
        &mut self,
        starts: &[Position],
        options: &Options,
    ) -> Result<Outcome<Vec<f64>, f64>> {
        let (raster, limits) = (self.raster, options.resolve_limits(self.raster)?);
        let moves = Moves::new(raster, options.diagonal, limits.may_break_walls());
        let starts = starts.iter().map(|&start| self.resolve_start(Term::AnyStart, start));
        let starts = starts.collect::<Result<Vec<_>>>()?;
        let tracker = &mut LimitTracker::start(&self.limits);
        let distances = if limits.resources.is_empty() {
            let result =
                self.dijkstra.search(raster, &moves, &starts, None, limits.max_cost, tracker);
            result.and_then(|()| self.dijkstra.collect_distances(raster, tracker))
        } else {
            MoveGraph::get_or_build(raster, &moves, &limits, tracker)
                .and_then(|graph| graph.find_distances(raster, &limits, &starts, tracker))
        };
        into_outcome(distances.map(Some), 0.0, || None)
    }

    /// Calls `run_query` for each of `queries` on all cores, and returns the results in order. Each
    /// core has a router with these limits, and an equal fraction of their memory.
    ///
    /// ```
    /// # use wayfront::raster::{Options, Raster, Router};
    /// let raster = Raster::new(4, &[0.5; 4])?;
    /// let costs = Router::new(&raster).batch(&[(0, 1), (0, 3)], |router, &goal| {
    ///     Some(router.route((0, 0), goal, &Options::new()).ok()?.found()?.cost())
    /// });
    /// assert_eq!(costs, [Some(0.5), Some(1.5)]);
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    pub fn batch<Q: Sync, T: Send>(
        &self,
        queries: &[Q],
        run_query: impl Fn(&mut Self, &Q) -> T + Sync,
    ) -> Vec<T> {
        let raster = self.raster;
        let create_router = |limits, thread_count| Self {
            may_use_two_threads: thread_count == 1,
            ..Self::with_limits(raster, limits)
        };
        parallel::run_queries(&self.limits, create_router, queries, run_query)
    }

    fn resolve_start(&self, term: Term, position: Position) -> Result<usize> {
        let start = self.raster.resolve_position(term, position)?;
        if self.raster.costs.values[start].is_infinite() {
            return Err(Error::invalid_raster(error_message!(
                "core-raster-impassable-start",
                "the start {row},{column} is on an impassable cell",
                row = position.0,
                column = position.1
            )));
        } else if self.raster.get_open_costs()[start].is_infinite() {
            return Err(Error::BlockedStart { position });
        }
        Ok(start)
    }

    fn resolve_query(
        &self,
        start: Position,
        goal: Position,
        options: &Options,
    ) -> Result<RouteQuery<'a>> {
        let limits = options.resolve_limits(self.raster)?;
        Ok(RouteQuery {
            moves: Moves::new(self.raster, options.diagonal, limits.may_break_walls()),
            limits,
            start: self.resolve_start(Term::Start, start)?,
            goal: self.raster.resolve_position(Term::Goal, goal)?,
        })
    }

    /// Finds the cheapest route, and searches the graph only if that violates a limit.
    fn find_route(
        &mut self,
        query: &RouteQuery,
        progress: &mut Progress,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let RouteQuery { ref moves, ref limits, start, goal } = *query;
        if moves.costs[goal].is_infinite() {
            return Ok(());
        }
        let result = self.dijkstra.search(
            self.raster,
            moves,
            &[start],
            Some(goal),
            limits.max_cost,
            tracker,
        );
        progress.lower_bound = self.dijkstra.lower_bound();
        result?;
        let Some(cells) = self.dijkstra.trace_path(moves, goal, tracker)? else { return Ok(()) };
        let route = Route::from_cells(self.raster, moves, &cells);
        if route.is_within(limits) {
            progress.routes.push(route);
            return Ok(());
        }
        progress.lower_bound = route.cost();
        self.search_graph(query, None, progress, tracker)
    }

    fn search_graph(
        &self,
        query: &RouteQuery,
        tradeoff_column: Option<usize>,
        progress: &mut Progress,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let graph = MoveGraph::get_or_build(self.raster, &query.moves, &query.limits, tracker)?;
        let may_use_two_threads = self.may_use_two_threads;
        graph.find_routes(
            self.raster,
            query,
            tradeoff_column,
            may_use_two_threads,
            progress,
            tracker,
        )
    }
}

impl fmt::Debug for Router<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Router").field("limits", &self.limits).finish_non_exhaustive()
    }
}
