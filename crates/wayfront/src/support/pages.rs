//! Large zeroed tables. On Linux they use huge pages: with small ones, page faults took more than
//! half of the time to read and solve a 1000 x 1000 grid.

use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

use crate::{Error, Result};

/// A zeroed slice of fixed length, whose pages are not resident until they are accessed.
// Both variants are one slice pointer, so that reading an item needs no branch.
pub(crate) enum Pages<T> {
    Heap(Box<[T]>),
    #[cfg(target_os = "linux")]
    Huge(linux::Mapping<T>),
}

impl<T: Zeroable + Copy> Pages<T> {
    pub(crate) fn zeroed(len: usize) -> Result<Self> {
        #[cfg(target_os = "linux")]
        if let Some(mapping) = linux::Mapping::zeroed(len) {
            return Ok(Self::Huge(mapping));
        }
        let bytes = len.saturating_mul(size_of::<T>());
        bytemuck::try_zeroed_slice_box(len)
            .map(Self::Heap)
            .map_err(|()| Error::OutOfMemory { bytes })
    }
}

/// A buffer to read a large file into.
pub fn zeroed_bytes(len: usize) -> Result<impl AsRef<[u8]> + DerefMut<Target = [u8]>> {
    Pages::zeroed(len)
}

impl<T> AsRef<[T]> for Pages<T> {
    fn as_ref(&self) -> &[T] {
        self
    }
}

/// Advises the kernel to back a growing `table` with huge pages, once it is large.
pub(crate) fn advise_huge_pages<T>(table: &mut Vec<T>) {
    #[cfg(target_os = "linux")]
    linux::advise_huge_pages(table.as_mut_ptr().cast(), table.capacity() * size_of::<T>());
    #[cfg(not(target_os = "linux"))]
    let _ = table;
}

/// Prefetches `items[index]`, so that the cache misses of several lookups overlap.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch of any address reads nothing and cannot fault.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(index).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (items, index);
}

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Self::Heap(Box::default())
    }
}

impl<T: Clone> Clone for Pages<T> {
    fn clone(&self) -> Self {
        Self::Heap(self[..].into())
    }
}

impl<T: PartialEq> PartialEq for Pages<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Eq> Eq for Pages<T> {}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::Heap(items) => items,
            #[cfg(target_os = "linux")]
            Self::Huge(mapping) => mapping.items(),
        }
    }
}

impl<T> DerefMut for Pages<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Heap(items) => items,
            #[cfg(target_os = "linux")]
            Self::Huge(mapping) => mapping.items_mut(),
        }
    }
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
mod linux {
    use std::ptr::{NonNull, null_mut};

    use bytemuck::Zeroable;

    const HUGE_PAGE_BYTES: usize = 2 << 20;
    /// From this size, one huge page fault is cheaper than the small page faults that it replaces.
    const MIN_HUGE_BYTES: usize = HUGE_PAGE_BYTES / 4;
    /// A multiple of every page size in use.
    const PAGE_ALIGNMENT: usize = 64 << 10;

    pub(super) fn advise_huge_pages(start: *mut libc::c_void, bytes: usize) {
        if bytes >= HUGE_PAGE_BYTES {
            // SAFETY: the advice changes no contents and no rights, whatever the range. It is
            // rounded outward, as advice on part of a mapping would split it and stop `mremap`.
            unsafe {
                let offset = start.addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
                libc::madvise(start.wrapping_byte_sub(offset), offset + bytes, libc::MADV_HUGEPAGE);
            }
        }
    }

    /// An anonymous mapping that begins on a huge page.
    pub(crate) struct Mapping<T> {
        items: NonNull<[T]>,
    }

    fn mapped_size(bytes: usize) -> usize {
        bytes.next_multiple_of(if bytes % HUGE_PAGE_BYTES < MIN_HUGE_BYTES {
            PAGE_ALIGNMENT
        } else {
            HUGE_PAGE_BYTES
        })
    }

    // SAFETY: a map owns its items, as a `Box` does.
    unsafe impl<T: Send> Send for Mapping<T> {}
    // SAFETY: as above.
    unsafe impl<T: Sync> Sync for Mapping<T> {}

    impl<T: Zeroable + Copy> Mapping<T> {
        /// Returns `None` if the table is small, or `mmap` fails.
        pub(super) fn zeroed(len: usize) -> Option<Self> {
            let bytes = len.checked_mul(size_of::<T>())?;
            if !(MIN_HUGE_BYTES..isize::MAX as usize - 2 * HUGE_PAGE_BYTES).contains(&bytes) {
                return None;
            }
            let bytes = mapped_size(bytes);
            let protection = libc::PROT_READ | libc::PROT_WRITE;
            let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
            // SAFETY: the mapping is new, so nothing else refers to it. What is unmapped is whole
            // pages of it on either side of the aligned `bytes` that are kept.
            let start = unsafe {
                let unaligned =
                    libc::mmap(null_mut(), bytes + HUGE_PAGE_BYTES, protection, flags, -1, 0);
                if unaligned == libc::MAP_FAILED {
                    return None;
                }
                let offset = unaligned.addr().wrapping_neg() % HUGE_PAGE_BYTES;
                let start = unaligned.byte_add(offset);
                if offset > 0 {
                    libc::munmap(unaligned, offset);
                }
                libc::munmap(start.byte_add(bytes), HUGE_PAGE_BYTES - offset);
                // Only advice: a system without huge pages uses small ones.
                libc::madvise(start, bytes, libc::MADV_HUGEPAGE);
                start
            };
            Some(Self { items: NonNull::slice_from_raw_parts(NonNull::new(start.cast())?, len) })
        }
    }

    impl<T> Mapping<T> {
        #[inline]
        pub(super) fn items(&self) -> &[T] {
            // SAFETY: the memory is ours and aligned, and began as zeros, which `T` accepts.
            unsafe { self.items.as_ref() }
        }

        #[inline]
        pub(super) fn items_mut(&mut self) -> &mut [T] {
            // SAFETY: as in `items`, and `self` is borrowed exclusively.
            unsafe { self.items.as_mut() }
        }
    }

    impl<T> Drop for Mapping<T> {
        fn drop(&mut self) {
            let bytes = mapped_size(size_of_val(self.items()));
            // SAFETY: this is the range that `zeroed` kept, and no borrow outlives `self`.
            unsafe { libc::munmap(self.items.as_ptr().cast(), bytes) };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_of_any_size_start_zeroed_and_keep_writes() {
        for len in [0, 1, 131_071, 131_072, 524_288, 524_289, 1_000_000] {
            let mut table = Pages::<u32>::zeroed(len).unwrap();
            assert!(table.len() == len && table.iter().all(|&item| item == 0));
            table.iter_mut().zip(0..).for_each(|(item, index)| *item = index);
            assert!(table.clone().iter().copied().eq(0..len as u32));
        }
        assert!(matches!(Pages::<u32>::zeroed(usize::MAX / 2), Err(Error::OutOfMemory { .. })));
    }
}
