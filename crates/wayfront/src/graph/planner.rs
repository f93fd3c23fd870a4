//! Selects the search for a query without tanks, windows or turns.
//!
//! Limits are added lazily: one is ignored until the best route without it violates it, so a limit
//! that does not bind costs only that check. The search then reruns, and reuses its backward trees.

use super::backward_trees::BackwardTrees;
use super::boa_star::BoaStar;
use super::heuristic::{Extent, Heuristic};
use super::label_search::{GoalDirectedSearch, SearchOptions};
use super::lagrangian::LagrangianSearch;
use super::query::{PathCallback, ResolvedQuery, SearchContext};
use super::reduction;
use super::results::Route;
use super::storage::{Graph, PathArc};
use crate::parallel;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// The labels that BOA* may expand per node of its backward trees before problem reduction takes
/// over. It trades BOA*'s cheap labels against the other's tighter bounds; no measurement of the value
/// is on record.
const MAX_BOA_STAR_LABELS_PER_NODE: usize = 8;
/// Where sums are too wide for BOA*, the label search may first expand one label for this many nodes
/// of the backward trees. That solves an easy query, and costs a small part of one tree.
const NODES_PER_WIDE_LABEL: usize = 16;
/// The minimum of that budget, so that a short query does not pay for setting up problem reduction.
const MIN_WIDE_LABELS: usize = 64;

/// The searches, whose memory is reused between queries.
pub(super) struct Planner {
    pub(super) heuristic: BackwardTrees,
    boa_star: BoaStar,
    label_search: GoalDirectedSearch,
    reduction: Option<reduction::Workspace>,
    lagrangian: Option<LagrangianSearch>,
}

impl Planner {
    pub(super) fn new() -> Self {
        let mut heuristic = BackwardTrees::default();
        heuristic.may_use_two_threads = parallel::count_threads(2) > 1;
        let label_search = GoalDirectedSearch::default();
        Self {
            heuristic,
            boa_star: BoaStar::new(),
            label_search,
            reduction: None,
            lagrangian: None,
        }
    }

    pub(super) fn find_route(
        &mut self,
        graph: &Graph,
        query: &ResolvedQuery,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<Route>> {
        let mut front = Vec::new();
        tracker.run_scoped(|tracker| self.find_front(graph, query, &mut front, tracker))?;
        Ok(front.pop())
    }

    /// Fills `front` with the Pareto front of a tradeoff query, or else with the best route. A stopped
    /// search leaves the points of the front that it has found, or else its best feasible route.
    pub(super) fn find_front(
        &mut self,
        graph: &Graph,
        query: &ResolvedQuery,
        front: &mut Vec<Route>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        self.heuristic.clear();
        let result = self.search_with_lazy_limits(graph, query, front, tracker);
        if result.is_err() && query.tradeoff_column.is_some() {
            // Until the lower bound exceeds its cost, an equally cheap route may dominate the last point.
            let shift = graph.columns[query.cost_column].shift();
            let lower_bound = u128::from(tracker.lower_bound()) << shift;
            front.pop_if(|last| last.get_units(graph, query.cost_column) >= lower_bound);
        } else if result.is_err() {
            for tree in self.heuristic.started_trees() {
                let (mut path, tracker) = (Vec::new(), &mut LimitTracker::unlimited());
                if tree.get_exact_distance(query.start).is_some()
                    && tree.append_path(graph, query.start, &mut path, tracker).is_ok()
                    && (query.limits.iter().enumerate())
                        .all(|(column, &limit)| PathArc::sum_units(&path, column) <= limit)
                {
                    insert_route(front, Route::from_path(graph, query, &path), query);
                }
            }
        }
        result
    }

    fn search_with_lazy_limits(
        &mut self,
        graph: &Graph,
        query: &ResolvedQuery,
        front: &mut Vec<Route>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        tracker.check_limits()?;
        let (mut query, mut last_cost) = (query.clone(), 0);
        let mut columns = vec![query.cost_column];
        columns.extend(query.tradeoff_column.into_iter().chain(query.tie_break_column));
        loop {
            let get_ignored_columns = || {
                (0..query.limits.len())
                    .filter(|column| query.is_limited(graph, *column) && !columns.contains(column))
            };
            let (mut violated_columns, lower_bound) = (Vec::new(), last_cost);
            let on_path = &mut |path: &[PathArc], tracker: &mut LimitTracker| {
                tracker.charge(Route::estimate_bytes(path.len()))?;
                let route = Route::without_cycles(graph, &query, path);
                let is_violated =
                    |&column: &usize| route.get_units(graph, column) > query.limits[column];
                violated_columns.extend(get_ignored_columns().filter(is_violated));
                last_cost = route.get_units(graph, query.cost_column);
                if violated_columns.is_empty() {
                    insert_route(front, route, &query);
                }
                Ok(violated_columns.is_empty())
            };
            let context = SearchContext { graph, query: &query, columns: &columns };
            if self.heuristic.grow_to_start(context, get_ignored_columns().next(), tracker)? {
                self.run_forward_search(context, lower_bound, on_path, tracker)?;
            }
            if violated_columns.is_empty() {
                return Ok(());
            }
            columns.append(&mut violated_columns);
            // The points found so far remain valid, so continue below the last one.
            if let Some((column, last_route)) = query.tradeoff_column.zip(front.last()) {
                query.limits[column] = last_route.get_units(graph, column).saturating_sub(1);
            }
        }
    }

    /// Calls `on_path` with the best path within the limits on `context.columns`, or with each point
    /// of their front until it returns `false`. No feasible path costs less than `lower_bound`.
    fn run_forward_search<'a>(
        &mut self,
        context: SearchContext<'a, '_>,
        lower_bound: u128,
        on_path: &mut PathCallback<'a, '_>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let SearchContext { graph, query, columns } = context;
        let Self { heuristic, boa_star, label_search, reduction, lagrangian } = self;
        tracker.raise_lower_bound(heuristic.get_lower_bound(0, query.start));
        if columns.len() == 1 && graph.is_narrow(columns) {
            let mut path = Vec::new();
            heuristic.append_shortest_path(graph, 0, query.start, &mut path, tracker)?;
            return on_path(&path, tracker).map(drop);
        }

        let node_count: usize =
            (0..columns.len()).map(|lane| heuristic.get_exact_region(lane).node_count).sum();
        if graph.supports_boa_star(columns) && query.tie_break_column.is_none() {
            let max_expansions = match query.tradeoff_column {
                Some(_) => usize::MAX,
                None => node_count * MAX_BOA_STAR_LABELS_PER_NODE,
            };
            if tracker.run_scoped(|tracker| {
                boa_star.search(context, heuristic, max_expansions, on_path, tracker)
            })? {
                return Ok(());
            }
        }

        let options = SearchOptions {
            max_cost: query.limits[query.cost_column],
            uses_lagrangian_bound: false,
            max_expansions: usize::MAX,
            resumes: false,
        };
        if !query.has_second_objective() && columns.len() > 1 {
            if columns.len() == 2 && !graph.is_narrow(columns) {
                let max_expansions = (node_count / NODES_PER_WIDE_LABEL).max(MIN_WIDE_LABELS);
                let options = SearchOptions { max_expansions, ..options };
                if label_search.search(context, heuristic, options, on_path, tracker)?.is_none() {
                    return Ok(());
                }
            }
            let mut path = None;
            let result = tracker.run_scoped(|tracker| {
                if columns.len() == 2 {
                    let (trees, workspace) =
                        (&mut heuristic.trees, reduction.get_or_insert_default());
                    return reduction::find_path(context, trees, workspace, &mut path, tracker);
                }
                let search = lagrangian.get_or_insert_default();
                search.search(context, lower_bound, heuristic, label_search, &mut path, tracker)
            });
            // After a stop, the path is the partial result.
            let report = path.map_or(Ok(()), |path| on_path(&path, tracker).map(drop));
            return result.and(report);
        }
        if query.tradeoff_column.is_some() {
            // The routes of a front make detours, so exact bounds are useful well beyond the start.
            for lane in 0..columns.len() {
                let extent = Extent::within(context.get_max_distance(lane)).pause_after(node_count);
                heuristic.tighten_bounds(graph, lane, extent, tracker)?;
            }
        }
        label_search.search(context, heuristic, options, on_path, tracker).map(drop)
    }
}

/// Inserts `route` into `front`, which is sorted by cost, and removes the dominated routes.
fn insert_route(front: &mut Vec<Route>, route: Route, query: &ResolvedQuery) {
    let column = query.tradeoff_column.unwrap_or(query.cost_column);
    let sum = route.get_sum(column);
    let end = front.partition_point(|other| other.cost() <= route.cost());
    if end > 0 && front[end - 1].get_sum(column) <= sum {
        return;
    }
    let index = front.partition_point(|other| other.cost() < route.cost());
    let dominated_count =
        front[index..].iter().take_while(|other| other.get_sum(column) >= sum).count();
    front.splice(index..index + dominated_count, [route]);
}
