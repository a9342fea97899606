//! Counting the values that have been made and not yet dropped.

use std::cell::Cell;

thread_local! {
    static ALIVE: Cell<isize> = const { Cell::new(0) };
}

pub fn alive() -> isize {
    ALIVE.get()
}

pub fn count(change: isize) {
    ALIVE.set(ALIVE.get() + change);
}

/// A counted value. It owns memory, so that a sanitizer sees it leak or drop twice.
pub struct Counted(#[expect(dead_code, reason = "it is only there to be freed")] Box<u8>);

impl Counted {
    pub fn new() -> Self {
        count(1);
        Self(Box::new(0))
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        count(-1);
    }
}
