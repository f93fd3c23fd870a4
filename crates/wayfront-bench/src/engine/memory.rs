//! Peak allocated bytes. Outside [`measure_peak`], counting costs one load per allocation.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};

static COUNTING: AtomicBool = AtomicBool::new(false);
static LIVE_BYTES: AtomicIsize = AtomicIsize::new(0);
static PEAK_BYTES: AtomicIsize = AtomicIsize::new(0);

/// The result of `run`, and its peak allocation in bytes.
pub fn measure_peak<T>(run: impl FnOnce() -> T) -> (T, usize) {
    LIVE_BYTES.store(0, Relaxed);
    PEAK_BYTES.store(0, Relaxed);
    COUNTING.store(true, Relaxed);
    let result = run();
    COUNTING.store(false, Relaxed);
    (result, PEAK_BYTES.load(Relaxed).unsigned_abs())
}

fn record_change(change: isize) {
    if COUNTING.load(Relaxed) {
        PEAK_BYTES.fetch_max(LIVE_BYTES.fetch_add(change, Relaxed) + change, Relaxed);
    }
}

struct Counter;

#[global_allocator]
static ALLOCATOR: Counter = Counter;

#[allow(unsafe_code)]
// SAFETY: each call goes to `System` unchanged, and counting does not allocate.
unsafe impl GlobalAlloc for Counter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record_change(layout.size() as isize);
        // SAFETY: the caller's contract is `System`'s.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        record_change(layout.size() as isize);
        // SAFETY: the caller's contract is `System`'s.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        record_change(size as isize - layout.size() as isize);
        // SAFETY: the block came from `System`, with this layout.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        record_change(-(layout.size() as isize));
        // SAFETY: the block came from `System`, with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}
