//! The backward search for four moves and integer costs: Dial's algorithm.
//!
//! A cell weighs the same from every side, so its first expanded neighbor gives its distance and it
//! is queued once. Neither loop over a bucket has a branch that depends on the map.

use super::blocks::UNREACHED;
use super::cell_query::CellQuery;
use super::map::{Map, STRIP_HEIGHT};
use super::multipliers::DENOMINATOR;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// The ring has a bucket for each weight up to the greatest.
const MAX_WEIGHT: f64 = (1 << 15) as f64;

/// The weight of entering each tile.
pub(super) struct TileWeights {
    /// `None` for a closed tile.
    weights: Vec<Option<u32>>,
    /// The cost in the label search of one unit of weight.
    pub(super) cost_per_weight: f64,
}

impl TileWeights {
    /// `None` if the search does not support the map, or a weight is too large. `multiplier` must be
    /// infinite or a multiple of the inverse of [`DENOMINATOR`].
    pub(super) fn new(map: &Map, multiplier: f64, budget: u32) -> Option<Self> {
        if map.has_diagonals || !map.has_integer_tile_costs() || !map.has_symmetric_moves() {
            return None;
        }
        // The least power of two that makes the multiplier an integer.
        let scale = match multiplier.is_finite() {
            true => {
                DENOMINATOR
                    / f64::from(1 << ((multiplier * DENOMINATOR) as u64 | 16).trailing_zeros())
            }
            false => 1.0,
        };
        let (cost_factor, resource_factor) =
            if multiplier.is_finite() { (scale, multiplier * scale) } else { (0.0, 1.0) };
        let mut weights = Vec::new();
        for tile in &map.tiles {
            let resource_cost = tile.resource_cost + map.edges[0].resource_cost;
            let weight = tile.cost * cost_factor + f64::from(resource_cost) * resource_factor;
            if resource_cost <= budget && weight >= MAX_WEIGHT {
                return None;
            }
            weights.push((resource_cost <= budget).then_some(weight as u32));
        }
        Some(Self { weights, cost_per_weight: 1.0 / scale })
    }

    /// The weight of entering `cell`, which is [`UNREACHED`] if it is closed.
    pub(super) fn get(&self, map: &Map, cell: usize) -> u32 {
        self.weights[usize::from(map.cells[cell])].unwrap_or(UNREACHED)
    }
}

/// Fills `table` with each cell's distance: 0 if it is closed, and at least [`UNREACHED`] if it is
/// not settled. Returns a lower bound on the distance of the unsettled cells and the number of
/// expanded cells, or `None` if a distance would reach [`UNREACHED`].
#[inline(never)]
pub(super) fn search(
    map: &Map,
    TileWeights { weights, .. }: &TileWeights,
    CellQuery { starts, goals, .. }: CellQuery,
    table: &mut [u32],
    tracker: &mut LimitTracker,
) -> SearchResult<Option<(f64, u64)>> {
    // Until a cell is reached, its entry holds its weight.
    let initial_entries =
        Vec::from_iter(weights.iter().map(|weight| weight.map_or(0, |weight| UNREACHED | weight)));
    map.fill_by_tile(table, &initial_entries);
    let mask = (weights.iter().flatten().max().unwrap_or(&0) + 1).next_power_of_two() - 1;
    let mut ring = tracker.allocate_filled(mask as usize + 1, Vec::new())?;
    let offsets = map.collect_offsets::<4>();
    let mut neighbors = tracker.allocate_copy(goals)?;
    let (mut neighbor_count, mut distance, mut expanded_count) = (goals.len(), 0, 0);
    loop {
        for &cell in &neighbors[..neighbor_count] {
            let entry = table[cell as usize];
            table[cell as usize] = entry.min(distance);
            let bucket = &mut ring[((distance + entry) & mask) as usize];
            let len = bucket.len();
            tracker.push(bucket, cell)?;
            bucket.truncate(len + usize::from(entry >= UNREACHED));
        }
        if starts.iter().any(|&start| table[start as usize] < UNREACHED) {
            return Ok(Some((distance.into(), expanded_count)));
        }
        let is_filled = |&distance: &u32| !ring[(distance & mask) as usize].is_empty();
        distance = match (distance..=distance + mask).find(is_filled) {
            None => return Ok(Some((f64::INFINITY, expanded_count))),
            Some(UNREACHED..) => return Ok(None),
            Some(distance) => distance,
        };
        let bucket = &mut ring[(distance & mask) as usize];
        expanded_count += bucket.len() as u64;
        tracker.count_states(bucket.len() as u64)?;
        if neighbors.len() < 4 * bucket.len() {
            tracker.reserve(&mut neighbors, 4 * bucket.len())?;
            neighbors.resize(4 * bucket.len(), 0);
        }
        neighbor_count = 0;
        for &cell in &*bucket {
            let (output, mut count) = (&mut neighbors[neighbor_count..][..4], 0);
            for offset in offsets[cell as usize % STRIP_HEIGHT] {
                let next = cell.wrapping_add_signed(offset);
                output[count % 4] = next;
                count += usize::from(table[next as usize] >= UNREACHED);
            }
            neighbor_count += count;
        }
        bucket.clear();
    }
}
