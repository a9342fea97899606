//! The gamepads that are plugged in.

use glam::Vec2;

use super::{Gamepad, GamepadButton, GamepadStick};
use crate::base::{Error, Result};

/// The resource that tells which gamepads are plugged in and what they hold, and makes them rumble. Every
/// world has it.
///
/// It is the same for every node. A game's controls are better read as [`Actions`](crate::Actions).
///
/// ```
/// use pleach::{Gamepad, GamepadStick, Gamepads, prelude::*};
///
/// let mut world = World::new();
/// world.input(Input::GamepadStick(Gamepad(0), GamepadStick::Left, Vec2::new(0.1, 0.1)))?;
///
/// let gamepads = world.resource::<Gamepads>()?;
/// assert!(gamepads.connected().eq([Gamepad(0)]));
/// assert_eq!(gamepads.stick(Gamepad(0), GamepadStick::Left), Vec2::ZERO); // inside the dead zone
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Gamepads {
    /// In ascending order.
    pads: Vec<Pad>,
    dead_zone: f32,
}

#[derive(Clone, Debug)]
struct Pad {
    gamepad: Gamepad,
    buttons: [ButtonState; GamepadButton::ALL.len()],
    rumble: Option<Rumble>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ButtonState {
    pub strength: f32,
    pub is_down: bool,
    /// Whether this press has been stopped or captured, and so feeds no action.
    pub is_taken: bool,
    /// Whether this press has been captured, and so its release is no event either.
    pub is_captured: bool,
}

impl Default for Gamepads {
    fn default() -> Self {
        Self {
            pads: Vec::new(),
            dead_zone: 0.2,
        }
    }
}

impl Gamepads {
    /// Returns those that are plugged in, in ascending order.
    pub fn connected(&self) -> impl DoubleEndedIterator<Item = Gamepad> + ExactSizeIterator {
        self.pads.iter().map(|pad| pad.gamepad)
    }

    /// Tells whether one is plugged in.
    pub fn is_connected(&self, gamepad: Gamepad) -> bool {
        self.index_of(gamepad).is_ok()
    }

    /// Tells whether a button is down.
    pub fn is_held(&self, gamepad: Gamepad, button: GamepadButton) -> bool {
        self.button(gamepad, button).is_down
    }

    /// Returns how far a button is pressed, from 0 at the edge of the dead zone to 1.
    pub fn strength(&self, gamepad: Gamepad, button: GamepadButton) -> f32 {
        self.button(gamepad, button).strength
    }

    /// Returns where a stick points, with y down as on the screen. Its length goes from 0 at the edge of the
    /// dead zone to 1.
    pub fn stick(&self, gamepad: Gamepad, stick: GamepadStick) -> Vec2 {
        let part = |(button, way): (_, Vec2)| way * self.strength(gamepad, button);
        stick.directions().into_iter().map(part).sum()
    }

    /// Returns the share of a stick's or a trigger's travel that counts as rest. The default is 0.2.
    pub fn dead_zone(&self) -> f32 {
        self.dead_zone
    }

    /// Changes the dead zone, which acts on each stick and trigger from its next move. A stick's is a circle,
    /// so it does not pull a direction towards the axes.
    ///
    /// # Errors
    /// Unless it is at least 0 and less than 1. The old one stays.
    pub fn set_dead_zone(&mut self, share: f32) -> Result<()> {
        if !(0.0..1.0).contains(&share) {
            return Err(Error::other(format!(
                "a dead zone must be at least 0 and less than 1, but is {share}"
            )));
        }
        self.dead_zone = share;
        Ok(())
    }

    /// Asks a gamepad to rumble, in place of what it was doing. One that has no motors, or is not plugged
    /// in, stays still.
    ///
    /// # Errors
    /// If a number of the rumble is negative, infinite or NaN.
    pub fn rumble(&mut self, gamepad: Gamepad, rumble: Rumble) -> Result<()> {
        let rumble = Rumble {
            strong: Error::check_amount("a rumble's strength", rumble.strong)?.min(1.0),
            weak: Error::check_amount("a rumble's strength", rumble.weak)?.min(1.0),
            seconds: Error::check_amount("a rumble's length", rumble.seconds)?,
        };
        if let Ok(index) = self.index_of(gamepad) {
            self.pads[index].rumble = Some(rumble);
        }
        Ok(())
    }

    /// Takes each gamepad's latest request to rumble, for a window to carry out or a test to check.
    pub fn take_rumbles(&mut self) -> impl Iterator<Item = (Gamepad, Rumble)> {
        (self.pads.iter_mut()).filter_map(|pad| Some((pad.gamepad, pad.rumble.take()?)))
    }

    fn index_of(&self, gamepad: Gamepad) -> Result<usize, usize> {
        self.pads.binary_search_by_key(&gamepad, |pad| pad.gamepad)
    }

    /// Returns whether it is new.
    pub(super) fn add(&mut self, gamepad: Gamepad) -> bool {
        let Err(index) = self.index_of(gamepad) else {
            return false;
        };
        let buttons = Default::default();
        self.pads.insert(
            index,
            Pad {
                gamepad,
                buttons,
                rumble: None,
            },
        );
        true
    }

    pub(super) fn remove(&mut self, gamepad: Gamepad) {
        self.pads.retain(|pad| pad.gamepad != gamepad);
    }

    pub(super) fn button(&self, gamepad: Gamepad, button: GamepadButton) -> ButtonState {
        let state = |index: usize| self.pads[index].buttons[button as usize];
        self.index_of(gamepad).map(state).unwrap_or_default()
    }

    pub(super) fn set_button(
        &mut self,
        gamepad: Gamepad,
        button: GamepadButton,
        state: ButtonState,
    ) {
        if let Ok(index) = self.index_of(gamepad) {
            self.pads[index].buttons[button as usize] = state;
        }
    }
}

/// How hard and how long a gamepad shakes. Give it to [`Gamepads::rumble`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rumble {
    /// The strength of the heavy, slow motor, from 0 to 1.
    pub strong: f32,
    /// The strength of the light, fast motor, from 0 to 1.
    pub weak: f32,
    /// How long, in real seconds: pause and time scale do not act on it.
    pub seconds: f32,
}

impl Rumble {
    /// Stops the motors.
    pub const NONE: Self = Self::new(0.0, 0.0);

    /// Runs both motors at one strength, from 0 to 1.
    pub const fn new(strength: f32, seconds: f32) -> Self {
        Self::motors(strength, strength, seconds)
    }

    /// Runs each motor at a strength of its own.
    pub const fn motors(strong: f32, weak: f32, seconds: f32) -> Self {
        Self {
            strong,
            weak,
            seconds,
        }
    }
}
