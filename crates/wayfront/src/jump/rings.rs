//! The table's storage: for each speed, a ring of the scores at the latest positions.
//!
//! Invariant: a ring's length is a power of two, and its first `TAIL_LEN` scores are repeated after
//! its end, so that a read of up to `TAIL_LEN` scores never wraps.

use std::ops::{BitAnd, Range};

use bytemuck::Pod;
use fearless_simd::{Simd, SimdBase, SimdInt};

use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// The positions that the table advances at a time. No ring is shorter.
pub(super) const BATCH_LEN: usize = 256;
/// The longest single read or write.
pub(super) const TAIL_LEN: usize = 64;
/// Speeds up to this always have a ring, and it is `BATCH_LEN` long.
pub(super) const MAX_SLOW_SPEED: usize = 64;

/// Counts down from `MAX` by one for each jump, and saturates at 1. Zero means unreached, so that
/// zeroed memory is an empty table.
pub(super) trait Score: Pod + Ord + BitAnd<Output = Self> {
    const UNREACHED: Self;
    const MAX: Self;
    /// The jump count at which a score saturates.
    const MAX_JUMPS: u64;

    fn after_jump(self) -> Self;
    fn jumps(self) -> u64;
    /// For each of four lanes, the best score of `from` after a jump, masked by `open`. The
    /// compiler does not auto-vectorize so few lanes.
    fn four_after_jump<S: Simd>(simd: S, from: [&[Self]; 3], open: &[Self], into: &mut [Self]);
}

macro_rules! score {
    ($type:ty, $vector:ident) => {
        impl Score for $type {
            const UNREACHED: Self = 0;
            const MAX: Self = <$type>::MAX;
            const MAX_JUMPS: u64 = <$type>::MAX as u64 - 1;

            #[inline(always)]
            fn after_jump(self) -> Self {
                self - Self::from(self > 1)
            }

            #[inline(always)]
            fn four_after_jump<S: Simd>(
                simd: S,
                from: [&[Self]; 3],
                open: &[Self],
                into: &mut [Self],
            ) {
                let load = |four: &[Self]| {
                    let mut lanes = [0; 16 / size_of::<Self>()];
                    lanes[..4].copy_from_slice(four);
                    fearless_simd::$vector::load_array(simd, lanes)
                };
                let best = load(from[0]).max(load(from[1])).max(load(from[2]));
                let scores = best.saturating_sub(1).max(best.min(1)) & load(open);
                into.copy_from_slice(&scores.as_slice()[..4]);
            }

            fn jumps(self) -> u64 {
                (<$type>::MAX - self).into()
            }
        }
    };
}
#[cfg(test)]
score!(u8, u8x16);
score!(u16, u16x8);
score!(u32, u32x4);

/// The location of one speed's ring buffer in `scores`.
#[derive(Clone, Copy)]
pub(super) struct Ring {
    pub(super) start: usize,
    pub(super) len: usize,
}

impl Ring {
    /// The ring of a speed up to `MAX_SLOW_SPEED`, in a form that the compiler can fold.
    #[inline(always)]
    pub(super) fn slow(speed: usize) -> Self {
        Self { start: speed * (BATCH_LEN + TAIL_LEN), len: BATCH_LEN }
    }

    #[inline(always)]
    pub(super) fn index(self, position: usize) -> usize {
        self.start + (position & (self.len - 1))
    }
}

pub(super) struct Rings<T> {
    pub(super) by_speed: Vec<Ring>,
    pub(super) scores: Vec<T>,
}

impl<T: Score> Rings<T> {
    /// Empty rings for the speeds up to `max_speed`, and for an unused speed on either side.
    pub(super) fn new(max_speed: usize, tracker: &mut LimitTracker) -> SearchResult<Self> {
        let speeds = max_speed.max(MAX_SLOW_SPEED) + 2;
        let mut by_speed = Vec::new();
        tracker.reserve(&mut by_speed, speeds)?;
        let mut start = 0;
        for speed in 0..speeds {
            // The next speed up looks back furthest, while this one is written a block ahead.
            let block = if speed < BATCH_LEN { TAIL_LEN } else { BATCH_LEN };
            let len = (speed + 1 + block).next_power_of_two().max(BATCH_LEN);
            by_speed.push(Ring { start, len });
            start += len + TAIL_LEN;
        }
        Ok(Self { by_speed, scores: tracker.allocate_zeroed(start)? })
    }

    /// The part of `scores` that belongs to these speeds.
    pub(super) fn score_range(&self, speeds: Range<usize>) -> Range<usize> {
        let start =
            |speed| self.by_speed.get(speed).map_or(self.scores.len(), |ring: &Ring| ring.start);
        start(speeds.start)..start(speeds.end.max(speeds.start))
    }

    pub(super) fn is_empty(&self, speed: usize) -> bool {
        let (chunks, _) = self.scores[self.score_range(speed..speed + 1)].as_chunks::<TAIL_LEN>();
        chunks.iter().all(|chunk| *chunk == [T::UNREACHED; TAIL_LEN])
    }

    pub(super) fn free(self, tracker: &mut LimitTracker) {
        tracker.free(self.by_speed);
        tracker.free(self.scores);
    }
}
