//! The Pareto front of cost and total use of a budget that is refilled, in one search.
//!
//! A label has three criteria: its cost, its total use, and its use since the last refill. Labels
//! are expanded in order of cost, so each cell needs a Pareto set of only the other two (Pulido,
//! Mandow and Pérez-de-la-Cruz, 2015).

use std::cmp::Reverse;

use super::cell_query::CellQuery;
use super::distances::Distances;
use super::map::Map;
use super::path::Path;
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::metered_heap::MeteredHeap;
use crate::support::parent_tree::{NO_PARENT, ParentTree};
use crate::support::staircase::Staircases;

/// Lower bounds from each cell.
pub(super) struct FrontBounds<'a> {
    pub(super) cost_to_goal: &'a Distances,
    pub(super) use_to_goal: &'a Distances,
    /// To the nearest refill or goal.
    pub(super) use_to_refill: &'a Distances,
}

/// The fields are in the order of expansion. Costs are the bits of floats.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Label {
    cost_estimate: u64,
    total_use_estimate: u64,
    /// Among equal estimates, a cell's neighbors on the way to it come first.
    cost: u64,
    use_since_refill: u32,
    total_use: u64,
    cell: u32,
    parent: u32,
    move_index: u32,
}

/// Calls `visit` with a route for each point of the front that uses at most `max_total_use`,
/// cheapest first. Rounding may add a route that the next one dominates.
pub(super) fn search(
    map: &Map,
    CellQuery { starts, goals, budget }: CellQuery,
    bounds: FrontBounds,
    mut max_total_use: u64,
    tracker: &mut LimitTracker,
    visit: &mut dyn FnMut(Path, &mut LimitTracker) -> SearchResult<()>,
) -> SearchResult<()> {
    let (mut heap, mut tree) = (MeteredHeap::default(), ParentTree::default());
    let mut staircases = Staircases::default();
    staircases.reset(map.cells.len(), tracker)?;
    let make_label = |cell: usize, cost: f64, total_use: u64, use_since_refill: u32| {
        let can_refill = bounds.use_to_refill.weight(cell) <= f64::from(budget - use_since_refill);
        can_refill.then(|| Label {
            cost_estimate: (cost + bounds.cost_to_goal.weight(cell)).to_bits(),
            total_use_estimate: total_use
                .saturating_add(bounds.use_to_goal.weight(cell).ceil() as u64),
            cost: cost.to_bits(),
            use_since_refill,
            total_use,
            cell: cell as u32,
            parent: NO_PARENT,
            move_index: 0,
        })
    };
    for label in starts.iter().filter_map(|&start| make_label(start as usize, 0.0, 0, 0)) {
        heap.push(Reverse(label), tracker)?;
    }
    while let Some(Reverse(label @ Label { total_use, use_since_refill, .. })) = heap.pop() {
        let cell = label.cell as usize;
        tracker.poll_limits()?;
        if label.total_use_estimate > max_total_use
            || staircases.dominates(cell, (use_since_refill, total_use))
        {
            continue;
        }
        tracker.count_states(1)?;
        staircases.insert(cell, (use_since_refill, total_use), tracker)?;
        let parent = tree.push(label.parent, label.move_index, tracker)?;
        if goals.binary_search(&label.cell).is_ok() {
            visit(Path::from_tree(map, &tree, parent, cell, tracker)?, tracker)?;
            let Some(less) = total_use.checked_sub(1) else { break };
            max_total_use = less;
            continue;
        }
        let allowed_moves = map.allowed_moves::<false>(cell);
        for (move_index, edge) in (0..).zip(&map.edges) {
            let (next, tile) = (edge.head(cell), map.tile(edge.head(cell)));
            let resource_cost = tile.resource_cost + edge.resource_cost;
            if allowed_moves >> move_index & 1 == 0 || use_since_refill + resource_cost > budget {
                continue;
            }
            let cost = f64::from_bits(label.cost) + map.cost(next, tile) * edge.length;
            let use_since_refill = if tile.refills { 0 } else { use_since_refill + resource_cost };
            let total_use = total_use + u64::from(resource_cost);
            if let Some(successor) = make_label(next, cost, total_use, use_since_refill)
                && successor.total_use_estimate <= max_total_use
                && !staircases.dominates(next, (use_since_refill, total_use))
            {
                heap.push(Reverse(Label { parent, move_index, ..successor }), tracker)?;
            }
        }
    }
    Ok(())
}
