//! A table that is reused between searches. Only dirty chunks are cleared, so a short search of a
//! large space takes time in proportion to what it visits.

use std::ops::Deref;

use bytemuck::Zeroable;

use super::limit_tracker::{LimitTracker, SearchResult};
use super::pages::Pages;

pub(crate) struct Table<T> {
    items: Pages<T>,
    /// For each chunk, whether it is in `dirty_chunks`.
    is_dirty: Pages<bool>,
    /// The chunks that may be nonzero. Its capacity covers every chunk, so a push never allocates.
    dirty_chunks: Vec<usize>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { items: Pages::default(), is_dirty: Pages::default(), dirty_chunks: Vec::new() }
    }
}

impl<T: Zeroable + Copy> Table<T> {
    /// The number of items that share a dirty flag: about 512 bytes. Smaller chunks clear less
    /// memory, and need more flags.
    const CHUNK_LEN: usize = 512 / size_of::<T>().next_power_of_two();

    /// Makes the table at least `len` zeros, and counts them against the memory limit.
    pub(crate) fn reset(&mut self, len: usize, tracker: &mut LimitTracker) -> SearchResult<()> {
        tracker.charge(len.saturating_mul(size_of::<T>()))?;
        if self.items.len() < len {
            *self = Self::default();
            let (chunk_count, mut dirty_chunks) = (len.div_ceil(Self::CHUNK_LEN), Vec::new());
            let (items, is_dirty) = (Pages::zeroed(len)?, Pages::zeroed(chunk_count)?);
            LimitTracker::unlimited().reserve(&mut dirty_chunks, chunk_count)?;
            *self = Self { items, is_dirty, dirty_chunks };
        }
        self.clear();
        Ok(())
    }

    pub(crate) fn clear(&mut self) {
        for chunk in self.dirty_chunks.drain(..) {
            self.is_dirty[chunk] = false;
            let rest = &mut self.items[chunk * Self::CHUNK_LEN..];
            let len = rest.len().min(Self::CHUNK_LEN);
            rest[..len].fill(T::zeroed());
        }
    }

    /// The table as slices, which a hot loop can keep in registers.
    #[inline(always)]
    pub(crate) fn view(&mut self) -> View<'_, T> {
        View {
            items: &mut self.items,
            is_dirty: &mut self.is_dirty,
            dirty_chunks: &mut self.dirty_chunks,
        }
    }

    /// Moves the items out, and leaves the table empty.
    pub(crate) fn take(&mut self) -> Pages<T> {
        std::mem::take(self).items
    }
}

impl<T> Deref for Table<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

pub(crate) struct View<'a, T> {
    /// Write here directly only to an item that has been [`set`](Self::set), or in a table that
    /// will not be used again.
    pub(crate) items: &'a mut [T],
    is_dirty: &'a mut [bool],
    dirty_chunks: &'a mut Vec<usize>,
}

impl<T: Zeroable + Copy> View<'_, T> {
    #[inline(always)]
    pub(crate) fn set(&mut self, index: usize, value: T) {
        self.touch(index);
        self.items[index] = value;
    }

    /// Marks the item at `index` as dirty.
    #[inline(always)]
    pub(crate) fn touch(&mut self, index: usize) {
        let chunk = index / Table::<T>::CHUNK_LEN;
        if !self.is_dirty[chunk] {
            self.is_dirty[chunk] = true;
            self.dirty_chunks.push(chunk);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reset_zeroes_every_written_item() {
        let (mut random, mut table) = (fastrand::Rng::with_seed(1), Table::<[u32; 3]>::default());
        for _ in 0..50 {
            let len = random.usize(1..2000);
            table.reset(len, &mut LimitTracker::unlimited()).unwrap();
            assert!(table.len() >= len && table.iter().all(|&item| item == [0; 3]));
            (0..20).for_each(|_| table.view().set(random.usize(..len), [1; 3]));
        }
    }
}
