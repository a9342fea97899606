//! Runs a game without a display, or in a window.

use std::io::Write;
use std::num::NonZeroU32;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use pleach::prelude::*;
use pleach::{CpuCanvas, Result, UserFiles};
use pleach_audio::Audio;

use crate::autosave;
use crate::counting::ImageCounts;
use crate::options::Options;

/// The length of a frame without a window, in seconds.
pub const DT: f32 = 1.0 / 60.0;

const DEFAULT_SEED: u64 = 1;

type Script = Box<dyn FnMut(&mut World, u32) -> Result<()>>;

/// One example program.
///
/// It opens a window if it is built with the feature `app` or `macroquad`, and given neither `--frames`
/// nor `--out`. Otherwise it plays some frames without a display, and saves the last as a PNG.
pub struct Example {
    name: &'static str,
    title: &'static str,
    about: &'static str,
    width: u32,
    height: u32,
    frames: u32,
    script: Script,
    /// Makes the world that a save is loaded into, if the game can be saved.
    empty: Option<fn() -> Result<World>>,
    has_user_files: bool,
}

impl Example {
    /// Describes an example of 960 by 600 pixels that plays 120 frames.
    pub fn new(name: &'static str, about: &'static str) -> Self {
        Self {
            name,
            title: name,
            about,
            width: 960,
            height: 600,
            frames: 120,
            script: Box::new(|_, _| Ok(())),
            empty: None,
            has_user_files: false,
        }
    }

    /// Sets the window's title, which is the example's name by default.
    #[must_use]
    pub fn title(self, title: &'static str) -> Self {
        Self { title, ..self }
    }

    /// Sets the size of the picture and of the window.
    #[must_use]
    pub fn size(self, width: u32, height: u32) -> Self {
        Self {
            width,
            height,
            ..self
        }
    }

    /// Sets how many frames it plays when `--frames` is not given.
    #[must_use]
    pub fn frames(self, frames: u32) -> Self {
        Self { frames, ..self }
    }

    /// Sets what stands in for the player when there is no window. It is called before each frame
    /// with that frame's number, counted from 0, and gives the world its input.
    #[must_use]
    pub fn script(self, script: impl FnMut(&mut World, u32) -> Result<()> + 'static) -> Self {
        Self {
            script: Box::new(script),
            ..self
        }
    }

    /// Lets it take `--save`. `empty` makes a world that has the game's assets and no nodes, to load a save into.
    #[must_use]
    pub fn saves(self, empty: fn() -> Result<World>) -> Self {
        Self {
            empty: Some(empty),
            ..self
        }
    }

    /// Gives the world the resource [`UserFiles`]: the player's own in a window, and empty ones without a display.
    #[must_use]
    pub fn user_files(self) -> Self {
        Self {
            has_user_files: true,
            ..self
        }
    }

    /// Reads the command line, has `build` make the world from the seed, and runs it.
    pub fn run(self, build: impl FnOnce(u64) -> Result<World>) -> ExitCode {
        let options = match Options::parse(std::env::args_os().skip(1)) {
            Ok(options) => options,
            Err(message) => {
                eprintln!("error: {message}\nRun with --help to see the options.");
                return ExitCode::from(2);
            }
        };
        let outcome = if options.help {
            self.print_help()
        } else {
            self.start(&options, build)
        };
        match outcome {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => {
                eprintln!("error: {error}");
                ExitCode::FAILURE
            }
        }
    }

    fn print_help(&self) -> Result<()> {
        let Self {
            name,
            title,
            about,
            frames,
            ..
        } = self;
        let save = match self.empty {
            Some(_) => {
                "\n  --save FILE  resume from this file if it exists, and save there at the end"
            }
            None => "",
        };
        Ok(writeln!(
            std::io::stdout(),
            "{title}: {about}

Usage: cargo run --release --example {name} -- [OPTIONS]

It plays without a display and saves the last frame. To play it in a window, build it
with `--features app`, and give neither --frames nor --out.

Options:
  --frames N   how many frames to play [default: {frames}]
  --out FILE   where to save the last one, as a PNG [default: {name}.png]
  --seed N     the seed of its random numbers [default: {DEFAULT_SEED}]{save}
  --debug      draw names, bounds and hit areas
  -h, --help   print this"
        )?)
    }

    fn start(self, options: &Options, build: impl FnOnce(u64) -> Result<World>) -> Result<()> {
        let Self {
            name,
            empty,
            has_user_files,
            ..
        } = self;
        let has_window = cfg!(any(feature = "app", feature = "macroquad"))
            && options.frames.is_none()
            && options.out.is_none();
        let build = || -> Result<World> {
            let new_game = || build(options.seed.unwrap_or(DEFAULT_SEED));
            let mut world = match (&options.save, empty) {
                (None, _) => new_game()?,
                (Some(path), Some(empty)) => autosave::resume(path, empty()?, new_game)?,
                (Some(_), None) => {
                    return Err(pleach::Error::other("this example cannot be saved"));
                }
            };
            if has_user_files {
                world.insert_resource(match has_window {
                    true => UserFiles::open(&format!("pleach-{name}"))?,
                    false => UserFiles::in_memory(),
                });
            }
            if options.debug {
                world.insert(world.root(), DebugOverlay::default())?;
            }
            Ok(world)
        };
        #[cfg(any(feature = "app", feature = "macroquad"))]
        if has_window {
            return self.play_in_window(build);
        }
        self.play_headless(options, &mut build()?)
    }

    #[cfg(feature = "app")]
    fn play_in_window(self, build: impl FnOnce() -> Result<World>) -> Result<()> {
        let app = pleach_app::App::new(self.title);
        app.size(self.width, self.height).start(build)
    }

    #[cfg(all(feature = "macroquad", not(feature = "app")))]
    fn play_in_window(self, build: impl FnOnce() -> Result<World>) -> Result<()> {
        let window = pleach::Window::new(self.title);
        window.size(self.width, self.height).run(build()?)
    }

    fn play_headless(mut self, options: &Options, world: &mut World) -> Result<()> {
        let mut canvas = CpuCanvas::new(self.width, self.height)?;
        world.resource_or_default::<Audio>().disconnect();
        world.input(Input::resize(canvas.size()))?;
        let frames = options.frames.map_or(self.frames, NonZeroU32::get);
        let (mut played, mut updating) = (0, Duration::ZERO);
        while played < frames && world.resource::<Quit>().is_err() {
            (self.script)(world, played)?;
            let start = Instant::now();
            world.update(DT)?;
            updating += start.elapsed();
            // So a run is the same however fast the disk is.
            world.assets().wait()?;
            played += 1;
        }
        let per_frame = updating / played.max(1);
        if options.save.is_some() {
            world.broadcast(Quit);
            world.settle()?;
        }

        let start = Instant::now();
        canvas.clear(Color::BLACK);
        let images = ImageCounts::render(world, &mut canvas)?;
        let picture = canvas.to_image();
        let drawing = start.elapsed();

        let path = options
            .out
            .clone()
            .unwrap_or_else(|| format!("{}.png", self.name).into());
        picture.save_png(&path)?;
        let ms = |time: Duration| time.as_secs_f64() * 1000.0;
        Ok(writeln!(
            std::io::stdout(),
            "{}: {played} frames, {:.3} ms per frame to update {} entities, {:.1} ms to draw the last on the CPU\n\
             It drew {images}\n\
             The picture is in {}",
            self.name,
            ms(per_frame),
            world.entity_count(),
            ms(drawing),
            std::path::absolute(&path)?.display(),
        )?)
    }
}
