//! What the player can do, by keyboard, gamepad or touch.

use pleach::prelude::*;
use pleach::{
    ActionSet, Binding, Bindings, GamepadButton, Gamepads, InputDevice, Rumble, TouchButton,
    TouchOnly, TouchStick, UserFiles,
};

use crate::{FIELD, art};

#[derive(ActionSet, Clone, Copy, Debug, PartialEq)]
pub enum Action {
    #[bind(
        Key::Left,
        Key::A,
        GamepadButton::LeftStickLeft,
        GamepadButton::DPadLeft
    )]
    Left,
    #[bind(
        Key::Right,
        Key::D,
        GamepadButton::LeftStickRight,
        GamepadButton::DPadRight
    )]
    Right,
    #[bind(Key::Up, Key::W, GamepadButton::LeftStickUp, GamepadButton::DPadUp)]
    Up,
    #[bind(
        Key::Down,
        Key::S,
        GamepadButton::LeftStickDown,
        GamepadButton::DPadDown
    )]
    Down,
    #[bind(Key::Space, GamepadButton::South, GamepadButton::RightTrigger)]
    Fire,
    #[bind(Key::LeftShift, GamepadButton::LeftTrigger)]
    SlowTime,
    #[bind(Key::Escape, GamepadButton::Start)]
    Pause,
}

const FILE: &str = "controls.ron";

/// Loads the player's bindings as the game starts, if it has a place for them.
#[derive(Component)]
pub struct LoadBindings;

#[behavior]
impl LoadBindings {
    fn on_load(&self, ctx: &mut Ctx) {
        let Ok(files) = ctx.resource::<UserFiles>() else {
            return;
        };
        match files.read_value::<Bindings<Action>>(FILE) {
            Ok(saved) => *ctx.bindings_mut() = saved.unwrap_or_default(),
            Err(error) => eprintln!("warning: playing with the default controls: {error}"),
        }
    }
}

/// Saves the bindings, if the game has a place for them.
pub fn save(world: &WorldView) -> pleach::Result<()> {
    if let Ok(files) = world.resource::<UserFiles>() {
        files.write_value(FILE, world.bindings::<Action>())?;
    }
    Ok(())
}

/// The name of what presses an action on a device.
fn prompt(world: &WorldView, action: Action, device: InputDevice) -> &'static str {
    world
        .bindings()
        .first(action, device)
        .map_or("Nothing", Binding::name)
}

/// Shakes the gamepad that the player is using, if that is one.
pub fn rumble(ctx: &mut Ctx) -> pleach::Result<()> {
    match ctx.last_input_device() {
        Some(InputDevice::Gamepad(gamepad)) => ctx
            .resource_mut::<Gamepads>()?
            .rumble(gamepad, Rumble::new(0.8, 0.3)),
        _ => Ok(()),
    }
}

/// A line that says what the controls are, on the device in use.
#[derive(Component)]
pub struct Help;

#[behavior]
impl Help {
    fn late_update(&self, text: &mut Text, ctx: &Ctx) {
        let device = ctx
            .last_input_device()
            .unwrap_or(InputDevice::KeyboardAndMouse);
        if device == InputDevice::Touch {
            return text.set("The left thumb flies, and the right one fires");
        }
        let [fire, slow, pause] = [Action::Fire, Action::SlowTime, Action::Pause]
            .map(|action| prompt(ctx, action, device));
        text.set(format_args!(
            "{fire} fires  ·  {slow} slows time  ·  {pause} pauses"
        ));
    }
}

/// The on-screen controls.
pub fn thumbs() -> impl Bundle {
    let tint = art::CYAN.with_alpha(0.3);
    let stick = TouchStick::new(Action::Left, Action::Right, Action::Up, Action::Down);
    let button = |action, label, radius, x, y| {
        let (face, label) = (
            Shape::circle(radius).fill(tint),
            Text::new(label).size(16.0),
        );
        (TouchButton::new(action), face, label, Transform::at(x, y))
    };
    let Vec2 {
        x: right,
        y: bottom,
    } = FIELD.max;
    (
        TouchOnly,
        children![
            (
                stick.color(tint).floating(),
                HitArea::circle(220.0),
                Transform::at(120.0, bottom - 110.0)
            ),
            button(Action::Fire, "Fire", 52.0, right - 90.0, bottom - 110.0),
            button(Action::SlowTime, "Slow", 38.0, right - 200.0, bottom - 65.0),
            button(Action::Pause, "Pause", 30.0, right - 50.0, 95.0),
        ],
    )
}
