//! What the kit's tests share.

use pleach::prelude::*;

pub fn run(world: &mut World, frames: u32, dt: f32) -> pleach::Result<()> {
    (0..frames).try_for_each(|_| world.update(dt))
}

/// Checks that the next frame reports one failure with these words, and the one after it none.
#[track_caller]
pub fn assert_refused_once(world: &mut World, words: &str) {
    let error = world.update(0.1).expect_err(words);
    assert_eq!(error.failures().len(), 1, "{error}");
    assert!(error.to_string().contains(words), "{error}");
    world.update(1e6).expect("a fault is reported only once");
}

pub const BAD_DURATIONS: [f32; 4] = [-1.0, f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
