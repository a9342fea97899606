//! Two thousand sheep wander among trees, drawn in order of their feet.
//!
//! Black sheep live under a time scale, sleeping ones are paused, and in every frame one sheep is
//! born and one leaves. Tap a sheep to shear it, drag or use the arrows to look around, and scroll
//! to zoom.

#![forbid(unsafe_code)]

mod flock;
mod hud;
mod scenery;
mod sheep;

use std::process::ExitCode;

use pleach::prelude::*;
use pleach_examples::{Example, Rng};

/// The ground that everything stands on.
const FIELD: Rect = Rect::new(0.0, 0.0, 4000.0, 2500.0);

fn main() -> ExitCode {
    let about =
        "2,000 sheep among trees. Tap one to shear it; drag to look around; scroll to zoom.";
    Example::new("meadow", about).run(build)
}

fn build(seed: u64) -> pleach::Result<World> {
    let mut rng = Rng::new(seed);
    let mut world = World::new();

    let scene = world.spawn(world.root(), Scene)?;
    world.spawn(scene, scenery::ground(&mut rng))?;
    let meadow = world.spawn(scene, flock::Meadow)?;
    world.spawn_batch(meadow, (0..220).map(|_| scenery::tree(&mut rng)))?;
    hud::spawn(&mut world, scene)?;

    world.insert_resource(rng);
    world.insert_resource(flock::Tally::default());
    Ok(world)
}
