//! Splits a network in which the dual bound combines two paths through separate regions.
//!
//! No multiplier closes the gap that such a choice leaves, and a label search would enumerate every
//! variation within it. The paths that visit a region around one of the two and the paths that avoid
//! it each have a much smaller gap.

use super::network::{BACKWARD, FORWARD, Network};
use super::relaxation::Relaxation;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// Two paths that are everywhere fewer hops apart than this are variations of one another.
const MIN_SEPARATION: u32 = 4;
/// A network with more arcs is not split, as its two layers could exceed 32-bit indices.
const MAX_ARC_COUNT: usize = 1 << 30;

/// The networks of the paths that avoid a region and of those that visit it. The region is around
/// the node of the first relaxation's path that is farthest from the second's path. `None` if the
/// two paths are too close.
pub(super) fn split_network(
    network: &Network,
    relaxations: [&Relaxation; 2],
    tracker: &mut LimitTracker,
) -> SearchResult<Option<[Network; 2]>> {
    if network.arcs[FORWARD].len().max(network.node_count()) > MAX_ARC_COUNT {
        return Ok(None);
    }
    let [path, other_path] = relaxations
        .map(|relaxation| relaxation.trees[BACKWARD].trace_nodes(network.roots[FORWARD]));
    let separations = count_hops(network, other_path, tracker)?;
    let farthest = path.map(|node| (separations[node as usize], node)).max();
    tracker.free(separations);
    let Some((separation @ MIN_SEPARATION.., center)) = farthest else { return Ok(None) };
    let hop_counts = count_hops(network, std::iter::once(center), tracker)?;
    let is_in_region = |node: u32| hop_counts[node as usize] <= separation / 2;

    let mut outside_nodes = Vec::new();
    tracker.reserve(&mut outside_nodes, network.node_count())?;
    outside_nodes.extend((0..network.node_count() as u32).filter(|&node| !is_in_region(node)));
    let avoiding = network.filter(outside_nodes, |_, _| true, tracker)?;
    let visiting = network.require_visit(is_in_region, tracker)?;
    tracker.free(hop_counts);
    Ok(Some([avoiding, visiting]))
}

/// The minimum number of arcs, in either direction, from `sources` to each node.
fn count_hops(
    network: &Network,
    sources: impl Iterator<Item = u32>,
    tracker: &mut LimitTracker,
) -> SearchResult<Vec<u32>> {
    let mut hop_counts = tracker.allocate_filled(network.node_count(), u32::MAX)?;
    let (mut queue, mut visited_count) = (Vec::new(), 0);
    tracker.reserve(&mut queue, network.node_count())?;
    queue.extend(sources.inspect(|&source| hop_counts[source as usize] = 0));
    while let Some(&node) = queue.get(visited_count) {
        tracker.poll_limits()?;
        visited_count += 1;
        for arc in [FORWARD, BACKWARD].into_iter().flat_map(|side| network.get_arcs(side, node)) {
            if hop_counts[arc.head as usize] == u32::MAX {
                hop_counts[arc.head as usize] = hop_counts[node as usize] + 1;
                queue.push(arc.head);
            }
        }
    }
    tracker.free(queue);
    Ok(hop_counts)
}
