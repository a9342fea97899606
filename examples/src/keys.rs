//! A script's fingers on the keyboard.

use pleach::Result;
use pleach::prelude::*;

/// Presses or releases a key, unless it is that way already.
pub fn hold(world: &mut World, key: Key, down: bool) -> Result<()> {
    match (world.resource::<Keys>()?.is_held(key), down) {
        (false, true) => world.input(Input::KeyDown(key)),
        (true, false) => world.input(Input::KeyUp(key)),
        _ => Ok(()),
    }
}

/// Presses a key and lets it go.
pub fn strike(world: &mut World, key: Key) -> Result<()> {
    hold(world, key, true)?;
    hold(world, key, false)
}

/// Holds the arrows that lead along `way`, on each axis where it is longer than `slack`.
pub fn steer(world: &mut World, way: Vec2, slack: f32) -> Result<()> {
    hold(world, Key::Left, way.x < -slack)?;
    hold(world, Key::Right, way.x > slack)?;
    hold(world, Key::Up, way.y < -slack)?;
    hold(world, Key::Down, way.y > slack)
}
