//! Showing on-screen controls only to a player who uses a touch screen.

use crate::{
    Component, Ctx, Entity, FramePass, FramePoint, HookResult, InputDevice, Mounted, Result, With,
    World, WorldView, behavior,
};

/// Hides its node and subtree unless the player's latest input was a touch, and the node takes input. So
/// controls also vanish under a dialogue's [route](crate::Route).
///
/// It sets the node's [hidden](crate::World::set_hidden) switch when the node mounts, and at the end of each
/// frame, even if the node is paused.
///
/// ```
/// use pleach::{TouchOnly, prelude::*};
///
/// let mut world = World::new();
/// let controls = world.spawn(world.root(), TouchOnly)?;
/// world.settle()?;
/// assert!(world.is_hidden(controls));
///
/// world.input(Input::PointerDown(Pointer::Touch(0), PointerButton::Primary, Vec2::ZERO))?;
/// world.update(0.1)?;
/// assert!(!world.is_hidden(controls));
///
/// world.set_input_blocked(world.root(), true)?;
/// world.update(0.1)?;
/// assert!(world.is_hidden(controls));
///
/// world.set_input_blocked(world.root(), false)?;
/// world.input(Input::KeyDown(Key::Space))?;
/// world.update(0.1)?;
/// assert!(world.is_hidden(controls));
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TouchOnly;

#[behavior]
impl TouchOnly {
    fn on_mount(&self, node: Entity, ctx: &mut Ctx) -> Result<()> {
        ctx.add_pass::<FollowDevice>();
        ctx.set_hidden(node, must_hide(ctx, node))
    }
}

/// A pass and not a hook, since a route that covers the node may also pause it.
struct FollowDevice;

impl FramePass for FollowDevice {
    const POINT: FramePoint = FramePoint::End;

    fn run(world: &mut World) -> HookResult {
        let outdated: Vec<Entity> = (world.query::<(Entity, With<TouchOnly>, Mounted)>())
            .map(|(node, ..)| node)
            .filter(|&node| world.is_hidden(node) != must_hide(world, node))
            .collect();
        for node in outdated {
            world.set_hidden(node, must_hide(world, node))?;
        }
        Ok(())
    }
}

fn must_hide(world: &WorldView, node: Entity) -> bool {
    world.last_input_device() != Some(InputDevice::Touch) || world.is_input_blocked_in_tree(node)
}
