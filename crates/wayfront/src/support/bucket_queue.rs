//! A monotone priority queue: no key is pushed below the last one popped.
//!
//! Near keys go in a ring of buckets, as in Dial's algorithm, and far ones in a radix heap. A push
//! is O(1), and an item is moved at most 16 times before it is popped.

use crate::support::limit_tracker::{LimitTracker, SearchAbort, SearchResult};

/// The reason that a push failed, and the item that was not pushed.
pub(crate) type PushError<T> = (SearchAbort, T);

#[inline(always)]
pub(crate) fn try_push<T>(
    items: &mut Vec<T>,
    item: T,
    tracker: &mut LimitTracker,
) -> Result<(), PushError<T>> {
    match tracker.reserve(items, 1) {
        Ok(()) => {
            items.push(item);
            Ok(())
        }
        Err(abort) => Err((abort, item)),
    }
}

/// Keys less than this far above the floor have a bucket each.
const NEAR_BUCKET_COUNT: usize = 256;
/// The rest are grouped by the highest hexadecimal digit in which they differ from `base`.
const FAR_BUCKET_COUNT: usize = 16 * 16;
/// A far bucket with a greater capacity is freed once redistributed. Smaller ones are reused.
const MAX_RETAINED_CAPACITY: usize = 1024;
/// How many pops ahead to prefetch: enough expansions to hide one cache miss. The benchmarks in
/// `wayfront-bench/src/engine` exercise it.
const PREFETCH_DISTANCE: usize = 3;

/// Equal near keys pop in LIFO order, which makes A* depth-first on a plateau.
pub(crate) struct BucketQueue<T> {
    /// The key of the last item popped.
    floor: u64,
    near: Box<[Vec<T>; NEAR_BUCKET_COUNT]>,
    near_filled: BucketMask,
    /// At most `floor`, and at most every far key.
    base: u64,
    /// Each bucket's minimum key and items. Allocated on first use.
    far: Vec<(u64, Vec<(u64, T)>)>,
    far_filled: BucketMask,
    /// The remaining items of a far bucket that is being redistributed.
    undistributed: Vec<(u64, T)>,
}

impl<T> BucketQueue<T> {
    pub(crate) fn new() -> Self {
        Self {
            floor: 0,
            near: Box::new(std::array::from_fn(|_| Vec::new())),
            near_filled: BucketMask::default(),
            base: 0,
            far: Vec::new(),
            far_filled: BucketMask::default(),
            undistributed: Vec::new(),
        }
    }

    /// Returns `item` in the error if the allocation fails.
    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        key: u64,
        item: T,
        tracker: &mut LimitTracker,
    ) -> Result<(), PushError<T>> {
        if key - self.floor >= NEAR_BUCKET_COUNT as u64 {
            return self.push_far(key, item, tracker);
        }
        let index = key as usize % NEAR_BUCKET_COUNT;
        self.near_filled.set(index);
        if self.near[index].len() == self.near[index].capacity() {
            self.reuse_previous_bucket(index);
        }
        try_push(&mut self.near[index], item, tracker)
    }

    /// As [`push`](Self::push), for a search that will not resume.
    #[inline(always)]
    pub(crate) fn push_or_drop(
        &mut self,
        key: u64,
        item: T,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        self.push(key, item, tracker).map_err(|(abort, _)| abort)
    }

    /// Removes all items, resets the floor to 0, and keeps the allocations.
    pub(crate) fn clear(&mut self) {
        while let Some(index) = self.near_filled.next(0) {
            self.near_filled.clear(index);
            self.near[index].clear();
        }
        while let Some(index) = self.far_filled.next(0) {
            self.far_filled.clear(index);
            self.far[index].0 = u64::MAX;
            self.far[index].1.clear();
        }
        self.undistributed.clear();
        (self.floor, self.base) = (0, 0);
    }

    /// Gives the full bucket at `index` the allocation of the bucket just below the floor, which is
    /// empty and still in the cache.
    #[cold]
    fn reuse_previous_bucket(&mut self, index: usize) {
        let previous = (self.floor as usize).wrapping_sub(1) % NEAR_BUCKET_COUNT;
        if let Ok([full, spare]) = self.near.get_disjoint_mut([index, previous])
            && spare.is_empty()
            && spare.capacity() > full.capacity()
        {
            spare.append(full);
            std::mem::swap(full, spare);
        }
    }

    #[inline(always)]
    fn push_far(
        &mut self,
        key: u64,
        item: T,
        tracker: &mut LimitTracker,
    ) -> Result<(), PushError<T>> {
        if self.far.is_empty() {
            self.allocate_far_buckets();
        }
        let digit = (key ^ self.base).ilog2() as usize / 4;
        let index = 16 * digit + (key >> (4 * digit)) as usize % 16;
        let (min_key, items) = &mut self.far[index];
        try_push(items, (key, item), tracker).map_err(|(abort, (_, item))| (abort, item))?;
        *min_key = key.min(*min_key);
        self.far_filled.set(index);
        Ok(())
    }

    #[cold]
    fn allocate_far_buckets(&mut self) {
        self.far.resize_with(FAR_BUCKET_COUNT, || (u64::MAX, Vec::new()));
    }

    /// An item that is likely to be popped soon.
    #[inline(always)]
    pub(crate) fn peek_ahead(&self) -> Option<&T> {
        let items = &self.near[self.floor as usize % NEAR_BUCKET_COUNT];
        items.get(items.len().wrapping_sub(PREFETCH_DISTANCE))
    }

    /// The key of the item last popped.
    #[inline(always)]
    pub(crate) fn floor(&self) -> u64 {
        self.floor
    }

    /// Pops an item whose key is the floor.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<T> {
        self.near[self.floor as usize % NEAR_BUCKET_COUNT].pop()
    }

    /// Replaces `items` with all the items of the minimum key. Returns `false` if the queue is
    /// empty.
    #[inline(always)]
    pub(crate) fn pop_bucket(
        &mut self,
        items: &mut Vec<T>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<bool> {
        items.clear();
        if self.near[self.floor as usize % NEAR_BUCKET_COUNT].is_empty()
            && !self.raise_floor(tracker)?
        {
            return Ok(false);
        }
        std::mem::swap(items, &mut self.near[self.floor as usize % NEAR_BUCKET_COUNT]);
        Ok(true)
    }

    /// Raises the floor to the minimum key, after [`pop`](Self::pop) returned `None`. Returns
    /// `false` if the queue is empty.
    pub(crate) fn raise_floor(&mut self, tracker: &mut LimitTracker) -> SearchResult<bool> {
        let emptied = self.floor as usize % NEAR_BUCKET_COUNT;
        self.near_filled.clear(emptied);
        let near = self.near_filled.next(emptied).map(|distance| self.floor + distance as u64);
        let far = self.far_filled.next(0);
        let Some(index) = far.filter(|&index| near.is_none_or(|near| self.far[index].0 <= near))
        else {
            self.floor = near.unwrap_or(self.floor);
            return Ok(near.is_some());
        };
        let (min_key, items) = &mut self.far[index];
        self.floor = std::mem::replace(min_key, u64::MAX);
        self.base = self.floor;
        self.far_filled.clear(index);
        std::mem::swap(items, &mut self.undistributed);
        self.redistribute(tracker).map(|()| true)
    }

    /// Finishes a [`raise_floor`](Self::raise_floor), which must be done before the next pop.
    pub(crate) fn redistribute(&mut self, tracker: &mut LimitTracker) -> SearchResult<()> {
        while let Some((key, item)) = self.undistributed.pop() {
            if let Err((abort, item)) = self.push(key, item, tracker) {
                self.undistributed.push((key, item));
                return Err(abort);
            }
        }
        if self.undistributed.capacity() > MAX_RETAINED_CAPACITY {
            tracker.free(std::mem::take(&mut self.undistributed));
        }
        Ok(())
    }
}

/// One bit for each of 256 buckets, set if it may be non-empty.
#[derive(Default)]
struct BucketMask([u64; 4]);

impl BucketMask {
    #[inline(always)]
    fn set(&mut self, index: usize) {
        self.0[index / 64 % 4] |= 1 << (index % 64);
    }

    #[inline(always)]
    fn clear(&mut self, index: usize) {
        self.0[index / 64 % 4] &= !(1 << (index % 64));
    }

    /// The cyclic distance from `from` to the next set bit.
    #[inline(always)]
    fn next(&self, from: usize) -> Option<usize> {
        let mut distance = 0;
        while distance < 256 {
            let index = from + distance;
            match self.0[index / 64 % 4] >> (index % 64) {
                0 => distance += 64 - index % 64,
                bits => return Some(distance + bits.trailing_zeros() as usize),
            }
        }
        None
    }
}
