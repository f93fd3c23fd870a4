//! The dynamic programming table of minimum jumps by speed and stone, filled in batches of stones.
//!
//! Invariant: for each position before `next` that a ring still stores, it has the best score at
//! that speed, and the rings above `max_live_speed` are empty. A jump at speed `v` comes from `v`
//! stones back, so up to `v` consecutive stones are independent, and are the SIMD lanes.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::rings::{BATCH_LEN, MAX_SLOW_SPEED, Ring, Rings, Score, TAIL_LEN};
use super::{Stones, max_speed_within, triangular_number};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// A stone's *position* is its number plus this, so that a batch begins just after the first
/// jump, which is forced.
pub(super) const POSITION_OFFSET: usize = BATCH_LEN - 3;

#[derive(Clone, Copy)]
pub(super) struct TableEntry<T> {
    pub(super) position: usize,
    pub(super) speed: usize,
    pub(super) score: T,
}

pub(super) struct Table<'a, T> {
    stones: &'a Stones,
    level: Level,
    max_speed: usize,
    pub(super) rings: Rings<T>,
    pub(super) next: usize,
    pub(super) max_live_speed: usize,
}

impl<'a, T: Score> Table<'a, T> {
    /// The table after the jump to stone 2.
    pub(super) fn new(
        stones: &'a Stones,
        level: Level,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        let max_speed = max_speed_within(stones.count as usize - 1);
        let mut rings = Rings::new(max_speed, tracker)?;
        rings.scores[Ring::slow(1).index(2 + POSITION_OFFSET)] = T::MAX.after_jump();
        Ok(Self { stones, level, max_speed, rings, next: 3 + POSITION_OFFSET, max_live_speed: 1 })
    }

    pub(super) fn goal(&self) -> usize {
        self.stones.count as usize + POSITION_OFFSET
    }

    /// Every speed that a route can have.
    pub(super) fn speeds(&self) -> Range<usize> {
        1..self.max_speed + 1
    }

    pub(super) fn is_finished(&self) -> bool {
        self.next > self.goal() || self.max_live_speed == 0
    }

    /// The best entry at the goal of a finished table.
    pub(super) fn find_best_goal_entry(&self) -> Option<TableEntry<T>> {
        let position = self.goal();
        let score = |speed: usize| self.rings.scores[self.rings.by_speed[speed].index(position)];
        (1..=self.max_live_speed)
            .map(|speed| TableEntry { position, speed, score: score(speed) })
            .max_by_key(|entry| entry.score)
            .filter(|entry| entry.score != T::UNREACHED)
    }

    /// Fills the next batch. A score is exact if every route to it has kept within the `speeds`
    /// of each batch.
    pub(super) fn advance(
        &mut self,
        speeds: Range<usize>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        // One faster jump may be under way; any more must fit in the batch.
        let reachable_speed =
            max_speed_within(triangular_number(self.max_live_speed + 1) + BATCH_LEN);
        let filled = speeds.start..speeds.end.min(reachable_speed + 1);
        tracker.count_states((filled.len() * BATCH_LEN) as u64)?;

        let banned = &self.stones.banned[self.next - POSITION_OFFSET - 1..];
        let (rings, next) = (&mut self.rings, self.next);
        dispatch!(self.level, simd => fill_batch(simd, rings, next, banned, filled.clone()));
        self.next += BATCH_LEN;

        self.max_live_speed = self.max_live_speed.min(speeds.end).max(filled.end - 1);
        while self.max_live_speed >= speeds.start && self.rings.is_empty(self.max_live_speed) {
            self.max_live_speed -= 1;
        }
        Ok(())
    }
}

/// Each speed is filled in the longest blocks that it allows: `BATCH_LEN`, 64, 16, 4 or 1.
#[inline(always)]
fn fill_batch<T: Score>(
    simd: impl Simd,
    rings: &mut Rings<T>,
    first: usize,
    banned: &[u8],
    speeds: Range<usize>,
) {
    let mut open = [T::UNREACHED; BATCH_LEN];
    for (open, &banned) in open.iter_mut().zip(banned) {
        *open = if banned == 0 { T::MAX } else { T::UNREACHED };
    }
    let clamp_speeds = |from: usize, to: usize| speeds.start.max(from)..speeds.end.min(to);
    let (by_speed, scores) = (&rings.by_speed[..], &mut rings.scores[..]);

    for speed in clamp_speeds(BATCH_LEN, usize::MAX) {
        let adjacent = [by_speed[speed - 1], by_speed[speed], by_speed[speed + 1]];
        for quarter in 0..BATCH_LEN / TAIL_LEN {
            fill_block::<T, TAIL_LEN>(
                simd,
                scores,
                adjacent,
                speed,
                first + quarter * TAIL_LEN,
                &open,
            );
        }
    }
    for quarter in 0..BATCH_LEN / TAIL_LEN {
        let offset = quarter * TAIL_LEN;
        for speed in clamp_speeds(MAX_SLOW_SPEED, BATCH_LEN) {
            let adjacent = [by_speed[speed - 1], by_speed[speed], by_speed[speed + 1]];
            fill_block::<T, TAIL_LEN>(simd, scores, adjacent, speed, first + offset, &open);
        }
        // With a constant length, the bounds checks below fold away.
        let scores = &mut scores[..Ring::slow(MAX_SLOW_SPEED + 1).start];
        for offset in (0..4).map(|block| offset + 16 * block) {
            fill_slow::<T, 16>(simd, scores, clamp_speeds(16, MAX_SLOW_SPEED), offset, &open);
            if speeds.start >= 16 {
                continue;
            }
            for offset in (0..4).map(|block| offset + 4 * block) {
                fill_slow::<T, 4>(simd, scores, 4..16, offset, &open);
                for offset in offset..offset + 4 {
                    fill_slow::<T, 1>(simd, scores, 1..4, offset, &open);
                }
            }
        }
    }
}

/// A slow ring is one batch long, so an `offset` in the batch serves as a position.
#[inline(always)]
fn fill_slow<T: Score, const LANES: usize>(
    simd: impl Simd,
    scores: &mut [T],
    speeds: Range<usize>,
    offset: usize,
    open: &[T; BATCH_LEN],
) {
    for speed in speeds {
        // An identity that lets the compiler prove that the rings are in bounds.
        let speed = (speed - 1) % MAX_SLOW_SPEED + 1;
        let adjacent = [Ring::slow(speed - 1), Ring::slow(speed), Ring::slow(speed + 1)];
        fill_block::<T, LANES>(simd, scores, adjacent, speed, offset, open);
    }
}

/// Computes the scores at `speed` for `LANES` positions. `rings` are those of `speed - 1`, `speed`
/// and `speed + 1`.
#[inline(always)]
fn fill_block<T: Score, const LANES: usize>(
    simd: impl Simd,
    scores: &mut [T],
    rings: [Ring; 3],
    speed: usize,
    position: usize,
    open: &[T; BATCH_LEN],
) {
    let [slower, same, faster] = rings;
    let read = |ring: Ring| &scores[ring.index(position.wrapping_sub(speed))..][..LANES];
    let (from_slower, from_same, from_faster) = (read(slower), read(same), read(faster));
    let open = &open[position % BATCH_LEN..][..LANES];
    let mut block = [T::UNREACHED; LANES];
    if LANES == 4 {
        T::four_after_jump(simd, [from_slower, from_same, from_faster], open, &mut block);
    } else {
        for lane in 0..LANES {
            let best = from_slower[lane].max(from_same[lane]).max(from_faster[lane]);
            block[lane] = best.after_jump() & open[lane];
        }
    }
    let index = same.index(position);
    scores[index..][..LANES].copy_from_slice(&block);
    if index - same.start < TAIL_LEN {
        scores[index + same.len..][..LANES].copy_from_slice(&block);
    }
}
