//! The minimum cost from one node to every other.

use super::constrained;
use super::delta_stepping::{Costs, DistanceQuery};
use super::float::Rounder;
use super::label_search::CallbackSearch;
use super::query::{Query, ResolvedQuery};
use super::router::Router;
use super::storage::Graph;
use super::value::Value;
use crate::support::limit_tracker::{LimitTracker, SearchResult, into_outcome};
use crate::{Outcome, Result};

/// The minimum cost from one start to each node, or to each goal of a [`Router::matrix`].
#[derive(Debug, Clone)]
pub struct Distances(pub(super) DistanceStorage);

#[derive(Debug, Clone)]
pub(super) enum DistanceStorage {
    /// Fixed-point costs, and their number of decimal places.
    Units(Costs, u32),
    /// Sums with stops, turns and waits, which may not fit in a column's units.
    Values(Vec<Option<Value>>),
}

impl Distances {
    /// The cost of a node, or of the goal at that position. `None` if it is unreachable, or
    /// there is no such node.
    pub fn get(&self, node: usize) -> Option<Value> {
        match &self.0 {
            _ if node >= self.len() => None,
            DistanceStorage::Units(costs, decimals) => {
                Some(Value::new(costs.get(node)?, *decimals))
            }
            DistanceStorage::Values(values) => values[node],
        }
    }

    /// [`get`](Self::get) for every node or goal, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Option<Value>> + '_ {
        (0..self.len()).map(|node| self.get(node))
    }

    /// The nearest float to each cost, and infinity for an unreachable node.
    pub fn to_f64(&self) -> Vec<f64> {
        match &self.0 {
            DistanceStorage::Units(costs, decimals) => {
                let rounder = Rounder::new(*decimals);
                let get_float = |node| costs.get(node).map(|units| rounder.round_to_f64(units));
                (0..costs.len()).map(|node| get_float(node).unwrap_or(f64::INFINITY)).collect()
            }
            DistanceStorage::Values(values) => {
                values.iter().map(|value| value.map_or(f64::INFINITY, Value::to_f64)).collect()
            }
        }
    }

    fn len(&self) -> usize {
        match &self.0 {
            DistanceStorage::Units(costs, _) => costs.len(),
            DistanceStorage::Values(values) => values.len(),
        }
    }
}

impl PartialEq for Distances {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Router<'_> {
    /// The cost of the best route from the query's start to each node, within the query's limits.
    /// Its goal is ignored. The outcome is never [`Outcome::Unreachable`].
    ///
    /// If only the cost is limited, it takes about the time of Dijkstra's algorithm. Limits on other
    /// columns multiply that by up to the size of the largest Pareto front at a node.
    ///
    /// ```
    /// # use wayfront::graph::{Graph, Query, Router};
    /// let graph = Graph::from_edges(["time", "toll"], [(0, 1, [3, 5]), (0, 1, [8, 1])])?;
    /// let times = Router::new(&graph).distances(&Query::new(0, 0).max("toll", 4))?;
    /// assert_eq!(times.found().unwrap().to_f64(), [0.0, 8.0]);
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    pub fn distances(&mut self, query: &Query) -> Result<Outcome<Distances, Value>> {
        let resolved = query.resolve(self.graph)?;
        let tracker = &mut LimitTracker::start(&self.limits);
        let costs = self.graph.with_subgraph(query, None, tracker, |graph, tracker| {
            if query.has_side_constraints() {
                return constrained::find_distances(graph, query, None, tracker)
                    .map(DistanceStorage::Values);
            }
            let costs = find_distances(graph, &resolved, None, tracker)?;
            Ok(DistanceStorage::Units(costs, graph.columns[resolved.cost_column].decimals))
        });
        into_outcome(costs.map(|costs| Some(Distances(costs))), Value::default(), || None)
    }
}

/// The costs from the query's start. If there are `goals`, only their costs are guaranteed.
pub(super) fn find_distances(
    graph: &Graph,
    query: &ResolvedQuery,
    goals: Option<&[usize]>,
    tracker: &mut LimitTracker,
) -> SearchResult<Costs> {
    let (column, sources) = (query.cost_column, &[query.start as usize]);
    let (adjacency, limit) = (&graph.forward, query.limits[column]);
    let distance_query = DistanceQuery { graph, adjacency, column, limit, sources, goals };
    match &*query.collect_limited_columns(graph) {
        [_] => find_column_distances(distance_query, tracker),
        columns => find_limited_distances(distance_query, columns, &query.limits, tracker),
    }
}

/// Runs delta-stepping, or a search with a heap if the weights make that too slow.
pub(super) fn find_column_distances(
    query: DistanceQuery,
    tracker: &mut LimitTracker,
) -> SearchResult<Costs> {
    tracker.check_limits()?;
    if let Some(costs) = query.run_delta_stepping(tracker)? {
        return Ok(costs);
    }
    let DistanceQuery { graph, adjacency, column, limit, sources, .. } = query;
    let mut costs = tracker.allocate_filled(graph.nodes(), u128::MAX)?;
    let get_key = |_, sums: &[u128]| Some(sums[0]).filter(|&cost| cost <= limit);
    let record_cost = |node: usize, cost| {
        costs[node] = cost;
        false
    };
    CallbackSearch::new(adjacency, &[column]).search(
        sources,
        &[0],
        get_key,
        record_cost,
        tracker,
    )?;
    Ok(Costs::Wide(costs))
}

/// First settles the nodes that have a feasible cheapest path, which is all of them if no limit
/// binds. A full label search then settles the rest, and ends at the last of them.
fn find_limited_distances(
    query: DistanceQuery,
    columns: &[usize],
    limits: &[u128],
    tracker: &mut LimitTracker,
) -> SearchResult<Costs> {
    let DistanceQuery { graph, adjacency, sources, goals, .. } = query;
    let search_each_column = |query: DistanceQuery, tracker: &mut LimitTracker| {
        let queries =
            columns.iter().map(|&column| DistanceQuery { column, limit: limits[column], ..query });
        queries.map(|query| find_column_distances(query, tracker)).collect::<SearchResult<Vec<_>>>()
    };
    let initial_sums = vec![0; columns.len()];
    let mut label_search = CallbackSearch::new(adjacency, columns);
    let mut costs = tracker.allocate_filled(graph.nodes(), u128::MAX)?;
    let from_start = search_each_column(query, tracker)?;

    let get_key_if_cheapest = |arc: usize, sums: &[u128]| {
        let is_feasible = sums.iter().zip(columns).all(|(&sum, &column)| sum <= limits[column]);
        let min_cost = from_start[0].get(adjacency.heads[arc] as usize)?;
        (is_feasible && min_cost == sums[0]).then_some(min_cost)
    };
    let record_cost = |node: usize, cost| {
        costs[node] = cost;
        false
    };
    label_search.search(sources, &initial_sums, get_key_if_cheapest, record_cost, tracker)?;

    let mut is_pending = tracker.allocate_filled(graph.nodes(), goals.is_none())?;
    goals.into_iter().flatten().for_each(|&goal| is_pending[goal] = true);
    let mut pending_nodes = Vec::new();
    for (node, is_pending) in is_pending.iter_mut().enumerate() {
        *is_pending &= costs[node] == u128::MAX
            && from_start.iter().all(|distances| distances.get(node).is_some());
        if *is_pending {
            tracker.push(&mut pending_nodes, node)?;
        }
    }
    if pending_nodes.is_empty() {
        return Ok(Costs::Wide(costs));
    }

    let backward_query = DistanceQuery {
        adjacency: graph.backward(),
        sources: &pending_nodes,
        goals: None,
        ..query
    };
    let to_pending = search_each_column(backward_query, tracker)?;
    let get_key = |arc: usize, sums: &[u128]| {
        let estimate_sum = |lane: usize| {
            let sum = sums[lane] + to_pending[lane].get(adjacency.heads[arc] as usize)?;
            (sum <= limits[columns[lane]]).then_some(sum)
        };
        estimate_sum(0).filter(|_| (1..columns.len()).all(|lane| estimate_sum(lane).is_some()))
    };
    let mut pending_count = pending_nodes.len();
    let record_cost = |node: usize, cost| {
        if std::mem::take(&mut is_pending[node]) {
            costs[node] = cost;
            pending_count -= 1;
        }
        pending_count == 0
    };
    label_search.search(sources, &initial_sums, get_key, record_cost, tracker)?;
    Ok(Costs::Wide(costs))
}
