//! Delta debugging, with the smallest failing input so far.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::ops::Range;

/// Building a candidate takes time linear in the original input. Above this many bytes,
/// minimization restarts once the input has shrunk to a quarter.
const RESTART_BYTES: usize = 4096;

/// The result of testing a candidate.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Fails,
    Passes,
    Illegal,
}

pub struct Reducer<'a> {
    pub best: String,
    /// The number of consecutive rejected candidates that ends one minimization.
    pub max_misses: usize,
    test: &'a mut dyn FnMut(&str) -> Option<Outcome>,
    /// Keyed by the candidate's hash.
    outcome_cache: HashMap<u64, Outcome>,
}

impl<'a> Reducer<'a> {
    pub fn new(input: &str, test: &'a mut dyn FnMut(&str) -> Option<Outcome>) -> Self {
        Self { best: input.to_owned(), max_misses: 0, test, outcome_cache: HashMap::new() }
    }

    /// Tests `text`, and keeps it if it fails. It must precede `best` in shortlex order, which
    /// guarantees termination.
    pub fn try_candidate(&mut self, text: String) -> Option<Outcome> {
        if (text.len(), &text) >= (self.best.len(), &self.best) {
            return Some(Outcome::Passes);
        }
        let hash = self.outcome_cache.hasher().hash_one(&text);
        if let Some(&outcome) = self.outcome_cache.get(&hash) {
            return Some(outcome);
        }
        let outcome = (self.test)(&text)?;
        self.outcome_cache.insert(hash, outcome);
        if outcome == Outcome::Fails {
            self.best = text;
        }
        Some(outcome)
    }

    /// Marks as many of `len` items as possible, in chunks of decreasing size, while the candidate
    /// built from the marks still fails. Returns whether any candidate was legal.
    pub fn minimize(
        &mut self,
        len: usize,
        build_candidate: &dyn Fn(&[bool]) -> String,
    ) -> Option<bool> {
        let (mut marks, mut remaining) = (vec![false; len], Vec::from_iter(0..len));
        let mut try_chunk =
            |reducer: &mut Self, remaining: &mut Vec<usize>, chunk: Range<usize>| {
                remaining[chunk.clone()].iter().for_each(|&item| marks[item] = true);
                let outcome = reducer.try_candidate(build_candidate(&marks))?;
                if outcome == Outcome::Fails {
                    remaining.drain(chunk);
                } else {
                    remaining[chunk].iter().for_each(|&item| marks[item] = false);
                }
                Some(outcome)
            };
        // A wrong guess yields no legal candidate, while a correct one allows some single item to
        // be removed.
        let (initial_size, singles) = (self.best.len(), len.min(self.max_misses / 4));
        let singles = (0..singles).map(|index| len - 1 - index * len / singles);
        let mut probes = std::iter::once(len / 2..len).chain(singles.map(|item| item..item + 1));
        loop {
            let Some(chunk) = probes.next().filter(|chunk| !chunk.is_empty()) else {
                return Some(false);
            };
            if try_chunk(self, &mut remaining, chunk)? != Outcome::Illegal {
                break;
            }
        }
        let (mut chunk_size, mut miss_count) = (len, 0);
        loop {
            chunk_size = chunk_size.min(remaining.len()).div_ceil(2);
            // Iterate from the end, so that earlier items keep their indices.
            let mut end = remaining.len();
            while end > 0 {
                let chunk = end.saturating_sub(chunk_size)..end;
                end = chunk.start;
                miss_count = if try_chunk(self, &mut remaining, chunk)? == Outcome::Fails {
                    0
                } else {
                    miss_count + 1
                };
                if miss_count == self.max_misses
                    || initial_size > RESTART_BYTES.max(self.best.len() * 4)
                {
                    return Some(true);
                }
            }
            if chunk_size <= 1 {
                return Some(true);
            }
        }
    }
}
