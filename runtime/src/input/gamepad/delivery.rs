//! From what a gamepad reports to its events and its actions.

use glam::Vec2;

use super::state::ButtonState;
use super::{
    Gamepad, GamepadButton, GamepadConnected, GamepadDisconnected, GamepadDown, GamepadStick,
    GamepadUp, Gamepads,
};
use crate::engine::Core;
use crate::input::InputDevice;
use crate::input::actions::{Control, capture, set_control};
use crate::input::analog::{is_down, past_dead_zone};
use crate::input::key_delivery::{Pressed, deliver_down, deliver_up};
use crate::input::state::state_mut;
use crate::input::target::announce;

pub(in crate::input) fn connect(core: &mut Core, gamepad: Gamepad) {
    if gamepads(core).add(gamepad) {
        announce(core, &GamepadConnected { gamepad });
    }
}

pub(in crate::input) fn disconnect(core: &mut Core, gamepad: Gamepad) {
    for &button in GamepadButton::ALL {
        set_strength(core, gamepad, button, 0.0);
    }
    if gamepads(core).is_connected(gamepad) {
        gamepads(core).remove(gamepad);
        announce(core, &GamepadDisconnected { gamepad });
    }
}

/// Takes how far a button is pressed, with the dead zone still in it.
pub(in crate::input) fn press(
    core: &mut Core,
    gamepad: Gamepad,
    button: GamepadButton,
    travel: f32,
) {
    // A release that comes late must not bring back a gamepad that has gone.
    if travel > 0.0 {
        connect(core, gamepad);
    }
    let strength = past_dead_zone(travel, gamepads(core).dead_zone());
    set_strength(core, gamepad, button, strength);
}

pub(in crate::input) fn move_stick(
    core: &mut Core,
    gamepad: Gamepad,
    stick: GamepadStick,
    position: Vec2,
) {
    if position != Vec2::ZERO {
        connect(core, gamepad);
    }
    // Scaling first keeps the length of any finite position finite.
    let (way, travel) = (position / position.abs().max_element().max(1.0)).normalize_and_length();
    let position = way * past_dead_zone(travel, gamepads(core).dead_zone());
    let mut parts = stick
        .directions()
        .map(|(button, way)| (button, position.dot(way).max(0.0)));
    // Opposite directions are never down together, and the stronger of two is the one that is captured.
    parts.sort_unstable_by(|a, b| {
        (a.1 > 0.0)
            .cmp(&(b.1 > 0.0))
            .then(b.1.total_cmp(&a.1))
            .then(a.0.cmp(&b.0))
    });
    for (button, strength) in parts {
        set_strength(core, gamepad, button, strength);
    }
}

fn set_strength(core: &mut Core, gamepad: Gamepad, button: GamepadButton, strength: f32) {
    let before = gamepads(core).button(gamepad, button);
    let is_down = is_down(strength, before.is_down);
    let joins_capture = !before.is_down && is_of_captured_stick(gamepads(core), gamepad, button);
    let mut now = ButtonState {
        strength,
        is_down,
        is_taken: is_down && before.is_taken,
        is_captured: is_down && before.is_captured,
    };
    gamepads(core).set_button(gamepad, button, now);

    let (device, pressed) = (
        InputDevice::Gamepad(gamepad),
        Pressed::Gamepad(gamepad, button),
    );
    if is_down && !before.is_down {
        state_mut(core).last_device = Some(device);
        now.is_captured = joins_capture || capture(core, device, button.into());
        now.is_taken =
            now.is_captured || deliver_down(core, pressed, &GamepadDown { gamepad, button });
        gamepads(core).set_button(gamepad, button, now);
    } else if before.is_down && !is_down && !before.is_captured {
        deliver_up(core, pressed, &GamepadUp { gamepad, button });
    }
    let strength = if now.is_taken || joins_capture {
        0.0
    } else {
        strength
    };
    set_control(core, Control::bound(device, button), strength);
}

/// Whether a button is a direction of a stick whose push has been captured, in this direction or another.
fn is_of_captured_stick(gamepads: &Gamepads, gamepad: Gamepad, button: GamepadButton) -> bool {
    [GamepadStick::Left, GamepadStick::Right]
        .map(|stick| stick.directions().map(|(direction, _)| direction))
        .iter()
        .filter(|directions| directions.contains(&button))
        .flatten()
        .any(|&direction| gamepads.button(gamepad, direction).is_captured)
}

fn gamepads(core: &mut Core) -> &mut Gamepads {
    core.resource_or_default::<Gamepads>()
}
