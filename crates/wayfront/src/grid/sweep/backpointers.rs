//! Reconstructs the sweep's route from two bits per cell: which neighbor had the maximum capacity.
//!
//! A cell that improves owes it to a neighbor that improved in the same round (by a forward
//! move) or in the one before (by a backward move). So only changed blocks are recorded. When
//! the record grows large it is replaced by a checkpoint, from which it can be made again.

use std::ops::Range;

use fearless_simd::Simd;

use super::choices::Choices;
use super::rounds::{RoundStatistics, Rounds};
use super::strips::BLOCK;
use crate::grid::Position;
use crate::grid::lane::Lane;
use crate::grid::route::Direction;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

pub(super) struct Backpointers<'a, L> {
    records: &'a mut Vec<u64>,
    /// Where each round since the last checkpoint begins in `records`.
    rounds: Vec<usize>,
    checkpoints: Vec<Checkpoint<L>>,
    /// No checkpoint is taken while the records are smaller than this.
    max_record_bytes: usize,
}

struct Checkpoint<L> {
    round: usize,
    initialized: Range<usize>,
    capacities: Vec<L>,
    dirty: Vec<u64>,
}

impl<'a, L: Lane> Backpointers<'a, L> {
    pub(super) fn new(records: &'a mut Vec<u64>, max_record_bytes: usize) -> Self {
        records.clear();
        Self { records, rounds: Vec::new(), checkpoints: Vec::new(), max_record_bytes }
    }

    /// Runs the next round and records it.
    #[inline(always)]
    pub(super) fn run_round<S: Simd>(
        &mut self,
        simd: S,
        sweep: &mut Rounds<L>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<RoundStatistics> {
        // Records may grow as large as the checkpoints, which keeps both near the square root
        // of the whole record.
        let checkpoint = size_of_val(
            &sweep.strips.capacities[sweep.strips.shape.span(sweep.strips.initialized.clone())],
        );
        if self.records.len() * 8
            > self.max_record_bytes.max(checkpoint * (self.checkpoints.len() + 1))
        {
            self.save_checkpoint(sweep, tracker)?;
        }
        self.record_round(simd, sweep, tracker)
    }

    #[inline(always)]
    fn record_round<S: Simd>(
        &mut self,
        simd: S,
        sweep: &mut Rounds<L>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<RoundStatistics> {
        tracker.push(&mut self.rounds, self.records.len())?;
        simd.vectorize(
            #[inline(always)]
            || sweep.run_round::<S, true>(simd, self.records, tracker),
        )
    }

    fn save_checkpoint(
        &mut self,
        sweep: &Rounds<L>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let initialized = sweep.strips.initialized.clone();
        let capacities = tracker.allocate_copy(
            &sweep.strips.capacities[sweep.strips.shape.span(initialized.clone())],
        )?;
        let dirty = tracker.allocate_copy(sweep.dirty)?;
        self.checkpoints.push(Checkpoint { round: sweep.round, initialized, capacities, dirty });
        self.records.clear();
        self.rounds.clear();
        Ok(())
    }

    /// Replaces the records by those of the rounds before the last checkpoint.
    fn rewind<S: Simd>(
        &mut self,
        simd: S,
        sweep: &mut Rounds<L>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let end = self.first_round();
        self.checkpoints.pop();
        sweep.round = self.first_round();
        if let Some(Checkpoint { initialized, capacities, dirty, .. }) = self.checkpoints.last() {
            sweep.strips.initialized = initialized.clone();
            sweep.strips.capacities[sweep.strips.shape.span(initialized.clone())]
                .copy_from_slice(capacities);
            sweep.dirty.copy_from_slice(dirty);
        }
        self.records.clear();
        self.rounds.clear();
        while sweep.round < end {
            self.record_round(simd, sweep, tracker)?;
        }
        Ok(())
    }

    fn first_round(&self) -> usize {
        self.checkpoints.last().map_or(0, |checkpoint| checkpoint.round)
    }

    /// The `len` moves to `goal`, which has just been improved.
    pub(super) fn trace_moves<S: Simd>(
        &mut self,
        simd: S,
        sweep: &mut Rounds<L>,
        goal: Position,
        len: usize,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Vec<Direction>> {
        let mut moves = tracker.allocate_filled(len, Direction::Up)?;
        let (mut position, mut round) = (goal, sweep.round - 1);
        for out in moves.iter_mut().rev() {
            if round < self.first_round() {
                self.rewind(simd, sweep, tracker)?;
            }
            let index = round - self.first_round();
            let end = self.rounds.get(index + 1).copied().unwrap_or(self.records.len());
            let (records, _) =
                self.records[self.rounds[index]..end].as_chunks::<{ Choices::WORDS }>();
            let (step, lane) = sweep.strips.shape.locate(position);
            let record = records.partition_point(|record| record[0] < (step / BLOCK) as u64);
            let choices = records[record][1 + step % BLOCK] >> lane;
            let (vertical, backward) = (choices & 1 == 1, choices >> 32 & 1 == 1);
            let forward = if vertical { Direction::Down } else { Direction::Right };
            let direction = if backward { forward.reversed() } else { forward };
            round -= usize::from(backward);
            position = direction.reversed().apply(position);
            *out = sweep.strips.window.unmirror(direction);
        }
        Ok(moves)
    }

    /// Releases the tables that were allocated here.
    pub(super) fn free(self, tracker: &mut LimitTracker) {
        tracker.free(self.rounds);
        for checkpoint in self.checkpoints {
            tracker.free(checkpoint.capacities);
            tracker.free(checkpoint.dirty);
        }
    }
}
