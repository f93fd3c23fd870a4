//! Bitsets of sums, and their Minkowski addition.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::ntt;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// Up to this many members, one shifted OR for each member is faster than the NTT.
pub(super) const MAX_SPARSE_LEN: u64 = 4_000;

pub(super) struct SumSet {
    /// The sum that bit 0 represents.
    start: u64,
    words: Vec<u64>,
}

impl SumSet {
    /// The set {0}.
    pub(super) fn zero(tracker: &mut LimitTracker) -> SearchResult<Self> {
        Ok(Self { start: 0, words: tracker.allocate_filled(1, 1)? })
    }

    pub(super) fn contains(&self, sum: u64) -> bool {
        (self.start..self.end()).contains(&sum) && {
            let bit = sum - self.start;
            self.words[(bit / 64) as usize] >> (bit % 64) & 1 == 1
        }
    }

    /// Sums of a member and one of `addends`: all that are in `window`, and perhaps a few past it.
    pub(super) fn add_each(
        &self,
        addends: impl Iterator<Item = u64>,
        window: Range<u64>,
        level: Level,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        let mut result = Self::empty(window, tracker)?;
        for addend in addends {
            tracker.count_states(self.words.len() as u64)?;
            dispatch!(level, _simd => result.insert_shifted(self, addend));
        }
        Ok(result.trim())
    }

    /// Sums of two members, for a `window` as in [`add_each`](Self::add_each).
    pub(super) fn add_self(
        &self,
        window: Range<u64>,
        level: Level,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        let possible = 2 * self.start..2 * self.end();
        let window = window.start.max(possible.start)..window.end.min(possible.end);
        if window.is_empty() {
            return Self::empty(window, tracker);
        }
        if self.words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>() <= MAX_SPARSE_LEN
        {
            return self.add_each(self.members(), window, level, tracker);
        }
        // The square is cyclic: just long enough that nothing wraps into the window.
        let len = (window.end - possible.start).max(possible.end - window.start);
        let mut terms = tracker.allocate_zeroed::<u32>(len.next_power_of_two() as usize)?;
        self.members().for_each(|sum| terms[(sum - self.start) as usize] = 1);
        ntt::square_polynomial(&mut terms, level, tracker)?;
        let mut result = Self::empty(window.clone(), tracker)?;
        let term_range =
            (window.start - possible.start) as usize..(window.end - possible.start) as usize;
        for (word, terms) in result.words.iter_mut().zip(terms[term_range].chunks(64)) {
            *word = terms.iter().rfold(0, |word, &term| word << 1 | u64::from(term != 0));
        }
        tracker.free(terms);
        Ok(result.trim())
    }

    /// The smaller of the two closest members that add up to `sum`.
    pub(super) fn find_smaller_summand(&self, sum: u64) -> Option<u64> {
        (self.start..=sum / 2).rev().find(|&part| self.contains(part) && self.contains(sum - part))
    }

    pub(super) fn free(self, tracker: &mut LimitTracker) {
        tracker.free(self.words);
    }

    fn empty(window: Range<u64>, tracker: &mut LimitTracker) -> SearchResult<Self> {
        let words = window.end.saturating_sub(window.start).div_ceil(64);
        Ok(Self { start: window.start, words: tracker.allocate_zeroed(words as usize)? })
    }

    fn end(&self) -> u64 {
        self.start + 64 * self.words.len() as u64
    }

    fn members(&self) -> impl Iterator<Item = u64> {
        self.words.iter().zip((self.start..).step_by(64)).flat_map(|(&word, first)| {
            std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)))
                .take_while(|&rest| rest != 0)
                .map(move |rest| first + u64::from(rest.trailing_zeros()))
        })
    }

    fn trim(mut self) -> Self {
        self.words
            .truncate(self.words.iter().rposition(|&word| word != 0).map_or(0, |index| index + 1));
        let leading_zero_count = self.words.iter().take_while(|&&word| word == 0).count();
        self.words.drain(..leading_zero_count);
        self.start += 64 * leading_zero_count as u64;
        self
    }

    #[inline(always)]
    fn insert_shifted(&mut self, source: &Self, addend: u64) {
        let shift = (source.start + addend) as i64 - self.start as i64;
        let (words, bits) = (shift.div_euclid(64), shift.rem_euclid(64));
        for (word, from) in self.zip_shifted(source, words) {
            *word |= from << bits;
        }
        if bits != 0 {
            for (word, from) in self.zip_shifted(source, words + 1) {
                *word |= from >> (64 - bits);
            }
        }
    }

    /// Pairs each word of `self` with the word of `source` that is `words` positions lower.
    #[inline(always)]
    fn zip_shifted<'a>(
        &'a mut self,
        source: &'a Self,
        words: i64,
    ) -> impl Iterator<Item = (&'a mut u64, &'a u64)> {
        let target = self.words.get_mut(words.max(0) as usize..).unwrap_or_default();
        target.iter_mut().zip(source.words.get((-words).max(0) as usize..).unwrap_or_default())
    }
}
