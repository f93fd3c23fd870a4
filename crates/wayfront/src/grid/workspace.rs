//! The memory that a [`Router`](super::Router) keeps between queries.

use bytemuck::{Pod, Zeroable};

use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::pages::Pages;

/// Tables that all kernels reuse. Their contents are arbitrary when a kernel starts.
#[derive(Default)]
pub(super) struct Workspace {
    pub(super) lanes: Buffer,
    pub(super) marks: Buffer,
    pub(super) frontier: Vec<u64>,
    pub(super) backpointers: Vec<u64>,
}

impl Workspace {
    pub(super) fn allocated_bytes(&self) -> usize {
        let tables = self.lanes.0.len() + self.marks.0.len();
        8 * (tables + self.frontier.capacity() + self.backpointers.capacity())
    }

    pub(super) fn free(&mut self, tracker: &mut LimitTracker) {
        tracker.release(std::mem::take(self).allocated_bytes());
    }
}

/// Memory that can serve as a slice of any integer.
#[derive(Default)]
pub(super) struct Buffer(Pages<u64>);

impl Buffer {
    /// A cache line, so that no vector straddles two.
    const ALIGN: usize = 64;

    /// `len` items with arbitrary values.
    pub(super) fn reserve_slice<T: Pod>(
        &mut self,
        len: usize,
        tracker: &mut LimitTracker,
    ) -> SearchResult<&mut [T]> {
        let bytes = len.saturating_mul(size_of::<T>());
        let words = bytes.div_ceil(8) + Self::ALIGN / 8;
        if self.0.len() < words {
            tracker.release(8 * std::mem::take(&mut self.0).len());
            self.0 = tracker.allocate_pages(words)?;
        }
        let skip = self.0.as_ptr().addr().wrapping_neg() % Self::ALIGN;
        let all: &mut [u8] = bytemuck::cast_slice_mut(&mut self.0[..]);
        Ok(bytemuck::cast_slice_mut(&mut all[skip..skip + bytes]))
    }

    /// `len` zeros.
    pub(super) fn reserve_zeroed_slice<T: Pod>(
        &mut self,
        len: usize,
        tracker: &mut LimitTracker,
    ) -> SearchResult<&mut [T]> {
        let items = self.reserve_slice(len, tracker)?;
        items.fill(Zeroable::zeroed());
        Ok(items)
    }
}
