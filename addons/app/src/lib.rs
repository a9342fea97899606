//! A GPU window for [Pleach](pleach) games, on the desktop and the web.
//!
//! ```no_run
//! use pleach::prelude::*;
//! use pleach_app::App;
//!
//! fn main() -> pleach::Result<()> {
//!     let mut world = World::new();
//!     world.spawn(world.root(), (Text::new("Hello"), Transform::at(400.0, 300.0)))?;
//!     App::new("Hello").size(800, 600).run(world)
//! }
//! ```
//!
//! | For | See |
//! |---|---|
//! | Opening a window | [`App`] |
//! | Changing it from a hook | [`WindowSettings`], [`Cursor`] |
//! | What happens to it | [`FocusGained`], [`FocusLost`] |
//! | A fixed time step | [`App::fixed_step`], [`Interpolation`] |
//! | Drawing off screen, or in your own wgpu loop | [`GpuCanvas`] |
//!
//! The book's pages "A window" and "The web" are the guide to this crate.
//!
//! # Features
//!
//! It is built on winit and wgpu, whose types are not part of its API unless you ask for them.
//!
//! | Feature | Adds |
//! |---|---|
//! | `gamepads` | Input from gamepads, and rumble. Building it on Linux needs udev's headers, as in Debian's `libudev-dev` |
//! | `wgpu-31` | `GpuCanvas::with_device`, `GpuCanvas::draw_to_texture`, and that version of `wgpu` itself |

#![forbid(unsafe_code)]

mod app;
mod canvas;
mod events;
mod fixed_step;
mod game;
#[cfg(feature = "gamepads")]
mod gamepads;
mod settings;
mod window;

pub use app::App;
pub use canvas::{DrawOptions, DrawStats, GpuCanvas};
pub use events::{FocusGained, FocusLost};
pub use fixed_step::Interpolation;
pub use settings::{Cursor, WindowSettings};
#[cfg(feature = "wgpu-31")]
pub use wgpu;
