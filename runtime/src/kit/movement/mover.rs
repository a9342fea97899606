//! The component that walks, jumps and slides.

use std::f32::consts::FRAC_PI_4;
use std::fmt;

use glam::{Affine2, DVec2, Vec2};

use super::character::Character;
use super::hits::Hits;
use super::passes::{CarryCharacters, PlaceCharacters, follow_platforms, with_buffers};
use super::ride::Release;
use super::{SlideHit, SurfaceKind};
use crate::collision::{SolidMove, solid_moves, track_solids};
use crate::engine::Core;
use crate::{Component, Ctx, Entity, Error, Hitbox, Rect, Result, Solidity, Transform, behavior};

/// No move is longer than this, so that every place stays finite.
const LONGEST_MOVE: f64 = 1e9;

/// Moves its node among [solid](Hitbox::solid) hitboxes, sliding along whatever it meets.
///
/// Its shape is the [`Hitbox`] of the same node. Set [`velocity`](Self::velocity) and call
/// [`move_and_slide`](Self::move_and_slide) from an `update` hook. Platforms that move carry and push
/// it by themselves, after the `update` hooks and before collisions.
///
/// Every vector and distance here is in world coordinates.
///
/// ```
/// use pleach::{CharacterMover, prelude::*};
///
/// #[derive(Component)]
/// struct Hero;
///
/// #[behavior]
/// impl Hero {
///     fn update(&self, dt: f32, mover: &mut CharacterMover, transform: &mut Transform, ctx: &mut Ctx) -> HookResult {
///         mover.velocity.x = 60.0;
///         Ok(mover.move_and_slide(dt, transform, ctx)?)
///     }
/// }
///
/// let mut world = World::new();
/// world.spawn(world.root(), (Transform::at(0.0, 50.0), Hitbox::rect(400.0, 20.0)?.solid()))?;
/// let hero = world.spawn(world.root(), (Hero, CharacterMover::side_on(900.0), Hitbox::rect(10.0, 20.0)?))?;
///
/// world.update(1.0)?;
/// assert!(world.get::<CharacterMover>(hero)?.is_on_floor());
/// assert_eq!(world.world_position(hero)?, Vec2::new(60.0, 30.0));
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Component, Clone, PartialEq)]
#[component(requires(Transform))]
pub struct CharacterMover {
    /// In units per second. A move removes the part that points into a surface. On a floor it is horizontal,
    /// and does not include the floor's own motion; give it an upward part to jump.
    pub velocity: Vec2,
    /// The acceleration, in units per second squared. It pulls against [`up`](Self::up), and does nothing if
    /// there is none.
    pub gravity: f32,
    /// Which way is up, in a game that is seen from the side. With `None`, every surface is a wall.
    pub up: Option<Vec2>,
    /// The angle of the steepest floor, in radians. The default is 45 degrees.
    pub max_slope: f32,
    /// The highest step that it walks up or down without leaving the ground. The default is 0.
    pub step_height: f32,

    /// What the node's position lacks of the exact one. Far from the origin, short steps add up in it.
    pub(super) remainder: Vec2,
    /// `None` until it has first been placed.
    pub(super) place: Option<Place>,
    /// The number of the first move of a solid that it has not followed.
    pub(super) next_move: u64,
    pub(super) floor: Option<Floor>,
    pub(super) hits: Hits,
    pub(super) crushed_by: Option<SlideHit>,
    drops: bool,
    /// How far it has been carried in this frame, and for how long it has moved.
    pub(super) carried: Vec2,
    pub(super) elapsed: f32,
    pub(super) floor_velocity: Vec2,
}

/// Where a character was left.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Place {
    pub position: Vec2,
    /// The world transform of its parent.
    pub parent: Affine2,
    /// The box round all that it could touch.
    pub bounds: Rect,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Floor {
    pub hit: SlideHit,
    /// The hit's normal, before it was rounded.
    pub normal: DVec2,
}

impl CharacterMover {
    /// Makes a mover for a game that is seen from the side, in which up is the top of the screen.
    pub fn side_on(gravity: f32) -> Self {
        Self {
            gravity,
            up: Some(Vec2::NEG_Y),
            ..Self::top_down()
        }
    }

    /// Makes a mover for a game that is seen from above, with no gravity, floors or ceilings.
    pub fn top_down() -> Self {
        Self {
            velocity: Vec2::ZERO,
            gravity: 0.0,
            up: None,
            max_slope: FRAC_PI_4,
            step_height: 0.0,
            remainder: Vec2::ZERO,
            place: None,
            next_move: 0,
            floor: None,
            hits: Hits::default(),
            crushed_by: None,
            drops: false,
            carried: Vec2::ZERO,
            elapsed: 0.0,
            floor_velocity: Vec2::ZERO,
        }
    }

    /// Sets the [`velocity`](#structfield.velocity).
    #[must_use]
    pub fn velocity(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// Sets the angle of the [steepest floor](#structfield.max_slope), in radians.
    #[must_use]
    pub fn max_slope(self, max_slope: f32) -> Self {
        Self { max_slope, ..self }
    }

    /// Sets the [highest step](#structfield.step_height).
    #[must_use]
    pub fn step_height(self, step_height: f32) -> Self {
        Self {
            step_height,
            ..self
        }
    }

    /// Moves the running node by its velocity and by gravity for `dt` seconds. The mover and the
    /// transform must be that node's own.
    ///
    /// # Errors
    /// If the node has no [`Hitbox`], or the hook holds it mutably; if a number is infinite or NaN, or one
    /// that cannot be is negative; if `up` is zero; if the move is longer than a billion units; or if an
    /// ancestor has a scale of zero. Nothing moves then.
    pub fn move_and_slide(
        &mut self,
        dt: f32,
        transform: &mut Transform,
        ctx: &mut Ctx,
    ) -> Result<()> {
        let (node, time) = (ctx.entity(), f64::from(Error::check_amount("`dt`", dt)?));
        self.check()?;
        let speed = self.velocity.as_dvec2().length() + f64::from(self.gravity) * time;
        if speed * time > LONGEST_MOVE {
            return Err(Error::other(format!(
                "a `CharacterMover` cannot move more than {LONGEST_MOVE} units at once; its \
                 velocity is {} and `dt` is {dt}",
                self.velocity
            )));
        }
        if !ctx.has::<Self>(node) {
            ctx.get::<Self>(node)?;
        }
        let parent = self.follow_earlier_hooks(node, transform, ctx.core)?;
        if dt == 0.0 {
            return Ok(());
        }
        transform.position = with_buffers(ctx.core, |core, buffers| {
            let mut character = Character::new(core, buffers, (node, self), transform, parent)?;
            character.mover.hits.clear();
            character.mover.elapsed += dt;
            if std::mem::take(&mut character.mover.drops)
                && let Some(upright) = character.upright
            {
                character.sink_through_floor(upright);
            }
            character.advance(time);
            Ok::<_, Error>(character.finish())
        })?;
        Ok(())
    }

    /// Follows the solids that queries have seen move since this character last did. Returns the world
    /// transform that its parent had at that time.
    fn follow_earlier_hooks(
        &mut self,
        node: Entity,
        transform: &mut Transform,
        core: &mut Core,
    ) -> Result<Affine2> {
        // Solid characters must see each other's latest steps, or two would take the same room.
        let is_solid = core.get::<Hitbox>(node)?.solidity != Solidity::Passable;
        let log = solid_moves(core);
        let must_track = is_solid || log.is_behind();
        let known = self.place.map(|place| place.parent);
        let parent = match known {
            Some(parent) if !must_track && log.since(self.next_move).is_empty() => parent,
            _ => {
                let parent = core.parent_transform(node)?;
                if must_track || known != Some(parent) {
                    track_solids(core);
                }
                parent
            }
        };
        if self.is_behind(core, node, transform.position, parent) {
            transform.position =
                follow_platforms(core, (node, self), transform, parent, Release::Later)?;
        }
        self.next_move = solid_moves(core).end();
        Ok(parent)
    }

    /// Returns whether it, its parent or a solid near it has been moved since it was last placed.
    pub(super) fn is_behind(
        &self,
        core: &Core,
        node: Entity,
        position: Vec2,
        parent: Affine2,
    ) -> bool {
        self.place.is_none_or(|place| {
            let is_near =
                |moved: &SolidMove| moved.bounds.intersects(place.bounds) && moved.hitbox != node;
            (place.position, place.parent) != (position, parent)
                || solid_moves(core).since(self.next_move).iter().any(is_near)
        })
    }

    pub(super) fn check(&self) -> Result<()> {
        Error::check_amount("the `gravity` of a `CharacterMover`", self.gravity)?;
        Error::check_amount("the `max_slope` of a `CharacterMover`", self.max_slope)?;
        Error::check_amount("the `step_height` of a `CharacterMover`", self.step_height)?;
        if self.max_slope > std::f32::consts::FRAC_PI_2 {
            return Err(Error::other(format!(
                "the `max_slope` of a `CharacterMover` is in radians and at most a right angle, but \
                 is {}; convert degrees with `to_radians`",
                self.max_slope
            )));
        }
        if !(self.velocity.is_finite() && self.remainder.is_finite()) {
            return Err(Error::other(format!(
                "the `velocity` of a `CharacterMover` must be finite, but is {}",
                self.velocity
            )));
        }
        match self.up {
            Some(up) if up == Vec2::ZERO || !up.is_finite() => Err(Error::other(format!(
                "the `up` of a `CharacterMover` must be a direction, but is {up}; \
                 use `None` for a top-down game"
            ))),
            _ => Ok(()),
        }
    }

    /// Makes the next move fall through the one-way platform that it stands on. Returns false, and does
    /// nothing, if it stands on none.
    pub fn drop_through(&mut self) -> bool {
        self.drops = self.floor().is_some_and(|floor| floor.is_one_way);
        self.drops
    }

    /// Returns whether it stands on a floor. That is known before its first move. The removal of a tile from
    /// under it is noticed only by its next move.
    pub fn is_on_floor(&self) -> bool {
        self.floor.is_some()
    }

    /// Returns whether the last move ran into a wall.
    pub fn is_on_wall(&self) -> bool {
        self.wall().is_some()
    }

    /// Returns whether the last move ran into a ceiling.
    pub fn is_on_ceiling(&self) -> bool {
        self.ceiling().is_some()
    }

    /// Returns whether it is inside a solid and has no room to get out.
    pub fn is_crushed(&self) -> bool {
        self.crushed_by.is_some()
    }

    /// Returns what it stands on. Of two level floors, that is the one under more of it.
    pub fn floor(&self) -> Option<SlideHit> {
        self.floor.map(|floor| floor.hit)
    }

    /// Returns the last wall that the last move ran into.
    pub fn wall(&self) -> Option<SlideHit> {
        self.hits.last(SurfaceKind::Wall)
    }

    /// Returns the last ceiling that the last move ran into.
    pub fn ceiling(&self) -> Option<SlideHit> {
        self.hits.last(SurfaceKind::Ceiling)
    }

    /// Returns the solid that is crushing it.
    pub fn crushed_by(&self) -> Option<SlideHit> {
        self.crushed_by
    }

    /// Yields up to eight surfaces that the last move ran into or ended on, in order, and then those that
    /// have pushed it since.
    pub fn hits(&self) -> impl Iterator<Item = SlideHit> + use<'_> {
        self.hits.iter()
    }

    /// Returns how fast its floor carried it in the last frame, or zero in the air. Add it to the velocity
    /// of a jump that should keep a platform's speed.
    pub fn floor_velocity(&self) -> Vec2 {
        self.floor.map_or(Vec2::ZERO, |_| self.floor_velocity)
    }
}

#[behavior]
impl CharacterMover {
    fn on_mount(&mut self, ctx: &mut Ctx) {
        (self.place, self.next_move) = (None, 0);
        ctx.add_pass::<PlaceCharacters>();
        ctx.add_pass::<CarryCharacters>();
    }
}

impl fmt::Debug for CharacterMover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CharacterMover")
            .field("velocity", &self.velocity)
            .field("gravity", &self.gravity)
            .field("up", &self.up)
            .field("max_slope", &self.max_slope)
            .field("step_height", &self.step_height)
            .field("hits", &Vec::from_iter(self.hits()))
            .field("floor", &self.floor())
            .field("crushed_by", &self.crushed_by)
            .finish_non_exhaustive()
    }
}

// What it touches is found again after a load, so a save of a character needs none of its level.
#[cfg(feature = "serde")]
crate::base::serde_fields! {
    CharacterMover {
        velocity: Vec2 = Vec2::ZERO,
        gravity: f32 = 0.0,
        up: Option<Vec2> = None,
        max_slope: f32 = FRAC_PI_4,
        step_height: f32 = 0.0,
        remainder: Vec2 = Vec2::ZERO,
        floor_velocity: Vec2 = Vec2::ZERO,
        drops: bool = false,
    }
    unsaved {
        place: None,
        next_move: 0,
        floor: None,
        hits: Hits::default(),
        crushed_by: None,
        carried: Vec2::ZERO,
        elapsed: 0.0,
    }
    checked by |mover: CharacterMover| mover.check().map(|()| mover)
}
