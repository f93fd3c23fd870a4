//! The queue of a Dijkstra search on `f64` distances.
//!
//! The entries of a bucket are popped in any order, and those pushed into the current bucket are
//! popped afterwards from a heap. So the search must expand a node again if its distance improves.
//! That happens at most once per node, and never if no weight is below the bucket width. The
//! distances are exact for any width.

use std::cmp::Reverse;

use crate::support::bucket_queue::BucketQueue;
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::metered_heap::MeteredHeap;

/// The number of weights that are sampled to choose the bucket width.
pub(crate) const WIDTH_SAMPLE_SIZE: usize = 256;
/// The width is at least the median positive weight divided by this, so that buckets are not nearly empty and
/// most pushes stay within the ring of [`BucketQueue`].
const MAX_BUCKETS_PER_MEDIAN: f64 = 16.0;
/// A bucket with this many entries is sorted by node, as their neighborhoods exceed the cache. Regions
/// of zero weight produce such buckets.
const MIN_SORTED_BATCH_LEN: usize = 1 << 14;

pub(crate) struct FloatQueue {
    buckets: BucketQueue<(f64, u32)>,
    /// The remaining entries of the current bucket.
    batch: Vec<(f64, u32)>,
    /// The entries pushed into the current bucket, keyed by the bits of their distances.
    heap: MeteredHeap<Reverse<(u64, u32)>>,
    /// The distance of the entry last popped from `heap`. An equal one is final, so it skips the heap.
    heap_distance: f64,
    inverse_width: f64,
    /// The minimum distance in the current bucket.
    lower_bound: f64,
}

impl FloatQueue {
    pub(crate) fn new() -> Self {
        let (batch, heap, heap_distance, lower_bound) = Default::default();
        let buckets = BucketQueue::new();
        Self { buckets, batch, heap, heap_distance, inverse_width: 1.0, lower_bound }
    }

    /// Removes all entries, and chooses the bucket width from a sample of the weights.
    pub(crate) fn reset(&mut self, weights: impl Iterator<Item = f64>) {
        let mut sample: Vec<_> = weights.collect();
        let min_weight = sample.iter().copied().fold(f64::INFINITY, f64::min);
        sample.retain(|weight| weight.is_normal());
        let middle = sample.len() / 2;
        let width = if sample.is_empty() {
            1.0
        } else {
            let median = *sample.select_nth_unstable_by(middle, f64::total_cmp).1;
            min_weight.max(median / MAX_BUCKETS_PER_MEDIAN)
        };
        self.buckets.clear();
        self.batch.clear();
        self.heap.clear();
        (self.inverse_width, self.heap_distance, self.lower_bound) =
            (width.recip().min(f64::MAX), 0.0, 0.0);
    }

    /// `distance` must be at least that of the last entry popped, and not -0.
    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        distance: f64,
        node: u32,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        // The conversion saturates, so very large distances share the last bucket.
        let key = (distance * self.inverse_width) as i64 as u64;
        if key != self.buckets.floor() {
            self.buckets.push_or_drop(key, (distance, node), tracker)
        } else if distance == self.heap_distance {
            tracker.push(&mut self.batch, (distance, node))
        } else {
            self.heap.push(Reverse((distance.to_bits(), node)), tracker)
        }
    }

    /// Removes an entry of the current bucket.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<(f64, u32)> {
        self.batch.pop().or_else(|| {
            let Reverse((bits, node)) = self.heap.pop()?;
            self.heap_distance = f64::from_bits(bits);
            Some((self.heap_distance, node))
        })
    }

    /// The node that will be popped after `count` others, if it is known.
    #[inline(always)]
    pub(crate) fn peek_ahead(&self, count: usize) -> Option<u32> {
        self.batch.get(self.batch.len().wrapping_sub(count + 1)).map(|entry| entry.1)
    }

    /// Starts the next bucket, after [`pop`](Self::pop) returned `None`. Returns `false` if the queue
    /// is empty.
    pub(crate) fn advance_bucket(&mut self, tracker: &mut LimitTracker) -> SearchResult<bool> {
        let has_entries = self.buckets.pop_bucket(&mut self.batch, tracker)?;
        if self.batch.len() >= MIN_SORTED_BATCH_LEN {
            self.batch.sort_unstable_by_key(|entry| entry.1);
        }
        let distances = self.batch.iter().map(|entry| entry.0);
        self.lower_bound = distances.reduce(f64::min).unwrap_or(self.lower_bound);
        Ok(has_entries)
    }

    /// No queued entry has a lower distance, so every lower or equal distance is final.
    pub(crate) fn lower_bound(&self) -> f64 {
        self.lower_bound
    }
}
