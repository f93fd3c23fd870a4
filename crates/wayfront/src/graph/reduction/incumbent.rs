//! The best feasible path so far, and the limits that a better one must satisfy.

use crate::graph::query::SearchContext;
use crate::graph::storage::{Graph, PathArc};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// Integer sums below this are exact in `f64`.
const MAX_EXACT_SUM: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
/// An upper bound on the roundings in a comparison, apart from one addition per arc.
const EXTRA_ROUNDING_COUNT: usize = 16;

pub(super) struct Incumbent<'a, 'b> {
    graph: &'a Graph,
    columns: [usize; 2],
    path: &'b mut Option<Vec<PathArc<'a>>>,
    /// Exclusive limits on the cost and the resource of a better path.
    cutoffs: [u128; 2],
    /// An upper bound on the relative error of a float sum along a path.
    tolerance: f64,
    /// Every better path has float sums within these.
    pub(super) outer_limits: [f64; 2],
    /// Every path with float sums within these is better.
    inner_limits: [f64; 2],
}

impl<'a, 'b> Incumbent<'a, 'b> {
    /// Each better path will be stored in `path`.
    pub(super) fn new(
        context: SearchContext<'a, '_>,
        path: &'b mut Option<Vec<PathArc<'a>>>,
    ) -> Self {
        let SearchContext { graph, query, columns } = context;
        let columns = [columns[0], columns[1]];
        let cutoffs = columns.map(|column| query.limits[column] + 1);
        let (tolerance, outer_limits, inner_limits) = Default::default();
        let mut incumbent =
            Self { graph, columns, path, cutoffs, tolerance, outer_limits, inner_limits };
        incumbent.set_node_count(graph.nodes());
        incumbent
    }

    /// Sets the tolerance for paths through at most `node_count` nodes.
    pub(super) fn set_node_count(&mut self, node_count: usize) {
        self.tolerance = (node_count + EXTRA_ROUNDING_COUNT) as f64 * f64::EPSILON;
        self.update_limits();
    }

    fn update_limits(&mut self) {
        let limits = self.cutoffs.map(|cutoff| cutoff.saturating_sub(1) as f64);
        self.outer_limits = limits.map(|limit| limit * (1.0 + self.tolerance));
        self.inner_limits =
            limits.map(
                |limit| if limit < MAX_EXACT_SUM { limit } else { limit * (1.0 - self.tolerance) },
            );
    }

    /// The incumbent's cost, or one more than the query's limit on the cost.
    pub(super) fn cost(&self) -> u128 {
        self.cutoffs[0]
    }

    /// The shift of the lower bound in a [`LimitTracker`].
    pub(super) fn get_cost_shift(&self) -> u32 {
        self.graph.columns[self.columns[0]].shift()
    }

    /// The exact cost and resource of an arc of the graph's forward adjacency.
    pub(super) fn get_units(&self, graph_arc: u32) -> [u128; 2] {
        self.columns.map(|column| self.graph.forward.units[column].get(graph_arc as usize))
    }

    #[inline(always)]
    pub(super) fn is_within_resource_limit(&self, resource: u128) -> bool {
        resource < self.cutoffs[1]
    }

    /// Whether a path with these exact sums is feasible and cheaper.
    #[inline(always)]
    pub(super) fn is_improved_by(&self, sums: [u128; 2]) -> bool {
        sums[0] < self.cutoffs[0] && self.is_within_resource_limit(sums[1])
    }

    /// As [`is_improved_by`](Self::is_improved_by), for float sums. It is `false` if in doubt.
    #[inline(always)]
    pub(super) fn is_improved_by_estimate(&self, sums: [f64; 2]) -> bool {
        (sums[0] <= self.inner_limits[0]) & (sums[1] <= self.inner_limits[1])
    }

    /// A lower bound on the cost of a better path, if its sum weighted by `[1, multiplier]` is at
    /// least `distance`.
    pub(super) fn get_dual_bound(&self, distance: f64, multiplier: f64) -> u128 {
        (distance * (1.0 - self.tolerance) - multiplier * self.outer_limits[1]) as u128
    }

    /// Replaces the incumbent if `path` is better. Returns the path's sums.
    pub(super) fn consider_path(
        &mut self,
        path: Vec<PathArc<'a>>,
        tracker: &mut LimitTracker,
    ) -> [u128; 2] {
        let sums = self.columns.map(|column| PathArc::sum_units(&path, column));
        if self.is_improved_by(sums) {
            tracker.free(self.path.replace(path).unwrap_or_default());
            self.cutoffs[0] = sums[0];
            self.update_limits();
        } else {
            tracker.free(path);
        }
        sums
    }

    /// As [`consider_path`](Self::consider_path), for two lists of graph arcs that lead away from one
    /// node: to the root of `direction`, and to the other root.
    pub(super) fn consider_halves(
        &mut self,
        direction: usize,
        mut own_half: impl Iterator<Item = u32>,
        other_half: impl Iterator<Item = u32>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let (graph, mut path) = (self.graph, Vec::new());
        own_half.try_for_each(|arc| tracker.push(&mut path, graph.get_path_arc(arc)))?;
        path.reverse();
        for arc in other_half {
            tracker.push(&mut path, graph.get_path_arc(arc))?;
        }
        if direction == super::network::BACKWARD {
            path.reverse();
        }
        self.consider_path(path, tracker);
        Ok(())
    }
}
