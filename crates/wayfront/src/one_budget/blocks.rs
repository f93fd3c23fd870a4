//! The vectorized backward search, for maps without leaps.
//!
//! It is Dijkstra over blocks of 8 x 8 cells. A block is relaxed until nothing in it changes, a
//! column at a time, and a neighbour is queued if their border may improve it. A block is relaxed
//! a few times in all, which is still several times faster than settling cells one by one.
//!
//! Weights are 32-bit, rounded down, so the distances are lower bounds.

use fearless_simd::{Level, Select, Simd, SimdBase, SimdMask, dispatch, u32x8};

use super::cell_query::CellQuery;
use super::map::{CLOSED, Map, STRIP_HEIGHT, Tile};
use crate::support::bucket_queue::BucketQueue;
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::pages::{Pages, prefetch};

pub(super) const UNREACHED: u32 = 1 << 30;
/// With keys and weights below these, no distance approaches [`UNREACHED`].
const MAX_KEY: u32 = 1 << 29;
const MAX_WEIGHT: f64 = (1 << 21) as f64;
const BLOCK_CELLS: usize = STRIP_HEIGHT * STRIP_HEIGHT;

/// A cell's word holds its cost in the low bits, then its resource cost, then whether it blocks a
/// diagonal step.
const COST_BITS: u32 = 12;
const MAX_COST: u32 = (1 << COST_BITS) - 1;
/// Also the resource cost of a closed cell.
const MAX_RESOURCE_COST: u32 = (1 << 19) - 1;

/// A quantized cost below this may be understated by about 1% or more, which weakens the bounds.
const MIN_PRECISE_COST: u32 = 128;
/// The block search is not used if more than one cell in this many has such a cost.
const CELLS_PER_COARSE_CELL: usize = 8;

/// A map with each cell's data in one word.
pub(super) struct PackedMap {
    cells: Pages<u32>,
    /// The cost in the label search of one unit of stored cost.
    quantum: f64,
    max_cost: u32,
    pub(super) level: Level,
}

impl PackedMap {
    /// `None` if the map has leaps, or quantization would lose too much precision.
    pub(super) fn new(map: &Map, tracker: &mut LimitTracker) -> SearchResult<Option<Self>> {
        let step = &map.edges[0];
        let is_too_large = |resource_cost| (MAX_RESOURCE_COST..CLOSED).contains(&resource_cost);
        if map.has_leaps()
            || map.tiles.iter().any(|tile| is_too_large(tile.resource_cost + step.resource_cost))
        {
            return Ok(None);
        }
        let max_cost = map.max_step_cost / step.length;
        let is_exact = map.has_integer_costs && max_cost <= MAX_COST.into();
        let quantum = if is_exact { 1.0 } else { max_cost / f64::from(MAX_COST) };
        let (factor, mut coarse_count) = (1.0 / quantum, 0);
        let quantize = |cost: f64| ((cost * factor) as u32).min(MAX_COST);
        let word = |tile: &Tile| {
            u32::from(tile.blocks) << 31
                | (tile.resource_cost + step.resource_cost).min(MAX_RESOURCE_COST) << COST_BITS
        };
        let mut cells = tracker.allocate_pages(map.cells.len())?;
        if is_exact && !map.has_cell_costs() {
            let words =
                Vec::from_iter(map.tiles.iter().map(|tile| word(tile) | quantize(tile.cost)));
            cells
                .iter_mut()
                .zip(&*map.cells)
                .for_each(|(cell, &tile)| *cell = words[usize::from(tile)]);
        } else {
            for (index, cell) in cells.iter_mut().enumerate() {
                let (tile, cost) = (map.tile(index), map.cost(index, map.tile(index)));
                *cell = word(tile) | quantize(cost);
                coarse_count +=
                    usize::from(!is_exact & (cost > 0.0) & (quantize(cost) < MIN_PRECISE_COST));
            }
        }
        if coarse_count > cells.len() / CELLS_PER_COARSE_CELL {
            tracker.release(size_of_val(&*cells));
            return Ok(None);
        }
        let (quantum, max_cost) = (quantum * step.length, quantize(max_cost));
        Ok(Some(Self { cells, quantum, max_cost, level: Level::new() }))
    }

    pub(super) fn allocated_bytes(&self) -> usize {
        size_of_val(&*self.cells)
    }
}

/// The factors that convert a cell's word to the weight of entering it.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    cost_factor: u32,
    resource_factor: u32,
    /// The extra weight of a diagonal step per unit of cost, times 2^16.
    diagonal_factor: u32,
    /// A cell with a greater resource cost is closed.
    budget: u32,
    /// The cost in the label search of one unit of weight.
    pub(super) cost_per_weight: f64,
    /// The multiplier after rounding.
    pub(super) multiplier: f64,
}

impl Weights {
    /// `None` if a weight would reach [`MAX_WEIGHT`].
    pub(super) fn new(map: &Map, packed: &PackedMap, multiplier: f64, budget: u32) -> Option<Self> {
        // 169√2 and 29√2 are only just above integers, so rounding down loses little.
        let scale: f64 = match packed.max_cost {
            256.. => 1.0,
            33.. if map.has_diagonals => 29.0,
            _ if map.has_diagonals => 169.0,
            _ if multiplier.fract() > 0.0 => 16.0,
            _ => 1.0,
        };
        let cost_per_weight = packed.quantum / scale;
        let (cost_factor, resource_factor) = if multiplier.is_finite() {
            (scale, (multiplier / cost_per_weight).round())
        } else {
            (0.0, 1.0)
        };
        let budget = budget.min(MAX_RESOURCE_COST - 1);
        let resource_costs =
            map.tiles.iter().map(|tile| tile.resource_cost + map.edges[0].resource_cost);
        let max_resource_cost = resource_costs
            .filter(|&resource_cost| resource_cost <= budget)
            .max()
            .unwrap_or(0)
            .max(1);
        (cost_factor * f64::from(packed.max_cost) + resource_factor * f64::from(max_resource_cost)
            < MAX_WEIGHT)
            .then(|| Self {
                cost_factor: cost_factor as u32,
                resource_factor: resource_factor as u32,
                diagonal_factor: (cost_factor * (std::f64::consts::SQRT_2 - 1.0) * 65_536.0) as u32,
                budget,
                cost_per_weight: if multiplier.is_finite() { cost_per_weight } else { 1.0 },
                multiplier: resource_factor * cost_per_weight,
            })
    }

    /// The weight of entering an open cell.
    pub(super) fn entry_weight(&self, packed: &PackedMap, cell: usize, is_diagonal: bool) -> u32 {
        let (cost, resource_cost) =
            (packed.cells[cell] & MAX_COST, packed.cells[cell] >> COST_BITS & MAX_RESOURCE_COST);
        let straight = if resource_cost > self.budget {
            UNREACHED
        } else {
            cost * self.cost_factor + resource_cost * self.resource_factor
        };
        straight + if is_diagonal { (cost * self.diagonal_factor) >> 16 } else { 0 }
    }

    #[inline(always)]
    fn straight_weights<S: Simd>(&self, words: u32x8<S>) -> u32x8<S> {
        let resource_cost = (words >> COST_BITS) & MAX_RESOURCE_COST;
        let weight = (words & MAX_COST) * self.cost_factor + resource_cost * self.resource_factor;
        resource_cost.simd_gt(self.budget).select(u32x8::splat(words.simd, UNREACHED), weight)
    }
}

/// Fills `table` with a lower bound on each cell's distance, which is exact if it is less than the
/// nearest start's. It is 0 for a closed cell. Returns the number of relaxed cells, or `None` if a
/// distance exceeded [`MAX_KEY`].
pub(super) fn search(
    map: &Map,
    packed: &PackedMap,
    weights: Weights,
    query: CellQuery,
    table: &mut [u32],
    tracker: &mut LimitTracker,
) -> SearchResult<Option<u64>> {
    let blocks_per_strip = map.width / STRIP_HEIGHT;
    let mut search = BlockSearch {
        map,
        packed,
        weights,
        table,
        blocks_per_strip,
        queue: BucketQueue::new(),
        queued: Vec::new(),
        shift: 0,
    };
    tracker.run_scoped(|tracker| {
        dispatch!(packed.level, simd => if map.has_diagonals {
            search.run::<_, true>(simd, query, tracker)
        } else {
            search.run::<_, false>(simd, query, tracker)
        })
    })
}

struct BlockSearch<'a> {
    map: &'a Map,
    packed: &'a PackedMap,
    weights: Weights,
    /// During the search, each cell's distance plus the weight of entering it by a straight step.
    table: &'a mut [u32],
    blocks_per_strip: usize,
    queue: BucketQueue<u32>,
    /// Each block's minimum key in the queue, plus one: `u32::MAX` if it is not queued, and 0 for a
    /// block of padding.
    queued: Vec<u32>,
    /// The number of low bits of a distance that its key omits.
    shift: u32,
}

impl BlockSearch<'_> {
    #[inline(always)]
    fn run<S: Simd, const DIAGONAL: bool>(
        &mut self,
        simd: S,
        CellQuery { starts, goals, .. }: CellQuery,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<u64>> {
        let (blocks_per_strip, blocks) = (self.blocks_per_strip, self.table.len() / BLOCK_CELLS);
        self.table.fill(UNREACHED);
        self.queued = tracker.allocate_filled(blocks, 0)?;
        for strip in self.queued[blocks_per_strip..blocks - blocks_per_strip - 1]
            .chunks_mut(blocks_per_strip)
        {
            strip[1..].fill(u32::MAX);
        }
        self.shift = (2 * self.weights.cost_factor * self.packed.max_cost).max(1).ilog2();
        for &goal in goals {
            let (weight, block) = (
                self.weights.entry_weight(self.packed, goal as usize, false),
                goal as usize / BLOCK_CELLS,
            );
            self.table[goal as usize] = weight;
            for middle in [block - blocks_per_strip, block, block + blocks_per_strip] {
                (middle - 1..=middle + 1)
                    .try_for_each(|block| self.push(block, weight, tracker))?;
            }
        }

        let (mut bucket, mut relaxed_count) = (Vec::new(), 0);
        let mut radius = UNREACHED;
        while self.queue.pop_bucket(&mut bucket, tracker)? {
            let floor = (self.queue.floor() as u32) << self.shift;
            if starts.iter().any(|&start| self.table[start as usize] < floor) {
                radius = floor;
                break;
            } else if floor > MAX_KEY {
                return Ok(None);
            }
            for (index, &block) in bucket.iter().enumerate() {
                if let Some(&upcoming) = bucket.get(index + 1) {
                    for line in
                        (upcoming as usize * BLOCK_CELLS..).step_by(16).take(BLOCK_CELLS / 16)
                    {
                        for strip in [
                            line - blocks_per_strip * BLOCK_CELLS,
                            line,
                            line + blocks_per_strip * BLOCK_CELLS,
                        ] {
                            prefetch(self.table, strip);
                            prefetch(&self.packed.cells, strip);
                        }
                    }
                }
                if std::mem::replace(&mut self.queued[block as usize], u32::MAX) != u32::MAX {
                    relaxed_count += BLOCK_CELLS as u64;
                    tracker.count_states(STRIP_HEIGHT as u64)?;
                    self.relax::<S, DIAGONAL>(simd, block as usize, tracker)?;
                }
            }
        }
        let strips = self.table.as_chunks_mut::<STRIP_HEIGHT>().0.iter_mut();
        for (sums, words) in strips.zip(self.packed.cells.as_chunks::<STRIP_HEIGHT>().0) {
            let sum = u32x8::from_slice(simd, sums).min(radius);
            let weight = self.weights.straight_weights(u32x8::from_slice(simd, words));
            let is_unreached = sum.simd_eq(UNREACHED) & weight.simd_ne(UNREACHED);
            is_unreached.select(sum, sum.max(weight) - weight).store_slice(sums);
        }
        Ok(Some(relaxed_count))
    }

    #[inline(always)]
    fn push(
        &mut self,
        block: usize,
        distance: u32,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let key = (distance >> self.shift).max(self.queue.floor() as u32);
        if distance < UNREACHED && key + 1 < self.queued[block] {
            self.queued[block] = key + 1;
            self.queue.push_or_drop(key.into(), block as u32, tracker)?;
        }
        Ok(())
    }

    /// Relaxes a block until it is stable, and queues the neighbours that this may improve.
    #[inline(always)]
    fn relax<S: Simd, const DIAGONAL: bool>(
        &mut self,
        simd: S,
        block: usize,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let (first, stride) = (block * BLOCK_CELLS, self.blocks_per_strip * BLOCK_CELLS);
        let unreached = u32x8::splat(simd, UNREACHED);
        // Ten columns: the block's own, and one on each side.
        macro_rules! columns {
            ($table:expr, $first:expr) => {{
                let (lanes, mut columns) = (
                    &$table[$first - STRIP_HEIGHT..][..BLOCK_CELLS + 2 * STRIP_HEIGHT],
                    [unreached; 10],
                );
                for (column, lanes) in columns.iter_mut().zip(lanes.chunks_exact(STRIP_HEIGHT)) {
                    *column = u32x8::from_slice(simd, lanes);
                }
                columns
            }};
        }
        let (old, words) = (columns!(self.table, first), columns!(self.packed.cells, first));
        let (above, below) =
            (columns!(self.table, first - stride), columns!(self.table, first + stride));
        let (mut sums, mut weights, mut ups, mut downs) =
            (old, [unreached; 10], [unreached; 10], [unreached; 10]);
        for index in 0..10 {
            weights[index] = self.weights.straight_weights(words[index]);
            (ups[index], downs[index]) =
                (above[index].slide::<7>(old[index]), old[index].slide::<1>(below[index]));
        }
        // The words of the cells above and below each.
        let mut vertical_neighbor_words = [[unreached; 2]; 10];
        let (words_above, words_below) = (
            columns!(self.packed.cells, first - stride),
            columns!(self.packed.cells, first + stride),
        );
        for index in 0..10 {
            vertical_neighbor_words[index] = [
                words_above[index].slide::<7>(words[index]),
                words[index].slide::<1>(words_below[index]),
            ];
        }
        // The extra weight of each diagonal step, over a straight step into the same cell.
        let mut extras = [[unreached; 4]; 10];
        if DIAGONAL {
            for index in 1..9 {
                for (corner, slot) in extras[index].iter_mut().enumerate() {
                    let (column, side) = (index + corner / 2 * 2 - 1, corner % 2);
                    let blocked =
                        (vertical_neighbor_words[index][side] >> 31) + (words[column] >> 31);
                    let is_blocked = blocked.simd_gt(self.map.max_blocked_sides);
                    let extra = ((vertical_neighbor_words[column][side] & MAX_COST)
                        * self.weights.diagonal_factor)
                        >> 16;
                    *slot = is_blocked.select(unreached, extra);
                }
            }
        }

        macro_rules! sweep {
            ($($index:literal)*) => {{
                let mut changed = u32x8::splat(simd, 0);
                $(
                    let mut best = ups[$index].min(downs[$index]).min(sums[$index + 1].min(sums[$index - 1]));
                    if DIAGONAL {
                        let [a, b, c, d] = extras[$index];
                        let left = (ups[$index - 1] + a).min(downs[$index - 1] + b);
                        best = best.min(left.min((ups[$index + 1] + c).min(downs[$index + 1] + d)));
                    }
                    let sum = sums[$index].min(best + weights[$index]);
                    changed |= sum ^ sums[$index];
                    sums[$index] = sum;
                    (ups[$index], downs[$index]) = (above[$index].slide::<7>(sum), sum.slide::<1>(below[$index]));
                )*
                changed.simd_ne(0).any_true()
            }};
        }
        if !sweep!(8 7 6 5 4 3 2 1) {
            return Ok(());
        }
        while sweep!(1 2 3 4 5 6 7 8) && sweep!(8 7 6 5 4 3 2 1) {}

        let mut new = [unreached; 12];
        for index in 1..9 {
            sums[index]
                .store_slice(&mut self.table[first + (index - 1) * STRIP_HEIGHT..][..STRIP_HEIGHT]);
            new[index + 1] = sums[index].simd_lt(old[index]).select(sums[index], unreached);
        }
        // A neighboring block's key is the minimum sum that a cell on its border could now get.
        // Diagonal steps are assumed to be as cheap as straight ones, and never blocked.
        macro_rules! improved {
            ($sum:expr, $current:expr) => {{
                let sum = $sum;
                sum.simd_lt($current).select(sum, unreached)
            }};
        }
        let (mut top, mut bottom) = ([unreached; 3], [unreached; 3]);
        for index in if DIAGONAL { 0..10 } else { 1..9 } {
            let nearest = if DIAGONAL {
                new[index].min(new[index + 1]).min(new[index + 2])
            } else {
                new[index + 1]
            };
            let (neighbor, [up, down]) = (index.div_ceil(8), vertical_neighbor_words[index]);
            top[neighbor] = top[neighbor]
                .min(improved!(nearest + self.weights.straight_weights(up), ups[index]));
            bottom[neighbor] = bottom[neighbor]
                .min(improved!(nearest + self.weights.straight_weights(down), downs[index]));
        }
        for neighbor in if DIAGONAL { 0..3 } else { 1..2 } {
            self.push(block - self.blocks_per_strip + neighbor - 1, top[neighbor][0], tracker)?;
            self.push(
                block + self.blocks_per_strip + neighbor - 1,
                bottom[neighbor][STRIP_HEIGHT - 1],
                tracker,
            )?;
        }
        for (mut nearest, side, next) in [(new[2], 0, block - 1), (new[9], 9, block + 1)] {
            if DIAGONAL {
                nearest =
                    nearest.min(unreached.slide::<7>(nearest)).min(nearest.slide::<1>(unreached));
            }
            self.push(next, improved!(nearest + weights[side], old[side]).reduce_min(), tracker)?;
        }
        Ok(())
    }
}
