//! The interface between the forward searches and the source of their lower bounds.

use super::storage::{Graph, PathArc};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// The distance of a node that cannot reach the target.
pub(super) const INFINITY: u64 = u64::MAX;

/// Consistent lower bounds on the distance from each node to one target, in several columns.
///
/// A *lane* is an index into the query's columns, so lane 0 is the cost. Distances are in the
/// column's units, shifted right by [`Column::shift`](super::column::Column::shift).
///
/// The getters run in inner loops. They are infallible and take `&self`, so an implementation that
/// computes potentials on demand allocates its cache in `set_target` and fills it through `Cell`s.
pub(super) trait Heuristic {
    /// Starts a query with one lane for each of `columns`.
    fn set_target(
        &mut self,
        graph: &Graph,
        columns: &[usize],
        target: u32,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()>;

    /// Makes the bounds of `lane` exact within `extent`. An exact heuristic does nothing.
    fn tighten_bounds(
        &mut self,
        graph: &Graph,
        lane: usize,
        extent: Extent,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()>;

    /// The region in which the bounds of `lane` are exact.
    fn get_exact_region(&self, lane: usize) -> Region;

    /// A lower bound on the distance from `node`; [`INFINITY`] if it is known to have no path.
    fn get_lower_bound(&self, lane: usize, node: u32) -> u64;

    /// The distance from `node`, if it is in the exact region.
    fn get_exact_distance(&self, lane: usize, node: u32) -> Option<Distance>;

    /// A lower bound, in unshifted units, on the final cost of a label at `node` with these `sums`
    /// that satisfies the resource limits. It is 0 if there are no Lagrange multipliers.
    fn get_lagrangian_bound(&self, node: u32, sums: impl Iterator<Item = u128>) -> u128;

    /// Appends a shortest path in `lane` from `node`, which must be in the exact region.
    fn append_shortest_path<'a>(
        &self,
        graph: &'a Graph,
        lane: usize,
        node: u32,
        path: &mut Vec<PathArc<'a>>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()>;
}

/// The sums along one shortest path.
#[derive(Clone, Copy)]
pub(super) struct Distance {
    /// In the lane's own column.
    pub(super) primary: u64,
    /// In the other column of a query that has two. BOA* needs it; other queries leave it undefined.
    pub(super) secondary: u64,
}

/// The nodes whose distance is below `radius`.
#[derive(Clone, Copy)]
pub(super) struct Region {
    /// [`INFINITY`] if the region has every node that can reach the target.
    pub(super) radius: u64,
    /// An upper bound on the number of nodes.
    pub(super) node_count: usize,
}

/// How far a Dijkstra search runs. It ends at whichever condition is met first.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub(super) max_distance: u64,
    /// The search ends once this node is settled.
    pub(super) stop_node: Option<u32>,
    /// The search pauses at the first bucket boundary after this many further expansions.
    pub(super) max_expansions: usize,
}

impl Extent {
    pub(super) const UNBOUNDED: Self = Self::within(INFINITY);

    pub(super) const fn within(max_distance: u64) -> Self {
        Self { max_distance, stop_node: None, max_expansions: usize::MAX }
    }

    pub(super) const fn stop_at(self, node: u32) -> Self {
        Self { stop_node: Some(node), ..self }
    }

    pub(super) const fn pause_after(self, max_expansions: usize) -> Self {
        Self { max_expansions, ..self }
    }
}
