//! A node that a pointer has found, and how the screen maps to it from then on.

use std::any::TypeId;

use glam::{Affine2, Vec2};

use super::events::{PointerEvent, PointerPosition};
use super::state::state_mut;
use super::{Pointer, PointerButton, fit_areas, is_switched};
use crate::base::Entity;
use crate::draw::{Walker, camera_view};
use crate::engine::Core;
use crate::pick::Pick;
use crate::tree::{Fate, Flag};

#[derive(Clone, Copy)]
pub(super) struct Target {
    pub entity: Entity,
    pub pointer: Pointer,
    pub button: PointerButton,
    /// The camera that showed it, and its transform at that time.
    camera: Option<(Entity, Affine2)>,
    screen_to_world: Affine2,
    /// Where the pointer found it.
    pub first: PointerPosition,
}

impl Target {
    pub fn new(
        core: &Core,
        pick: &Pick,
        screen: Vec2,
        pointer: Pointer,
        button: PointerButton,
    ) -> Self {
        let screen_to_world = pick.screen_to_world(core);
        Self {
            entity: pick.entity,
            pointer,
            button,
            camera: pick
                .camera
                .and_then(|camera| Some((camera, camera_view(core, camera).ok()?.transform()))),
            screen_to_world,
            first: PointerPosition {
                screen,
                world: screen_to_world.transform_point2(screen),
                local: pick.local,
            },
        }
    }

    /// Allows for how the camera has moved since the node was found.
    pub fn screen_to_world(&self, core: &Core) -> Affine2 {
        let moved = self.camera.and_then(|(camera, then)| {
            let now = camera_view(core, camera).ok()?.transform();
            Some(self.screen_to_world * then * now.inverse())
                .filter(|moved| now != then && moved.is_finite())
        });
        moved.unwrap_or(self.screen_to_world)
    }

    /// An event at a point of the screen. If the node's transform has no inverse, the event has the
    /// local position at which the pointer first found it.
    pub fn event<E: PointerEvent>(&self, core: &Core, screen: Vec2) -> E {
        let world = self.screen_to_world(core).transform_point2(screen);
        let local = core
            .world_transform(self.entity)
            .ok()
            .map(|own| own.inverse().transform_point2(world));
        let local = local
            .filter(|local| local.is_finite())
            .unwrap_or(self.first.local);
        E::new(
            PointerPosition {
                screen,
                world,
                local,
            },
            self.pointer,
            self.button,
        )
    }

    pub fn first_event<E: PointerEvent>(&self) -> E {
        E::new(self.first, self.pointer, self.button)
    }

    /// Whether it will still be in the tree after the pending requests.
    fn is_staying(&self, core: &Core) -> bool {
        core.node(self.entity)
            .is_some_and(|node| core.tree.fate(node) == Fate::InTree)
    }

    /// Whether it or its camera is under a switch, through its ancestors or its layers.
    pub fn is_under(&self, core: &Core, flag: Flag) -> bool {
        let entities = [Some(self.entity), self.camera.map(|(camera, _)| camera)];
        entities
            .into_iter()
            .flatten()
            .filter_map(|entity| core.node(entity))
            .any(|node| is_switched(core, node, flag))
    }

    pub fn takes_input(&self, core: &Core) -> bool {
        self.is_staying(core) && !self.is_under(core, Flag::InputBlocked)
    }
}

/// Fills the walker's picks with what is under a point of the screen.
pub(super) fn pick(core: &mut Core, walker: &mut Walker, at: Vec2) {
    fit_areas(core);
    walker.pick(core, at);
}

pub(crate) fn handles_any(core: &Core, entity: Entity, events: &[TypeId]) -> bool {
    let handles = |table| events.iter().any(|&event| core.plans.handles(table, event));
    core.storage
        .locate(entity)
        .is_ok_and(|location| handles(location.table()))
}

/// Runs an entity's handlers of `E`, even if it is leaving, and tells whether one stopped the
/// event. The event is only made if there is a handler.
pub(super) fn notify<E: 'static>(
    core: &mut Core,
    entity: Entity,
    event: impl FnOnce(&Core) -> E,
) -> bool {
    let node = core
        .node(entity)
        .filter(|_| handles_any(core, entity, &[TypeId::of::<E>()]));
    node.is_some_and(|node| {
        let event = event(core);
        state_mut(core).ran_handlers = true;
        core.run_handlers(node, &event);
        core.flow().is_break()
    })
}

/// Delivers an event to every node that handles it.
pub(super) fn announce<E: 'static>(core: &mut Core, event: &E) {
    core.deliver_to_all(event);
    state_mut(core).ran_handlers = true;
}
