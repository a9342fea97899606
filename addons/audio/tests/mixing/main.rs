//! What is heard, as the mixer's samples show it.

mod files;
mod levels;
mod music;
mod nodes;
#[cfg(feature = "serde")]
mod saving;
mod support;
mod voices;

#[global_allocator]
static HEAP: pleach_tests::heap::Counting = pleach_tests::heap::Counting;
