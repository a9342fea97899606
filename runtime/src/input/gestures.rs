//! Long presses and double taps, which are presses told apart by time.

use std::any::TypeId;

use glam::Vec2;

use super::press::{HeldPress, cancel_presses};
use super::state::{state, state_mut};
use super::target::{Target, handles_any, notify};
use super::{DoubleTap, LongPress, Pointer, PointerButton};
use crate::base::Entity;
use crate::engine::Core;
use crate::tree::Flag;

/// In seconds.
const LONG_PRESS_TIME: f64 = 0.5;
const DOUBLE_TAP_TIME: f64 = 0.4;

/// In pixels. A finger does not land twice on one spot.
const DOUBLE_TAP_DISTANCE: f32 = 32.0;

/// A tap that may be the first of two.
#[derive(Clone, Copy)]
pub(super) struct FirstTap {
    entity: Entity,
    button: PointerButton,
    screen: Vec2,
    time: f64,
}

/// Gives each press that has lasted long enough to the front node that wants it, and cancels it for the others.
#[inline]
pub(super) fn follow_long_presses(core: &mut Core) {
    if !state(core).presses.is_empty() && core.plans.anyone_handles::<LongPress>() {
        while take_long_press(core) {}
    }
}

fn take_long_press(core: &mut Core) -> bool {
    let wants = |press: &HeldPress| {
        !press.is_long
            && !press.is_drag()
            && core.clock - press.began >= LONG_PRESS_TIME
            && press.counts(core)
            && handles_any(core, press.target.entity, &[TypeId::of::<LongPress>()])
            && press.target.takes_input(core)
            && !press.target.is_under(core, Flag::Hidden)
    };
    let Some((slot, HeldPress { target, last, .. })) = state(core).presses.find(wants) else {
        return false;
    };
    (state_mut(core).presses).change(slot, |press| press.is_long = true);
    notify(core, target.entity, |core| {
        target.event::<LongPress>(core, last)
    });
    cancel_presses(core, |press, _| {
        press.is_of(target.pointer, target.button) && !press.is_long
    });
    true
}

/// Counts the end of one press as a tap, for the front node that handles double taps.
pub(super) struct TapCounter {
    /// The tap before this press.
    earlier: Option<FirstTap>,
    is_counted: bool,
}

impl TapCounter {
    /// Whatever else a press ends in comes between two taps, unless it is a finger that lifts elsewhere, such as the
    /// thumb on a stick.
    pub fn new(core: &mut Core, pointer: Pointer, screen: Vec2) -> Self {
        let interrupts = |first: &mut FirstTap| {
            pointer == Pointer::Mouse || screen.distance(first.screen) <= DOUBLE_TAP_DISTANCE
        };
        Self {
            earlier: state_mut(core).first_tap.take_if(interrupts),
            is_counted: false,
        }
    }

    /// Counts a node's tap, and tells the node if that is its second.
    #[inline]
    pub fn count(&mut self, core: &mut Core, target: Target, screen: Vec2) {
        if self.is_counted || !handles_any(core, target.entity, &[TypeId::of::<DoubleTap>()]) {
            return;
        }
        self.is_counted = true;
        let tap = FirstTap {
            entity: target.entity,
            button: target.button,
            screen,
            time: core.clock,
        };
        let leads_to_this = |first: FirstTap| {
            (first.entity, first.button) == (tap.entity, tap.button)
                && tap.time - first.time <= DOUBLE_TAP_TIME
                && screen.distance(first.screen) <= DOUBLE_TAP_DISTANCE
        };
        if !self.earlier.is_some_and(leads_to_this) {
            state_mut(core).first_tap = Some(tap);
        } else if target.takes_input(core) {
            notify(core, target.entity, |core| {
                target.event::<DoubleTap>(core, screen)
            });
        }
    }
}
