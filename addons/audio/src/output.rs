//! Where a world's sound goes.

use crate::{RecordingMixer, device};
use kira::AudioManagerSettings;
use kira::backend::Backend;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::track::MainTrackBuilder;

/// The highest cap on voices.
pub(crate) const MOST_CHANNELS: usize = 256;

pub(crate) enum Output {
    Device,
    Mixer(RecordingMixer),
    Nowhere,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Open,
    /// A browser plays nothing until the player has clicked or pressed a key.
    AwaitingGesture,
    Closed,
}

impl Output {
    /// Opens the device, the first time that it can be.
    pub fn open(&self) -> Status {
        match self {
            Self::Device => device::open(),
            Self::Mixer(_) => Status::Open,
            Self::Nowhere => Status::Closed,
        }
    }

    pub fn play(&self, sound: StaticSoundData) -> Option<StaticSoundHandle> {
        match self {
            Self::Device => device::play(sound),
            Self::Mixer(mixer) => mixer.play(sound),
            Self::Nowhere => None,
        }
    }
}

pub(crate) fn manager_settings<B: Backend<Settings: Default>>() -> AudioManagerSettings<B> {
    AudioManagerSettings {
        // A sound that has been stopped keeps its place until the next buffer.
        main_track_builder: MainTrackBuilder::new().sound_capacity(4 * MOST_CHANNELS),
        ..AudioManagerSettings::default()
    }
}
