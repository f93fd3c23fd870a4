//! Dial's algorithm (Dijkstra with buckets) in one byte per cell, for four-way moves with small
//! integer costs.
//!
//! A cell costs the same from every side, so the first settled neighbor is its optimal predecessor.
//! Each cell is therefore queued once, and the move that reached it can overwrite its cost. A
//! heuristic would break that order, so this is used only after A* has proven ineffective.

use super::{CostMap, CostRange};
use crate::grid::Position;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// A byte below this is the cost of a cell that has not been reached.
const BLOCKED: u8 = 250;
const START: u8 = BLOCKED + 1;
/// The first of four, one for each move.
const MOVED: u8 = START + 1;

pub fn is_applicable(map: &CostMap, range: CostRange) -> bool {
    let is_small = range.are_integers && range.max < f64::from(BLOCKED);
    is_small && map.diagonal.is_none() && map.cell_costs.is_none()
}

/// Every cell of a cheapest route. The starts and the goal must be passable.
pub fn route(
    map: &CostMap,
    starts: &[Position],
    goal: Position,
    tracker: &mut LimitTracker,
) -> SearchResult<Option<Vec<Position>>> {
    let stride = map.columns + 1;
    let index = |(row, column): Position| (row + 1) * stride + column;
    let offsets = [1, stride, usize::MAX, stride.wrapping_neg()];
    let cells = &mut *build_padded_costs(map, tracker)?;

    // Buckets indexed by the cost's low byte. This plain ring is 1.5 times as fast here as
    // `BucketQueue`. A padded map still has fewer than 2^32 cells.
    let mut ring: [Vec<u32>; 256] = std::array::from_fn(|_| Vec::new());
    for &start in starts {
        cells[index(start)] = START;
        tracker.push(&mut ring[0], index(start) as u32)?;
    }
    let (mut cost, mut empty_bucket_count, mut layer) = (0_u64, 0, Vec::new());
    while cells[index(goal)] < BLOCKED {
        std::mem::swap(&mut layer, &mut ring[usize::from(cost as u8)]);
        if layer.is_empty() {
            if empty_bucket_count == BLOCKED {
                return Ok(None);
            }
            (cost, empty_bucket_count) = (cost + 1, empty_bucket_count + 1);
            continue;
        }
        empty_bucket_count = 0;
        tracker.raise_lower_bound((cost as f64).to_bits());
        for from in layer.drain(..) {
            tracker.count_states(1)?;
            for (step_index, offset) in (MOVED..=u8::MAX).zip(offsets) {
                let to = (from as usize).wrapping_add(offset);
                let entry_cost = cells[to];
                if entry_cost < BLOCKED {
                    cells[to] = step_index;
                    let bucket = usize::from(entry_cost.wrapping_add(cost as u8));
                    tracker.push(&mut ring[bucket], to as u32)?;
                }
            }
        }
    }

    let (mut path, mut cell) = (Vec::new(), index(goal));
    loop {
        tracker.push(&mut path, (cell / stride - 1, cell % stride))?;
        let Some(step_index) = cells[cell].checked_sub(MOVED) else { break };
        cell = cell.wrapping_sub(offsets[usize::from(step_index)]);
    }
    path.reverse();
    Ok(Some(path))
}

/// The costs row by row, with a blocked row above and below and one blocked cell between rows.
fn build_padded_costs(map: &CostMap, tracker: &mut LimitTracker) -> SearchResult<Vec<u8>> {
    let costs: Vec<_> = map.costs.iter().map(|&cost| (cost as u8).min(BLOCKED)).collect();
    let stride = map.columns + 1;
    let mut cells = tracker.allocate_filled((map.rows() + 2) * stride, BLOCKED)?;
    for (row, tiles) in cells[stride..].chunks_mut(stride).zip(map.cells.chunks(map.columns)) {
        row.iter_mut().zip(tiles).for_each(|(cell, &tile)| *cell = costs[usize::from(tile)]);
    }
    Ok(cells)
}
