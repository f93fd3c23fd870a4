//! A binary max-heap whose memory counts against the limit.

use std::collections::BinaryHeap;

use crate::support::limit_tracker::{LimitTracker, SearchResult};

pub(crate) struct MeteredHeap<T>(BinaryHeap<T>);

impl<T: Ord> Default for MeteredHeap<T> {
    fn default() -> Self {
        Self(BinaryHeap::new())
    }
}

impl<T: Ord> MeteredHeap<T> {
    #[inline]
    pub(crate) fn push(&mut self, item: T, tracker: &mut LimitTracker) -> SearchResult<()> {
        if self.0.len() == self.0.capacity() {
            self.grow(tracker)?;
        }
        self.0.push(item);
        Ok(())
    }

    /// Removes the greatest item.
    #[inline]
    pub(crate) fn pop(&mut self) -> Option<T> {
        self.0.pop()
    }

    #[inline]
    pub(crate) fn peek(&self) -> Option<&T> {
        self.0.peek()
    }

    pub(crate) fn allocated_bytes(&self) -> usize {
        self.0.capacity() * size_of::<T>()
    }

    /// Removes all items and keeps the allocation.
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    #[cold]
    fn grow(&mut self, tracker: &mut LimitTracker) -> SearchResult<()> {
        let mut items = std::mem::take(&mut self.0).into_vec();
        let result = tracker.reserve(&mut items, 1);
        self.0 = items.into();
        result
    }
}

#[test]
fn a_push_past_the_memory_limit_fails_and_keeps_the_items() {
    let mut tracker = LimitTracker::start(&crate::limits::Limits::new().memory(32));
    let mut heap = MeteredHeap::default();
    for item in [2_u64, 9, 4, 7] {
        heap.push(item, &mut tracker).unwrap();
    }
    assert!(heap.push(5, &mut tracker).unwrap_err().is_out_of_memory());
    assert_eq!(Vec::from_iter(std::iter::from_fn(|| heap.pop())), [9, 7, 4, 2]);
}
