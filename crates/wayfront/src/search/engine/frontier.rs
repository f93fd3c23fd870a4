//! The queue of labels to expand. No label is lost when a limit stops the search.

use std::collections::VecDeque;

use crate::Reason;
use crate::support::bucket_queue::{BucketQueue, try_push};
use crate::support::limit_tracker::{LimitTracker, SearchAbort, SearchResult};

/// With `BFS`, a FIFO queue in which goals have priority. Otherwise a min-priority queue by key.
pub(super) struct Frontier<T> {
    /// The current BFS layer, reversed so that the next item is last.
    layer: Vec<T>,
    next_layer: Vec<T>,
    goals: VecDeque<T>,
    pub(super) buckets: BucketQueue<T>,
    /// Items that a memory or cost limit kept out of the queues, with their keys.
    pub(super) deferred: Vec<(u64, T)>,
}

impl<T> Frontier<T> {
    pub(super) fn new() -> Self {
        Self {
            layer: Vec::new(),
            next_layer: Vec::new(),
            goals: VecDeque::new(),
            buckets: BucketQueue::new(),
            deferred: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn push<const BFS: bool>(
        &mut self,
        key: u64,
        item: T,
        is_goal: bool,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let result = if !BFS {
            self.buckets.push(key, item, tracker)
        } else if !is_goal {
            try_push(&mut self.next_layer, item, tracker)
        } else if let Err(abort) = tracker.charge(size_of::<T>()) {
            Err((abort, item))
        } else {
            self.goals.push_back(item);
            Ok(())
        };
        result.map_err(|(abort, item)| {
            self.deferred.push((key, item));
            abort
        })
    }

    /// The next item of the current key, and whether it was pushed as a goal.
    #[inline(always)]
    pub(super) fn pop<const BFS: bool>(&mut self) -> (Option<T>, bool) {
        if !BFS {
            (self.buckets.pop(), false)
        } else if self.goals.is_empty() {
            (self.layer.pop(), false)
        } else {
            (self.goals.pop_front(), true)
        }
    }

    /// Advances to the next key. Returns `false` if the frontier is empty.
    #[inline(always)]
    pub(super) fn advance<const BFS: bool>(
        &mut self,
        tracker: &mut LimitTracker,
    ) -> SearchResult<bool> {
        let has_more = if BFS {
            std::mem::swap(&mut self.layer, &mut self.next_layer);
            self.layer.reverse();
            !self.layer.is_empty()
        } else {
            self.buckets.raise_floor(tracker)?
        };
        if has_more || self.deferred.is_empty() {
            Ok(has_more)
        } else {
            Err(SearchAbort::Stopped(Reason::Cost))
        }
    }

    /// Undoes the last [`pop`](Self::pop).
    pub(super) fn undo_pop<const BFS: bool>(&mut self, key: u64, item: T, is_goal: bool) {
        if !BFS {
            self.deferred.push((key, item));
        } else if is_goal {
            self.goals.push_front(item);
        } else {
            self.layer.push(item);
        }
    }
}
