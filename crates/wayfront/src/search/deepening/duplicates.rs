//! Duplicate detection for IDA*: on the current path, and in a fixed-size transposition table.

use std::hash::Hash;

use crate::search::interner::{Interner, hash_key};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// A stack that is also a chained hash set. Items are removed in LIFO order, so each links to the
/// previous head of its bucket.
pub(super) struct PathStack<T> {
    links: Vec<Link<T>>,
    /// For each bucket, the length of the stack up to its newest item, or 0.
    heads: Vec<usize>,
}

struct Link<T> {
    item: T,
    hash: usize,
    previous: usize,
}

/// A low load factor keeps the lookup's branches predictable, at the cost of memory.
/// `wayfront-bench/src/engine/other_searches.rs` exercises this and [`MAX_STATES`].
const BUCKETS_PER_ITEM: usize = 8;

impl<T> PathStack<T> {
    pub(super) fn new() -> Self {
        Self { links: Vec::new(), heads: Vec::new() }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &T> {
        self.links.iter().map(|link| &link.item)
    }

    #[inline(always)]
    pub(super) fn last(&self) -> Option<&T> {
        self.links.last().map(|link| &link.item)
    }

    #[inline(always)]
    pub(super) fn before_last(&self) -> Option<&T> {
        self.links.get(self.links.len().wrapping_sub(2)).map(|link| &link.item)
    }

    #[inline(always)]
    pub(super) fn truncate(&mut self, len: usize) {
        while self.links.len() > len
            && let Some(link) = self.links.pop()
        {
            let bucket = link.hash & (self.heads.len() - 1);
            self.heads[bucket] = link.previous;
        }
    }

    /// Pushes `item`, unless one with the same `key` is on the stack.
    #[inline(always)]
    pub(super) fn push_if_absent<K: Hash + Eq>(
        &mut self,
        item: T,
        key: impl Fn(&T) -> &K,
        tracker: &mut LimitTracker,
    ) -> SearchResult<bool> {
        if self.links.len() * BUCKETS_PER_ITEM >= self.heads.len() {
            self.grow(tracker)?;
        }
        let hash = hash_key(key(&item)) as usize;
        let bucket = hash & (self.heads.len() - 1);
        let previous = self.heads[bucket];
        let mut next = previous;
        while let Some(link) = self.links.get(next.wrapping_sub(1)) {
            if link.hash == hash && key(&link.item) == key(&item) {
                return Ok(false);
            }
            next = link.previous;
        }
        tracker.push(&mut self.links, Link { item, hash, previous })?;
        self.heads[bucket] = self.links.len();
        Ok(true)
    }

    #[cold]
    fn grow(&mut self, tracker: &mut LimitTracker) -> SearchResult<()> {
        let buckets = (2 * self.heads.len()).max(BUCKETS_PER_ITEM);
        let heads = tracker.allocate_zeroed(buckets)?;
        tracker.free(std::mem::replace(&mut self.heads, heads));
        for (link, len) in self.links.iter_mut().zip(1..) {
            link.previous = std::mem::replace(&mut self.heads[link.hash & (buckets - 1)], len);
        }
        Ok(())
    }
}

/// Stores the first states visited, which are near the start and so prune the largest subtrees.
pub(super) struct TranspositionTable<S> {
    states: Interner<S>,
    /// Each state's minimum cost, and the last iteration that searched it at that cost.
    visits: Vec<(u64, u64)>,
    capacity: usize,
    iteration: u64,
}

/// A larger table prunes more, but does not fit in the cache.
const MAX_STATES: usize = 1 << 14;

impl<S: Hash + Eq + Clone> TranspositionTable<S> {
    /// It takes at most about a quarter of `memory`.
    pub(super) fn new(memory: Option<usize>) -> Self {
        // A visit and its slots, in vectors that may be half empty.
        let bytes_per_state = 2 * (size_of::<S>() + 24);
        let capacity =
            memory.map_or(MAX_STATES, |bytes| MAX_STATES.min(bytes / 4 / bytes_per_state));
        Self { states: Interner::default(), visits: Vec::new(), capacity, iteration: 0 }
    }

    pub(super) fn start_iteration(&mut self) {
        self.iteration += 1;
    }

    /// Returns `false` if `state` was reached at a lower `cost`, or at an equal one in this
    /// iteration.
    #[inline(always)]
    pub(super) fn record_visit(
        &mut self,
        state: &S,
        cost: u64,
        tracker: &mut LimitTracker,
    ) -> SearchResult<bool> {
        if let Ok(index) = self.states.find(state) {
            let visit = &mut self.visits[index as usize];
            if cost > visit.0 || (cost, self.iteration) == *visit {
                return Ok(false);
            }
            *visit = (cost, self.iteration);
        } else if self.visits.len() < self.capacity {
            tracker.push(&mut self.visits, (cost, self.iteration))?;
            self.states.intern(state.clone(), tracker)?;
        }
        Ok(true)
    }
}
