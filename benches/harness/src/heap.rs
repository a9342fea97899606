//! Puts the allocator in the same state for every contender, and reads resident memory.

use std::hint::black_box;

/// What a run wants of the allocator.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Heap {
    /// Freed memory is kept, for timing.
    Warm,
    /// No freed memory is left to reuse, for counting resident bytes.
    Fresh,
}

impl Heap {
    pub fn word(self) -> &'static str {
        match self {
            Self::Warm => "warm",
            Self::Fresh => "fresh",
        }
    }
}

/// Has the allocator keep freed memory, so that frames time a library and not page faults.
///
/// glibc hands large blocks back to the kernel until it has seen a larger one freed, as it has
/// in any game that has loaded an asset.
pub fn keep_heap_warm() {
    drop(black_box(Vec::<u8>::with_capacity(31 << 20)));
}

/// Leaks blocks until they take new pages, so that a scene cannot hide in what its script freed.
pub(crate) fn use_up_freed_memory() {
    const BLOCK: usize = 1024;
    const BLOCKS: usize = 32;
    while let Some(before) = resident_bytes() {
        for _ in 0..BLOCKS {
            black_box(Box::leak(Box::new([1u8; BLOCK])));
        }
        if resident_bytes().is_none_or(|after| after >= before + (BLOCK * BLOCKS) as u64) {
            break;
        }
    }
}

/// The process's resident memory, code and mapped files aside. Only Linux tells.
pub(crate) fn resident_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/smaps_rollup").ok()?;
    let line = status.lines().find(|line| line.starts_with("Anonymous:"))?;
    Some(line.split_whitespace().nth(1)?.parse::<u64>().ok()? * 1024)
}
