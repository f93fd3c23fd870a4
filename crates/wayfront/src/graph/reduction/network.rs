//! A compact copy of the part of a graph that may still contain a better route.

use std::ops::Range;

use bytemuck::Zeroable;

use crate::graph::query::SearchContext;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// The index of the search from the start in arrays by direction.
pub(super) const FORWARD: usize = 0;
/// The index of the search from the goal.
pub(super) const BACKWARD: usize = 1;

#[derive(Clone, Copy, Zeroable)]
pub(super) struct NetworkArc {
    pub(super) head: u32,
    /// Its index in the graph's forward adjacency.
    pub(super) graph_arc: u32,
    /// Its cost and its resource, rounded to the nearest floats.
    pub(super) values: [f64; 2],
}

pub(super) struct Network {
    first_arc: [Vec<u32>; 2],
    pub(super) arcs: [Vec<NetworkArc>; 2],
    /// The start and the goal.
    pub(super) roots: [u32; 2],
}

impl Network {
    /// Copies the nodes that the start reaches through nodes for which `contains` is true.
    pub(super) fn from_graph(
        context: SearchContext,
        contains: impl Fn(u32) -> bool,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        let SearchContext { graph, query, columns } = context;
        let adjacency = &graph.forward;
        let mut is_reached = tracker.allocate_zeroed::<bool>(graph.nodes())?;
        let (mut nodes, mut visited_count) = (tracker.allocate_copy(&[query.start])?, 0);
        is_reached[query.start as usize] = true;
        let mut max_arc_count = 0;
        while let Some(&node) = nodes.get(visited_count) {
            tracker.poll_limits()?;
            visited_count += 1;
            max_arc_count += adjacency.arcs(node).len();
            for &head in &adjacency.heads[adjacency.arcs(node)] {
                if !is_reached[head as usize] && contains(head) {
                    is_reached[head as usize] = true;
                    tracker.push(&mut nodes, head)?;
                }
            }
        }
        if !is_reached[query.goal as usize] {
            tracker.push(&mut nodes, query.goal)?;
        }
        tracker.free(is_reached);
        // The graph's order usually has better locality than the order of discovery.
        nodes.sort_unstable();
        let units = [0, 1].map(|lane| &adjacency.units[columns[lane]]);
        let get_arcs = |node| {
            adjacency.arcs(node).map(move |arc| NetworkArc {
                head: adjacency.heads[arc],
                graph_arc: arc as u32,
                values: units.map(|units| units.get(arc) as f64),
            })
        };
        let roots = [query.start, query.goal];
        Self::from_nodes(nodes, graph.nodes(), max_arc_count, roots, get_arcs, tracker)
    }

    /// The subgraph of `nodes`, which are in ascending order and include the roots, with the arcs for
    /// which `keep_arc(tail, arc)` is true.
    pub(super) fn filter(
        &self,
        nodes: Vec<u32>,
        keep_arc: impl Fn(u32, &NetworkArc) -> bool,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        let max_arc_count = nodes.iter().map(|&node| self.get_arcs(FORWARD, node).len()).sum();
        let keep_arc = &keep_arc;
        let get_arcs = |node| {
            self.get_arcs(FORWARD, node).iter().copied().filter(move |arc| keep_arc(node, arc))
        };
        Self::from_nodes(nodes, self.node_count(), max_arc_count, self.roots, get_arcs, tracker)
    }

    /// The network of the paths that enter a node for which `is_required` is true. It has one copy
    /// of each node for the part before the first such node, and one for the rest.
    pub(super) fn require_visit(
        &self,
        is_required: impl Fn(u32) -> bool,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        let (node_count, is_required) = (self.node_count() as u32, &is_required);
        let mut nodes = Vec::new();
        tracker.reserve(&mut nodes, 2 * self.node_count())?;
        nodes.extend(0..2 * node_count);
        let get_arcs = |node: u32| {
            self.get_arcs(FORWARD, node % node_count).iter().map(move |arc| {
                let has_visited = node >= node_count || is_required(arc.head);
                NetworkArc { head: arc.head + u32::from(has_visited) * node_count, ..*arc }
            })
        };
        let roots = [self.roots[FORWARD], self.roots[BACKWARD] + node_count];
        let arc_count = 2 * self.arcs[FORWARD].len();
        Self::from_nodes(nodes, 2 * self.node_count(), arc_count, roots, get_arcs, tracker)
    }

    /// Renumbers `nodes`, which are below `source_node_count`, and copies the arcs between them.
    fn from_nodes<I: Iterator<Item = NetworkArc>>(
        nodes: Vec<u32>,
        source_node_count: usize,
        max_arc_count: usize,
        roots: [u32; 2],
        get_arcs: impl Fn(u32) -> I,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        // Each new index plus 1, or 0 for a node that is dropped.
        let mut new_indices = tracker.allocate_zeroed::<u32>(source_node_count)?;
        nodes.iter().zip(1..).for_each(|(&node, index)| new_indices[node as usize] = index);
        let mut first_out = tracker.allocate_zeroed::<u32>(nodes.len() + 1)?;
        let mut first_in = tracker.allocate_zeroed::<u32>(nodes.len() + 2)?;
        let mut out_arcs = Vec::new();
        tracker.reserve(&mut out_arcs, max_arc_count)?;
        for (index, &node) in nodes.iter().enumerate() {
            tracker.poll_limits()?;
            for arc in get_arcs(node) {
                if let Some(head) = new_indices[arc.head as usize].checked_sub(1) {
                    first_in[head as usize + 2] += 1;
                    tracker.push(&mut out_arcs, NetworkArc { head, ..arc })?;
                }
            }
            first_out[index + 1] = out_arcs.len() as u32;
        }
        (2..first_in.len()).for_each(|index| first_in[index] += first_in[index - 1]);
        let mut in_arcs = tracker.allocate_filled(out_arcs.len(), NetworkArc::zeroed())?;
        for (range, tail) in first_out.windows(2).zip(0..) {
            for arc in &out_arcs[range[0] as usize..range[1] as usize] {
                let index = &mut first_in[arc.head as usize + 1];
                in_arcs[*index as usize] = NetworkArc { head: tail, ..*arc };
                *index += 1;
            }
        }
        first_in.pop();
        let roots = roots.map(|root| new_indices[root as usize] - 1);
        tracker.free(new_indices);
        tracker.free(nodes);
        Ok(Self { first_arc: [first_out, first_in], arcs: [out_arcs, in_arcs], roots })
    }

    pub(super) fn node_count(&self) -> usize {
        self.first_arc[FORWARD].len() - 1
    }

    #[inline(always)]
    pub(super) fn get_arc_range(&self, direction: usize, node: u32) -> Range<usize> {
        let (first_arc, node) = (&self.first_arc[direction], node as usize);
        first_arc[node] as usize..first_arc[node + 1] as usize
    }

    #[inline(always)]
    pub(super) fn get_arcs(&self, direction: usize, node: u32) -> &[NetworkArc] {
        &self.arcs[direction][self.get_arc_range(direction, node)]
    }

    pub(super) fn free(self, tracker: &mut LimitTracker) {
        self.first_arc.into_iter().for_each(|table| tracker.free(table));
        self.arcs.into_iter().for_each(|table| tracker.free(table));
    }
}
