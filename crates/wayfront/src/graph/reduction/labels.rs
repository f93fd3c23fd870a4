//! The bidirectional label search that closes the duality gap.
//!
//! Invariant: each direction settles labels in order of exact cost, so a node's settled labels have
//! decreasing resources and the last one decides dominance. Each new label is joined with the
//! opposite labels of its node. As in bidirectional Dijkstra, every path that is cheaper than the two
//! queues' minimum costs together has then been considered.

use std::cmp::Reverse;

use super::incumbent::Incumbent;
use super::network::{BACKWARD, FORWARD, Network};
use super::relaxation::{Relaxation, add_sums};
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::metered_heap::MeteredHeap;
use crate::support::parent_tree::{NO_PARENT, ParentTree};

/// The derived order compares the fields in declaration order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Label {
    sums: [u128; 2],
    node: u32,
    parent: u32,
    graph_arc: u32,
}

/// The search in one direction.
struct Side {
    queue: MeteredHeap<Reverse<Label>>,
    /// The last graph arc of each settled label.
    tree: ParentTree<u32>,
    /// The sums of each settled label.
    sums: Vec<[u128; 2]>,
    /// Each node's settled labels, in order of cost.
    settled: Vec<Vec<u32>>,
    /// The resource of each node's last settled label.
    min_resources: Vec<u128>,
    /// For each node and then each relaxation, the weighted distance to the other root.
    distances: Vec<f64>,
    /// The sums of the same paths.
    completions: Vec<[f64; 2]>,
    /// The exact values of the network's arcs.
    units: Vec<[u128; 2]>,
}

impl Side {
    fn new(
        network: &Network,
        direction: usize,
        relaxations: &[Relaxation],
        incumbent: &Incumbent,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        let (node_count, arcs) = (network.node_count(), &network.arcs[direction]);
        let (mut distances, mut completions, mut units) = Default::default();
        tracker.reserve(&mut distances, node_count * relaxations.len())?;
        tracker.reserve(&mut completions, node_count * relaxations.len())?;
        for node in 0..node_count {
            for tree in relaxations.iter().map(|relaxation| &relaxation.trees[1 - direction]) {
                distances.push(tree.distances[node]);
                completions.push(tree.links[node].sums);
            }
        }
        tracker.reserve(&mut units, arcs.len())?;
        units.extend(arcs.iter().map(|arc| incumbent.get_units(arc.graph_arc)));
        let mut queue = MeteredHeap::default();
        let node = network.roots[direction];
        queue.push(
            Reverse(Label { sums: [0; 2], node, parent: NO_PARENT, graph_arc: 0 }),
            tracker,
        )?;
        Ok(Self {
            queue,
            tree: ParentTree::default(),
            sums: Vec::new(),
            settled: tracker.allocate_filled(node_count, Vec::new())?,
            min_resources: tracker.allocate_filled(node_count, u128::MAX)?,
            distances,
            completions,
            units,
        })
    }

    /// The graph arcs from a settled label to the root.
    fn trace_arcs(&self, label: u32) -> impl Iterator<Item = u32> {
        self.tree.ancestors(label).filter(|&(index, _)| index > 0).map(|(_, &arc)| arc)
    }
}

/// Improves `incumbent` until it is optimal. Returns `false` if it stopped at `max_expansions`.
pub(super) fn search_labels(
    network: &Network,
    relaxations: &[Relaxation],
    incumbent: &mut Incumbent,
    max_expansions: usize,
    tracker: &mut LimitTracker,
) -> SearchResult<bool> {
    let [cost_weights, resource_weights] = [0, 1]
        .map(|lane| Vec::from_iter(relaxations.iter().map(|relaxation| relaxation.weights[lane])));
    let width = relaxations.len();
    let forward = &mut Side::new(network, FORWARD, relaxations, incumbent, tracker)?;
    let backward = &mut Side::new(network, BACKWARD, relaxations, incumbent, tracker)?;
    loop {
        let (Some(Reverse(forward_label)), Some(Reverse(backward_label))) =
            (forward.queue.peek(), backward.queue.peek())
        else {
            return Ok(true);
        };
        if forward_label.sums[0] + backward_label.sums[0] >= incumbent.cost() {
            return Ok(true);
        } else if forward.tree.len() + backward.tree.len() >= max_expansions {
            return Ok(false);
        }
        // The goal's label is settled first, so that any forward label can be joined with it.
        let (direction, side, opposite) = if forward.tree.len() < backward.tree.len() {
            (FORWARD, &mut *forward, &*backward)
        } else {
            (BACKWARD, &mut *backward, &*forward)
        };
        let Some(Reverse(Label { sums, node, parent, graph_arc })) = side.queue.pop() else {
            continue;
        };
        if sums[1] >= side.min_resources[node as usize] {
            continue;
        }
        tracker.count_states(1)?;
        let index = side.tree.push(parent, graph_arc, tracker)?;
        side.min_resources[node as usize] = sums[1];
        tracker.push(&mut side.sums, sums)?;
        tracker.push(&mut side.settled[node as usize], index)?;

        let estimates = sums.map(|sum| sum as f64);
        let completions = &side.completions[node as usize * width..][..width];
        for (&completion, relaxation) in completions.iter().zip(relaxations) {
            if incumbent.is_improved_by_estimate(add_sums(estimates, completion)) {
                let other_half = relaxation.trees[1 - direction].trace_arcs(node);
                incumbent.consider_halves(
                    direction,
                    side.trace_arcs(index),
                    other_half,
                    tracker,
                )?;
            }
        }

        let units = &side.units[network.get_arc_range(direction, node)];
        for (arc, &units) in network.get_arcs(direction, node).iter().zip(units) {
            let (head, sums) = (arc.head as usize, add_sums(sums, units));
            if sums[1] >= side.min_resources[head] || !incumbent.is_improved_by(sums) {
                continue;
            }
            let [cost, resource] = add_sums(estimates, arc.values);
            let [max_cost, max_resource] = incumbent.outer_limits;
            let slack = [max_cost - cost, max_resource - resource];
            let bounds = side.distances[head * width..][..width].iter();
            // Branch-free, so that it is vectorized.
            let is_pruned = bounds.zip(&cost_weights).zip(&resource_weights).fold(
                false,
                |is_pruned, ((&distance, cost_weight), resource_weight)| {
                    is_pruned | (distance > cost_weight * slack[0] + resource_weight * slack[1])
                },
            );
            if is_pruned {
                continue;
            }
            let candidates = &opposite.settled[head];
            let join_sums = |label: u32| add_sums(sums, opposite.sums[label as usize]);
            let infeasible_count = candidates
                .partition_point(|&label| !incumbent.is_within_resource_limit(join_sums(label)[1]));
            if let Some(&label) = candidates.get(infeasible_count)
                && incumbent.is_improved_by(join_sums(label))
            {
                let own_half = std::iter::once(arc.graph_arc).chain(side.trace_arcs(index));
                incumbent.consider_halves(
                    direction,
                    own_half,
                    opposite.trace_arcs(label),
                    tracker,
                )?;
            }
            let label = Label { sums, node: arc.head, parent: index, graph_arc: arc.graph_arc };
            side.queue.push(Reverse(label), tracker)?;
        }
    }
}
