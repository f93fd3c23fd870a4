//! A resumable Dijkstra search, which usually runs backward from the goal.
//!
//! Invariant: a node whose distance is below `radius` is settled, and every other node is at least
//! `radius` away. So [`ShortestPathTree::get_lower_bound`] is consistent at any time.
//!
//! A bucket is somewhat narrower than a typical edge, as in delta-stepping, which keeps keys within
//! the queue's ring. A node that improves after it was expanded is expanded again.

use bytemuck::Zeroable;

use super::column::Units;
use super::heuristic::{Distance, Extent, INFINITY};
use super::storage::{Adjacency, Graph, PathArc};
use crate::support::bucket_queue::BucketQueue;
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::pages::prefetch;
use crate::support::table::Table;

/// Above this many expansions per reached node, the search restarts with buckets of width 1. It
/// bounds the repeated work; the value is not tuned.
const MAX_EXPANSIONS_PER_NODE: usize = 2;

#[derive(Clone, Copy, Zeroable)]
struct Node {
    /// The bitwise complement of the distance, so that a zeroed node is infinitely far.
    inverted_distance: u64,
    /// The sum of the secondary column along the tree path.
    secondary_sum: u64,
    parent_arc: u32,
    /// The next node on the path to the root.
    parent: u32,
}

/// The arc weights of one column, shifted right so that their sums fit in 64 bits.
#[derive(Clone, Copy)]
pub(super) struct Weights<'a> {
    units: &'a Units,
    shift: u32,
}

impl<'a> Weights<'a> {
    pub(super) fn forward(graph: &'a Graph, column: usize) -> Self {
        Self { units: &graph.forward.units[column], shift: graph.columns[column].shift() }
    }

    pub(super) fn backward(graph: &'a Graph, column: usize) -> Self {
        Self { units: &graph.backward().units[column], shift: graph.columns[column].shift() }
    }

    #[inline(always)]
    pub(super) fn get(self, arc: usize) -> u64 {
        match self {
            Self { units: Units::Narrow(units), shift: 0 } => units[arc].into(),
            Self { units, shift } => (units.get(arc) >> shift) as u64,
        }
    }
}

pub(super) struct ShortestPathTree {
    nodes: Table<Node>,
    /// The primary and secondary columns. Unused by a tree with custom weights.
    columns: [usize; 2],
    root: u32,
    reached_count: usize,
    /// Each node with the low 32 bits of its distance when queued, which identify stale entries.
    frontier: BucketQueue<(u32, u32)>,
    radius: u64,
    /// The base-2 logarithm of the bucket width.
    bucket_bits: u32,
    expansion_count: usize,
}

impl Default for ShortestPathTree {
    fn default() -> Self {
        Self {
            nodes: Table::default(),
            columns: [0; 2],
            root: 0,
            reached_count: 0,
            frontier: BucketQueue::new(),
            radius: 0,
            bucket_bits: 0,
            expansion_count: 0,
        }
    }
}

impl ShortestPathTree {
    /// Counts the tree against the memory limit. Each query must call it before starting the tree.
    pub(super) fn reserve(
        &mut self,
        graph: &Graph,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        self.nodes.reset(graph.nodes(), tracker)
    }

    pub(super) fn columns(&self) -> [usize; 2] {
        self.columns
    }

    pub(super) fn expansion_count(&self) -> usize {
        self.expansion_count
    }

    pub(super) fn radius(&self) -> u64 {
        self.radius
    }

    /// Restarts the search backward from `root`, with a primary and a secondary column.
    pub(super) fn start(
        &mut self,
        graph: &Graph,
        columns: [usize; 2],
        root: u32,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        self.columns = columns;
        let weights = Weights::backward(graph, columns[0]);
        self.start_with(graph.backward(), &|arc| weights.get(arc), root, tracker)
    }

    /// As [`start`](Self::start), with custom arcs and weights.
    pub(super) fn start_with(
        &mut self,
        adjacency: &Adjacency,
        get_weight: &dyn Fn(usize) -> u64,
        root: u32,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let sample = adjacency.sample_sorted_weights(get_weight);
        let lower_quartile = sample.get(sample.len() / 4).copied().unwrap_or(0);
        let bucket_bits = (lower_quartile / 2).checked_ilog2().unwrap_or(0).min(u32::BITS - 1);
        self.restart(root, bucket_bits, tracker)
    }

    fn restart(
        &mut self,
        root: u32,
        bucket_bits: u32,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        self.nodes.clear();
        self.frontier.clear();
        (self.radius, self.bucket_bits, self.expansion_count) = (0, bucket_bits, 0);
        (self.root, self.reached_count) = (root, 1);
        self.nodes.view().set(root as usize, Node { inverted_distance: !0, ..Node::zeroed() });
        self.frontier.push_or_drop(0, (root, 0), tracker)
    }

    /// Settles the nodes within `extent`. Returns `false` if it paused at `extent.max_expansions`.
    pub(super) fn grow(
        &mut self,
        graph: &Graph,
        extent: Extent,
        tracker: &mut LimitTracker,
    ) -> SearchResult<bool> {
        let adjacency = graph.backward();
        match self.columns.map(|column| Weights::backward(graph, column)) {
            [
                Weights { units: Units::Narrow(primary), shift: 0 },
                Weights { units: Units::Narrow(secondary), shift: 0 },
            ] => {
                let (primary, secondary) = (&primary[..], &secondary[..]);
                let get_weights = |arc: usize| [primary[arc].into(), secondary[arc].into()];
                self.grow_with(adjacency, get_weights, |_, _| true, extent, tracker)
            }
            columns => {
                let get_weights = |arc| columns.map(|column| column.get(arc));
                self.grow_with(adjacency, get_weights, |_, _| true, extent, tracker)
            }
        }
    }

    /// As [`grow`](Self::grow), with custom primary and secondary weights. A node is relaxed only if
    /// `admit_node(node, distance)` is true, so the bounds apply only to paths of admitted nodes.
    #[inline(never)]
    pub(super) fn grow_with(
        &mut self,
        adjacency: &Adjacency,
        get_weights: impl Fn(usize) -> [u64; 2],
        mut admit_node: impl FnMut(u32, u64) -> bool,
        extent: Extent,
        tracker: &mut LimitTracker,
    ) -> SearchResult<bool> {
        let pause_count = self.expansion_count.saturating_add(extent.max_expansions);
        loop {
            let stop_distance = extent
                .stop_node
                .map_or(INFINITY, |node| !self.nodes[node as usize].inverted_distance);
            if self.radius > extent.max_distance.min(stop_distance) || self.radius == INFINITY {
                return Ok(true);
            } else if self.expansion_count >= pause_count {
                return Ok(false);
            }
            if !self.drain_bucket(adjacency, &get_weights, &mut admit_node, tracker)? {
                self.restart(self.root, 0, tracker)?;
            } else if self.frontier.raise_floor(tracker)? {
                self.radius = self.frontier.floor() << self.bucket_bits;
            } else {
                self.radius = INFINITY;
            }
        }
    }

    /// Returns `false` if edges much shorter than a bucket cause too many re-expansions.
    #[inline(always)]
    fn drain_bucket(
        &mut self,
        adjacency: &Adjacency,
        get_weights: impl Fn(usize) -> [u64; 2],
        mut admit_node: impl FnMut(u32, u64) -> bool,
        tracker: &mut LimitTracker,
    ) -> SearchResult<bool> {
        let mut nodes = self.nodes.view();
        while let Some((node, queued_distance)) = self.frontier.pop() {
            let Node { inverted_distance, secondary_sum, .. } = nodes.items[node as usize];
            let distance = !inverted_distance;
            if distance as u32 != queued_distance || distance < self.radius {
                continue;
            }
            self.expansion_count += 1;
            if self.expansion_count > MAX_EXPANSIONS_PER_NODE * self.reached_count
                && self.bucket_bits > 0
            {
                return Ok(false);
            }
            tracker.count_states(1)?;
            let arcs = adjacency.arcs(node);
            for (&head, arc) in adjacency.heads[arcs.clone()].iter().zip(arcs) {
                let [weight, secondary_weight] = get_weights(arc);
                let new_distance = distance + weight;
                let inverted_best = nodes.items[head as usize].inverted_distance;
                if !new_distance > inverted_best && admit_node(head, new_distance) {
                    self.reached_count += usize::from(inverted_best == 0);
                    let entry = Node {
                        inverted_distance: !new_distance,
                        secondary_sum: secondary_sum + secondary_weight,
                        parent_arc: arc as u32,
                        parent: node,
                    };
                    nodes.set(head as usize, entry);
                    prefetch(&adjacency.heads, adjacency.first_arc[head as usize] as usize);
                    let bucket = new_distance >> self.bucket_bits;
                    self.frontier.push_or_drop(bucket, (head, new_distance as u32), tracker)?;
                }
            }
        }
        Ok(true)
    }

    /// A lower bound on the distance of `node`; [`INFINITY`] if it is known to have no path.
    #[inline(always)]
    pub(super) fn get_lower_bound(&self, node: u32) -> u64 {
        self.radius.min(!self.nodes[node as usize].inverted_distance)
    }

    /// The distance of `node`, if it is settled.
    #[inline(always)]
    pub(super) fn get_exact_distance(&self, node: u32) -> Option<Distance> {
        let node = &self.nodes[node as usize];
        let distance = Distance { primary: !node.inverted_distance, secondary: node.secondary_sum };
        (distance.primary < self.radius).then_some(distance)
    }

    /// Appends the path from the settled `node` to the root of a backward search.
    pub(super) fn append_path<'a>(
        &self,
        graph: &'a Graph,
        mut node: u32,
        path: &mut Vec<PathArc<'a>>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        while node != self.root {
            let Node { parent_arc: arc, parent: head, .. } = self.nodes[node as usize];
            tracker.push(path, PathArc { adjacency: graph.backward(), arc, head })?;
            node = head;
        }
        Ok(())
    }
}
