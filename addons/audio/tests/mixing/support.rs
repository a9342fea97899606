use pleach::prelude::*;
use pleach_audio::{AudioClip, RecordingMixer, SoundFinished};
use std::f32::consts::TAU;

pub const DT: f32 = 0.01;
pub const RATE: f32 = RecordingMixer::SAMPLE_RATE as f32;

pub struct Stage {
    pub world: World,
    pub mixer: RecordingMixer,
}

impl Stage {
    pub fn new() -> Self {
        let mut world = World::new();
        let mixer = RecordingMixer::connect(&mut world).unwrap();
        Self { world, mixer }
    }

    /// Runs the world for some seconds, and gives what was heard.
    pub fn listen(&mut self, seconds: f32) -> Vec<[f32; 2]> {
        for _ in 0..(seconds / DT).round() as u32 {
            self.world.update(DT).unwrap();
        }
        self.mixer.take_samples()
    }

    /// The left and right sample, once a change has had time to be heard.
    pub fn settled(&mut self) -> [f32; 2] {
        *self.listen(0.03).last().unwrap()
    }

    /// How strong each frequency is on the left, once a change has had time to be heard.
    pub fn strengths<const N: usize>(&mut self, frequencies: [f32; N]) -> [f32; N] {
        self.settled();
        let heard = self.listen(0.1);
        frequencies.map(|frequency| strength(&heard, 0, frequency))
    }
}

/// A sine wave that peaks at a quarter.
pub fn tone(frequency: f32, seconds: f32) -> AudioClip {
    AudioClip::from_fn(24_000, seconds, |time| {
        0.25 * (TAU * frequency * time).sin()
    })
    .unwrap()
}

/// A clip that holds a quarter, and so shows its gain.
pub fn level(seconds: f32) -> AudioClip {
    AudioClip::from_fn(8000, seconds, |_| 0.25).unwrap()
}

/// A second whose samples are their own times, and so show its position.
pub fn clock() -> AudioClip {
    AudioClip::from_fn(RecordingMixer::SAMPLE_RATE, 1.0, |time| time).unwrap()
}

/// The amplitude of one frequency in one channel.
pub fn strength(samples: &[[f32; 2]], channel: usize, frequency: f32) -> f32 {
    let turn = |index: usize| Vec2::from_angle(TAU * frequency * index as f32 / RATE);
    let sum: Vec2 = (samples.iter().enumerate())
        .map(|(index, pair)| turn(index) * pair[channel])
        .sum();
    2.0 * sum.length() / samples.len() as f32
}

#[track_caller]
pub fn assert_near<const N: usize>(found: [f32; N], expected: [f32; N], tolerance: f32) {
    let is_near = found
        .iter()
        .zip(expected)
        .all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_near, "{found:?} is not {expected:?}");
}

/// Keeps the events that its node gets.
#[derive(Component, Default)]
pub struct Ear(pub Vec<SoundFinished>);

#[behavior]
impl Ear {
    #[on]
    fn finished(&mut self, event: &SoundFinished) {
        self.0.push(event.clone());
    }
}
