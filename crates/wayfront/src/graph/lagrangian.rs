//! The best route under several binding limits, by Lagrangian relaxation (Handler and Zang, 1980).
//!
//! A backward search with [`LagrangianWeights`] bounds the cost of every feasible route, and the
//! label search uses that bound as its heuristic. Subgradient iterations and the label search
//! alternate with similar time budgets. The label search restarts only for a clearly better bound.
//!
//! The benchmark groups `limits` and `tight` exercise the constants below; no measurement of their
//! values is on record.

use super::backward_trees::BackwardTrees;
use super::corridor::Corridor;
use super::dijkstra::ShortestPathTree;
use super::heuristic::Extent;
use super::label_search::{GoalDirectedSearch, SearchOptions};
use super::multipliers::{LagrangianWeights, MAX_WEIGHTED_SUM, Multipliers};
use super::query::SearchContext;
use super::storage::PathArc;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// Maximum number of subgradient iterations. It also keeps the multipliers finite.
const MAX_ITERATIONS: usize = 40;
/// The estimated time to expand a label, in node expansions of a backward search.
const NODES_PER_LABEL: usize = 4;
/// The budget of the first label search with a Lagrangian bound, in backward searches.
const INITIAL_BUDGET_FACTOR: usize = 8;
/// The label search restarts if new weights raise the bound by more than its own progress divided
/// by this.
const RESTART_GAIN_DIVISOR: u128 = 4;

#[derive(Default)]
pub(super) struct LagrangianSearch {
    corridor: Corridor,
    /// The tree of the current iteration. The best one so far is in the heuristic.
    trial_tree: ShortestPathTree,
    /// The label search without the Lagrangian bound.
    plain_search: GoalDirectedSearch,
}

/// The lower and upper bounds on the optimal cost.
struct SearchBounds<'a, 'b> {
    /// The limits on the cost and the resources. The first is kept below the incumbent's cost.
    limits: Vec<u128>,
    lower_bound: u128,
    incumbent: &'b mut Option<Vec<PathArc<'a>>>,
}

impl<'a> SearchBounds<'a, '_> {
    /// Returns the sums of the path in `tree`, which becomes the incumbent if it is within `limits`.
    fn evaluate_path(
        &mut self,
        context: SearchContext<'a, '_>,
        tree: &ShortestPathTree,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Vec<u128>> {
        let mut path = Vec::new();
        tree.append_path(context.graph, context.query.start, &mut path, tracker)?;
        let sum_column = |&column: &usize| PathArc::sum_units(&path, column);
        let sums: Vec<u128> = context.columns.iter().map(sum_column).collect();
        if self.has_gap() && sums.iter().zip(&self.limits).all(|(sum, limit)| sum <= limit) {
            path = self.incumbent.replace(path).unwrap_or_default();
            match sums[0].checked_sub(1) {
                Some(max_cost) => self.limits[0] = max_cost,
                None => self.close_gap(),
            }
        }
        tracker.free(path);
        Ok(sums)
    }

    /// Whether a route could still be cheaper than the incumbent.
    fn has_gap(&self) -> bool {
        self.lower_bound <= self.limits[0]
    }

    fn close_gap(&mut self) {
        self.lower_bound = self.limits[0] + 1;
    }
}

impl LagrangianSearch {
    /// Stores the best path in `incumbent`, or the best one found if the search is stopped. It costs
    /// at least `lower_bound`. The first two trees of `heuristic` must have settled the start.
    pub(super) fn search<'a>(
        &mut self,
        context: SearchContext<'a, '_>,
        lower_bound: u128,
        heuristic: &mut BackwardTrees,
        weighted_search: &mut GoalDirectedSearch,
        incumbent: &mut Option<Vec<PathArc<'a>>>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let SearchContext { graph, query, columns } = context;
        heuristic.lagrangian.get_or_insert_default().tree.reserve(graph, tracker)?;
        self.trial_tree.reserve(graph, tracker)?;
        let trees = &mut heuristic.trees[..columns.len()];
        if !self.corridor.build(context, trees, &mut self.trial_tree, tracker)? {
            return Ok(());
        }
        let limits = context.collect_limits();
        let mut bounds = SearchBounds { limits, lower_bound, incumbent };
        let extremes = trees.iter().map(|tree| bounds.evaluate_path(context, tree, tracker));
        let extremes = extremes.collect::<SearchResult<Vec<_>>>()?;
        let mut multipliers = Multipliers::new(&extremes, &bounds.limits);
        let shift = graph.columns[query.cost_column].shift();

        let (mut resumes, mut is_first_weighted_round) = (false, true);
        let (mut best_dual_bound, mut iteration_count, mut stall_count) = (0, 0, 0);
        // The first round takes about as long as one backward search, and solves an easy query.
        let mut max_expansions = self.trial_tree.expansion_count() / NODES_PER_LABEL;
        while bounds.has_gap() {
            // Under tight limits the Lagrangian bound gains little and slows the dominance test, so
            // the plain search runs too.
            let has_weights = iteration_count > 0;
            let weighted_round = has_weights.then_some((&mut *weighted_search, true, resumes));
            let plain_round = (&mut self.plain_search, false, has_weights);
            let mut label_bound = 0;
            for (search, uses_lagrangian_bound, resumes) in
                weighted_round.into_iter().chain([plain_round])
            {
                let max_cost = bounds.limits[0];
                let options =
                    SearchOptions { max_cost, uses_lagrangian_bound, max_expansions, resumes };
                let on_path = &mut |path: &[PathArc<'a>], tracker: &mut LimitTracker| {
                    *bounds.incumbent = Some(tracker.allocate_copy(path)?);
                    Ok(false)
                };
                let Some(bound) = search.search(context, heuristic, options, on_path, tracker)?
                else {
                    return Ok(());
                };
                label_bound = label_bound.max(bound);
                // Weighted rounds usually finish early, so the first is not followed by a plain one.
                if uses_lagrangian_bound && std::mem::take(&mut is_first_weighted_round) {
                    break;
                }
            }
            bounds.lower_bound = bounds.lower_bound.max(label_bound);
            max_expansions = if has_weights {
                max_expansions.saturating_mul(2)
            } else {
                INITIAL_BUDGET_FACTOR * (max_expansions + 1)
            };
            resumes = true;

            // A stall suggests that the dual bound is near its maximum, so each halves this budget.
            let mut node_count = 0;
            while bounds.has_gap()
                && iteration_count < MAX_ITERATIONS
                && node_count <= max_expansions >> stall_count.min(31)
            {
                let weights = multipliers.to_weights();
                let dual_bound = self.solve_relaxation(context, &weights, &mut bounds, tracker)?;
                node_count += self.trial_tree.expansion_count();
                if self.trial_tree.get_exact_distance(query.start).is_some() {
                    multipliers.update(&bounds.evaluate_path(
                        context,
                        &self.trial_tree,
                        tracker,
                    )?);
                }
                let progress =
                    if resumes { label_bound.saturating_sub(best_dual_bound) } else { 0 };
                if iteration_count == 0
                    || dual_bound.saturating_sub(best_dual_bound) > progress / RESTART_GAIN_DIVISOR
                {
                    let best = heuristic.lagrangian.get_or_insert_default();
                    std::mem::swap(&mut best.tree, &mut self.trial_tree);
                    best.weighted_resource_limit = weights.weigh_resource_limits(&bounds.limits);
                    (best.weights, best_dual_bound, resumes) = (weights, dual_bound, false);
                } else {
                    stall_count += 1;
                }
                iteration_count += 1;
            }
            tracker.raise_lower_bound((bounds.lower_bound.min(bounds.limits[0]) >> shift) as u64);
        }
        Ok(())
    }

    /// Grows the trial tree to the start with `weights`, and returns the dual bound.
    fn solve_relaxation(
        &mut self,
        context: SearchContext,
        weights: &LagrangianWeights,
        bounds: &mut SearchBounds,
        tracker: &mut LimitTracker,
    ) -> SearchResult<u128> {
        let SearchContext { graph, query, columns } = context;
        let (tree, adjacency) = (&mut self.trial_tree, graph.backward());
        let get_weight = weights.weigh_arcs(adjacency, columns);
        tree.start_with(adjacency, &get_weight, query.goal, tracker)?;
        let weighted_limit = weights.weigh_limits(&bounds.limits);
        let extent = Extent::within(weighted_limit.min(MAX_WEIGHTED_SUM)).stop_at(query.start);
        let admit_node = |node, _| self.corridor.contains(node);
        tree.grow_with(adjacency, |arc| [get_weight(arc), 0], admit_node, extent, tracker)?;

        let distance = tree.get_lower_bound(query.start);
        let dual_bound =
            weights.get_cost_bound(distance, weights.weigh_resource_limits(&bounds.limits));
        bounds.lower_bound = bounds.lower_bound.max(dual_bound);
        if distance > weighted_limit {
            bounds.close_gap();
        }
        Ok(dual_bound)
    }
}
