//! Dijkstra's algorithm directly on the cells, for queries without a binding limit.

use super::cells::Raster;
use super::moves::{MAX_MOVE_COUNT, Moves};
use crate::graph::float_queue::{FloatQueue, WIDTH_SAMPLE_SIZE};
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::pages::prefetch;
use crate::support::table::Table;

/// How many pops ahead the rows around a cell are prefetched.
const PREFETCH_DISTANCE: usize = 4;

/// Maps non-negative floats to integers in reverse order, so that a zeroed table is infinitely far.
#[inline(always)]
fn encode_distance(distance: f64) -> u64 {
    f64::INFINITY.to_bits() - distance.to_bits()
}

/// The tables of the search, which are reused between queries.
pub(super) struct Dijkstra {
    distances: Table<u64>,
    /// The index of the move that entered each cell, plus 1. Only a search for a goal writes it.
    parent_moves: Table<u8>,
    queue: FloatQueue,
}

impl Dijkstra {
    pub(super) fn new() -> Self {
        let (distances, parent_moves) = Default::default();
        Self { distances, parent_moves, queue: FloatQueue::new() }
    }

    /// Settles `goal`, or without one every cell, unless it costs more than `max_cost`.
    pub(super) fn search(
        &mut self,
        raster: &Raster,
        moves: &Moves,
        starts: &[usize],
        goal: Option<usize>,
        max_cost: f64,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let cell_count = moves.costs.len();
        let min_length = raster.lengths[0].min(raster.lengths[1]);
        let sample = moves.costs.iter().step_by((cell_count / WIDTH_SAMPLE_SIZE) | 1);
        self.queue.reset(sample.map(|cost| cost * min_length));
        tracker.check_limits()?;
        self.distances.reset(cell_count, tracker)?;
        self.parent_moves.reset(if goal.is_some() { cell_count } else { 0 }, tracker)?;
        for &start in starts {
            self.distances.view().set(start, encode_distance(0.0));
            self.queue.push(0.0, start as u32, tracker)?;
        }
        match moves.corners {
            Some(_) => self.expand_cells::<MAX_MOVE_COUNT>(*moves, goal, max_cost, tracker),
            None => self.expand_cells::<4>(*moves, goal, max_cost, tracker),
        }
    }

    #[inline(never)]
    fn expand_cells<const MOVE_COUNT: usize>(
        &mut self,
        moves: Moves,
        goal: Option<usize>,
        max_cost: f64,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let (mut distances, mut parent_moves) = (self.distances.view(), self.parent_moves.view());
        let queue = &mut self.queue;
        loop {
            while let Some((distance, cell)) = queue.pop() {
                if let Some(next) = queue.peek_ahead(PREFETCH_DISTANCE).map(|next| next as usize) {
                    for index in [moves.get_target(next, 0), next, moves.get_target(next, 1)] {
                        prefetch(distances.items, index);
                        prefetch(moves.costs, index);
                    }
                }
                let cell = cell as usize;
                if encode_distance(distance) != distances.items[cell] {
                    continue;
                }
                tracker.count_states(1)?;
                // A branch for each move would often be mispredicted.
                let (costs, mut improved_moves) = (moves.get_costs::<MOVE_COUNT>(cell), 0_u32);
                for (index, cost) in costs.iter().enumerate() {
                    let best = distances.items[moves.get_target(cell, index)];
                    improved_moves |= u32::from(encode_distance(distance + cost) > best) << index;
                }
                while improved_moves != 0 {
                    let index = improved_moves.trailing_zeros() as usize % MOVE_COUNT;
                    improved_moves &= improved_moves - 1;
                    let (target, distance) =
                        (moves.get_target(cell, index), distance + costs[index]);
                    if distance <= max_cost {
                        distances.set(target, encode_distance(distance));
                        if goal.is_some() {
                            parent_moves.set(target, index as u8 + 1);
                        }
                        queue.push(distance, target as u32, tracker)?;
                    }
                }
                // In a wide bucket, the goal may be final long before the bucket is empty.
                if goal == Some(cell) && distance <= queue.lower_bound() {
                    return Ok(());
                }
            }
            let is_final = |goal: usize, queue: &FloatQueue| {
                distances.items[goal] >= encode_distance(queue.lower_bound())
            };
            if !queue.advance_bucket(tracker)? || goal.is_some_and(|goal| is_final(goal, queue)) {
                return Ok(());
            }
        }
    }

    /// A lower bound on the distance of a goal that the last search has not settled.
    pub(super) fn lower_bound(&self) -> f64 {
        self.queue.lower_bound()
    }

    /// The distances of the last search, row by row.
    pub(super) fn collect_distances(
        &self,
        raster: &Raster,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Vec<f64>> {
        let mut distances = Vec::new();
        tracker.reserve(&mut distances, raster.rows() * raster.columns())?;
        for row in 0..raster.rows() {
            let encoded = &self.distances[raster.get_index((row, 0))..][..raster.columns()];
            let decode = |&encoded: &u64| f64::from_bits(f64::INFINITY.to_bits() - encoded);
            distances.extend(encoded.iter().map(decode));
        }
        Ok(distances)
    }

    /// The cells of the path to the goal of the last search, which must have finished.
    pub(super) fn trace_path(
        &self,
        moves: &Moves,
        goal: usize,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<Vec<usize>>> {
        if self.distances[goal] == encode_distance(f64::INFINITY) {
            return Ok(None);
        }
        let (mut path, mut cell) = (vec![goal], goal);
        while let Some(move_index) = self.parent_moves[cell].checked_sub(1) {
            cell = moves.get_source(cell, move_index.into());
            tracker.push(&mut path, cell)?;
        }
        path.reverse();
        Ok(Some(path))
    }
}
