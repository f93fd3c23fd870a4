//! The backward search cell by cell, for any map.
//!
//! A bucket is as wide as the cheapest move, so the order within one does not matter (Dinitz, 1978).

use super::cell_query::CellQuery;
use super::map::{Edge, Map, STRIP_HEIGHT};
use crate::support::bucket_queue::BucketQueue;
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::pages::prefetch;
use crate::support::table::Table;

/// A move weighs the sum of its cost and its resource cost, each multiplied by its factor.
#[derive(Clone, Copy)]
pub(super) struct Factors {
    pub(super) cost: f64,
    pub(super) resource: f64,
}

/// The distance in bucket entries at which cells are prefetched.
const PREFETCH_DISTANCE: usize = 4;

/// Fills `table` with the bits of each distance, inverted so that zero means unreached. Returns a
/// lower bound on the distance of the unsettled cells, and the number of settled cells.
#[inline(never)]
pub(super) fn search<const STEPS: usize>(
    map: &Map,
    Factors { cost: cost_factor, resource: resource_factor }: Factors,
    CellQuery { starts, goals, budget }: CellQuery,
    table: &mut Table<u64>,
    tracker: &mut LimitTracker,
) -> SearchResult<(f64, u64)> {
    let compute_weight = |cost: f64, resource_cost: u32| {
        cost * cost_factor + f64::from(resource_cost) * resource_factor
    };
    let bucket_width = compute_weight(
        map.min_step_cost,
        map.edges.iter().map(|edge| edge.resource_cost).min().unwrap_or(0),
    );
    let has_buckets = bucket_width > compute_weight(map.max_step_cost, budget) * 1e-9;
    let inverse_width = 1.0 / bucket_width;
    let key = |candidate: f64| {
        if has_buckets { (candidate * inverse_width) as i64 as u64 } else { candidate.to_bits() }
    };
    let (steps, leaps) = map.edges.split_first_chunk::<STEPS>().expect("there are steps");
    let queue = &mut BucketQueue::<(u64, u32)>::new();
    let (mut table, mut bucket) = (table.view(), Vec::new());
    for &goal in goals {
        table.set(goal as usize, !0);
        queue.push_or_drop(0, (!0, goal), tracker)?;
    }
    let (mut radius, mut settled_count) = (f64::INFINITY, 0);
    while queue.pop_bucket(&mut bucket, tracker)? {
        let nearest = starts.iter().map(|&start| table.items[start as usize]).max();
        if let Some(nearest @ 1..) = nearest
            && key(f64::from_bits(!nearest)) < queue.floor()
        {
            radius = f64::from_bits(!nearest);
            break;
        }
        let mut count = 0;
        for (index, &(inverted, cell)) in bucket.iter().enumerate() {
            if let Some(&(_, upcoming)) = bucket.get(index + PREFETCH_DISTANCE) {
                let upcoming = upcoming as usize;
                for cell in [upcoming.wrapping_sub(STRIP_HEIGHT), upcoming, upcoming + STRIP_HEIGHT]
                {
                    prefetch(table.items, cell);
                }
                prefetch(&map.cells, upcoming);
            }
            let (cell, distance) = (cell as usize, f64::from_bits(!inverted));
            let tile = map.tile(cell);
            if table.items[cell] != inverted || tile.resource_cost > budget {
                continue;
            }
            count += 1;
            let cost = map.cost(cell, tile) * cost_factor;
            let candidate = |edge: &Edge| {
                distance
                    + (cost * edge.length
                        + f64::from(tile.resource_cost + edge.resource_cost) * resource_factor)
            };
            let step_candidates = [candidate(&steps[0]), candidate(&steps[STEPS - 1])];
            // Computing the mask of improved neighbors first leaves one unpredictable branch per
            // cell.
            let mut improved = 0;
            let mut test_move = |move_index: usize, edge: &Edge, candidate: f64| {
                let existing = table.items[edge.tail(cell)];
                improved |= u64::from(!candidate.to_bits() > existing) << move_index;
            };
            (0..STEPS).for_each(|move_index| {
                test_move(move_index, &steps[move_index], step_candidates[move_index / 4])
            });
            (STEPS..)
                .zip(leaps)
                .for_each(|(move_index, leap)| test_move(move_index, leap, candidate(leap)));
            improved &= map.allowed_moves::<true>(cell);
            while improved != 0 {
                let edge = &map.edges[improved.trailing_zeros() as usize];
                improved &= improved - 1;
                let (next, candidate) = (edge.tail(cell), candidate(edge));
                let inverted = !candidate.to_bits();
                table.set(next, inverted.max(table.items[next]));
                queue.push_or_drop(key(candidate), (inverted, next as u32), tracker)?;
            }
        }
        settled_count += count;
        tracker.count_states(count)?;
    }
    Ok((radius, settled_count))
}
