//! Follows each press of a pointer from its start until it ends as a tap, a drag or a cancellation.

use std::any::TypeId;

use glam::Vec2;

use super::drag::{Destination, drag};
use super::gestures::TapCounter;
use super::state::{state, state_mut};
use super::target::{Target, handles_any, notify, pick};
use super::{
    DoubleTap, Drag, DragEnd, DragStart, DragTo, LongPress, Pinch, Pointer, PointerButton, Press,
    PressCancel, PressEnd, Tap,
};
use crate::Component;
use crate::base::Entity;
use crate::draw::Walker;
use crate::engine::{Core, Resort};
use crate::tree::Flag;

/// How far, in pixels, a press may move and still be a tap wherever its node has gone.
const SLOP: f32 = 5.0;

/// Lets every mouse button [`Tap`] and [`Drag`] its node, where otherwise only the primary one does.
///
/// ```
/// use pleach::prelude::*;
///
/// #[derive(Component)]
/// #[component(requires(AnyButton))]
/// struct Square {
///     flagged: bool,
/// }
///
/// #[behavior]
/// impl Square {
///     #[on]
///     fn tapped(&mut self, tap: &Tap) {
///         self.flagged ^= tap.button == PointerButton::Secondary;
///     }
/// }
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct AnyButton;

/// Lets its node have a press that one of its descendants has stopped.
///
/// The node can then take the drag, unless that descendant does. So a list can be dragged by its buttons.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PressWithin;

/// The state of a press for one of the nodes that it reached.
#[derive(Clone, Copy)]
pub(super) struct HeldPress {
    pub target: Target,
    motion: Motion,
    /// Where the pointer last was.
    pub last: Vec2,
    pub destination: Option<Destination>,
    /// The time on the core's clock when it began.
    pub began: f64,
    /// Whether its node has had a `LongPress`.
    pub is_long: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Motion {
    Still,
    /// It has moved beyond the slop, and no node took it as a drag.
    Sliding,
    Dragging,
}

fn press_events() -> [TypeId; 11] {
    let [start, drag, to, end] = drag_events();
    [
        TypeId::of::<Tap>(),
        TypeId::of::<Press>(),
        TypeId::of::<PressCancel>(),
        TypeId::of::<PressEnd>(),
        start,
        drag,
        to,
        end,
        TypeId::of::<LongPress>(),
        TypeId::of::<DoubleTap>(),
        TypeId::of::<Pinch>(),
    ]
}

fn drag_events() -> [TypeId; 4] {
    [
        TypeId::of::<DragStart>(),
        TypeId::of::<Drag>(),
        TypeId::of::<DragTo>(),
        TypeId::of::<DragEnd>(),
    ]
}

impl HeldPress {
    pub fn is_of(&self, pointer: Pointer, button: PointerButton) -> bool {
        (self.target.pointer, self.target.button) == (pointer, button)
    }

    pub fn is_drag(&self) -> bool {
        self.motion == Motion::Dragging
    }

    /// Whether its button can tap and drag its node.
    pub fn counts(&self, core: &Core) -> bool {
        self.target.button == PointerButton::Primary || core.has::<AnyButton>(self.target.entity)
    }
}

/// Returns whether a handler stopped the press.
pub(super) fn begin_press(
    core: &mut Core,
    walker: &mut Walker,
    pointer: Pointer,
    button: PointerButton,
    at: Vec2,
) -> bool {
    // If this button is already down, its release was never reported, so cancel that press.
    cancel_presses(core, |press, _| press.is_of(pointer, button));
    if !core.plans.anyone_handles_any(&press_events()) {
        return false;
    }
    pick(core, walker, at);
    // Every node is measured before the first handler can move it.
    let start = state(core).presses.slots().end;
    for pick in walker.picks() {
        if handles_any(core, pick.entity, &press_events()) {
            let press = HeldPress {
                target: Target::new(core, pick, at, pointer, button),
                motion: Motion::Still,
                last: at,
                destination: None,
                began: core.clock,
                is_long: false,
            };
            state_mut(core).presses.push(pick.entity, press);
        }
    }

    let mut stopped_by = None;
    for slot in state(core).presses.slots().skip(start) {
        let Some(HeldPress { target, .. }) = state(core).presses.get(slot) else {
            continue;
        };
        // Picking has left out what is blocked, but a handler may have changed that.
        if stopped_by.is_some_and(|front| !shares_press(core, target.entity, front))
            || state(core).ran_handlers && !target.takes_input(core)
        {
            state_mut(core).presses.end(slot);
        } else if notify(core, target.entity, |_| target.first_event::<Press>()) {
            stopped_by = stopped_by.or(Some(target.entity));
        }
    }
    state_mut(core).presses.compact();
    stopped_by.is_some()
}

/// Whether a node gets a press that another has stopped.
fn shares_press(core: &Core, entity: Entity, stopped_by: Entity) -> bool {
    let nodes = core.node(stopped_by).zip(core.node(entity));
    core.has::<PressWithin>(entity)
        && nodes.is_some_and(|(inner, outer)| core.tree.is_within(inner, outer))
}

pub(super) fn move_press(
    core: &mut Core,
    walker: &mut Walker,
    pointer: Pointer,
    button: PointerButton,
    at: Vec2,
) {
    let of_press = |press: &HeldPress| press.is_of(pointer, button);
    let front = state(core).presses.find(of_press);
    let Some((_, front)) = front.filter(|(_, front)| front.last != at) else {
        return;
    };
    let motion = match front.motion {
        Motion::Still if at.distance(front.target.first.screen) >= SLOP => {
            start_drag(core, pointer, button)
        }
        motion => motion,
    };
    let presses = &mut state_mut(core).presses;
    let before = presses.find(of_press);
    for slot in presses.slots() {
        presses.change(slot, |press| {
            if of_press(press) {
                (press.motion, press.last) = (motion, at);
            }
        });
    }
    match (motion, before) {
        (Motion::Dragging, Some((_, before))) => drag(core, before.target, before.last, at),
        (Motion::Sliding, _) => {
            pick(core, walker, at);
            cancel_unpicked(core, walker, of_press);
        }
        _ => {}
    }
}

/// Cancels a press for the nodes that are not among the walker's picks.
fn cancel_unpicked(core: &mut Core, walker: &Walker, of_press: impl Fn(&HeldPress) -> bool) {
    // Both lists run front to back, so the search for each node starts where the last ended.
    let (picks, mut from) = (walker.picks(), 0);
    for slot in state(core).presses.slots() {
        if let Some(press) = state(core).presses.get(slot).filter(&of_press) {
            let mut order = (from..picks.len()).chain(0..from);
            match order.find(|&pick| picks[pick].entity == press.target.entity) {
                Some(found) => from = found,
                None => cancel_press(core, slot),
            }
        }
    }
    state_mut(core).presses.compact();
}

pub(super) fn end_press(core: &mut Core, pointer: Pointer, button: PointerButton, at: Vec2) {
    let (mut stopped, mut taps) = (false, TapCounter::new(core, pointer, at));
    for slot in state(core).presses.slots() {
        let press = state(core).presses.get(slot);
        let Some(press) = press.filter(|press| press.is_of(pointer, button)) else {
            continue;
        };
        let target = press.target;
        let lost = stopped || !target.takes_input(core);
        if press.is_drag() && !lost {
            finish_press(core, slot, |core, _| target.event::<DragEnd>(core, at));
        } else if lost
            || press.is_long
            || !press.counts(core)
            || target.is_under(core, Flag::Hidden)
        {
            cancel_press(core, slot);
        } else {
            stopped = finish_press(core, slot, |core, _| target.event::<Tap>(core, at));
            taps.count(core, target, at);
        }
    }
    state_mut(core).presses.compact();
}

/// Gives the press to the front node that wants a drag, if any, and cancels it for the others.
fn start_drag(core: &mut Core, pointer: Pointer, button: PointerButton) -> Motion {
    let wants = |press: &HeldPress| {
        press.is_of(pointer, button)
            && press.counts(core)
            && handles_any(core, press.target.entity, &drag_events())
    };
    let Some((slot, HeldPress { target, .. })) = state(core).presses.find(wants) else {
        return Motion::Sliding;
    };
    state_mut(core).presses.change(slot, |press| {
        (press.motion, press.last) = (Motion::Dragging, target.first.screen);
    });
    notify(core, target.entity, |_| target.first_event::<DragStart>());
    cancel_presses(core, |press, _| {
        press.is_of(pointer, button) && !press.is_drag()
    });
    // If the handler moved the node, its first `Drag` is measured under the new parent.
    core.settle(Resort::Touched);
    Motion::Dragging
}

pub(super) fn cancel_presses(core: &mut Core, is_lost: impl Fn(&HeldPress, &Core) -> bool) {
    for slot in state(core).presses.slots() {
        if (state(core).presses.get(slot)).is_some_and(|press| is_lost(&press, core)) {
            cancel_press(core, slot);
        }
    }
    state_mut(core).presses.compact();
}

/// Cancels the presses on one node, and returns whether there were any.
pub(super) fn cancel_presses_of(core: &mut Core, entity: Entity) -> bool {
    let mut start = 0;
    while let Some(slot) = state_mut(core).presses.next_slot_of(entity, start) {
        cancel_press(core, slot);
        start = slot + 1;
    }
    start > 0
}

fn cancel_press(core: &mut Core, slot: usize) {
    finish_press(core, slot, |core, press| PressCancel {
        dragging: press.is_drag(),
        ..press.target.event(core, press.last)
    });
}

/// Ends a press for one node with an event and a [`PressEnd`], and returns whether a handler stopped the
/// first.
fn finish_press<E: 'static>(
    core: &mut Core,
    slot: usize,
    event: impl FnOnce(&Core, &HeldPress) -> E,
) -> bool {
    let Some(press @ HeldPress { target, last, .. }) = state_mut(core).presses.end(slot) else {
        return false;
    };
    let stopped = notify(core, target.entity, |core| event(core, &press));
    notify(core, target.entity, |core| {
        target.event::<PressEnd>(core, last)
    });
    stopped
}
