//! Waves of enemies, a boss with turrets, and a great many bullets.
//!
//! Ships are nodes, with hooks and hitboxes. Bullets are not: they are plain rows outside the tree,
//! which one node moves in a bulk query.

#![forbid(unsafe_code)]

mod art;
mod autopilot;
mod bullets;
mod controls;
mod enemies;
mod hud;
mod level;
mod pickups;
mod player;
mod rebinding;
mod screens;
mod sound;
mod synth;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use pleach::prelude::*;
use pleach_examples::{Example, Rng};

const FIELD: Rect = Rect::new(0.0, 0.0, 960.0, 600.0);

/// Collision layers.
const PLAYER: u32 = 1 << 0;
const ENEMIES: u32 = 1 << 1;
const PICKUPS: u32 = 1 << 2;

fn main() -> ExitCode {
    let about = "Arrows fly, Space fires, Shift slows time, Escape pauses. A gamepad works too.";
    Example::new("shooter", about)
        .script(autopilot::play)
        .user_files()
        .run(build)
}

fn build(seed: u64) -> pleach::Result<World> {
    let mut world = World::new();
    world.insert_resource(Rng::new(seed));
    synth::make_clips(world.assets())?;
    screens::set_up(&mut world);
    // The tests stay off the sound card.
    #[cfg(test)]
    pleach_audio::PlaySound::audio(&mut world)?.disconnect();

    world.spawn(world.root(), controls::LoadBindings)?;
    let screens = world.spawn(world.root(), (Scene, Router::new()))?;
    let camera = Camera::new(screens).resolution(FIELD.width(), FIELD.height());
    world.spawn(
        world.root(),
        camera.position(FIELD.center()).background(art::SPACE),
    )?;
    world.push_route(screens, Route::opaque(), screens::title())?;
    Ok(world)
}
