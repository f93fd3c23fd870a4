//! Many-to-many cost matrices.

use std::sync::OnceLock;

use super::constrained;
use super::delta_stepping::{Costs, DistanceQuery};
use super::distances::{DistanceStorage, Distances, find_column_distances, find_distances};
use super::query::{Query, ResolvedQuery};
use super::router::Router;
use super::storage::Graph;
use super::value::Value;
use crate::error::check_range;
use crate::support::limit_tracker::{LimitTracker, SearchAbort, SearchResult, into_outcome};
use crate::term::Term;
use crate::{Limits, Outcome, Reason, Result, parallel};

/// The searches of a matrix, of which a limit may have left some unfinished.
#[doc(hidden)]
#[derive(Debug, Default)]
pub struct PartialMatrix {
    /// The result of each search, or `None` if it is unfinished. It is empty if the matrix itself
    /// exceeds the memory limit.
    pub searches: Vec<Option<Distances>>,
    /// Whether each search gives a goal's column, and not a start's row.
    pub is_transposed: bool,
    /// The limit that stopped a search.
    pub stop_reason: Option<Reason>,
}

impl Router<'_> {
    /// The [`distances`](Self::distances) from each of `starts` to each of `goals`, found on all
    /// cores: a row for each start, indexed by position in `goals`. The query's start and goal
    /// are ignored.
    ///
    /// The limits on time and memory are for the whole matrix, and that on states for each search.
    ///
    /// ```
    /// # use wayfront::graph::{Graph, Query, Router};
    /// let graph = Graph::from_edges(["km"], (0..9).map(|node| (node, node + 1, [2])))?;
    /// let rows = Router::new(&graph).matrix(&Query::new(0, 0), &[0, 5], &[9, 1])?.found().unwrap();
    /// assert_eq!([rows[0].to_f64(), rows[1].to_f64()], [[18.0, 2.0], [8.0, f64::INFINITY]]);
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    pub fn matrix(
        &self,
        query: &Query,
        starts: &[usize],
        goals: &[usize],
    ) -> Result<Outcome<Vec<Distances>, Value>> {
        let matrix = self.search_matrix(query, starts, goals)?;
        into_outcome(matrix.into_rows(starts.len()).map(Some), Value::default(), || None)
    }

    /// Like [`matrix`](Self::matrix), but it keeps the searches that finished before a stop.
    #[doc(hidden)]
    pub fn search_matrix(
        &self,
        query: &Query,
        starts: &[usize],
        goals: &[usize],
    ) -> Result<PartialMatrix> {
        let resolved = query.resolve(self.graph)?;
        for (term, nodes) in [(Term::AnyStart, starts), (Term::AnyGoal, goals)] {
            let last_node = self.graph.nodes() as u64 - 1;
            nodes.iter().try_for_each(|&node| check_range(term, node as u64, 0, last_node))?;
        }
        let mut matrix = PartialMatrix::default();
        let tracker = &mut LimitTracker::start(&self.limits);
        let result = self.graph.with_subgraph(query, None, tracker, |graph, tracker| {
            matrix.run_searches(graph, query, &resolved, starts, goals, tracker)
        });
        match result {
            Ok(()) => {}
            Err(SearchAbort::Stopped(reason)) => matrix.stop_reason = Some(reason),
            Err(SearchAbort::Failed(error)) => return Err(*error),
        }
        Ok(matrix)
    }
}

impl PartialMatrix {
    fn run_searches(
        &mut self,
        graph: &Graph,
        query: &Query,
        resolved: &ResolvedQuery,
        starts: &[usize],
        goals: &[usize],
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let results = &mut self.searches;
        let entry_count = starts.len().saturating_mul(goals.len());
        if query.has_side_constraints() {
            tracker.charge(entry_count.saturating_mul(size_of::<Option<Value>>()))?;
            return search_each(starts, tracker, results, |start, tracker| {
                let query = query.clone().between(start, start);
                let costs = constrained::find_distances(graph, &query, Some(goals), tracker)?;
                Ok(Distances(DistanceStorage::Values(
                    goals.iter().map(|&goal| costs[goal]).collect(),
                )))
            });
        }
        tracker.charge(entry_count.saturating_mul(size_of::<u128>()))?;
        let decimals = graph.columns[resolved.cost_column].decimals;
        if starts.len() <= goals.len() || resolved.collect_limited_columns(graph).len() > 1 {
            return search_each(starts, tracker, results, |start, tracker| {
                let resolved = ResolvedQuery { start: start as u32, ..resolved.clone() };
                let costs = find_distances(graph, &resolved, Some(goals), tracker)?;
                collect_costs(goals.iter().map(|&goal| costs.get(goal)), decimals)
            });
        }
        // There are fewer searches to make backward from the goals, and then a copy to transpose.
        tracker.charge(entry_count * size_of::<u128>())?;
        self.is_transposed = true;
        search_each(goals, tracker, results, |goal, tracker| {
            let (adjacency, sources) = (graph.backward(), &[goal]);
            let (column, limit) = (resolved.cost_column, resolved.limits[resolved.cost_column]);
            let distance_query =
                DistanceQuery { graph, adjacency, column, limit, sources, goals: Some(starts) };
            let costs = find_column_distances(distance_query, tracker)?;
            collect_costs(starts.iter().map(|&start| costs.get(start)), decimals)
        })
    }

    /// A row for each start, unless a search was stopped.
    fn into_rows(self, start_count: usize) -> SearchResult<Vec<Distances>> {
        if let Some(reason) = self.stop_reason {
            return Err(SearchAbort::Stopped(reason));
        }
        let searches = self.searches.into_iter().flatten();
        if !self.is_transposed {
            return Ok(searches.collect());
        }
        let (mut columns, mut decimals) = (Vec::new(), 0);
        for Distances(storage) in searches {
            let DistanceStorage::Units(costs, column_decimals) = storage else {
                unreachable!("only a query without side constraints is searched backward")
            };
            columns.push(costs);
            decimals = column_decimals;
        }
        let get_row = |start| collect_costs(columns.iter().map(|costs| costs.get(start)), decimals);
        (0..start_count).map(get_row).collect()
    }
}

/// A row or a column of a matrix, whose memory is already charged.
fn collect_costs(
    costs: impl ExactSizeIterator<Item = Option<u128>>,
    decimals: u32,
) -> SearchResult<Distances> {
    let mut wide_costs = Vec::new();
    LimitTracker::unlimited().reserve(&mut wide_costs, costs.len())?;
    wide_costs.extend(costs.map(|cost| cost.unwrap_or(u128::MAX)));
    Ok(Distances(DistanceStorage::Units(Costs::Wide(wide_costs), decimals)))
}

/// Searches from each of `nodes` on all cores, until one search fails or is stopped.
fn search_each(
    nodes: &[usize],
    tracker: &LimitTracker,
    results: &mut Vec<Option<Distances>>,
    search: impl Fn(usize, &mut LimitTracker) -> SearchResult<Distances> + Sync,
) -> SearchResult<()> {
    let failure = OnceLock::new();
    let search_from = |limits: &mut Limits, &node: &usize| {
        let limits = Limits { time: tracker.remaining_limits().time, ..limits.clone() };
        let result =
            failure.get().is_none().then(|| search(node, &mut LimitTracker::start(&limits)))?;
        result.map_err(|abort| failure.set(abort)).ok()
    };
    *results = parallel::run_queries(
        &tracker.remaining_limits_with_states(),
        |limits, _| limits,
        nodes,
        search_from,
    );
    failure.into_inner().map_or(Ok(()), Err)
}
