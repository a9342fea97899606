//! The entry points for input, and for the end of a frame.

use std::cell::RefCell;

use glam::Vec2;

use super::actions::{Control, capture, release_controls, set_control};
use super::drag::follow_drags;
use super::gestures::follow_long_presses;
use super::hover::{end_hover, end_hover_within, scroll, update_hover};
use super::key_delivery::{key_down, key_up, release_keys, type_character};
use super::leavers::ReleaseLeavers;
use super::pinch::{begin_pinch, end_pinches, move_pinch};
use super::press::{begin_press, cancel_presses, end_press, move_press};
use super::state::{InputState, state, state_mut};
use super::switches::LayerSearch;
use super::target::announce;
use super::waking::hiding_from_woken;
use super::{
    Gamepads, Input, InputDevice, Keys, Pointer, PointerButton, Resize, Resumed, Suspended,
    auto_area, gamepad,
};
use crate::draw::{Screen, Walker};
use crate::engine::{Core, Resort};

/// Adds what input keeps to a new world.
pub(crate) fn install(core: &mut Core) {
    core.insert_resource(Keys::default());
    core.insert_resource(Gamepads::default());
    core.pass_state.insert(InputState::default());
    core.pass_state.insert(RefCell::<LayerSearch>::default());
    core.observe(&ReleaseLeavers);
    auto_area::install(core);
}

/// Delivers the events that one piece of input causes, and settles. Returns whether any handler ran.
pub(crate) fn dispatch(core: &mut Core, walker: &mut Walker, input: Input) -> bool {
    core.settle(Resort::Touched);
    cancel_blocked(core);
    hiding_from_woken(core, |core| deliver(core, walker, input));
    settle_after_handlers(core)
}

fn deliver(core: &mut Core, walker: &mut Walker, input: Input) {
    match input {
        Input::PointerDown(pointer, button, at) => {
            // A finger that lands has lifted before, whether or not that was reported.
            end_pinches(core, |other| other == pointer);
            move_pointer(core, walker, pointer, at);
            match pointer {
                Pointer::Mouse => mouse_down(core, walker, button, at),
                Pointer::Touch(_) => finger_down(core, walker, pointer, button, at),
            }
        }
        Input::PointerMove(pointer, at) => move_pointer(core, walker, pointer, at),
        Input::PointerUp(pointer, button, at) => {
            move_pointer(core, walker, pointer, at);
            end_press(core, pointer, button, at);
            match pointer {
                Pointer::Mouse => set_control(core, Control::keyboard_or_mouse(button), 0.0),
                Pointer::Touch(_) => end_pinches(core, |other| other == pointer),
            }
        }
        Input::PointerCancel(pointer) => lose_pointers(core, |other| other == pointer),
        Input::Scroll { position, delta } => scroll(core, walker, position, delta),
        Input::KeyDown(key) => key_down(core, key),
        Input::KeyUp(key) => key_up(core, key),
        Input::Text(character) => type_character(core, character),
        Input::Resize { size, scale } => {
            core.resource_or_default::<Screen>().resize(size, scale);
            announce(core, &Resize { size, scale });
        }
        Input::Suspend => announce(core, &Suspended),
        Input::Resume => announce(core, &Resumed),
        Input::FocusLost => {
            lose_pointers(core, |_| true);
            release_keys(core);
        }
        Input::GamepadConnected(pad) => gamepad::connect(core, pad),
        Input::GamepadDisconnected(pad) => gamepad::disconnect(core, pad),
        Input::GamepadDown(pad, button) => gamepad::press(core, pad, button, 1.0),
        Input::GamepadUp(pad, button) => gamepad::press(core, pad, button, 0.0),
        Input::GamepadPressure(pad, button, travel) => gamepad::press(core, pad, button, travel),
        Input::GamepadStick(pad, stick, position) => {
            gamepad::move_stick(core, pad, stick, position)
        }
    }
}

/// Ends a frame: cameras and nodes may have moved under the pointers, or been blocked while pressed.
/// Returns whether any handler ran.
#[inline]
pub(crate) fn refresh_pointers(core: &mut Core, walker: &mut Walker) -> bool {
    follow_drags(core);
    follow_long_presses(core);
    if let Some(at) = state(core).mouse {
        update_hover(core, walker, at, false);
    }
    cancel_blocked(core);
    settle_after_handlers(core)
}

#[inline]
fn cancel_blocked(core: &mut Core) {
    if !state(core).presses.is_empty() {
        cancel_presses(core, |press, core| !press.target.takes_input(core));
    }
}

#[inline]
fn settle_after_handlers(core: &mut Core) -> bool {
    let ran_handlers = state(core).ran_handlers;
    while std::mem::take(&mut state_mut(core).ran_handlers) {
        core.settle(Resort::All);
        cancel_blocked(core);
    }
    ran_handlers
}

fn mouse_down(core: &mut Core, walker: &mut Walker, button: PointerButton, at: Vec2) {
    let control = Control::keyboard_or_mouse(button);
    state_mut(core).last_device = Some(control.device);
    // If it is down already, its release was never reported.
    set_control(core, control, 0.0);
    if !capture(core, control.device, button.into())
        && !begin_press(core, walker, Pointer::Mouse, button, at)
    {
        set_control(core, control, 1.0);
    }
}

fn finger_down(
    core: &mut Core,
    walker: &mut Walker,
    pointer: Pointer,
    button: PointerButton,
    at: Vec2,
) {
    state_mut(core).last_device = Some(InputDevice::Touch);
    begin_press(core, walker, pointer, button, at);
    begin_pinch(core, pointer);
}

fn move_pointer(core: &mut Core, walker: &mut Walker, pointer: Pointer, at: Vec2) {
    if !state(core).presses.is_empty() {
        for button in PointerButton::ALL {
            move_press(core, walker, pointer, button, at);
        }
        follow_drags(core);
    }
    if !state(core).pinches.is_empty() {
        move_pinch(core, pointer, at);
    }
    if pointer == Pointer::Mouse && state(core).mouse != Some(at) {
        set_mouse(core, Some(at));
        update_hover(core, walker, at, true);
    }
}

fn lose_pointers(core: &mut Core, is_lost: impl Fn(Pointer) -> bool) {
    cancel_presses(core, |press, _| is_lost(press.target.pointer));
    end_pinches(core, &is_lost);
    if is_lost(Pointer::Mouse) {
        release_controls(core, |_, control| control.is_mouse());
        set_mouse(core, None);
        end_hover(core, None);
        end_hover_within(core, |_, _| true);
    }
}

fn set_mouse(core: &mut Core, at: Option<Vec2>) {
    state_mut(core).mouse = at;
    core.resource_or_default::<Screen>().mouse = at;
}
