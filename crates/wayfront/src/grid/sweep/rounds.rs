//! The rounds of the sweep. `docs/algorithms.md` has the proof.
//!
//! Invariant: after round `j`, a cell's capacity is the greatest over all routes to it with at
//! most `j` backward (up or left) moves. A block that is not dirty would not change.

use fearless_simd::prelude::*;

use super::choices::Choices;
use super::strips::{BLOCK, GUARD, Strips};
use crate::grid::Position;
use crate::grid::lane::Lane;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

pub(super) struct Rounds<'a, L> {
    pub(super) strips: Strips<'a, L>,
    /// A bit for each block. Bits ahead of the sweep are for this round, and those behind it
    /// for the next.
    pub(super) dirty: &'a mut [u64],
    /// In the window's coordinates.
    pub(super) start: Position,
    /// The start's capacity.
    pub(super) capacity: L,
    /// Whether an open cell restores the start's capacity.
    pub(super) has_refills: bool,
    /// The number of the next round.
    pub(super) round: usize,
}

#[derive(Debug, Default, Clone, Copy)]
pub(super) struct RoundStatistics {
    pub(super) block_count: usize,
    /// The number of cells that were improved.
    pub(super) label_count: usize,
}

impl<L: Lane> Rounds<'_, L> {
    /// Runs the next round. With `RECORD_PATH`, appends the choices made in each changed block.
    #[inline(always)]
    pub(super) fn run_round<S: Simd, const RECORD_PATH: bool>(
        &mut self,
        simd: S,
        backpointers: &mut Vec<u64>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<RoundStatistics> {
        let masked_cells = if self.round == 0 { self.place_start(simd) } else { Vec::new() };
        let mut statistics = RoundStatistics::default();
        let blocks_per_strip = self.strips.shape.steps / BLOCK;
        let mut cursor = 0;
        while let Some(block) = find_next_set_bit(self.dirty, cursor) {
            let strip = block / blocks_per_strip;
            self.strips.prepare(simd, strip);
            if RECORD_PATH {
                tracker.reserve(backpointers, blocks_per_strip * Choices::WORDS)?;
            }
            let strip_statistics =
                self.sweep_strip::<S, RECORD_PATH>(simd, strip, block, backpointers);
            tracker.count_states(strip_statistics.label_count as u64)?;
            statistics.block_count += strip_statistics.block_count;
            statistics.label_count += strip_statistics.label_count;
            cursor = (strip + 1) * blocks_per_strip;
        }
        for (position, break_cost) in masked_cells {
            self.strips.break_costs[self.strips.shape.index(position)] = break_cost;
            self.mark_position(position);
        }
        self.round += 1;
        Ok(statistics)
    }

    /// Places the start. The cells above and left of it are made solid and returned with their
    /// break costs, since round 0 would otherwise reach them by a backward move.
    #[inline(always)]
    fn place_start<S: Simd>(&mut self, simd: S) -> Vec<(Position, L)> {
        let (row, column) = self.start;
        self.dirty.fill(0);
        self.strips.initialized = 0..0;
        self.strips.prepare(simd, row / L::LANE_COUNT);
        self.strips.capacities[self.strips.shape.index(self.start)] = self.capacity;
        self.mark_position((row, column + 1));
        if row + 1 < self.strips.window.rows.len() {
            self.mark_position((row + 1, column));
        }
        let backward_neighbors =
            [row.checked_sub(1).map(|r| (r, column)), column.checked_sub(1).map(|c| (row, c))];
        let mask_cell = |position| {
            let break_cost = &mut self.strips.break_costs[self.strips.shape.index(position)];
            (position, std::mem::replace(break_cost, L::SOLID))
        };
        backward_neighbors.into_iter().flatten().map(mask_cell).collect()
    }

    fn mark_position(&mut self, position: Position) {
        mark_dirty(self.dirty, self.strips.shape.locate(position).0 / BLOCK, true);
    }

    /// Updates the dirty blocks of one strip in order, beginning with `block`.
    #[inline(always)]
    fn sweep_strip<S: Simd, const RECORD_PATH: bool>(
        &mut self,
        simd: S,
        strip: usize,
        mut block: usize,
        backpointers: &mut Vec<u64>,
    ) -> RoundStatistics {
        let shape = self.strips.shape;
        let (capacities, break_costs) = (&mut *self.strips.capacities, &*self.strips.break_costs);
        let dirty = &mut *self.dirty;
        let (has_above, has_below) = (strip > 0, strip + 1 < shape.strips);
        let end = (strip + 1) * shape.steps / BLOCK;
        // The same column is this many steps away in the next strip, and so about this many blocks.
        let (strip_offset, block_offset) =
            (shape.steps - L::LANE_COUNT + 1, (shape.steps - L::LANE_COUNT) / BLOCK);
        let mut statistics = RoundStatistics::default();
        loop {
            dirty[block / 64] &= !(1 << (block % 64));
            let step = GUARD + block * BLOCK;
            let above = if has_above { step - strip_offset } else { 0 };
            let below = if has_below { step + strip_offset } else { 0 };
            let steps = BlockSteps { own: step, above, below };
            let (changed, choices) = if RECORD_PATH && self.has_refills {
                update_block::<S, L, true, true>(
                    simd,
                    capacities,
                    break_costs,
                    steps,
                    self.capacity,
                )
            } else {
                update_block::<S, L, RECORD_PATH, false>(
                    simd,
                    capacities,
                    break_costs,
                    steps,
                    self.capacity,
                )
            };
            statistics.block_count += 1;

            let (first, last) = (changed[0], changed[BLOCK - 1]);
            let middle = changed[1..BLOCK - 1].iter().fold(0, |all, lanes| all | lanes);
            if first | middle | last != 0 {
                statistics.label_count +=
                    changed.iter().map(|lanes| lanes.count_ones() as usize).sum::<usize>();
                if RECORD_PATH {
                    choices.append(block, backpointers);
                }
                mark_dirty(dirty, block, middle | last != 0);
                mark_dirty(dirty, block.saturating_sub(1), first != 0);
                if has_above {
                    mark_dirty(dirty, block - block_offset - 1, first & 1 != 0);
                    mark_dirty(dirty, block - block_offset, (middle | last) & 1 != 0);
                }
                if has_below {
                    let bottom = L::LANE_COUNT - 1;
                    mark_dirty(dirty, block + block_offset, (first | middle) >> bottom != 0);
                    mark_dirty(dirty, block + block_offset + 1, last >> bottom != 0);
                }
            }

            // A strip's last step is solid, so a change there never leads past its end.
            block += 1;
            if last == 0 && dirty[block / 64] >> (block % 64) & 1 == 0 {
                block = find_next_set_bit(&dirty[..=end / 64], block).unwrap_or(end);
            }
            if block >= end {
                return statistics;
            }
        }
    }
}

/// The first step of a block, and of the cells next to its top and its bottom lanes.
#[derive(Clone, Copy)]
struct BlockSteps {
    own: usize,
    above: usize,
    below: usize,
}

/// Updates a block, and returns the lanes that changed in each step. With `HAS_REFILLS`, an open
/// cell that is reached gets `full_capacity`.
#[inline(always)]
fn update_block<S: Simd, L: Lane, const RECORD_PATH: bool, const HAS_REFILLS: bool>(
    simd: S,
    capacities: &mut [L],
    break_costs: &[L],
    BlockSteps { own: step, above, below }: BlockSteps,
    full_capacity: L,
) -> ([u32; BLOCK], Choices) {
    let steps = |first: usize, count: usize| first * L::LANE_COUNT..(first + count) * L::LANE_COUNT;
    macro_rules! load {
        ($lanes:expr, $step:expr) => {
            L::Vector::<S>::from_slice(simd, &$lanes[steps($step, 1)])
        };
    }
    let (above, below) = (&capacities[steps(above, BLOCK)], &capacities[steps(below, BLOCK)]);
    let (own, break_costs) =
        (&capacities[steps(step - 1, BLOCK + 2)], &break_costs[steps(step, BLOCK)]);

    let mut left = load!(own, 0);
    let mut new = [left; BLOCK];
    let (mut changed, mut choices) = ([0; BLOCK], Choices::default());
    for index in 0..BLOCK {
        let (old, right, break_cost) =
            (load!(own, index + 1), load!(own, index + 2), load!(break_costs, index));
        let down = right.slide::<1>(load!(below, index));
        let up = L::shift_up::<S>(left, load!(above, index));
        // `up` takes longest to arrive, so it joins last.
        let rest = right.max(down).max(left);
        left = up.saturating_sub(break_cost).max(rest.saturating_sub(break_cost).max(old));
        if HAS_REFILLS {
            let (zero, full) = (L::from(0), L::Vector::<S>::splat(simd, full_capacity));
            left = (break_cost.simd_eq(zero) & left.simd_ne(zero)).select(full, left);
        }
        new[index] = left;
        changed[index] = left.simd_ne(old).to_bitmask() as u32;
        if RECORD_PATH {
            let max_capacity = rest.max(up);
            let vertical = up.max(down).simd_eq(max_capacity);
            let backward = vertical.select(down, right).simd_eq(max_capacity);
            choices.set(index, vertical.to_bitmask(), backward.to_bitmask());
        }
    }
    let own = &mut capacities[steps(step, BLOCK)];
    for (vector, out) in new.iter().zip(own.chunks_exact_mut(L::LANE_COUNT)) {
        vector.store_slice(out);
    }
    (changed, choices)
}

#[inline(always)]
fn mark_dirty(dirty: &mut [u64], block: usize, changed: bool) {
    dirty[block / 64] |= u64::from(changed) << (block % 64);
}

/// The first set bit from `from` on.
#[inline(always)]
fn find_next_set_bit(bits: &[u64], from: usize) -> Option<usize> {
    let mut index = from / 64;
    let mut word = bits.get(index)? & (u64::MAX << (from % 64));
    while word == 0 {
        index += 1;
        word = *bits.get(index)?;
    }
    Some(index * 64 + word.trailing_zeros() as usize)
}
