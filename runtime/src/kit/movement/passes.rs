//! Having every character follow the platforms, before and after the `update` hooks.
//!
//! In those hooks a character moves among the solids as they were before the first hook ran. What the
//! hooks did to the solids is applied afterwards, so their order makes no difference.

use glam::{Affine2, Vec2};

use super::CharacterMover;
use super::character::Character;
use super::ride::Release;
use super::surroundings::Buffers;
use crate::collision::{forget_solid_moves, solid_moves, track_solids};
use crate::engine::Core;
use crate::{
    Entity, FramePass, FramePoint, Hitbox, HitboxKind, HookResult, Mounted, Result, Solidity,
    Transform, With, World,
};

/// A carry or a push is handed on through at most this many solid characters in one frame.
const LONGEST_CHAIN: usize = 16;

/// What a world keeps for its characters. A call takes it out while it runs.
#[derive(Default)]
struct Scratch {
    buffers: Option<Box<Buffers>>,
    characters: Vec<Entity>,
}

fn scratch(core: &mut Core) -> &mut Scratch {
    if core.pass_state.get::<Scratch>().is_none() {
        core.pass_state.insert(Scratch::default());
    }
    core.state_mut()
}

pub(super) fn with_buffers<T>(core: &mut Core, work: impl FnOnce(&Core, &mut Buffers) -> T) -> T {
    let buffers = scratch(core).buffers.take();
    let mut buffers = buffers.unwrap_or_else(|| Box::new(Buffers::new()));
    let result = work(core, &mut buffers);
    scratch(core).buffers = Some(buffers);
    result
}

/// Carries and pushes one character, which is at `transform`, and returns its new position.
pub(super) fn follow_platforms(
    core: &mut Core,
    (node, mover): (Entity, &mut CharacterMover),
    transform: &Transform,
    parent: Affine2,
    release: Release,
) -> Result<Vec2> {
    with_buffers(core, |core, buffers| {
        let log = solid_moves(core);
        let moves = log.since(std::mem::replace(&mut mover.next_move, log.end()));
        let mut character = Character::new(core, buffers, (node, mover), transform, parent)?;
        character.catch_up(moves, transform.position, release);
        Ok(character.finish())
    })
}

/// Has each character follow what has moved, then those on or beside the solid ones that moved by that.
fn follow_all(world: &mut World, mut release: Release) -> Result<()> {
    let mut characters = std::mem::take(&mut scratch(&mut world.core).characters);
    characters.clear();
    let mounted = world.query::<(Entity, With<CharacterMover>, Mounted)>();
    characters.extend(mounted.map(|(node, ..)| node));
    for _ in 0..LONGEST_CHAIN {
        track_solids(&mut world.core);
        let mut is_settled = true;
        for &node in &characters {
            if follow(world, node, release)? {
                let hitbox = world.get::<Hitbox>(node)?;
                is_settled &= hitbox.solidity == Solidity::Passable;
            }
        }
        forget_solid_moves(&mut world.core);
        release = Release::Later;
        if is_settled {
            break;
        }
    }
    scratch(&mut world.core).characters = characters;
    Ok(())
}

/// Returns whether the character was moved.
fn follow(world: &mut World, node: Entity, release: Release) -> Result<bool> {
    let mover = world.get::<CharacterMover>(node)?;
    let Ok(&transform) = world.get::<Transform>(node) else {
        return Ok(false);
    };
    let parent = world.parent_transform(node)?;
    let is_retried =
        release == Release::Now && (mover.is_crushed() || has_lost_floor(world, mover));
    if !is_retried && !mover.is_behind(&world.core, node, transform.position, parent) {
        return Ok(false);
    }
    if world.is_paused_in_tree(node) {
        world.get_mut::<CharacterMover>(node)?.place = None;
        return Ok(false);
    }
    let mut mover = mover.clone();
    // Whatever keeps it from moving is reported by `move_and_slide`.
    let core = &mut world.core;
    let Ok(position) = follow_platforms(core, (node, &mut mover), &transform, parent, release)
    else {
        return Ok(false);
    };
    *world.get_mut(node)? = mover;
    if position != transform.position {
        world.get_mut::<Transform>(node)?.position = position;
    }
    Ok(position != transform.position)
}

/// Returns whether a character's floor has left the tree or is no longer solid, which no move tells.
fn has_lost_floor(world: &World, mover: &CharacterMover) -> bool {
    mover.floor().is_some_and(|floor| {
        let is_solid = |hitbox: &Hitbox| {
            hitbox.solidity != Solidity::Passable && hitbox.kind != HitboxKind::Disabled
        };
        !(world.is_mounted(floor.hitbox) && world.get(floor.hitbox).is_ok_and(is_solid))
    })
}

/// For what was moved between frames, and for characters that have just mounted.
pub(super) struct PlaceCharacters;

impl FramePass for PlaceCharacters {
    const POINT: FramePoint = FramePoint::BeforeUpdate;
    const ORDER: i32 = 1000;

    fn run(world: &mut World) -> HookResult {
        Ok(follow_all(world, Release::Later)?)
    }
}

pub(super) struct CarryCharacters;

impl FramePass for CarryCharacters {
    const POINT: FramePoint = FramePoint::AfterUpdate;
    const ORDER: i32 = 1000;

    fn run(world: &mut World) -> HookResult {
        follow_all(world, Release::Now)?;
        for mover in world.query_mut::<&mut CharacterMover>()? {
            let carried = std::mem::take(&mut mover.carried);
            if mover.elapsed > 0.0 {
                mover.floor_velocity = carried / std::mem::take(&mut mover.elapsed);
            }
        }
        Ok(())
    }
}
