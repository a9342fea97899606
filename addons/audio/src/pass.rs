//! The sounds' part of a frame.

use crate::channel::SILENCE;
use crate::output::{Output, Status};
use crate::playback::Ending;
use crate::{Audio, Bus, SoundFinished};
use pleach::{Error, FramePass, FramePoint, HookResult, Result, World, WorldView};
use std::task::Waker;

pub(crate) struct PlaySounds;

impl FramePass for PlaySounds {
    const POINT: FramePoint = FramePoint::End;

    fn run(world: &mut World) -> HookResult {
        if world.resource::<Audio>().is_err() {
            return Ok(());
        }
        Ok(world.with_resource(|world, audio: &mut Audio| {
            let dt = world.unscaled_dt();
            let begun = audio.begin_sounds(world);
            audio.cross_fade();
            let finished = audio.finish_sounds(world);
            audio.play_frame(dt);
            begun.and(finished)
        })??)
    }
}

/// Silences every sound while there are no frames. The next frame goes on with each from where it was.
pub(crate) struct HoldSounds;

impl FramePass for HoldSounds {
    const POINT: FramePoint = FramePoint::Suspend;

    fn run(world: &mut World) -> HookResult {
        if let Ok(audio) = world.resource::<Audio>() {
            (audio.voices.iter()).for_each(|voice| voice.state().fall_silent());
        }
        Ok(())
    }
}

/// A voice's claim to be heard.
pub(crate) struct Rank {
    is_music: bool,
    gain: f32,
    index: usize,
}

impl Audio {
    /// Brings each sound up to date with the world, and begins those whose clips are ready.
    fn begin_sounds(&mut self, world: &WorldView) -> Result<()> {
        let mixer = match &self.output {
            Output::Mixer(mixer) => Some(mixer),
            _ => None,
        };
        if mixer.is_some() && self.voices.iter().any(|voice| !voice.state().has_begun) {
            // The next frame reports any failure.
            _ = world.assets().wait();
        }
        let mut faults = Vec::new();
        for voice in &self.voices {
            let mut playback = voice.state();
            playback.follow_node(world);
            playback.follow_camera(world, self.listener);
            match (playback.try_to_begin(), mixer) {
                (Ok(true), Some(mixer)) => mixer.note(&playback),
                (Err(error), _) => faults.push(error.to_string()),
                _ => {}
            }
        }
        match faults.is_empty() {
            true => Ok(()),
            false => Err(Error::other(faults.join("; "))),
        }
    }

    /// Fades out the earlier music, once the current has begun or failed.
    fn cross_fade(&mut self) {
        let is_loading = self.music().is_some_and(|music| !music.state().has_begun);
        if !is_loading {
            for voice in self.music.outgoing.drain(..) {
                voice.state().stop_over(self.music.cross_fade);
            }
        }
    }

    fn finish_sounds(&mut self, world: &World) -> Result<()> {
        let mut result = Ok(());
        self.voices.retain(|voice| {
            let Some(ending) = voice.state().ending() else {
                return true;
            };
            let wakers = voice.state().finish(ending);
            wakers.into_iter().for_each(Waker::wake);
            let mut event = SoundFinished::new(voice.clone());
            event.was_stopped = ending == Ending::Stopped;
            match event.source {
                None => world.broadcast(event),
                Some(node) if world.is_mounted(node) => {
                    if let Err(error) = world.send(node, event) {
                        result = Err(error);
                    }
                }
                Some(_) => {}
            }
            false
        });
        result
    }

    /// Gives channels to the sounds that have the best claim, and moves them all on by `dt`.
    fn play_frame(&mut self, dt: f32) {
        let status = match self.voices.is_empty() {
            true => Status::Closed,
            false => self.output.open(),
        };
        self.rank_voices(dt);
        for (place, rank) in self.ranking.iter().enumerate() {
            let mut playback = self.voices[rank.index].state();
            if status == Status::Open && place < self.max_voices && rank.gain > SILENCE {
                let volume = self.mixed_volume(playback.bus());
                playback.sound(&self.output, volume, dt);
            } else {
                playback.fall_silent();
            }
            // Music waits for the browser, so that the player hears it from its start.
            let waits = status == Status::AwaitingGesture && playback.is_looping();
            if !waits || playback.is_stopping() {
                playback.advance(dt);
            }
        }
        if let Output::Mixer(mixer) = &self.output {
            mixer.mix(dt);
        }
    }

    fn rank_voices(&mut self, dt: f32) {
        self.ranking.clear();
        for (index, voice) in self.voices.iter().enumerate() {
            let playback = voice.state();
            let volume = self.mixed_volume(playback.bus());
            // A fade is heard in its first frame and in its last.
            let gain = playback
                .levels(volume, 0.0)
                .gain
                .max(playback.levels(volume, dt).gain);
            self.ranking.push(Rank {
                is_music: playback.bus() == Bus::Music && gain > SILENCE,
                gain,
                index,
            });
        }
        self.ranking.sort_unstable_by(|a, b| {
            (b.is_music.cmp(&a.is_music))
                .then(b.gain.total_cmp(&a.gain))
                .then(b.index.cmp(&a.index))
        });
    }
}

#[test]
fn a_suspended_game_is_silent_and_its_sounds_keep_their_places() -> Result<()> {
    use crate::{AudioClip, PlaySound, RecordingMixer};

    let mut world = World::new();
    let mixer = RecordingMixer::connect(&mut world)?;
    let last_sample = || mixer.take_samples().pop().unwrap()[0];
    world.play(AudioClip::from_fn(8000, 1.0, |time| time)?)?;
    world.update(0.25)?;

    world.input(pleach::Input::Suspend)?;
    // A device goes on while the world stands still.
    mixer.mix(0.5);
    assert_eq!(last_sample(), 0.0);

    world.input(pleach::Input::Resume)?;
    world.update(0.25)?;
    assert!((last_sample() - 0.5).abs() < 0.01);
    Ok(())
}
