//! The shortest-path trees from both roots under one weighted sum of the cost and the resource.

use super::network::{BACKWARD, FORWARD, Network};
use crate::graph::float_queue::{FloatQueue, WIDTH_SAMPLE_SIZE};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// The parent of a root, and of a node that is not reached.
const NO_PARENT: u32 = u32::MAX;

#[inline(always)]
pub(super) fn compute_weighted_sum(weights: [f64; 2], sums: [f64; 2]) -> f64 {
    weights[0] * sums[0] + weights[1] * sums[1]
}

#[inline(always)]
pub(super) fn add_sums<T: Copy + std::ops::Add<Output = T>>(left: [T; 2], right: [T; 2]) -> [T; 2] {
    [left[0] + right[0], left[1] + right[1]]
}

#[derive(Clone, Copy)]
pub(super) struct Link {
    /// The cost and the resource of the path to the root.
    pub(super) sums: [f64; 2],
    parent: u32,
    graph_arc: u32,
}

pub(super) struct Tree {
    /// Infinite for a node that is on no path within the weighted limit.
    pub(super) distances: Vec<f64>,
    pub(super) links: Vec<Link>,
}

impl Tree {
    /// Runs Dijkstra's algorithm. `distances` has an exclusive upper limit for each node.
    fn run_dijkstra(
        network: &Network,
        direction: usize,
        weights: [f64; 2],
        mut distances: Vec<f64>,
        queue: &mut FloatQueue,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        let unreached = Link { sums: [f64::INFINITY; 2], parent: NO_PARENT, graph_arc: 0 };
        let mut links = tracker.allocate_filled(distances.len(), unreached)?;
        let (root, arcs) = (network.roots[direction], &network.arcs[direction]);
        let sample = arcs.iter().step_by(arcs.len() / WIDTH_SAMPLE_SIZE + 1);
        queue.reset(sample.map(|arc| compute_weighted_sum(weights, arc.values)));
        if distances[root as usize] > 0.0 {
            (distances[root as usize], links[root as usize].sums) = (0.0, [0.0; 2]);
            queue.push(0.0, root, tracker)?;
        }
        loop {
            let Some((distance, node)) = queue.pop() else {
                if queue.advance_bucket(tracker)? { continue } else { break }
            };
            if distance > distances[node as usize] {
                continue;
            }
            tracker.count_states(1)?;
            let sums = links[node as usize].sums;
            for arc in network.get_arcs(direction, node) {
                let new_distance = distance + compute_weighted_sum(weights, arc.values);
                if new_distance < distances[arc.head as usize] {
                    distances[arc.head as usize] = new_distance;
                    let sums = add_sums(sums, arc.values);
                    links[arc.head as usize] =
                        Link { sums, parent: node, graph_arc: arc.graph_arc };
                    queue.push(new_distance, arc.head, tracker)?;
                }
            }
        }
        for (distance, link) in distances.iter_mut().zip(&links) {
            if link.sums[0] == f64::INFINITY {
                *distance = f64::INFINITY;
            }
        }
        Ok(Self { distances, links })
    }

    /// The nodes from `node` to the root.
    pub(super) fn trace_nodes(&self, node: u32) -> impl Iterator<Item = u32> {
        let get_parent = |&node: &u32| {
            Some(self.links[node as usize].parent).filter(|&parent| parent != NO_PARENT)
        };
        std::iter::successors(Some(node), get_parent)
    }

    /// The graph arcs from `node` to the root.
    pub(super) fn trace_arcs(&self, node: u32) -> impl Iterator<Item = u32> {
        let links = self.trace_nodes(node).map(|node| &self.links[node as usize]);
        links.filter(|link| link.parent != NO_PARENT).map(|link| link.graph_arc)
    }
}

pub(super) struct Relaxation {
    /// The weights of the cost and the resource.
    pub(super) weights: [f64; 2],
    /// One for each direction.
    pub(super) trees: [Tree; 2],
}

impl Relaxation {
    /// Grows both trees over the paths through `nodes` whose weighted sum may be within that of
    /// `limits`.
    pub(super) fn solve(
        network: &Network,
        nodes: &[u32],
        weights: [f64; 2],
        limits: [f64; 2],
        queue: &mut FloatQueue,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        let max_distance = compute_weighted_sum(weights, limits);
        let mut grow_tree = |direction, opposite: Option<&Tree>| {
            let mut cutoffs = tracker.allocate_filled(network.node_count(), 0.0)?;
            for node in nodes.iter().map(|&node| node as usize) {
                let remaining = opposite.map_or(0.0, |tree| tree.distances[node]);
                cutoffs[node] = (max_distance - remaining).next_up();
            }
            Tree::run_dijkstra(network, direction, weights, cutoffs, queue, tracker)
        };
        let backward = grow_tree(BACKWARD, None)?;
        let forward = grow_tree(FORWARD, Some(&backward))?;
        Ok(Self { weights, trees: [forward, backward] })
    }

    /// Whether a path within `limits` may lead to `tail`, add `values`, and continue from `head`.
    #[inline(always)]
    pub(super) fn admits(&self, tail: u32, values: [f64; 2], head: u32, limits: [f64; 2]) -> bool {
        let [forward, backward] = &self.trees;
        let distance = forward.distances[tail as usize] + backward.distances[head as usize];
        distance + compute_weighted_sum(self.weights, values)
            <= compute_weighted_sum(self.weights, limits)
    }

    pub(super) fn free(self, tracker: &mut LimitTracker) {
        for tree in self.trees {
            tracker.free(tree.distances);
            tracker.free(tree.links);
        }
    }
}
