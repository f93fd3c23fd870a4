//! Reconstructs a route from checkpoints of the table, by recomputing the segments between them.
//!
//! Invariant: the checkpoints are in order of position, and each is exact for every entry that can
//! lead to the one being traced. Those entries are in a narrow band of speeds, so a replay and its
//! own checkpoints cost a small fraction of the previous pass.

use std::ops::Range;

use super::rings::{BATCH_LEN, Score};
use super::table::{POSITION_OFFSET, Table, TableEntry};
use super::{max_speed_within, triangular_number};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// More segments take more memory and less recomputation. `wayfront-bench/src/jump.rs` exercises
/// this and [`MAX_REPLAY_BYTES`].
const MIN_SEGMENT_COUNT: usize = 8;
/// A replay uses more segments while its checkpoints fit in this, to avoid a nested replay.
const MAX_REPLAY_BYTES: usize = 1 << 21;

/// A copy of some of the rings.
struct Checkpoint<T> {
    next: usize,
    max_live_speed: usize,
    /// Where `scores` begins among the table's.
    start: usize,
    scores: Vec<T>,
}

pub(super) struct Checkpoints<T>(Vec<Checkpoint<T>>);

impl<T: Score> Checkpoints<T> {
    pub(super) fn new() -> Self {
        Self(Vec::new())
    }

    /// Finishes a new table, taking checkpoints on the way.
    pub(super) fn fill(
        &mut self,
        table: &mut Table<T>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let spacing = table.goal() / MIN_SEGMENT_COUNT;
        let mut next_checkpoint = 0;
        while !table.is_finished() {
            if table.next >= next_checkpoint {
                self.save(table, 1, tracker)?;
                next_checkpoint = table.next + spacing;
            }
            table.advance(table.speeds(), tracker)?;
        }
        Ok(())
    }

    /// The stones of a best route to `entry`.
    pub(super) fn trace_route(
        &mut self,
        table: &mut Table<T>,
        mut entry: TableEntry<T>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Vec<u32>> {
        let mut jumps = entry.score.jumps() as usize;
        tracker.raise_lower_bound(jumps as u64);
        let mut route = tracker.allocate_filled(jumps + 1, 1)?;
        route[1] = 2;
        while jumps > 1 {
            let from = entry.position - entry.speed;
            // A checkpoint serves the jumps that pass over its end or leave its last batch.
            while let Some(passed) =
                self.0.pop_if(|last| entry.position < last.next && from + BATCH_LEN < last.next)
            {
                tracker.free(passed.scores);
            }
            if from >= self.last().next {
                self.replay(table, entry, tracker)?;
            }
            route[jumps] = (entry.position - POSITION_OFFSET) as u32;
            jumps -= 1;
            entry = self.last().find_best_predecessor(table, entry);
        }
        Ok(route)
    }

    pub(super) fn free(mut self, tracker: &mut LimitTracker) {
        self.0.drain(..).for_each(|checkpoint| tracker.free(checkpoint.scores));
        tracker.free(self.0);
    }

    fn last(&self) -> &Checkpoint<T> {
        self.0.last().expect("no traced entry precedes the first checkpoint")
    }

    /// Recomputes from the last checkpoint until one contains the predecessor position of `target`.
    fn replay(
        &mut self,
        table: &mut Table<T>,
        target: TableEntry<T>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let from = target.position - target.speed;
        let last = self.last();
        (table.next, table.max_live_speed) = (last.next, last.max_live_speed);
        let widest_band = compute_speed_band(table, target);
        let needed = table.rings.score_range(widest_band.start - 1..widest_band.end + 1);
        let saved = last.start..last.start + last.scores.len();
        let restored = needed.start.max(saved.start)..needed.end.min(saved.end);
        table.rings.scores[restored.clone()].copy_from_slice(
            &last.scores[restored.start - saved.start..restored.end - saved.start],
        );
        table.rings.scores[restored.end..needed.end].fill(T::UNREACHED);

        let segment_count =
            (MAX_REPLAY_BYTES / (restored.len() * size_of::<T>())).max(MIN_SEGMENT_COUNT);
        // Checkpoints closer than a jump would add nothing.
        let spacing = ((from - table.next) / segment_count).max(widest_band.start);
        let mut next_checkpoint = table.next + spacing;
        while table.next <= from {
            let speeds = compute_speed_band(table, target);
            table.advance(speeds.clone(), tracker)?;
            if table.next + BATCH_LEN > next_checkpoint || table.next > from {
                self.save(table, speeds.start, tracker)?;
                next_checkpoint = table.next + spacing;
            }
        }
        Ok(())
    }

    /// Saves the live rings that entries at `min_speed` or faster depend on.
    fn save(
        &mut self,
        table: &Table<T>,
        min_speed: usize,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let span = table.rings.score_range(min_speed - 1..table.max_live_speed + 1);
        let mut scores = Vec::new();
        tracker.reserve(&mut scores, span.len())?;
        scores.extend_from_slice(&table.rings.scores[span.clone()]);
        let checkpoint = Checkpoint {
            next: table.next,
            max_live_speed: table.max_live_speed,
            start: span.start,
            scores,
        };
        tracker.push(&mut self.0, checkpoint)
    }
}

impl<T: Score> Checkpoint<T> {
    /// The best of the three possible predecessors of `entry`.
    fn find_best_predecessor(&self, table: &Table<T>, entry: TableEntry<T>) -> TableEntry<T> {
        let position = entry.position - entry.speed;
        let entry_at = |speed: usize| {
            let index = table.rings.by_speed[speed].index(position) - self.start;
            TableEntry {
                position,
                speed,
                score: self.scores.get(index).copied().unwrap_or(T::UNREACHED),
            }
        };
        [entry.speed - 1, entry.speed + 1].map(entry_at).into_iter().fold(
            entry_at(entry.speed),
            |best, candidate| {
                if candidate.score > best.score { candidate } else { best }
            },
        )
    }
}

/// The speeds, at the table's next position or later, from which `target` can be reached.
fn compute_speed_band<T: Score>(table: &Table<T>, target: TableEntry<T>) -> Range<usize> {
    let distance = target.position - table.next;
    let min_speed = max_speed_within(triangular_number(target.speed).saturating_sub(distance));
    let max_speed = max_speed_within(triangular_number(target.speed - 1) + distance) + 1;
    min_speed.max(1)..table.speeds().end.min(max_speed + 1)
}
