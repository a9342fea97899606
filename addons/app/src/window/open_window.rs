//! A window's events and frames.

use std::sync::Arc;
use std::time::Duration;

use pleach::glam::{UVec2, Vec2};
use pleach::{Error, Input, Result, TextComposition};
use web_time::Instant;
use winit::dpi::PhysicalSize;
use winit::event::{Ime, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::Window;

use super::graphics::{FrameSetup, Graphics};
use super::input::InputTranslator;
use super::settings::AppliedSettings;
use crate::game::Game;
#[cfg(feature = "gamepads")]
use crate::gamepads::GamepadFeed;
use crate::{FocusGained, FocusLost};

/// How long to wait after a frame that could not be shown, and so did not wait for the screen.
const RETRY: Duration = Duration::from_millis(16);

#[derive(Clone, Copy)]
enum Clock {
    /// No frame has been played yet.
    Unstarted,
    Running {
        last_frame: Instant,
    },
    Suspended,
}

pub(super) struct OpenWindow {
    graphics: Graphics,
    window: Arc<Window>,
    settings: AppliedSettings,
    input: InputTranslator,
    /// There is none if the system has refused.
    #[cfg(feature = "gamepads")]
    gamepads: Option<GamepadFeed>,
    clock: Clock,
    /// The size in physical pixels. It is 0 while minimised on Windows, and until a page is laid out.
    pixels: UVec2,
    scale: f32,
    has_focus: bool,
    is_occluded: bool,
    is_in_background: bool,
}

impl OpenWindow {
    pub fn new(event_loop: &ActiveEventLoop, game: &mut Game) -> Result<Self> {
        let (settings, attributes) = AppliedSettings::opening(game.settings())?;
        let window = event_loop
            .create_window(attributes)
            .map_err(|cause| Error::other(format!("cannot open a window: {cause}")))?;
        let window = Arc::new(window);
        let mut opened = Self {
            graphics: Graphics::new(event_loop.owned_display_handle(), Arc::clone(&window))?,
            settings,
            input: InputTranslator::default(),
            #[cfg(feature = "gamepads")]
            gamepads: GamepadFeed::new()
                .inspect_err(|error| super::platform::warn(error))
                .ok(),
            clock: Clock::Unstarted,
            pixels: UVec2::ZERO,
            scale: window.scale_factor() as f32,
            has_focus: false,
            is_occluded: false,
            is_in_background: false,
            window,
        };
        opened.resize(game, opened.window.inner_size())?;
        Ok(opened)
    }

    pub fn request_frame(&self) {
        self.window.request_redraw();
    }

    pub fn handle(
        &mut self,
        event_loop: &ActiveEventLoop,
        game: &mut Game,
        event: WindowEvent,
    ) -> Result<()> {
        let scale = self.scale;
        (self.input.translate(&event, scale)).try_for_each(|input| game.input(input))?;
        match event {
            WindowEvent::RedrawRequested => self.frame(event_loop, game),
            WindowEvent::Resized(size) => self.resize(game, size),
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                // The size in pixels may change too. The world hears of both at `Resized`, or at the next frame.
                self.scale = scale_factor as f32;
                Ok(())
            }
            WindowEvent::Occluded(is_occluded) => {
                self.is_occluded = is_occluded;
                self.follow_visibility(game)
            }
            WindowEvent::Focused(has_focus) if has_focus != self.has_focus => {
                self.has_focus = has_focus;
                self.settings.confine_cursor(&self.window, has_focus);
                #[cfg(feature = "gamepads")]
                (self.gamepads.iter_mut()).for_each(|feed| feed.set_focused(has_focus));
                match has_focus {
                    true => game.broadcast(FocusGained),
                    false => game.broadcast(FocusLost),
                }
            }
            WindowEvent::Ime(Ime::Preedit(text, selection)) => {
                let mut event = TextComposition::new(text);
                event.selection = selection.map(|(start, end)| start.min(end)..start.max(end));
                game.broadcast(event)
            }
            WindowEvent::Ime(Ime::Disabled) => game.broadcast(TextComposition::default()),
            WindowEvent::CloseRequested => {
                game.ask_to_quit();
                Ok(())
            }
            WindowEvent::Destroyed => {
                event_loop.exit();
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// A phone takes away the surface of an app in the background.
    pub fn set_in_background(&mut self, game: &mut Game, is_in_background: bool) -> Result<()> {
        self.is_in_background = is_in_background;
        if is_in_background {
            self.graphics.release_surface();
        }
        self.follow_visibility(game)
    }

    fn is_visible(&self) -> bool {
        !self.is_occluded && !self.is_in_background && self.pixels.min_element() > 0
    }

    fn follow_visibility(&mut self, game: &mut Game) -> Result<()> {
        self.request_frame();
        #[cfg(feature = "gamepads")]
        {
            let is_visible = self.is_visible();
            (self.gamepads.iter_mut()).for_each(|feed| feed.set_visible(is_visible));
        }
        match (self.clock, self.is_visible()) {
            (Clock::Running { .. }, false) => {
                self.clock = Clock::Suspended;
                game.input(Input::Suspend)
            }
            (Clock::Suspended, true) => {
                let last_frame = Instant::now();
                self.clock = Clock::Running { last_frame };
                game.input(Input::Resume)
            }
            _ => Ok(()),
        }
    }

    fn size(&self) -> Vec2 {
        self.pixels.as_vec2() / self.scale
    }

    fn resize(&mut self, game: &mut Game, pixels: PhysicalSize<u32>) -> Result<()> {
        self.pixels = UVec2::new(pixels.width, pixels.height);
        self.announce_size(game)?;
        self.follow_visibility(game)
    }

    fn announce_size(&mut self, game: &mut Game) -> Result<()> {
        let (size, scale) = (self.size(), self.scale);
        if self.pixels.min_element() == 0 || game.knows_size(size, scale) {
            return Ok(());
        }
        self.settings.follow(&self.window, size, game.settings());
        game.resize(size, scale)
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop, game: &mut Game) -> Result<()> {
        if !self.is_visible() {
            return Ok(());
        }
        self.announce_size(game)?;
        let now = Instant::now();
        let elapsed = match self.clock {
            Clock::Running { last_frame } => now - last_frame,
            Clock::Unstarted | Clock::Suspended => Duration::ZERO,
        };
        self.clock = Clock::Running { last_frame: now };
        #[cfg(feature = "gamepads")]
        (self.gamepads.iter_mut().flat_map(GamepadFeed::poll))
            .try_for_each(|input| game.input(input))?;
        game.update(elapsed.as_secs_f32())?;
        #[cfg(feature = "gamepads")]
        (self.gamepads.iter_mut()).for_each(|feed| feed.rumble(game.gamepads()));

        match (self.settings).apply(event_loop, &self.window, game.settings()) {
            Ok(Some(pixels)) => self.resize(game, pixels)?,
            outcome => game.report(outcome.map(drop))?,
        }
        // The update may have put another world in the game's place.
        self.announce_size(game)?;
        let settings = game.settings();
        let setup = FrameSetup {
            pixels: self.pixels,
            size: self.size(),
            vsync: settings.vsync,
            background: settings.background.with_alpha(1.0),
        };
        if self.is_visible() && self.graphics.draw(setup, |canvas| game.render(canvas))? {
            self.request_frame();
        } else {
            event_loop.set_control_flow(ControlFlow::WaitUntil(now + RETRY));
        }
        Ok(())
    }
}
