//! An output for tests.

use crate::output::{Output, manager_settings};
use crate::{Bus, PlaySound};
use kira::AudioManager;
use kira::backend::{Backend, Renderer};
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use pleach::{Entity, Result, World};
use std::cell::RefCell;
use std::convert::Infallible;
use std::rc::Rc;
use std::{fmt, mem};

/// Takes a world's sound in place of a device, and keeps the mixed samples and a list of what was played.
///
/// Each update mixes its `dt` of sound, and first waits for any clip that a sound needs. So the same calls give the
/// same samples on every run. They take 384 kB for each second, until you take them.
///
/// ```
/// use pleach::prelude::*;
/// use pleach_audio::{AudioClip, RecordingMixer, PlaySound, Sound};
///
/// let mut world = World::new();
/// let mixer = RecordingMixer::connect(&mut world)?;
/// world.play(Sound::new(AudioClip::from_fn(8000, 1.0, |_| 0.5)?).pan(-1.0))?;
/// world.update(0.5)?;
///
/// let samples = mixer.take_samples();
/// assert_eq!(samples.len(), 24_000);
/// assert!(samples.iter().all(|&[left, right]| left > 0.5 && right == 0.0));
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Clone)]
pub struct RecordingMixer(Rc<RefCell<Recording>>);

struct Recording {
    manager: AudioManager<NoDevice>,
    samples: Vec<[f32; 2]>,
    played: Vec<PlayedSound>,
    /// The seconds that have passed.
    time: f64,
}

/// A sound that began, as a [`RecordingMixer`] lists it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayedSound {
    /// Its clip's name, or nothing for a clip that has none.
    pub name: String,
    /// The seconds from when the mixer was connected.
    pub time: f32,
    /// Its bus.
    pub bus: Bus,
    /// The node that it belongs to.
    pub source: Option<Entity>,
    /// Its own volume, with any random variation.
    pub volume: f32,
    /// Its own pitch, with any random variation.
    pub pitch: f32,
}

impl RecordingMixer {
    /// How many samples it mixes in a channel for each second.
    pub const SAMPLE_RATE: u32 = 48_000;

    /// Sends a world's sound to a new mixer from now on.
    ///
    /// # Errors
    /// As for [`PlaySound::audio`].
    pub fn connect(world: &mut World) -> Result<Self> {
        let Ok(manager) = AudioManager::<NoDevice>::new(manager_settings());
        let mixer = Self(Rc::new(RefCell::new(Recording {
            manager,
            samples: Vec::new(),
            played: Vec::new(),
            time: 0.0,
        })));
        world.audio()?.set_output(Output::Mixer(mixer.clone()));
        Ok(mixer)
    }

    /// The left and right samples that were mixed since the last call.
    pub fn take_samples(&self) -> Vec<[f32; 2]> {
        mem::take(&mut self.0.borrow_mut().samples)
    }

    /// The sounds that began since the last call, in order. It lists those that could not be heard too.
    pub fn take_played(&self) -> Vec<PlayedSound> {
        mem::take(&mut self.0.borrow_mut().played)
    }

    pub(crate) fn play(&self, sound: StaticSoundData) -> Option<StaticSoundHandle> {
        self.0.borrow_mut().manager.play(sound).ok()
    }

    pub(crate) fn note(&self, playback: &crate::playback::Playback) {
        let recording = &mut *self.0.borrow_mut();
        recording.played.push(PlayedSound {
            name: playback.source.name().unwrap_or_default().to_owned(),
            time: recording.time as f32,
            bus: playback.bus(),
            source: playback.node,
            volume: playback.volume.value(),
            pitch: playback.settings.pitch,
        });
    }

    pub(crate) fn mix(&self, dt: f32) {
        let recording = &mut *self.0.borrow_mut();
        let count_at = |time: f64| (time * f64::from(Self::SAMPLE_RATE)).round() as usize;
        let before = count_at(recording.time);
        recording.time += f64::from(dt);
        let start = recording.samples.len();
        (recording.samples).resize(start + count_at(recording.time) - before, [0.0; 2]);
        if let Some(renderer) = &mut recording.manager.backend_mut().0 {
            renderer.on_start_processing();
            renderer.process(recording.samples[start..].as_flattened_mut(), 2);
            // This is also when the sounds tell their handles where they are.
            renderer.on_start_processing();
        }
    }
}

impl fmt::Debug for RecordingMixer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RecordingMixer").finish_non_exhaustive()
    }
}

/// A back end that mixes only when it is asked to.
struct NoDevice(Option<Renderer>);

impl Backend for NoDevice {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _buffer_size: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), RecordingMixer::SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}
