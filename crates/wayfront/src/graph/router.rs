//! The entry points of graph queries.

use std::fmt;

use super::planner::Planner;
use super::query::{Query, ResolvedQuery};
use super::results::{Diagnosis, Route};
use super::storage::Graph;
use super::value::Value;
use super::{constrained, diagnosis};
use crate::parallel;
use crate::support::limit_tracker::{LimitTracker, into_outcome};
use crate::{Limits, Outcome, Result};

/// Runs queries on one [`Graph`], and reuses its memory between them.
///
/// A query fails with an [`Error`](crate::Error) if it names a node or column that the graph
/// lacks, a limit is negative, or an allocation fails. The problem is NP-hard, so set
/// [`Limits`] for untrusted graphs.
pub struct Router<'a> {
    pub(super) graph: &'a Graph,
    pub(super) limits: Limits,
    planner: Planner,
}

impl<'a> Router<'a> {
    /// A router without limits. It may use a second thread within a query.
    pub fn new(graph: &'a Graph) -> Self {
        Self::with_limits(graph, Limits::new())
    }

    /// A router that applies `limits` to each query.
    pub fn with_limits(graph: &'a Graph, limits: Limits) -> Self {
        Self { graph, limits, planner: Planner::new() }
    }

    /// Applies `limits` to later queries, and keeps the router's memory.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// A route that minimizes the query's column, within its limits.
    ///
    /// Without limits this is Dijkstra's algorithm. With them it expands at most one label for each
    /// node and combination of amounts. A stopped search returns the best route within the limits
    /// that it has found, unless the query has tanks, windows or turns.
    ///
    /// ```
    /// # use wayfront::graph::{Graph, Query, Router};
    /// let graph = Graph::from_edges(["time", "toll"], [(0, 1, [3, 5]), (0, 1, [8, 1])])?;
    /// let route = Router::new(&graph).route(&Query::new(0, 1).max("toll", 4))?;
    /// assert_eq!(route.found().unwrap().cost(), 8.into());
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    pub fn route(&mut self, query: &Query) -> Result<Outcome<Route, Value>> {
        let resolved = query.resolve(self.graph)?;
        let (tracker, mut routes) = (&mut LimitTracker::start(&self.limits), Vec::new());
        let route = self.graph.with_subgraph(query, None, tracker, |graph, tracker| {
            if query.has_side_constraints() {
                constrained::find_route(graph, query, tracker)
            } else {
                self.planner.find_front(graph, &resolved, &mut routes, tracker)?;
                Ok(routes.pop())
            }
        });
        into_outcome(route, self.get_lower_bound(&resolved, tracker), || routes.pop())
    }

    /// A route for each Pareto-optimal pair of cost and `column`, cheapest first,
    /// within the query's limits. A stopped search returns the pairs that it has found.
    ///
    /// It takes time in proportion to the edges times the largest front at a node.
    ///
    /// ```
    /// # use wayfront::graph::{Graph, Query, Router};
    /// let graph = Graph::from_edges(["time", "toll"], [(0, 1, [3, 5]), (0, 1, [8, 1])])?;
    /// let front = Router::new(&graph).tradeoff(&Query::new(0, 1), "toll")?.found().unwrap();
    /// assert_eq!([front[0].cost(), front[1].cost()], [3.into(), 8.into()]);
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    pub fn tradeoff(&mut self, query: &Query, column: &str) -> Result<Outcome<Vec<Route>, Value>> {
        let mut resolved = query.resolve(self.graph)?;
        let index = self.graph.find_unsigned_column(column)?;
        resolved.tradeoff_column = (index != resolved.cost_column).then_some(index);
        let (tracker, mut front) = (&mut LimitTracker::start(&self.limits), Vec::new());
        let result = self.graph.with_subgraph(query, Some(column), tracker, |graph, tracker| {
            if query.has_side_constraints() {
                constrained::find_front(graph, query, resolved.tradeoff_column, &mut front, tracker)
            } else {
                self.planner.find_front(graph, &resolved, &mut front, tracker)
            }
        });
        if result.is_err() && resolved.tradeoff_column.is_none() {
            // The front has one point, and the best route of a stopped search may not be optimal.
            front.clear();
        }
        match result {
            Ok(()) if !front.is_empty() => Ok(Outcome::Found(front)),
            result => into_outcome(
                result.map(|()| None),
                self.get_lower_bound(&resolved, tracker),
                || Some(front),
            ),
        }
    }

    /// Explains why a query has no route. If it has one, nothing is too tight and there are no
    /// remedies. The outcome is never [`Outcome::Unreachable`].
    ///
    /// It makes up to three [`route`](Self::route) searches for each limit, and a binary search
    /// for each tank.
    ///
    /// ```
    /// # use wayfront::graph::{Graph, Query, Router};
    /// let graph = Graph::from_edges(["time", "toll"], [(0, 1, [3, 5]), (0, 1, [8, 1])])?;
    /// let diagnosis = Router::new(&graph).diagnose(&Query::new(0, 1).max("toll", 0))?;
    /// assert_eq!(diagnosis.found().unwrap().remedies[0].amount, 1.into());
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    pub fn diagnose(&mut self, query: &Query) -> Result<Outcome<Diagnosis, Value>> {
        let resolved = query.resolve(self.graph)?;
        let tracker = &mut LimitTracker::start(&self.limits);
        let diagnosis = self.graph.with_subgraph(query, None, tracker, |graph, tracker| {
            diagnosis::diagnose(graph, query, &resolved, &mut self.planner, tracker)
        });
        into_outcome(diagnosis.map(Some), Value::default(), || None)
    }

    /// Calls `run_query` for each of `queries` on all cores, and returns the results in order. Each
    /// core has a router with these limits, and an equal fraction of their memory.
    ///
    /// ```
    /// use wayfront::graph::{Graph, Query, Router};
    ///
    /// let graph = Graph::from_edges(["km"], (0..9).map(|node| (node, node + 1, [2])))?;
    /// let queries = [Query::new(0, 9), Query::new(9, 0)];
    /// let routes = Router::new(&graph).batch(&queries, Router::route);
    /// assert_eq!(routes[0].clone()?.found().unwrap().cost().to_u64(), Some(18));
    /// assert_eq!(routes[1], Ok(wayfront::Outcome::Unreachable));
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    pub fn batch<Q: Sync, T: Send>(
        &self,
        queries: &[Q],
        run_query: impl Fn(&mut Self, &Q) -> T + Sync,
    ) -> Vec<T> {
        let graph = self.graph;
        let create_router = |limits, thread_count| {
            let mut router = Self::with_limits(graph, limits);
            router.planner.heuristic.may_use_two_threads &= thread_count == 1;
            router
        };
        parallel::run_queries(&self.limits, create_router, queries, run_query)
    }

    fn get_lower_bound(&self, resolved: &ResolvedQuery, tracker: &LimitTracker) -> Value {
        let column = &self.graph.columns[resolved.cost_column];
        column.to_value(u128::from(tracker.lower_bound()) << column.shift())
    }
}

impl fmt::Debug for Router<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Router").field("limits", &self.limits).finish_non_exhaustive()
    }
}
