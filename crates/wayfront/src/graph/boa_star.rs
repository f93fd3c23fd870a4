//! The search for a cost and one resource: BOA* (Hernández et al., 2020), with the early solution
//! update of Ahmadi et al. (2021).
//!
//! Invariant: labels are popped in order of cost plus exact distance, so at each node in order of
//! cost. One number per node, the minimum resource of an expanded label, then decides dominance.

use super::column::Units;
use super::heuristic::Heuristic;
use super::query::{PathCallback, SearchContext};
use crate::support::bucket_queue::BucketQueue;
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::parent_tree::{NO_PARENT, ParentTree};
use crate::support::table::{Table, View};

/// Its cost is implied by its key in the frontier.
#[derive(Clone, Copy)]
struct Label {
    resource: u64,
    node: u32,
    parent: u32,
    arc: u32,
}

/// Everything that the search reads about a node, in one cache line.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Node {
    /// The minimum resource of an expanded label, plus 1. It is 1 for a node that no feasible route
    /// visits, and 0 until the node is initialized.
    dominance_threshold: u64,
    min_cost_to_goal: u64,
    min_resource_to_goal: u64,
    /// The resource of the cheapest path to the goal.
    cheapest_path_resource: u64,
}

pub(super) struct BoaStar {
    nodes: Table<Node>,
    frontier: BucketQueue<Label>,
}

impl BoaStar {
    pub(super) fn new() -> Self {
        Self { nodes: Table::default(), frontier: BucketQueue::new() }
    }

    /// Calls `on_path` with feasible paths of non-decreasing cost and decreasing resource. After the
    /// first it continues only in a tradeoff query, while `on_path` returns `true`. The exact regions
    /// of `heuristic` must contain every node of those paths.
    ///
    /// Returns `false` if it stopped at `max_expansions`.
    pub(super) fn search<'a>(
        &mut self,
        context: SearchContext<'a, '_>,
        heuristic: &impl Heuristic,
        max_expansions: usize,
        on_path: &mut PathCallback<'a, '_>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<bool> {
        let SearchContext { graph, query, columns } = context;
        self.nodes.reset(graph.nodes(), tracker)?;
        let (nodes, frontier, adjacency) =
            (&mut self.nodes.view(), &mut self.frontier, &graph.forward);
        frontier.clear();
        let [costs, resources] = [0, 1].map(|lane| &adjacency.units[columns[lane]]);
        let max_cost = query.limits[columns[0]] as u64;
        // Exclusive. Each path that is found decreases it.
        let mut resource_cutoff = query.limits[columns[1]] as u64 + 1;

        let initialize_node = |nodes: &mut View<Node>, node: u32| {
            let distances =
                (heuristic.get_exact_distance(0, node), heuristic.get_exact_distance(1, node));
            let entry = match distances {
                (Some(cost), Some(resource)) => Node {
                    dominance_threshold: u64::MAX,
                    min_cost_to_goal: cost.primary,
                    min_resource_to_goal: resource.primary,
                    cheapest_path_resource: cost.secondary,
                },
                _ => Node { dominance_threshold: 1, ..bytemuck::Zeroable::zeroed() },
            };
            nodes.set(node as usize, entry);
        };
        initialize_node(nodes, query.start);
        let root = Label { resource: 0, node: query.start, parent: NO_PARENT, arc: 0 };
        frontier.push_or_drop(nodes.items[query.start as usize].min_cost_to_goal, root, tracker)?;
        // The last arc of each expanded label.
        let mut tree = ParentTree::<u32>::default();

        loop {
            let Some(Label { resource, node, parent, arc }) = frontier.pop() else {
                if frontier.raise_floor(tracker)? && frontier.floor() <= max_cost {
                    tracker.raise_lower_bound(frontier.floor());
                    continue;
                }
                return Ok(true);
            };
            let entry = &mut nodes.items[node as usize];
            if resource + 1 >= entry.dominance_threshold
                || resource + entry.min_resource_to_goal >= resource_cutoff
            {
                continue;
            }
            if tree.len() == max_expansions {
                return Ok(false);
            }
            entry.dominance_threshold = resource + 1;
            tracker.count_states(1)?;
            let index = tree.push(parent, arc, tracker)?;

            // The cheapest completion costs exactly the key, so it is optimal if it is feasible.
            if resource + entry.cheapest_path_resource < resource_cutoff {
                resource_cutoff = resource + entry.cheapest_path_resource;
                let get_arc = |index, &arc: &u32| (index > 0).then(|| graph.get_path_arc(arc));
                let mut path = tree.trace_path(index, tracker, get_arc)?;
                heuristic.append_shortest_path(graph, 0, node, &mut path, tracker)?;
                if !on_path(&path, tracker)? || query.tradeoff_column.is_none() {
                    return Ok(true);
                }
                tracker.free(path);
            }
            if resource + entry.min_resource_to_goal >= resource_cutoff {
                continue;
            }

            let cost = frontier.floor() - entry.min_cost_to_goal;
            for arc in adjacency.arcs(node) {
                let (node, resource) =
                    (adjacency.heads[arc], resource + get_weight(resources, arc));
                if nodes.items[node as usize].dominance_threshold == 0 {
                    initialize_node(nodes, node);
                }
                let entry = &nodes.items[node as usize];
                if resource + 1 < entry.dominance_threshold
                    && resource + entry.min_resource_to_goal < resource_cutoff
                {
                    let key = cost + get_weight(costs, arc) + entry.min_cost_to_goal;
                    let label = Label { resource, node, parent: index, arc: arc as u32 };
                    frontier.push_or_drop(key, label, tracker)?;
                }
            }
        }
    }
}

/// Tests for the common variant first, which avoids a jump table.
#[inline(always)]
fn get_weight(units: &Units, arc: usize) -> u64 {
    match units {
        Units::Narrow(units) => units[arc].into(),
        _ => units.get(arc) as u64,
    }
}
