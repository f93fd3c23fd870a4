//! The BFS tree in four bits per label: the directions in which it had children.
//!
//! Children join the queue in the order of those bits, so the parent of the `n`th child is the
//! label that owns the `n`th set bit. No cell or capacity needs to be stored.

use crate::grid::route::Direction;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

const LABELS_PER_WORD: usize = 16;

pub(super) struct Backpointers<'a> {
    /// Earlier labels are in the lower bits.
    words: &'a mut Vec<u64>,
    len: usize,
}

/// Appends to [`Backpointers`] whose capacity has been reserved.
pub(super) struct Writer<'a> {
    words: &'a mut [u64],
    len: &'a mut usize,
    position: usize,
}

impl<'a> Backpointers<'a> {
    pub(super) fn new(words: &'a mut Vec<u64>) -> Self {
        words.clear();
        Self { words, len: 0 }
    }

    pub(super) fn reserve(
        &mut self,
        label_count: usize,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let missing =
            (self.len + label_count).div_ceil(LABELS_PER_WORD).saturating_sub(self.words.len());
        tracker.reserve(self.words, missing)?;
        self.words.resize(self.words.len() + missing, 0);
        Ok(())
    }

    pub(super) fn writer(&mut self) -> Writer<'_> {
        Writer { words: self.words, position: self.len, len: &mut self.len }
    }

    /// The `depth` moves to the label that has `later_count` labels queued after it.
    pub(super) fn trace_moves(
        &self,
        later_count: usize,
        depth: usize,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Vec<Direction>> {
        let count_ones = |word: u64| word.count_ones() as usize;
        let mut moves = tracker.allocate_filled(depth, Direction::Up)?;
        // The bits not yet passed: all of those before word `index`, and `rest` of that word.
        let (mut index, mut rest) = (self.words.len(), 0_u64);
        let mut remaining: usize = self.words.iter().map(|&word| count_ones(word)).sum();
        // Label 0 is the start, so label `n` is the `n`th set bit, counted from 1.
        let mut label_index = remaining - later_count;
        for direction in moves.iter_mut().rev() {
            while rest == 0
                || remaining > label_index && remaining - count_ones(rest) >= label_index
            {
                remaining -= count_ones(rest);
                index -= 1;
                rest = self.words[index];
            }
            for _ in label_index..remaining {
                rest ^= 1 << rest.ilog2();
            }
            let bit = rest.ilog2() as usize;
            rest ^= 1 << bit;
            remaining = label_index - 1;
            *direction = Direction::ALL[bit % 4];
            label_index = index * LABELS_PER_WORD + bit / 4;
        }
        Ok(moves)
    }
}

impl Writer<'_> {
    #[inline(always)]
    pub(super) fn push(&mut self, directions: u64) {
        self.words[self.position / LABELS_PER_WORD] |=
            directions << (self.position % LABELS_PER_WORD * 4);
        self.position += 1;
    }
}

impl Drop for Writer<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.len = self.position;
    }
}
