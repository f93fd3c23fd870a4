//! The [`Heuristic`] of one backward Dijkstra search per column.
//!
//! These searches take nearly all the time of an easy query, so each runs only as far as the query
//! needs, and a long query uses two threads. The benchmark groups `uncapped` and `slack` exercise
//! the constants below; no measurement of their values is on record.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::dijkstra::ShortestPathTree;
use super::heuristic::{Distance, Extent, Heuristic, Region};
use super::multipliers::LagrangianWeights;
use super::query::SearchContext;
use super::storage::{Graph, PathArc};
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::worker;

/// Expansions of the cost tree before a second thread is started. A shorter query does not repay
/// the thread's startup.
const MIN_PARALLEL_EXPANSIONS: usize = 300;
/// The same threshold for a thread whose tree may not be needed.
const MIN_SPECULATION_EXPANSIONS: usize = 4096;
/// Expansions between two polls of the other thread.
const POLL_INTERVAL: usize = 64;

#[derive(Default)]
pub(super) struct BackwardTrees {
    /// One per lane. Those past `started_count` are kept only for their memory.
    pub(super) trees: Vec<ShortestPathTree>,
    started_count: usize,
    pub(super) lagrangian: Option<LagrangianTree>,
    pub(super) may_use_two_threads: bool,
}

/// A backward search on the weighted sum of all columns.
#[derive(Default)]
pub(super) struct LagrangianTree {
    pub(super) tree: ShortestPathTree,
    pub(super) weights: LagrangianWeights,
    /// The weighted sum of the resource limits.
    pub(super) weighted_resource_limit: u64,
}

impl Heuristic for BackwardTrees {
    fn set_target(
        &mut self,
        graph: &Graph,
        columns: &[usize],
        target: u32,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        self.clear();
        for (lane, &column) in columns.iter().enumerate() {
            self.start_tree(graph, lane, [column; 2], false, target, tracker)?;
        }
        Ok(())
    }

    fn tighten_bounds(
        &mut self,
        graph: &Graph,
        lane: usize,
        extent: Extent,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        self.trees[lane].grow(graph, extent, tracker).map(drop)
    }

    fn get_exact_region(&self, lane: usize) -> Region {
        let tree = &self.trees[lane];
        Region { radius: tree.radius(), node_count: tree.expansion_count() }
    }

    #[inline(always)]
    fn get_lower_bound(&self, lane: usize, node: u32) -> u64 {
        self.trees[lane].get_lower_bound(node)
    }

    #[inline(always)]
    fn get_exact_distance(&self, lane: usize, node: u32) -> Option<Distance> {
        self.trees[lane].get_exact_distance(node)
    }

    #[inline(always)]
    fn get_lagrangian_bound(&self, node: u32, sums: impl Iterator<Item = u128>) -> u128 {
        let Some(LagrangianTree { tree, weights, weighted_resource_limit }) = &self.lagrangian
        else {
            return 0;
        };
        let weighted_sum =
            weights.compute_weighted_sum(sums).saturating_add(tree.get_lower_bound(node));
        weights.get_cost_bound(weighted_sum, *weighted_resource_limit)
    }

    fn append_shortest_path<'a>(
        &self,
        graph: &'a Graph,
        lane: usize,
        node: u32,
        path: &mut Vec<PathArc<'a>>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        self.trees[lane].append_path(graph, node, path, tracker)
    }
}

impl BackwardTrees {
    /// Invalidates the trees of the previous query.
    pub(super) fn clear(&mut self) {
        self.started_count = 0;
    }

    /// The trees that the current query has started.
    pub(super) fn started_trees(&self) -> &[ShortestPathTree] {
        &self.trees[..self.started_count]
    }

    /// Sets the target and grows the trees to the query's start, reusing those that this query has
    /// already grown. Returns `false` if the start is beyond the limit of some column.
    ///
    /// The trees of a cost and one narrow resource continue as far as BOA* needs. For a single
    /// route, the trees after the first resource's are only started; the corridor grows them.
    /// `next_resource` is the column that the next call will probably add.
    pub(super) fn grow_to_start(
        &mut self,
        context: SearchContext,
        next_resource: Option<usize>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<bool> {
        let SearchContext { graph, query, columns } = context;
        let cost_column = query.cost_column;
        let first_resource = columns.get(1).copied().or(next_resource).unwrap_or(cost_column);
        for (lane, &column) in columns.iter().enumerate() {
            // Only BOA* reads the secondary sums.
            let pair = [column, if lane == 0 { first_resource } else { cost_column }];
            self.start_tree(graph, lane, pair, columns.len() == 2, query.goal, tracker)?;
        }
        let tree_count =
            if query.has_second_objective() { columns.len() } else { columns.len().min(2) };
        let start_distances = (0..tree_count).map(|_| OnceLock::new()).collect();
        let growth = TreeGrowth { context, start_distances };
        // With two threads the state count depends on timing, which a state limit would expose.
        let may_use_two_threads = self.may_use_two_threads && !tracker.has_state_limit();
        let to_start = Extent::within(context.get_max_distance(0)).stop_at(query.start);
        if may_use_two_threads
            && columns.len() == 1
            && first_resource != cost_column
            && !self.trees[0].grow(
                graph,
                to_start.pause_after(MIN_SPECULATION_EXPANSIONS),
                tracker,
            )?
        {
            self.start_tree(graph, 1, [first_resource, cost_column], true, query.goal, tracker)?;
            let (cost_tree, others) = self.trees.split_at_mut(1);
            growth.grow_speculatively(&mut cost_tree[0], &mut others[0], tracker)?;
        }

        let trees = &mut self.trees[..tree_count];
        let is_grown = may_use_two_threads && trees.len() > 1 && {
            trees[0].grow(graph, to_start.pause_after(MIN_PARALLEL_EXPANSIONS), tracker)?;
            trees[0].expansion_count() >= MIN_PARALLEL_EXPANSIONS
                && growth.grow_in_parallel(trees, tracker)?
        };
        if !is_grown {
            growth.grow_trees(0, trees, tracker)?;
        }
        Ok(growth.wait_for_start_distances().is_some())
    }

    /// Starts the tree of `lane`, unless this query has already started it with the same columns.
    fn start_tree(
        &mut self,
        graph: &Graph,
        lane: usize,
        columns: [usize; 2],
        needs_secondary: bool,
        target: u32,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        self.trees.resize_with(self.trees.len().max(lane + 1), ShortestPathTree::default);
        let (tree, compared) = (&mut self.trees[lane], ..1 + usize::from(needs_secondary));
        if lane == self.started_count {
            tree.reserve(graph, tracker)?;
            self.started_count += 1;
        } else if tree.columns()[compared] == columns[compared] {
            return Ok(());
        }
        tree.start(graph, columns, target, tracker)
    }
}

/// The state that the threads of one [`BackwardTrees::grow_to_start`] share.
struct TreeGrowth<'a> {
    context: SearchContext<'a, 'a>,
    /// Set when each tree settles the start; `None` if the start is beyond the column's limit.
    start_distances: Vec<OnceLock<Option<Distance>>>,
}

impl TreeGrowth<'_> {
    fn wait_for_start_distances(&self) -> Option<Vec<Distance>> {
        self.start_distances.iter().map(|distance| *distance.wait()).collect()
    }

    /// Grows `cost_tree` to the start, and meanwhile `resource_tree` on another thread.
    fn grow_speculatively(
        &self,
        cost_tree: &mut ShortestPathTree,
        resource_tree: &mut ShortestPathTree,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let SearchContext { graph, query, .. } = self.context;
        let (is_done, limits) = (AtomicBool::new(false), tracker.remaining_limits());
        let grow_cost_tree = || {
            let extent = Extent::within(self.context.get_max_distance(0)).stop_at(query.start);
            let result = cost_tree.grow(graph, extent, tracker);
            is_done.store(true, Relaxed);
            result
        };
        let grow_resource_tree = || {
            let tracker = &mut LimitTracker::start(&limits);
            let max_distance = query.get_max_distance(graph, resource_tree.columns()[0]);
            let extent = Extent::within(max_distance).pause_after(POLL_INTERVAL);
            let mut is_complete = false;
            while !is_complete && !is_done.load(Relaxed) {
                is_complete = resource_tree.grow(graph, extent, tracker)?;
            }
            Ok(())
        };
        worker::join(grow_cost_tree, grow_resource_tree)
            .map_or(Ok(()), |(first, second)| first.and(second))
    }

    /// Grows half of `trees` on each of two threads. Returns `false` if no thread can be spawned.
    fn grow_in_parallel(
        &self,
        trees: &mut [ShortestPathTree],
        tracker: &mut LimitTracker,
    ) -> SearchResult<bool> {
        let (middle, limits) = (trees.len().div_ceil(2), tracker.remaining_limits());
        let (first_half, second_half) = trees.split_at_mut(middle);
        let results = worker::join(
            || self.grow_trees(0, first_half, tracker),
            || self.grow_trees(middle, second_half, &mut LimitTracker::start(&limits)),
        );
        results.map_or(Ok(false), |(first, second)| first.and(second).map(|()| true))
    }

    /// Grows `trees`, whose lanes begin at `first_lane`.
    fn grow_trees(
        &self,
        first_lane: usize,
        trees: &mut [ShortestPathTree],
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let SearchContext { graph, query, columns } = self.context;
        let mut result = Ok(true);
        for (lane, tree) in (first_lane..).zip(&mut *trees) {
            let max_distance = self.context.get_max_distance(lane);
            let extent = Extent::within(max_distance).stop_at(query.start);
            result = result.and_then(|_| tree.grow(graph, extent, tracker));
            // Set it even after an abort, or the other thread would deadlock.
            self.start_distances[lane].get_or_init(|| {
                let distance = tree.get_exact_distance(query.start);
                distance.filter(|distance| distance.primary <= max_distance)
            });
        }
        result?;
        if !graph.supports_boa_star(columns) {
            return Ok(());
        }
        // Keep expanding while the other thread finishes: BOA* will probably need these nodes.
        let extent = Extent::within(self.context.get_max_distance(first_lane));
        while self.start_distances.iter().any(|distance| distance.get().is_none())
            && !trees[0].grow(graph, extent.pause_after(POLL_INTERVAL), tracker)?
        {}
        let Some(distances) = self.wait_for_start_distances() else { return Ok(()) };
        for (lane, tree) in (first_lane..).zip(trees) {
            // In each column, no Pareto-optimal route exceeds the other column's shortest path.
            let max_distance =
                self.context.get_max_distance(lane).min(distances[1 - lane].secondary);
            tree.grow(graph, Extent::within(max_distance), tracker)?;
        }
        Ok(())
    }
}
