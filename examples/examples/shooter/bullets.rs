//! Bullets, by the thousand.

use pleach::prelude::*;

use crate::{ENEMIES, FIELD, PLAYER, art};

/// An entity outside the tree, with no hook and no hitbox.
#[derive(Component)]
pub struct Bullet {
    pub position: Vec2,
    pub velocity: Vec2,
    pub color: Color,
}

/// Marks the bullets that hurt the player.
#[derive(Component)]
pub struct Hostile;

/// The event that a ship gets from a bullet.
pub struct Shot;

/// Fires `count` hostile bullets, `gap` radians apart, around a velocity.
pub fn fan(
    ctx: &mut Ctx,
    position: Vec2,
    velocity: Vec2,
    count: u32,
    gap: f32,
    color: Color,
) -> HookResult {
    let turn = |index| Vec2::from_angle((index as f32 - (count - 1) as f32 / 2.0) * gap);
    let bullet = |index| Bullet {
        position,
        velocity: turn(index).rotate(velocity),
        color,
    };
    ctx.spawn_batch_detached((0..count).map(|index| (bullet(index), Hostile)))?;
    Ok(())
}

/// Moves and draws every bullet. As a node of the battle, it obeys pause and slow motion.
#[derive(Component)]
pub struct Storm;

#[behavior]
impl Storm {
    fn update(&self, dt: f32, ctx: &mut Ctx) -> HookResult {
        ctx.query_mut::<&mut Bullet>()?
            .for_each(|bullet| bullet.position += bullet.velocity * dt);

        for (entity, bullet, hostile) in ctx.query::<(Entity, &Bullet, Option<&Hostile>)>()? {
            let targets = if hostile.is_some() { PLAYER } else { ENEMIES };
            if !FIELD.expanded(16.0).contains(bullet.position) {
                ctx.despawn(entity);
            } else if let Some(hit) = ctx.hitboxes().on_layers(targets).at(bullet.position).next() {
                ctx.send(hit.owner, Shot)?;
                ctx.despawn(entity);
            }
        }
        Ok(())
    }

    fn render(&self, canvas: &mut dyn Canvas, world: &WorldView) {
        for (bullet, hostile) in world.query::<(&Bullet, Option<&Hostile>)>() {
            match hostile {
                Some(_) => art::orb(canvas, bullet.position, bullet.color),
                None => canvas.fill_ellipse(bullet.position, Vec2::new(2.0, 9.0), bullet.color),
            }
        }
    }

    /// Bullets are not children, so they do not go with the battle by themselves.
    fn on_unmount(&self, ctx: &mut Ctx) {
        ctx.despawn_all::<Bullet>();
    }
}
