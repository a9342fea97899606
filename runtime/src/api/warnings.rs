//! The warnings for handlers that input and collisions can never call, and for cameras that can show nothing.

use crate::base::Entity;
use crate::collision::{CollisionEnd, CollisionStart, CollisionStay, Hitbox, owner_of};
use crate::draw::{Camera, camera_view};
use crate::engine::{Core, Warning};
use crate::input::{
    AutoHitArea, DoubleTap, Drag, DragEnd, DragStart, DragTo, Hover, HoverEnter, HoverLeave,
    HoverWithinEnter, HoverWithinLeave, LongPress, Pinch, Press, PressCancel, PressEnd, Scroll,
    Tap, handles_any,
};
use crate::pick::HitArea;
use glam::Vec2;
use std::any::TypeId;

const WARNINGS: [Warning; 6] = [
    Warning {
        text: "handles pointer events, but has no `HitArea`",
        applies: |core, node| handles_pointers(core, node) && !can_be_hit(core, node),
    },
    Warning {
        text: "handles pointer events, but its `HitArea` is empty",
        applies: |core, node| handles_pointers(core, node) && has_empty_area(core, node),
    },
    Warning {
        text: "handles hovers within it, but has no `HitArea` on it or below it",
        applies: |core, node| {
            let events = [
                TypeId::of::<HoverWithinEnter>(),
                TypeId::of::<HoverWithinLeave>(),
            ];
            handles_any(core, node, &events)
                && !can_be_hit(core, node)
                && !core.descendants(node).any(|below| can_be_hit(core, below))
        },
    },
    Warning {
        text: "handles collisions, but has no `Hitbox` on it or on a part of it",
        applies: |core, node| {
            let events = [
                TypeId::of::<CollisionStart>(),
                TypeId::of::<CollisionStay>(),
                TypeId::of::<CollisionEnd>(),
            ];
            let is_part = |below| core.has::<Hitbox>(below) && owner_of(core, below) == node;
            handles_any(core, node, &events)
                && !core.has::<Hitbox>(node)
                && !core.descendants(node).any(is_part)
        },
    },
    Warning {
        text: "has a `Camera` whose resolution is not positive",
        applies: has_empty_resolution,
    },
    Warning {
        text: "has a `Camera` whose view is not finite",
        applies: |core, node| {
            core.has::<Camera>(node)
                && !has_empty_resolution(core, node)
                && camera_view(core, node).is_ok_and(|view| !view.transform().is_finite())
        },
    },
];

pub(super) fn install(core: &mut Core) {
    WARNINGS
        .into_iter()
        .for_each(|warning| core.add_warning(warning));
}

/// Whether a node handles an event that only a hit on the node itself causes.
fn handles_pointers(core: &Core, node: Entity) -> bool {
    let events = [
        TypeId::of::<Press>(),
        TypeId::of::<Tap>(),
        TypeId::of::<PressCancel>(),
        TypeId::of::<PressEnd>(),
        TypeId::of::<DragStart>(),
        TypeId::of::<Drag>(),
        TypeId::of::<DragTo>(),
        TypeId::of::<DragEnd>(),
        TypeId::of::<HoverEnter>(),
        TypeId::of::<Hover>(),
        TypeId::of::<HoverLeave>(),
        TypeId::of::<Scroll>(),
        TypeId::of::<LongPress>(),
        TypeId::of::<DoubleTap>(),
        TypeId::of::<Pinch>(),
    ];
    handles_any(core, node, &events)
}

fn can_be_hit(core: &Core, node: Entity) -> bool {
    core.has::<HitArea>(node) || has_hit_test(core, node)
}

fn has_hit_test(core: &Core, node: Entity) -> bool {
    let location = core.storage.locate(node);
    location.is_ok_and(|at| core.plans.get(at.table()).has_hit_test())
}

/// An automatic area is only empty for as long as its node shows nothing, which is no mistake.
fn has_empty_area(core: &Core, node: Entity) -> bool {
    let is_empty = |area: &HitArea| !area.bounds().size().cmpgt(Vec2::ZERO).all();
    core.get(node).is_ok_and(is_empty)
        && !core.has::<AutoHitArea>(node)
        && !has_hit_test(core, node)
}

fn has_empty_resolution(core: &Core, node: Entity) -> bool {
    let resolution = core
        .get::<Camera>(node)
        .ok()
        .and_then(|camera| camera.resolution);
    resolution.is_some_and(|size| !size.cmpgt(Vec2::ZERO).all())
}
