//! Playing a game for a long time, to see that nothing fails or piles up.

use crate::heap;
use pleach::{Result, World};

/// Plays `frames` frames, or as many as `PLEACH_FRAMES` says, calling `script` before each.
///
/// The test must use [`heap::Counting`]. A game's busiest moment sets the size of its buffers, and
/// may come late, so the second half may exceed the first by a quarter; a leak would double it.
///
/// # Panics
/// If a frame fails, or the peak of entities or of memory goes on growing.
pub fn soak(world: &mut World, frames: u32, mut script: impl FnMut(&mut World, u32) -> Result<()>) {
    let asked =
        std::env::var("PLEACH_FRAMES").map(|text| text.parse().expect("PLEACH_FRAMES is a number"));
    let frames = asked.unwrap_or(frames);
    let [first, second] = [0..frames / 2, frames / 2..frames].map(|half| {
        half.fold([0, 0], |[entities, bytes], frame| {
            let played = script(world, frame).and_then(|()| world.update(1.0 / 60.0));
            played.unwrap_or_else(|error| panic!("frame {frame}: {error}"));
            [
                entities.max(world.entity_count()),
                bytes.max(heap::held() as usize),
            ]
        })
    });
    println!("peak entities and bytes in each half of {frames} frames: {first:?}, {second:?}");
    assert!(first[1] > 0, "the counting allocator is not installed");
    for (name, first, second) in [
        ("entities", first[0], second[0]),
        ("bytes", first[1], second[1]),
    ] {
        assert!(
            second <= first + first / 4,
            "{name} grew from {first} to {second}"
        );
    }
}
