//! The best route under one binding limit, by Lagrangian relaxation and problem reduction.
//!
//! Each multiplier gives a [`Relaxation`], whose two trees serve three purposes. They bound the cost
//! from below. A path to a node in any forward tree, joined with one from it in any backward tree, is
//! a candidate for the incumbent. And a node or arc is removed if every path through it exceeds the
//! weighted sum of the incumbent's cost and the limit. Removing nodes raises the other bounds, so the
//! rounds repeat on an ever smaller [`Network`]. A label search that is pruned by every relaxation
//! then closes the remaining gap. If that takes long, the network is [split](branching).
//!
//! Invariant: the network contains every feasible path that is cheaper than the incumbent. Bounds are
//! floats, and prune only beyond their maximum rounding error. Feasibility, dominance and the
//! comparison with the incumbent use exact integers.
//!
//! The constants affect only speed. `python/benchmarks/rasters.py` exercises them.

mod branching;
mod incumbent;
mod labels;
mod network;
mod relaxation;
#[cfg(test)]
mod tests;

use incumbent::Incumbent;
use network::{BACKWARD, FORWARD, Network};
use relaxation::{Relaxation, add_sums};

use super::corridor::Corridor;
use super::dijkstra::ShortestPathTree;
use super::float_queue::FloatQueue;
use super::query::SearchContext;
use super::storage::PathArc;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// Maximum number of cutting-plane iterations in a round.
const MAX_ITERATIONS: usize = 8;
/// The cutting-plane method ends when the dual bound can rise by less than this fraction of the gap.
const MIN_GAIN_FRACTION: f64 = 0.2;
/// The base-2 logarithms of the ratios of a round's further multipliers to its best one. Each is
/// used with both signs. A label that has used more or less than its part of the limit needs them.
const LOG_RATIOS: [f64; 6] = [0.5, 1.5, 0.2, f64::INFINITY, 0.08, 3.0];
/// A round restarts on a compact copy once at most this fraction of the nodes remains.
const RESTART_FRACTION: f64 = 0.6;
/// The expansions of the first label search, for each node of the network.
const INITIAL_LABELS_PER_NODE: usize = 16;
/// The growth of that budget after each unfinished label search.
const BUDGET_FACTOR: usize = 4;
/// A branch has made progress if its gap is at most this fraction of its parent's.
const MAX_GAP_FRACTION: f64 = 0.7;
/// Splitting ends after this many nested branches without progress, which bounds the repeated work.
const MAX_STALL_COUNT: u32 = 2;

/// The tables that are as large as the graph, which are reused between queries.
#[derive(Default)]
pub(super) struct Workspace {
    corridor: Corridor,
    forward_tree: ShortestPathTree,
}

/// Stores the best path in `best_path`, or the best one found if the search is stopped. `trees` has
/// the backward trees of the cost and the resource, which must have settled the start.
pub(super) fn find_path<'a>(
    context: SearchContext<'a, '_>,
    trees: &mut [ShortestPathTree],
    workspace: &mut Workspace,
    best_path: &mut Option<Vec<PathArc<'a>>>,
    tracker: &mut LimitTracker,
) -> SearchResult<()> {
    let SearchContext { graph, query, .. } = context;
    let mut incumbent = Incumbent::new(context, best_path);
    let mut bracket = [[0.0; 2]; 2];
    for (sums, tree) in bracket.iter_mut().zip(&*trees) {
        let mut path = Vec::new();
        tree.append_path(graph, query.start, &mut path, tracker)?;
        *sums = incumbent.consider_path(path, tracker).map(|sum| sum as f64);
    }
    let Workspace { corridor, forward_tree } = workspace;
    forward_tree.reserve(graph, tracker)?;
    if !corridor.build(context, trees, forward_tree, tracker)? {
        return Ok(());
    }
    let network = Network::from_graph(context, |node| corridor.contains(node), tracker)?;
    let state = DualState::new(bracket);
    Reduction::new(network, &mut incumbent, state, &mut FloatQueue::new()).run(tracker)
}

/// What a branch inherits from its parent.
#[derive(Clone, Copy)]
struct DualState {
    /// The sums of an infeasible and a feasible path, each the shortest under some multiplier.
    bracket: [[f64; 2]; 2],
    /// The last multiplier of the cutting-plane method.
    multiplier: f64,
    /// A lower bound on the cost of any path in the network that improves the incumbent.
    lower_bound: u128,
    /// `None` at the root.
    parent_gap: Option<f64>,
    stall_count: u32,
}

impl DualState {
    fn new(bracket: [[f64; 2]; 2]) -> Self {
        Self { bracket, multiplier: 1.0, lower_bound: 0, parent_gap: None, stall_count: 0 }
    }
}

struct Reduction<'a, 'b, 'c> {
    network: Network,
    /// The nodes of `network` that are not yet removed, in ascending order.
    nodes: Vec<u32>,
    /// Those of the current round.
    relaxations: Vec<Relaxation>,
    /// The index of the relaxation that gave each end of the bracket, if it is of the current round.
    bracket_indices: [Option<usize>; 2],
    state: DualState,
    incumbent: &'c mut Incumbent<'a, 'b>,
    queue: &'c mut FloatQueue,
}

impl<'a, 'b, 'c> Reduction<'a, 'b, 'c> {
    fn new(
        network: Network,
        incumbent: &'c mut Incumbent<'a, 'b>,
        state: DualState,
        queue: &'c mut FloatQueue,
    ) -> Self {
        let (nodes, relaxations, bracket_indices) = Default::default();
        Self { network, nodes, relaxations, bracket_indices, state, incumbent, queue }
    }

    /// Improves the incumbent until no path of the network is better.
    fn run(mut self, tracker: &mut LimitTracker) -> SearchResult<()> {
        let mut max_expansions = 0;
        loop {
            let node_count = self.network.node_count();
            self.incumbent.set_node_count(node_count);
            tracker.reserve(&mut self.nodes, node_count)?;
            self.nodes.extend(0..node_count as u32);
            if self.maximize_dual_bound(tracker)?
                && self.add_nearby_relaxations(tracker)?
                && self.maximize_dual_bound(tracker)?
            {
                max_expansions = (node_count * INITIAL_LABELS_PER_NODE).max(max_expansions);
                let Self { network, relaxations, incumbent, .. } = &mut self;
                let is_optimal = tracker.run_scoped(|tracker| {
                    labels::search_labels(network, relaxations, incumbent, max_expansions, tracker)
                })?;
                if is_optimal || self.search_branches(tracker)? {
                    break;
                }
                max_expansions = max_expansions.saturating_mul(BUDGET_FACTOR);
                self.remove_nodes(0);
            }
            if !self.has_gap() {
                break;
            }
            self.compact_network(tracker)?;
        }
        self.relaxations.into_iter().for_each(|relaxation| relaxation.free(tracker));
        self.network.free(tracker);
        tracker.free(self.nodes);
        Ok(())
    }

    /// Solves both parts of the network. Returns `false` if it should not be split.
    fn search_branches(&mut self, tracker: &mut LimitTracker) -> SearchResult<bool> {
        let gap = self.get_gap();
        let has_stalled =
            self.state.parent_gap.is_some_and(|parent_gap| gap >= MAX_GAP_FRACTION * parent_gap);
        let stall_count = self.state.stall_count + u32::from(has_stalled);
        let ([Some(infeasible), Some(feasible)], ..=MAX_STALL_COUNT) =
            (self.bracket_indices, stall_count)
        else {
            return Ok(false);
        };
        let relaxations = [&self.relaxations[infeasible], &self.relaxations[feasible]];
        let Some(networks) = branching::split_network(&self.network, relaxations, tracker)? else {
            return Ok(false);
        };
        let state = DualState { parent_gap: Some(gap), stall_count, ..self.state };
        for network in networks {
            Reduction::new(network, self.incumbent, state, self.queue).run(tracker)?;
        }
        Ok(true)
    }

    fn get_gap(&self) -> f64 {
        self.incumbent.cost().saturating_sub(self.state.lower_bound) as f64
    }

    /// Whether a path could still improve the incumbent.
    fn has_gap(&self) -> bool {
        let has_root = |root| self.nodes.binary_search(root).is_ok();
        self.state.lower_bound < self.incumbent.cost() && self.network.roots.iter().all(has_root)
    }

    /// Runs the cutting-plane method of Handler and Zang (1980). Returns `false` if the round ends.
    fn maximize_dual_bound(&mut self, tracker: &mut LimitTracker) -> SearchResult<bool> {
        for _ in 0..MAX_ITERATIONS {
            let [infeasible, feasible] = self.state.bracket;
            let slope = (feasible[0] - infeasible[0]) / (infeasible[1] - feasible[1]);
            let max_bound = feasible[0] + slope * (feasible[1] - self.incumbent.outer_limits[1]);
            let max_gain = max_bound - self.state.lower_bound as f64;
            let has_converged = !self.relaxations.is_empty()
                && (slope == self.state.multiplier
                    || max_gain <= MIN_GAIN_FRACTION * self.get_gap());
            if has_converged || !(slope.is_normal() && slope > 0.0) {
                break;
            }
            self.state.multiplier = slope;
            if !self.add_relaxation(slope, tracker)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Adds the relaxations of [`LOG_RATIOS`]. Returns `false` if the round ends.
    fn add_nearby_relaxations(&mut self, tracker: &mut LimitTracker) -> SearchResult<bool> {
        for log_ratio in LOG_RATIOS.into_iter().flat_map(|log_ratio| [log_ratio, -log_ratio]) {
            if !self.add_relaxation(self.state.multiplier * log_ratio.exp2(), tracker)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Solves the relaxation of `multiplier`, and updates the bounds and the nodes. Returns `false`
    /// if the round ends, because the gap is closed or the network should be compacted.
    fn add_relaxation(
        &mut self,
        multiplier: f64,
        tracker: &mut LimitTracker,
    ) -> SearchResult<bool> {
        let weights = if multiplier.is_finite() { [1.0, multiplier] } else { [0.0, 1.0] };
        let Self { network, nodes, queue, incumbent, .. } = self;
        let relaxation =
            Relaxation::solve(network, nodes, weights, incumbent.outer_limits, queue, tracker)?;
        let (tree, start) = (&relaxation.trees[BACKWARD], network.roots[FORWARD] as usize);
        let (distance, sums) = (tree.distances[start], tree.links[start].sums);
        if multiplier.is_finite() {
            self.state.lower_bound =
                self.state.lower_bound.max(incumbent.get_dual_bound(distance, multiplier));
        }
        if distance.is_finite() {
            self.update_bracket(sums);
        }
        self.relaxations.push(relaxation);

        let previous_cost = self.incumbent.cost();
        self.join_trees(tracker)?;
        let is_improved = self.incumbent.cost() < previous_cost;
        self.remove_nodes(if is_improved { 0 } else { self.relaxations.len() - 1 });
        let lower_bound = self.state.lower_bound.min(self.incumbent.cost());
        // The bound of a branch does not apply to the others.
        if self.state.parent_gap.is_none() {
            tracker.raise_lower_bound((lower_bound >> self.incumbent.get_cost_shift()) as u64);
        }
        let remaining_fraction = self.nodes.len() as f64 / self.network.node_count() as f64;
        Ok(self.has_gap() && remaining_fraction > RESTART_FRACTION)
    }

    /// Replaces the end of the bracket on the same side of the limit as `sums`, if `sums` is nearer
    /// to the limit or that end is from an earlier round.
    fn update_bracket(&mut self, sums: [f64; 2]) {
        let limit = self.incumbent.outer_limits[1];
        let side = usize::from(sums[1] <= limit);
        let (end, index) = (&mut self.state.bracket[side], &mut self.bracket_indices[side]);
        if index.is_none() || (sums[1] - limit).abs() <= (end[1] - limit).abs() {
            (*end, *index) = (sums, Some(self.relaxations.len()));
        }
    }

    /// Improves the incumbent with the paths that join a tree of the last relaxation to an opposite
    /// tree of any relaxation.
    fn join_trees(&mut self, tracker: &mut LimitTracker) -> SearchResult<()> {
        let last = self.relaxations.len() - 1;
        let pairs = (0..=last).map(|other| [last, other]);
        for pair in pairs.chain((0..last).map(|other| [other, last])) {
            tracker.check_limits()?;
            let [forward, backward] = [FORWARD, BACKWARD]
                .map(|direction| &self.relaxations[pair[direction]].trees[direction]);
            let candidates = self.nodes.iter().filter_map(|&node| {
                let [first, second] =
                    [forward, backward].map(|tree| tree.links[node as usize].sums);
                let sums = add_sums(first, second);
                self.incumbent.is_improved_by_estimate(sums).then_some((sums[0], node))
            });
            if let Some((_, node)) = candidates.min_by(|left, right| left.0.total_cmp(&right.0)) {
                let (first, second) = (forward.trace_arcs(node), backward.trace_arcs(node));
                self.incumbent.consider_halves(FORWARD, first, second, tracker)?;
            }
        }
        Ok(())
    }

    /// Removes the nodes that a relaxation from `first_index` on does not admit.
    fn remove_nodes(&mut self, first_index: usize) {
        let limits = self.incumbent.outer_limits;
        for relaxation in &self.relaxations[first_index..] {
            self.nodes.retain(|&node| relaxation.admits(node, [0.0; 2], node, limits));
        }
    }

    /// Replaces the network with its remaining nodes and arcs, and discards the relaxations.
    fn compact_network(&mut self, tracker: &mut LimitTracker) -> SearchResult<()> {
        let (relaxations, limits) = (&self.relaxations, self.incumbent.outer_limits);
        let keep_arc = |tail, arc: &network::NetworkArc| {
            relaxations
                .iter()
                .all(|relaxation| relaxation.admits(tail, arc.values, arc.head, limits))
        };
        let network = self.network.filter(std::mem::take(&mut self.nodes), keep_arc, tracker)?;
        std::mem::replace(&mut self.network, network).free(tracker);
        self.relaxations.drain(..).for_each(|relaxation| relaxation.free(tracker));
        self.bracket_indices = [None; 2];
        Ok(())
    }
}
