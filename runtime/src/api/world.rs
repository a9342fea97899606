//! The world itself.

use super::{Ctx, WorldView};
use crate::base::{Entity, Panics, Result};
use crate::draw::Walker;
use crate::engine::{Core, Limits, UpdatePasses};
use crate::{collision, input};
use std::fmt;
use std::ops::Deref;

/// A tree of nodes, the tables that hold their components, and the resources that they share.
///
/// Everything that only reads is a method of [`WorldView`], which a world dereferences to.
///
/// Dropping a world drops every component, and runs no hook. To run the `on_unmount` hooks first,
/// call [`clear`](Self::clear).
///
/// # Panics in your code
///
/// If a hook, a comparator or a `Drop` panics, the call that ran it first finishes its change to the
/// tree and then lets the panic go on. The world can be dropped, or used again.
///
/// ```
/// use pleach::prelude::*;
///
/// #[derive(Component)]
/// struct Clock(f32);
///
/// #[behavior]
/// impl Clock {
///     fn update(&mut self, dt: f32) {
///         self.0 += dt;
///     }
/// }
///
/// let mut world = World::new();
/// let clock = world.spawn(world.root(), Clock(0.0))?;
/// world.update(0.25)?;
/// assert_eq!(world.get::<Clock>(clock)?.0, 0.25);
/// # Ok::<(), pleach::Error>(())
/// ```
pub struct World {
    pub(crate) core: Core,
    pub(super) updates: UpdatePasses,
    pub(super) walker: Walker,
}

impl World {
    /// A world that holds only the root.
    pub fn new() -> Self {
        let mut core = Core::new();
        collision::install(&mut core);
        input::install(&mut core);
        crate::assets::install(&mut core);
        super::warnings::install(&mut core);
        super::defer::install(&mut core);
        super::frame_pass::install(&mut core);
        super::change_tracker::install(&mut core);
        Self {
            updates: UpdatePasses::new(),
            walker: Walker::install(&mut core),
            core,
        }
    }

    /// Changes the limits. A tree that is already deeper than a new limit stays as it is.
    pub fn set_limits(&mut self, limits: Limits) {
        self.core.budget.limits = limits;
        self.core.tree.forget_checked_parent();
    }

    /// Runs a closure with a [`Ctx`] for `entity`, so that a test can call a hook directly.
    ///
    /// Whatever the closure queues is carried out by the next [`settle`](Self::settle).
    ///
    /// ```
    /// use pleach::prelude::*;
    ///
    /// #[derive(Component)]
    /// struct Fuse(f32);
    ///
    /// #[behavior]
    /// impl Fuse {
    ///     fn update(&mut self, dt: f32, ctx: &mut Ctx) {
    ///         self.0 -= dt;
    ///         if self.0 <= 0.0 {
    ///             ctx.despawn(ctx.entity());
    ///         }
    ///     }
    /// }
    ///
    /// let mut world = World::new();
    /// let bomb = world.spawn(world.root(), ())?;
    /// world.with_ctx(bomb, |ctx| Fuse(1.0).update(2.0, ctx))?;
    /// assert!(world.is_despawning(bomb));
    /// # Ok::<(), pleach::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the handle is stale.
    #[inline]
    pub fn with_ctx<R>(
        &mut self,
        entity: Entity,
        work: impl FnOnce(&mut Ctx<'_>) -> R,
    ) -> Result<R> {
        self.core.with_ctx(entity, work)
    }

    /// Runs a closure with the world and one of its resources at once. Meanwhile the resource is lent:
    /// asking the world for it is an error, also in any hook that the closure causes to run.
    ///
    /// If the closure puts another world in this one's place, the resource goes to that world, and replaces its own.
    ///
    /// ```
    /// use pleach::prelude::*;
    ///
    /// struct Wave(Vec<Vec2>);
    ///
    /// let mut world = World::new();
    /// world.insert_resource(Wave(vec![Vec2::ZERO, Vec2::ONE]));
    /// world.with_resource(|world, wave: &mut Wave| {
    ///     world.spawn_batch(world.root(), wave.0.drain(..).map(Transform::from)).map(drop)
    /// })??;
    /// assert_eq!(world.entity_count(), 2);
    /// # Ok::<(), pleach::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such resource, or it is lent already.
    pub fn with_resource<R: 'static, T>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut R) -> T,
    ) -> Result<T> {
        let (mut resource, mut output) = (self.core.storage.hold_resource()?, None);
        let mut panics = Panics::of(|| output = Some(work(self, &mut resource.value)));
        self.core.storage.put_resource_back(resource);
        panics.resume();
        Ok(output.expect("the closure did not panic"))
    }

    /// Panics if anything that is cached differs from a full recomputation. The world must have
    /// settled. It is slow, and is not part of the public API.
    #[doc(hidden)]
    #[inline]
    pub fn __check_integrity(&mut self) {
        self.core.verify();
        self.updates.verify(&self.core);
        self.walker.verify(&mut self.core);
        collision::verify(&mut self.core);
    }
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl Deref for World {
    type Target = WorldView;

    #[inline(always)]
    fn deref(&self) -> &WorldView {
        WorldView::of(&self.core)
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
