//! A stand-in for the player, which runs the errands by the roads.

use pleach::prelude::*;
use pleach_examples::{steer, strike};

use crate::dialogue::Dialogue;
use crate::ground::ROADS;
use crate::people::Player;
use crate::{SQUARE, hud};

pub fn play(world: &mut World, frame: u32) -> pleach::Result<()> {
    world.settle()?;
    if world.single::<Dialogue>().is_ok() {
        return if frame.is_multiple_of(30) {
            strike(world, Key::Space)
        } else {
            Ok(())
        };
    }
    let player = world.single::<Player>()?;
    let (here, (goal, _)) = (world.world_position(player)?, hud::goal(world, player)?);
    if here.distance(goal) < 12.0 {
        return strike(world, Key::Space);
    }
    let shares_a_road = ROADS
        .iter()
        .any(|road| road.contains(here) && road.contains(goal));
    steer(world, if shares_a_road { goal } else { SQUARE } - here, 2.0)
}
