//! The world's side of the loop, which knows of no window.

use pleach::glam::Vec2;
use pleach::{Canvas, Error, Gamepad, Input, Key, Keys, Quit, Result, World};

use crate::fixed_step::FixedStep;
use crate::{Interpolation, WindowSettings};

/// The longest frame, in seconds. After a stall the game runs slow, and does not leap.
const LONGEST_FRAME: f32 = 0.1;

pub(crate) type Update = Box<dyn FnMut(&mut World, f32) -> Result<()>>;
pub(crate) type ErrorHandler = Box<dyn FnMut(Error) -> Result<()>>;

/// An error from any of its methods is one that the game's handler did not take, and ends the game.
pub(crate) struct Game {
    world: World,
    /// A copy of the world's, for a world that takes its place and has none.
    settings: WindowSettings,
    /// The keys that are down, which a world that takes its place does not know.
    held_keys: Vec<Key>,
    connected: Vec<Gamepad>,
    update: Update,
    step: Option<FixedStep>,
    on_error: ErrorHandler,
}

/// The resource of a world that has been told which gamepads are plugged in.
struct KnownGamepads;

/// The last size that a world was told. It is the world's resource, so a world that replaces it is told again.
#[derive(PartialEq)]
struct KnownSize {
    size: Vec2,
    scale: f32,
}

impl Game {
    pub fn new(
        mut world: World,
        update: Update,
        step: Option<FixedStep>,
        on_error: ErrorHandler,
    ) -> Self {
        // Hooks that use it then work with a fixed step and without one.
        world.resource_or_default::<Interpolation>();
        Self {
            settings: world.resource_or_default::<WindowSettings>().clone(),
            world,
            held_keys: Vec::new(),
            connected: Vec::new(),
            update,
            step,
            on_error,
        }
    }

    pub fn settings(&mut self) -> &mut WindowSettings {
        self.keep_settings();
        self.world.resource_or_default()
    }

    /// Brings the copy of the settings up to date, or gives it to a world that has none.
    fn keep_settings(&mut self) {
        match self.world.resource::<WindowSettings>() {
            Ok(settings) if *settings == self.settings => {}
            Ok(settings) => self.settings.clone_from(settings),
            Err(_) => _ = self.world.insert_resource(self.settings.clone()),
        }
    }

    /// Tells a new world of the gamepads that were plugged in before it.
    fn keep_gamepads(&mut self) -> Result<()> {
        if self.world.resource::<KnownGamepads>().is_err() {
            self.world.insert_resource(KnownGamepads);
            for &gamepad in &self.connected {
                (self.world.input(Input::GamepadConnected(gamepad))).or_else(&mut self.on_error)?;
            }
        }
        Ok(())
    }

    pub fn knows_size(&self, size: Vec2, scale: f32) -> bool {
        (self.world.resource()).is_ok_and(|known: &KnownSize| *known == KnownSize { size, scale })
    }

    pub fn resize(&mut self, size: Vec2, scale: f32) -> Result<()> {
        self.world.insert_resource(KnownSize { size, scale });
        self.input(Input::Resize { size, scale })
    }

    #[cfg(feature = "gamepads")]
    pub fn gamepads(&mut self) -> &mut pleach::Gamepads {
        self.world.resource_or_default()
    }

    pub fn report(&mut self, outcome: Result<()>) -> Result<()> {
        outcome.or_else(&mut self.on_error)
    }

    pub fn input(&mut self, input: Input) -> Result<()> {
        self.keep_settings();
        self.keep_gamepads()?;
        match input {
            Input::KeyDown(key) if !self.held_keys.contains(&key) => self.held_keys.push(key),
            // A world that did not see the key go down would take its repeat for a press.
            Input::KeyDown(key) if !self.world_holds(key) => return Ok(()),
            Input::KeyUp(key) => self.held_keys.retain(|&other| other != key),
            Input::FocusLost | Input::Suspend => self.held_keys.clear(),
            Input::GamepadConnected(gamepad) => self.connected.push(gamepad),
            Input::GamepadDisconnected(gamepad) => self.connected.retain(|&other| other != gamepad),
            _ => {}
        }
        self.world.input(input).or_else(&mut self.on_error)
    }

    fn world_holds(&self, key: Key) -> bool {
        (self.world.resource()).is_ok_and(|keys: &Keys| keys.is_held(key))
    }

    pub fn broadcast(&mut self, event: impl Sized + 'static) -> Result<()> {
        self.world.broadcast(event);
        self.world.settle().or_else(&mut self.on_error)
    }

    pub fn update(&mut self, elapsed: f32) -> Result<()> {
        self.keep_settings();
        self.keep_gamepads()?;
        let dt = elapsed.min(LONGEST_FRAME);
        let mut update =
            |world: &mut World, dt| (self.update)(world, dt).or_else(&mut self.on_error);
        match &mut self.step {
            Some(step) => step.advance(&mut self.world, dt, update),
            None => {
                update(&mut self.world, dt)?;
                self.world
                    .resource_or_default::<Interpolation>()
                    .forget_jumps();
                Ok(())
            }
        }
    }

    pub fn render(&mut self, canvas: &mut dyn Canvas) -> Result<()> {
        let outcome = match &mut self.step {
            Some(step) => step.render(&mut self.world, canvas),
            None => self.world.render(canvas),
        };
        self.report(outcome)
    }

    pub fn ask_to_quit(&mut self) {
        self.world.insert_resource(Quit);
    }

    /// Tells whether the game has asked to quit, and none of its handlers has objected.
    pub fn quits(&mut self) -> Result<bool> {
        if self.world.resource::<Quit>().is_ok() {
            self.broadcast(Quit)?;
        }
        Ok(self.world.resource::<Quit>().is_ok())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_world_that_replaces_the_game_s_keeps_the_window_as_it_is() -> Result<()> {
        let replace = Box::new(|world: &mut World, _| {
            *world = World::new();
            Ok(())
        });
        let mut game = Game::new(World::new(), replace, None, Box::new(Err));
        let size = Vec2::new(1280.0, 720.0);
        game.resize(size, 2.0)?;
        game.settings().title = "Orchard".into();
        assert!(game.knows_size(size, 2.0));

        game.update(0.0)?;
        assert_eq!(game.settings().title, "Orchard");
        assert!(!game.knows_size(size, 2.0));
        Ok(())
    }

    #[test]
    fn a_new_world_has_the_gamepads_and_takes_no_repeat_for_a_press() -> Result<()> {
        let mut game = Game::new(World::new(), Box::new(World::update), None, Box::new(Err));
        game.input(Input::GamepadConnected(Gamepad(0)))?;
        game.input(Input::GamepadConnected(Gamepad(1)))?;
        game.input(Input::GamepadDisconnected(Gamepad(0)))?;
        game.input(Input::KeyDown(Key::F9))?;

        for release in [Input::KeyUp(Key::F9), Input::FocusLost] {
            game.world = World::new();
            game.update(0.0)?;
            let gamepads = game.world.resource::<pleach::Gamepads>()?;
            assert!(gamepads.connected().eq([Gamepad(1)]));

            game.input(Input::KeyDown(Key::F9))?;
            assert!(!game.world_holds(Key::F9));
            game.input(release)?;
            game.input(Input::KeyDown(Key::F9))?;
            assert!(game.world_holds(Key::F9));
        }
        Ok(())
    }
}
