//! The system's allocator with a tally kept, for `bench` and for the tests that keep frames free of allocation.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicIsize, AtomicUsize, Ordering::Relaxed};

/// Of the whole process.
#[derive(Clone, Copy, Debug)]
pub struct Tally {
    /// Allocations by the game's own code, and inside [`by_library`].
    pub ours: u64,
    pub theirs: u64,
    pub live_bytes: isize,
}

// An allocator can reach nothing but a static. On some systems, a thread-local would call the allocator in turn.
static OURS: AtomicUsize = AtomicUsize::new(0);
static THEIRS: AtomicUsize = AtomicUsize::new(0);
static LIVE_BYTES: AtomicIsize = AtomicIsize::new(0);

/// Counts only once it is the `#[global_allocator]`.
pub struct Counting;

fn note(allocations: usize, bytes: isize) {
    OURS.fetch_add(allocations, Relaxed);
    LIVE_BYTES.fetch_add(bytes, Relaxed);
}

// SAFETY: every call goes to the system's allocator unchanged, and the tally itself never allocates.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note(1, layout.size() as isize);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        note(1, layout.size() as isize);
        // SAFETY: likewise.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        note(1, size as isize - layout.size() as isize);
        // SAFETY: likewise.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        note(0, -(layout.size() as isize));
        // SAFETY: likewise.
        unsafe { System.dealloc(block, layout) }
    }
}

pub fn tally() -> Tally {
    Tally { ours: OURS.load(Relaxed) as u64, theirs: THEIRS.load(Relaxed) as u64, live_bytes: LIVE_BYTES.load(Relaxed) }
}

/// Runs a call into a library that allocates as it sees fit.
pub fn by_library<T>(call: impl FnOnce() -> T) -> T {
    let before = OURS.load(Relaxed);
    let result = call();
    let made = OURS.load(Relaxed).wrapping_sub(before);
    if made > 0 {
        OURS.fetch_sub(made, Relaxed);
        THEIRS.fetch_add(made, Relaxed);
    }
    result
}
