//! Follows each press from its start to its one end.

use std::any::TypeId;

use glam::Vec2;

use super::target::Target;
use super::{Drag, DragEnd, DragStart, Pointer, PointerButton, Press, PressCancel, Tap};
use crate::Component;
use crate::tree::Flag;
use crate::world::{World, WorldView};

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
pub struct AnyButton;

/// One node's share of a press.
#[derive(Clone, Copy)]
pub(super) struct Hold {
    pub target: Target,
    phase: Phase,
    /// Where the pointer last was.
    last: Vec2,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Still,
    /// It has moved beyond the slop, and no node took it as a drag.
    Sliding,
    Dragging,
    /// It has had its last event.
    Over,
}

fn press_events() -> [TypeId; 6] {
    let [start, drag, end] = drag_events();
    [
        TypeId::of::<Tap>(),
        TypeId::of::<Press>(),
        TypeId::of::<PressCancel>(),
        start,
        drag,
        end,
    ]
}

fn drag_events() -> [TypeId; 3] {
    [
        TypeId::of::<DragStart>(),
        TypeId::of::<Drag>(),
        TypeId::of::<DragEnd>(),
    ]
}

impl Hold {
    fn is_of(&self, pointer: Pointer, button: PointerButton) -> bool {
        (self.target.pointer, self.target.button) == (pointer, button)
    }

    /// Whether its button can tap and drag its node.
    fn counts(&self, view: &WorldView) -> bool {
        self.target.button == PointerButton::Primary || view.has::<AnyButton>(self.target.entity)
    }
}

/// Handlers only queue changes, so the list of holds changes only here.
impl World {
    pub(super) fn begin_press(&mut self, pointer: Pointer, button: PointerButton, at: Vec2) {
        // The release of an earlier press went missing.
        self.cancel_holds(|hold, _| hold.is_of(pointer, button));
        if !self.view.anyone_handles_any(&press_events()) {
            return;
        }
        self.pick(at);
        let start = self.pointers.holds.len();
        let picks = self
            .renderer
            .picks()
            .iter()
            .filter(|pick| self.view.handles_any(pick.entity, &press_events()));
        let targets = picks.map(|pick| Target::new(&self.view, pick, at, pointer, button));
        self.pointers.holds.extend(targets.map(|target| Hold {
            target,
            phase: Phase::Still,
            last: at,
        }));

        let mut stopped = false;
        for index in start..self.pointers.holds.len() {
            let target = self.pointers.holds[index].target;
            // Picking has left out what is blocked, but a handler may have changed that.
            if stopped || self.pointers.ran_handlers && !target.takes_input(&self.view) {
                self.pointers.holds[index].phase = Phase::Over;
            } else {
                stopped = self.notify(target.entity, |_| target.first_event::<Press>());
            }
        }
        self.forget_finished_holds();
    }

    pub(super) fn move_press(&mut self, pointer: Pointer, button: PointerButton, at: Vec2) {
        let of_press = |hold: &Hold| hold.is_of(pointer, button);
        let Some(&front) = self.pointers.holds.iter().find(|hold| of_press(hold)) else {
            return;
        };
        if at == front.last {
            return;
        }
        let phase = match front.phase {
            Phase::Still if at.distance(front.target.first.screen) >= SLOP => {
                self.start_drag(pointer, button)
            }
            phase => phase,
        };
        if phase == Phase::Dragging {
            return self.drag(pointer, button, at);
        }
        for hold in self.pointers.holds.iter_mut().filter(|hold| of_press(hold)) {
            (hold.phase, hold.last) = (phase, at);
        }
        if phase == Phase::Sliding {
            self.pick(at);
            // Both lists run front to back, so the search for each hold starts where the last ended.
            let mut from = 0;
            for index in 0..self.pointers.holds.len() {
                let hold = self.pointers.holds[index];
                if of_press(&hold) {
                    let picks = self.renderer.picks();
                    let mut order = (from..picks.len()).chain(0..from);
                    match order.find(|&pick| picks[pick].entity == hold.target.entity) {
                        Some(found) => from = found,
                        None => self.cancel_hold(index),
                    }
                }
            }
            self.forget_finished_holds();
        }
    }

    pub(super) fn end_press(&mut self, pointer: Pointer, button: PointerButton, at: Vec2) {
        let mut stopped = false;
        for index in 0..self.pointers.holds.len() {
            let hold @ Hold { target, phase, .. } = self.pointers.holds[index];
            if !hold.is_of(pointer, button) {
                continue;
            }
            let lost = stopped || !target.takes_input(&self.view);
            if phase == Phase::Dragging && !lost {
                self.notify(target.entity, |view| target.event::<DragEnd>(view, at));
            } else if lost || !hold.counts(&self.view) || target.is_under(&self.view, Flag::Hidden)
            {
                self.cancel_hold(index);
            } else {
                stopped = self.notify(target.entity, |view| target.event::<Tap>(view, at));
            }
            self.pointers.holds[index].phase = Phase::Over;
        }
        self.forget_finished_holds();
    }

    /// Gives the press to the front node that wants a drag, if any, and cancels it for the others.
    fn start_drag(&mut self, pointer: Pointer, button: PointerButton) -> Phase {
        let wants = |hold: &&mut Hold| {
            hold.is_of(pointer, button)
                && hold.counts(&self.view)
                && self.view.handles_any(hold.target.entity, &drag_events())
        };
        let Some(hold) = self.pointers.holds.iter_mut().find(wants) else {
            return Phase::Sliding;
        };
        let target = hold.target;
        (hold.phase, hold.last) = (Phase::Dragging, target.first.screen);
        self.notify(target.entity, |_| target.first_event::<DragStart>());
        self.cancel_holds(|hold, _| hold.is_of(pointer, button) && hold.phase != Phase::Dragging);
        // If the handler moved the node, its first `Drag` is measured under the new parent.
        self.settle_quietly();
        Phase::Dragging
    }

    fn drag(&mut self, pointer: Pointer, button: PointerButton, at: Vec2) {
        let Some(hold) = self
            .pointers
            .holds
            .iter_mut()
            .find(|hold| hold.is_of(pointer, button))
        else {
            return;
        };
        let (target, screen_delta) = (hold.target, at - std::mem::replace(&mut hold.last, at));
        if target.takes_input(&self.view) {
            self.notify(target.entity, |view| {
                let world_delta = target.screen_to_world(view).transform_vector2(screen_delta);
                let delta = view
                    .parent_transform(target.entity)
                    .unwrap_or_default()
                    .inverse()
                    .transform_vector2(world_delta);
                let delta = if delta.is_finite() { delta } else { Vec2::ZERO };
                Drag {
                    delta,
                    world_delta,
                    screen_delta,
                    ..target.event(view, at)
                }
            });
        }
    }

    pub(super) fn cancel_holds(&mut self, is_lost: impl Fn(&Hold, &WorldView) -> bool) {
        for index in 0..self.pointers.holds.len() {
            if is_lost(&self.pointers.holds[index], &self.view) {
                self.cancel_hold(index);
            }
        }
        self.forget_finished_holds();
    }

    fn cancel_hold(&mut self, index: usize) {
        let Hold {
            target,
            phase,
            last,
        } = self.pointers.holds[index];
        self.pointers.holds[index].phase = Phase::Over;
        self.notify(target.entity, |view| PressCancel {
            dragging: phase == Phase::Dragging,
            ..target.event(view, last)
        });
    }

    fn forget_finished_holds(&mut self) {
        self.pointers.holds.retain(|hold| hold.phase != Phase::Over);
    }
}
