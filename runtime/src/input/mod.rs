//! Turns raw input into events for the nodes that it concerns.

mod key;
mod raw;

pub use key::Key;
pub use raw::{Input, Pointer, PointerButton};
