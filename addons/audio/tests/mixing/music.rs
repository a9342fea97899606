use crate::support::*;
use pleach::prelude::*;
use pleach::{Asset, AssetFile, Result};
use pleach_audio::{AudioClip, Bus, PlaySound, RecordingMixer, Sound};
use std::sync::Barrier;

#[test]
fn a_loop_plays_its_introduction_once_and_then_repeats_to_the_sample() -> Result<()> {
    let mut stage = Stage::new();
    let voice = stage
        .world
        .play_music(Sound::new(clock()).looping_between(0.25, 0.5), 0.0)?;
    for (index, [left, _]) in stage.listen(1.6).into_iter().enumerate() {
        let expected = if index < 12_000 {
            index
        } else {
            12_000 + index % 12_000
        };
        assert_eq!((left * RATE).round() as usize, expected);
    }
    assert_near([voice.position()], [0.35], 1e-4);
    Ok(())
}

#[test]
fn music_loops_whole_with_no_gap() -> Result<()> {
    let mut stage = Stage::new();
    stage.world.play_music(level(0.1), 0.0)?;
    assert!(
        stage.listen(0.5)[10..]
            .iter()
            .all(|pair| (pair[0] - 0.25).abs() < 1e-5)
    );
    assert_eq!(stage.mixer.take_played()[0].bus, Bus::Music);
    Ok(())
}

#[test]
fn music_keeps_its_own_fade_if_that_is_longer_than_the_cross_fade() -> Result<()> {
    let heard = |fade_in, cross_fade| -> Result<_> {
        let mut stage = Stage::new();
        let sound = Sound::new(level(1.0)).fade_in(fade_in);
        stage.world.play_music(sound, cross_fade)?;
        Ok(stage.listen(0.2))
    };
    assert!(heard(3.0, 0.0)? == heard(0.0, 3.0)?);
    assert!(heard(3.0, 0.0)? != heard(0.0, 0.0)?);
    Ok(())
}

#[test]
fn a_loop_with_no_samples_in_it_is_reported() -> Result<()> {
    for (start, end) in [(2.0, 3.0), (0.5, 0.500_001)] {
        let mut stage = Stage::new();
        stage.world.assets().insert("theme", level(1.0));
        let voice = stage
            .world
            .play(Sound::new("theme").looping_between(start, end))?;
        let error = stage.world.update(DT).unwrap_err().to_string();
        assert!(
            error.contains("cannot play `theme`: it is 1 seconds long"),
            "{error}"
        );
        assert_eq!((stage.settled(), voice.is_finished()), ([0.0; 2], true));
    }
    Ok(())
}

#[test]
fn a_cross_fade_keeps_the_power_and_ends_the_old_music() -> Result<()> {
    let mut stage = Stage::new();
    let old = stage.world.play_music(tone(300.0, 1.0), 0.0)?;
    stage.listen(0.2);
    stage.world.play_music(tone(500.0, 1.0), 1.0)?;
    let mut last = 0.0;
    for _ in 0..11 {
        let heard = stage.listen(0.1);
        let [old, new] = [300.0, 500.0].map(|frequency| strength(&heard, 0, frequency));
        assert!(
            new > last && (old.hypot(new) - 0.25).abs() < 0.003,
            "{old} {new}"
        );
        last = new;
    }
    assert!(old.is_finished() && last > 0.249);

    stage.world.stop_music(0.1)?;
    assert_eq!(stage.world.audio()?.music(), None);
    stage.listen(0.1);
    assert_eq!(stage.settled(), [0.0; 2]);
    Ok(())
}

#[test]
fn asking_for_the_same_music_again_does_not_restart_it() -> Result<()> {
    let mut stage = Stage::new();
    stage.world.assets().insert("theme", clock());
    let first = stage.world.play_music("theme", 0.0)?;
    stage.listen(0.47);
    assert_eq!(stage.world.play_music("./theme", 1.0)?, first);
    assert_near(stage.settled(), [0.5; 2], 1e-3);
    first.stop();
    assert_ne!(stage.world.play_music("theme", 0.0)?, first);
    Ok(())
}

#[test]
fn the_old_music_plays_on_until_the_new_has_loaded() -> Result<()> {
    static GATE: Barrier = Barrier::new(5);

    /// Four of these keep every loading thread busy.
    #[derive(Clone)]
    struct Slow;

    impl Asset for Slow {
        async fn load(_: AssetFile) -> HookResult<Self> {
            GATE.wait();
            Ok(Self)
        }
    }

    let mut world = World::new();
    world.audio()?.disconnect();
    let old = world.play_music(level(1.0), 0.0)?;
    world.update(DT)?;
    for name in ["a", "b", "c", "d"] {
        world.assets().embed(name, b"");
        world.assets().load::<Slow>(name);
    }
    world
        .assets()
        .embed("new.ogg", include_bytes!("../files/mono.ogg"));
    let new = world.play_music("new.ogg", 0.0)?;
    (0..3).try_for_each(|_| world.update(DT))?;
    let while_loading = (old.is_finished(), new.position());
    GATE.wait();
    world.assets().wait()?;
    world.update(DT)?;
    assert_eq!(
        [while_loading, (old.is_finished(), new.position())],
        [(false, 0.0), (true, DT)]
    );
    Ok(())
}

#[test]
fn a_reloaded_loop_goes_on_with_the_new_samples() -> Result<()> {
    let mut stage = Stage::new();
    stage.world.assets().insert("theme", level(2.0));
    stage.world.play_music("theme", 0.0)?;
    stage.listen(1.47);
    stage.world.assets().insert(
        "theme",
        AudioClip::from_fn(RecordingMixer::SAMPLE_RATE, 1.0, |time| time)?,
    );
    assert_near(stage.settled(), [0.5; 2], 1e-3);
    Ok(())
}
