//! Measuring memory, by counting what each thread allocates.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::LazyLock;

use pig_engine::{Solution, Solver};

use crate::support::generate::rules;

#[derive(Clone, Copy)]
pub struct Usage {
    pub allocations: usize,
    bytes: isize,
    pub peak: isize,
}

const NOTHING: Usage = Usage { allocations: 0, bytes: 0, peak: 0 };

thread_local!(static USAGE: Cell<Usage> = const { Cell::new(NOTHING) });

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn note(change: isize) {
    let Usage { allocations, bytes, peak } = USAGE.get();
    let bytes = bytes + change;
    USAGE.set(Usage {
        allocations: allocations + usize::from(change > 0),
        bytes,
        peak: peak.max(bytes),
    });
}

// SAFETY: every call is passed on unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        note(-(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }
}

pub fn measure<T>(work: impl FnOnce() -> T) -> (T, Usage) {
    USAGE.set(NOTHING);
    (work(), USAGE.get())
}

/// `classic players=3` is solved once, for all the tests that need it.
pub static CLASSIC_FOR_THREE: LazyLock<(Solution, Usage)> =
    LazyLock::new(|| measure(|| Solver::new(rules("players=3")).solve().unwrap()));
