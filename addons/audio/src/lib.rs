//! Sound and music for [Pleach](pleach) games.
//!
//! Bring [`PlaySound`] into scope, and any hook can play a WAV, Ogg Vorbis or MP3 file from the game's
//! [assets](pleach::Assets). There is nothing to set up.
//!
//! ```
//! use pleach::prelude::*;
//! use pleach_audio::{RecordingMixer, PlaySound, Sound};
//!
//! #[derive(Component)]
//! struct Bell;
//!
//! #[behavior]
//! impl Bell {
//!     #[on]
//!     fn tapped(&self, _: &Tap, ctx: &mut Ctx) -> HookResult {
//!         ctx.play(Sound::new("bell.ogg").vary_pitch(0.05))?;
//!         Ok(())
//!     }
//! }
//!
//! // A test listens through a mixer, which needs no device.
//! let mut world = World::new();
//! # world.assets().insert("bell.ogg", pleach_audio::AudioClip::from_fn(8000, 1.0, |_| 0.5)?);
//! let mixer = RecordingMixer::connect(&mut world)?;
//! world.spawn(world.root(), (Bell, HitArea::circle(20.0)))?;
//! world.tap(Vec2::ZERO)?;
//! world.update(0.1)?;
//! assert_eq!(mixer.take_played()[0].name, "bell.ogg");
//! # Ok::<(), pleach::Error>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Playing effects and music | [`PlaySound`], [`Sound`] |
//! | A sound that lasts as long as its node | [`Speaker`] |
//! | Changing, stopping or awaiting a sound | [`Voice`], [`SoundFinished`] |
//! | Volumes, and the cap on voices | [`Audio`], [`Bus`] |
//! | Loading ahead, or making sound in code | [`AudioClip`] |
//! | Tests | [`RecordingMixer`] |
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `device` | Playing through the sound card or the browser. **Nothing is heard without it.** On Linux it needs ALSA's headers to build: `libasound2-dev` on Debian and Ubuntu |
//! | `serde` | Saving a [`Speaker`] |

#![forbid(unsafe_code)]

mod audio;
mod calls;
mod channel;
mod clip;
mod decode;
mod device;
mod listener;
mod mixer;
mod number;
mod output;
mod pass;
mod playback;
mod ramp;
mod sound;
mod speaker;
mod voice;

pub use audio::{Audio, Bus};
pub use calls::PlaySound;
pub use clip::AudioClip;
pub use mixer::{PlayedSound, RecordingMixer};
pub use sound::Sound;
pub use speaker::Speaker;
pub use voice::{SoundFinished, Voice};
