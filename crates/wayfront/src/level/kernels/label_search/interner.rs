//! Interns lists of words in metered tables.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::FixedState;

use crate::Error;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

#[derive(Default)]
pub struct Interner {
    words: Vec<u64>,
    spans: Vec<Range<usize>>,
    /// Keyed by the list's hash. Collisions are resolved by linear probing.
    indices: HashMap<u64, u32, FixedState>,
}

impl Interner {
    #[inline]
    pub fn get(&self, index: u32) -> &[u64] {
        &self.words[self.spans[index as usize].clone()]
    }

    /// Returns the index of `list`. Indices are consecutive from 0.
    pub fn intern(&mut self, list: &[u64], tracker: &mut LimitTracker) -> SearchResult<u32> {
        let mut hash = self.indices.hasher().hash_one(list);
        while let Some(&index) = self.indices.get(&hash) {
            if self.get(index) == list {
                return Ok(index);
            }
            hash = hash.wrapping_add(1);
        }
        let index = u32::try_from(self.spans.len()).map_err(|_| Error::TooManyStates)?;
        tracker.reserve_map(&mut self.indices, 1)?;
        tracker.reserve(&mut self.words, list.len())?;
        tracker.push(&mut self.spans, self.words.len()..self.words.len() + list.len())?;
        self.words.extend_from_slice(list);
        self.indices.insert(hash, index);
        Ok(index)
    }
}
