//! One list for each node. Most have one item, so the newest is stored inline, and the older ones
//! are contiguous in one shared array.

use crate::Error;
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::pages::prefetch;

/// The low bits of [`Head::packed_size`], which store the length. The high bits store the base-2
/// logarithm of the capacity plus one, or 0 for no capacity.
const LEN_BITS: u32 = 27;

struct Head<T> {
    newest: T,
    start: u32,
    packed_size: u32,
}

impl<T> Head<T> {
    #[inline(always)]
    fn len(&self) -> usize {
        (self.packed_size % (1 << LEN_BITS)) as usize
    }

    #[inline(always)]
    fn capacity(&self) -> usize {
        1 << (self.packed_size >> LEN_BITS) >> 1
    }
}

pub(super) struct LabelLists<T> {
    heads: Vec<Head<T>>,
    older: Vec<T>,
}

impl<T: Clone> LabelLists<T> {
    pub(super) fn new() -> Self {
        Self { heads: Vec::new(), older: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn reserve_list(&mut self, tracker: &mut LimitTracker) -> SearchResult<()> {
        tracker.reserve(&mut self.heads, 1)
    }

    #[inline(always)]
    pub(super) fn push_list(&mut self, newest: T) {
        self.heads.push(Head { newest, start: 0, packed_size: 0 });
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, list: u32) {
        prefetch(&self.heads, list as usize);
    }

    #[inline(always)]
    pub(super) fn newest(&self, list: u32) -> &T {
        &self.heads[list as usize].newest
    }

    /// Oldest first.
    #[inline(always)]
    pub(super) fn older(&self, list: u32) -> &[T] {
        let head = &self.heads[list as usize];
        &self.older[head.start as usize..][..head.len()]
    }

    #[inline(always)]
    pub(super) fn replace_newest(&mut self, list: u32, item: T) {
        self.heads[list as usize].newest = item;
    }

    /// Reserves capacity for one [`push`](Self::push).
    #[inline(always)]
    pub(super) fn reserve(&mut self, list: u32, tracker: &mut LimitTracker) -> SearchResult<()> {
        let head = &self.heads[list as usize];
        if head.len() < head.capacity() { Ok(()) } else { self.grow(list, tracker) }
    }

    /// Moves a full list to the end of the array, and doubles its capacity.
    fn grow(&mut self, list: u32, tracker: &mut LimitTracker) -> SearchResult<()> {
        let head = &mut self.heads[list as usize];
        let (start, len, end) = (head.start as usize, head.len(), self.older.len());
        let capacity = (2 * len).max(2);
        if capacity >= 1 << LEN_BITS || u32::try_from(end + capacity).is_err() {
            return Err(Error::TooManyStates.into());
        }
        tracker.reserve(&mut self.older, capacity)?;
        self.older.extend_from_within(start..start + len);
        self.older.resize(end + capacity, head.newest.clone());
        (head.start, head.packed_size) =
            (end as u32, (capacity.ilog2() + 1) << LEN_BITS | len as u32);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn push(&mut self, list: u32, item: T) {
        let head = &mut self.heads[list as usize];
        debug_assert!(head.len() < head.capacity());
        let index = head.start as usize + head.len();
        self.older[index] = std::mem::replace(&mut head.newest, item);
        head.packed_size += 1;
    }

    #[inline(always)]
    pub(super) fn remove_older(&mut self, list: u32, should_remove: impl Fn(&T) -> bool) {
        let head = &mut self.heads[list as usize];
        let older = &mut self.older[head.start as usize..][..head.len()];
        let Some(mut retained_count) = older.iter().position(&should_remove) else { return };
        for index in retained_count + 1..older.len() {
            if !should_remove(&older[index]) {
                older.swap(retained_count, index);
                retained_count += 1;
            }
        }
        head.packed_size -= (older.len() - retained_count) as u32;
    }
}
