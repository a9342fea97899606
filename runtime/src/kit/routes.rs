//! A stack of screens.

use super::route_stack::{RouteStack, Switches};
use crate::api::for_world_and_ctx;
use crate::engine::Warning;
use crate::{
    Bundle, Component, Ctx, Entity, Error, HookError, HookResult, Result, World, WorldView,
    behavior,
};

/// Keeps a stack of screens, its routes, each of which is a child with a [`Route`].
///
/// Only the top route gets input. A route that is covered keeps its state, and is put back as it
/// was when it is uncovered.
///
/// ```
/// use pleach::prelude::*;
///
/// let mut world = World::new();
/// let router = world.spawn(world.root(), Router::new())?;
/// let game = world.push_route(router, Route::opaque(), Name::new("game"))?;
///
/// world.push_route(router, Route::overlay().stop_time(), Text::new("Paused"))?;
/// world.settle()?;
/// assert!(world.is_paused(game) && world.is_input_blocked(game) && !world.is_hidden(game));
///
/// world.pop_route(router)?;
/// world.settle()?;
/// assert!(!world.is_paused(game));
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Component, Debug, Default)]
pub struct Router {
    stack: RouteStack,
}

impl Router {
    /// Makes a router with no routes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Returns the routes, bottom first.
    pub fn routes(&self) -> impl DoubleEndedIterator<Item = Entity> + ExactSizeIterator {
        self.stack.routes()
    }

    /// Returns the top route.
    pub fn top(&self) -> Option<Entity> {
        self.routes().next_back()
    }
}

/// The event by which a router learns that the routes which were pushed have had their turn to mount.
/// One that has left before that runs no hook.
struct PushesSettled;

#[behavior]
impl Router {
    fn on_mount(&mut self, router: Entity, ctx: &mut Ctx) -> Result<()> {
        ctx.core.add_warning(NOT_A_ROUTE);
        #[cfg(feature = "serde")]
        self.stack.resume(ctx, router)?;
        if self.stack.has_waiting() {
            ctx.send_deferred(router, PushesSettled)?;
        }
        Ok(())
    }

    #[on]
    fn settled(&mut self, _: &PushesSettled, router: Entity, ctx: &mut Ctx) -> Result<()> {
        self.stack.forget_lost(ctx, router)
    }
}

/// One screen of a [`Router`], and what it does to the routes beneath it.
///
/// A route is pushed when it mounts and popped when it unmounts, so `on_mount` and `on_unmount`
/// are its hooks for those, and despawning any route takes it off the stack.
#[derive(Component, Clone, Debug, PartialEq)]
// The stack is right by the time the node's other components mount.
#[component(order = Self::ORDER)]
pub struct Route {
    opaque: bool,
    stops_time: bool,
}

impl Route {
    /// Makes a route that hides those beneath it.
    pub const fn opaque() -> Self {
        Self {
            opaque: true,
            stops_time: false,
        }
    }

    /// Makes a route through which those beneath it are seen.
    pub const fn overlay() -> Self {
        Self {
            opaque: false,
            stops_time: false,
        }
    }

    /// Makes it pause the routes beneath it, which otherwise go on updating.
    #[must_use]
    pub const fn stop_time(self) -> Self {
        Self {
            stops_time: true,
            ..self
        }
    }

    /// The switches that it turns on in the routes beneath it.
    pub(super) fn cover(&self) -> Switches {
        Switches {
            blocked: true,
            hidden: self.opaque,
            paused: self.stops_time,
        }
    }
}

/// The event that a route gets when another is pushed over it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RouteCovered;

/// The event that a route gets when it is on top again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RouteUncovered;

const NOT_A_ROUTE: Warning = Warning {
    text: "handles route events, but has no `Route`",
    applies: |core, node| {
        let world = WorldView::of(core);
        (world.handles::<RouteCovered>(node) || world.handles::<RouteUncovered>(node))
            && !world.has::<Route>(node)
    },
};

#[behavior]
impl Route {
    fn on_mount(&self, route: Entity, ctx: &mut Ctx) -> HookResult {
        let router = router_of(ctx, route)
            .ok_or_else(|| HookError::new("a route's parent must have a `Router`"))?;
        ctx.core.hide_earlier_input(route);
        Ok(with_stack(ctx, router, |stack, ctx| {
            stack.mounted(ctx, router, route)
        })?)
    }

    fn on_unmount(&self, route: Entity, ctx: &mut Ctx) -> Result<()> {
        router_of(ctx, route).map_or(Ok(()), |router| {
            with_stack(ctx, router, |stack, ctx| {
                stack.unmounted(ctx, router, route)
            })
        })
    }
}

fn router_of(world: &WorldView, route: Entity) -> Option<Entity> {
    (world.parent(route)).filter(|&parent| world.has::<Router>(parent))
}

/// Lends a router's stack beside the `Ctx`.
fn with_stack(
    ctx: &mut Ctx,
    router: Entity,
    work: impl FnOnce(&mut RouteStack, &mut Ctx) -> Result<()>,
) -> Result<()> {
    let mut stack = std::mem::take(&mut ctx.get_mut::<Router>(router)?.stack);
    let result = work(&mut stack, ctx);
    ctx.get_mut::<Router>(router)?.stack = stack;
    result
}

/// The router at or above a node. One that is waiting to mount counts as being under its parent.
fn nearest_router(world: &WorldView, from: Entity) -> Result<Entity> {
    if let Err(stale @ Error::StaleEntity { .. }) = world.get::<Router>(from) {
        return Err(stale);
    }
    let up = |&node: &Entity| world.parent(node).or_else(|| world.future_parent(node));
    std::iter::successors(Some(from), up)
        .find(|&node| world.has::<Router>(node))
        .ok_or(Error::NoRouter { entity: from })
}

for_world_and_ctx! {
    as route_calls;

    /// # Routes
    ///
    /// `from` is a node with a [`Router`] or any node below one, so a hook can pass `ctx.entity()`.
    /// As with any change to the tree, the routes mount and unmount at the next settle.
    impl {
        /// Spawns a bundle as the top route of the nearest router at or above `from`.
        ///
        /// # Errors
        /// If there is no such router, or as for [`spawn`](Self::spawn).
        pub fn push_route(&mut self, from: Entity, route: Route, bundle: impl Bundle) -> Result<Entity> {
            let router = nearest_router(self, from)?;
            // Fail before spawning, if the router is lent to this hook.
            self.get_mut::<Router>(router)?;
            let pushed = self.spawn(router, (route, bundle))?;
            self.get_mut::<Router>(router)?.stack.push(pushed);
            // A router outside the tree asks again when it mounts, and a limit reports itself.
            _ = self.send_deferred(router, PushesSettled);
            Ok(pushed)
        }

        /// Despawns the top route of the nearest router at or above `from`. Each call pops one more route, even
        /// before a settle; to close one particular route, [`despawn`](Self::despawn) it.
        ///
        /// # Errors
        /// If there is no such router, or it has no route.
        pub fn pop_route(&mut self, from: Entity) -> Result<()> {
            self.pop_top_route(from).map(drop)
        }

        /// Returns the route that it has popped.
        pub(super) fn pop_top_route(&mut self, from: Entity) -> Result<Entity> {
            let router = nearest_router(self, from)?;
            let top = self.top_route(router)?.ok_or(Error::NoRoute { router })?;
            self.drop_route(router, top).map(|()| top)
        }

        /// Pops the top route, if there is one, and pushes another. The route beneath stays covered.
        ///
        /// # Errors
        /// As for [`push_route`](Self::push_route). The old route then stays.
        pub fn replace_route(&mut self, from: Entity, route: Route, bundle: impl Bundle) -> Result<Entity> {
            let router = nearest_router(self, from)?;
            let old = self.top_route(router)?;
            let new = self.push_route(router, route, bundle)?;
            if let Some(old) = old {
                self.drop_route(router, old)?;
                // This sends the new route's request to the back, so that the old one unmounts first.
                self.attach(router, new)?;
            }
            Ok(new)
        }

        /// The top route that is not already on its way out.
        fn top_route(&mut self, router: Entity) -> Result<Option<Entity>> {
            let mut stack = std::mem::take(&mut self.get_mut::<Router>(router)?.stack);
            let top = stack.top_staying(self, router);
            self.get_mut::<Router>(router)?.stack = stack;
            Ok(top)
        }

        fn drop_route(&mut self, router: Entity, route: Entity) -> Result<()> {
            self.get_mut::<Router>(router)?.stack.remove(route);
            self.despawn(route);
            Ok(())
        }
    }
}

#[cfg(feature = "serde")]
crate::base::serde_fields! {
    Route { opaque: bool = false, stops_time: bool = false }
}

#[cfg(feature = "serde")]
crate::base::serde_fields! {
    Router { stack: RouteStack = RouteStack::default() => RouteStack::are_both_empty }
}

/// The switches of a node that are on only because routes cover it.
#[cfg(feature = "serde")]
pub(crate) fn imposed_switches(world: &WorldView, route: Entity) -> Result<Switches> {
    router_of(world, route).map_or(Ok(Switches::default()), |router| {
        Ok(world.get::<Router>(router)?.stack.imposed_on(route))
    })
}

#[test]
fn a_change_to_the_stack_costs_the_same_however_deep_that_is() -> Result<()> {
    let steps = |count: usize| {
        let mut world = World::new();
        let router = world.spawn(world.root(), Router::new())?;
        for _ in 0..count {
            world.push_route(router, Route::overlay(), ())?;
            world.settle()?;
        }
        for _ in 0..count {
            world.replace_route(router, Route::opaque().stop_time(), ())?;
            world.settle()?;
        }
        world.despawn_children(router);
        world.settle()?;
        world.get::<Router>(router).map(|router| router.stack.steps)
    };
    let (few, many) = (steps(100)?, steps(1000)?);
    assert!(many <= 11 * few, "{few} steps, then {many}");
    Ok(())
}
