use crate::support::*;
use pleach::Result;
use pleach::prelude::*;
use pleach_audio::{PlaySound, RecordingMixer, Sound, Speaker};
use pleach_tests::heap::allocations;

#[test]
fn each_sound_finishes_once_for_its_node_or_for_all() -> Result<()> {
    let mut stage = Stage::new();
    let root = stage.world.root();
    let [owner, other] = [(); 2].map(|()| stage.world.spawn(root, Ear::default()).unwrap());
    let own = stage.world.play_on(owner, level(0.1))?;
    let free = stage.world.play(level(9.0))?;
    stage.listen(0.1);
    assert!(stage.world.get::<Ear>(owner)?.0.is_empty());
    stage.listen(DT);
    free.stop();
    stage.listen(0.1);

    let heard = |node| -> Vec<_> {
        let events = stage.world.get::<Ear>(node).unwrap().0.iter();
        events
            .map(|event| (event.voice.clone(), event.source, event.was_stopped))
            .collect()
    };
    assert_eq!(
        heard(owner),
        [(own, Some(owner), false), (free.clone(), None, true)]
    );
    assert_eq!(heard(other), [(free, None, true)]);
    Ok(())
}

#[derive(Component)]
struct Herald;

#[behavior]
impl Herald {
    #[script]
    async fn announce(me: Script<Self>) -> HookResult {
        me.with(|_, ctx| ctx.play(level(0.2)))??.await;
        me.with(|_, ctx| ctx.play_on(ctx.entity(), level(0.1)))??
            .await;
        me.with(|_, ctx| ctx.despawn(ctx.entity()))?;
        Ok(())
    }
}

#[test]
fn a_script_awaits_sounds_for_as_long_whether_or_not_they_are_heard() -> Result<()> {
    let frames = |set_up: fn(&mut World) -> Result<()>| -> Result<_> {
        let mut world = World::new();
        set_up(&mut world)?;
        let herald = world.spawn(world.root(), Herald)?;
        let is_there = |_: &u32| world.update(DT).is_ok() && world.contains(herald);
        Ok((0..100).take_while(is_there).count())
    };
    assert_eq!(
        frames(|world| RecordingMixer::connect(world).map(drop))?,
        32
    );
    assert_eq!(
        frames(|world| world.audio().map(|audio| audio.disconnect()))?,
        32
    );
    Ok(())
}

#[test]
fn the_cap_keeps_music_then_the_loudest_then_the_newest() -> Result<()> {
    let mut stage = Stage::new();
    stage.world.audio()?.set_max_voices(3)?;
    stage
        .world
        .play_music(Sound::new(tone(100.0, 1.0)).volume(0.2), 0.0)?;
    let loud = stage.world.play(Sound::new(tone(200.0, 1.0)).volume(2.0))?;
    stage.world.play(tone(300.0, 1.0))?;
    stage.world.play(tone(400.0, 1.0))?;
    stage.world.play(Sound::new(tone(500.0, 1.0)).volume(0.5))?;
    let frequencies = [100.0, 200.0, 300.0, 400.0, 500.0];
    assert_near(
        stage.strengths(frequencies),
        [0.05, 0.5, 0.0, 0.25, 0.0],
        0.003,
    );
    loud.stop();
    assert_near(
        stage.strengths(frequencies),
        [0.05, 0.0, 0.25, 0.25, 0.0],
        0.003,
    );
    assert!(stage.world.audio()?.set_max_voices(0).is_err());
    Ok(())
}

#[test]
fn a_sound_keeps_its_time_while_it_is_not_heard() -> Result<()> {
    let mut stage = Stage::new();
    stage.world.play(Sound::new(clock()).start_at(0.1))?;
    stage.listen(0.1);
    stage.world.audio()?.set_master_volume(0.0)?;
    stage.listen(0.47);
    stage.world.audio()?.set_master_volume(1.0)?;
    assert_near(stage.settled(), [0.7; 2], 1e-3);
    Ok(())
}

#[test]
fn loops_cannot_pile_up_without_end() -> Result<()> {
    let mut stage = Stage::new();
    let sound = Sound::new(level(0.1)).looping().volume(0.1);
    let played = std::iter::repeat_with(|| stage.world.play(&sound)).take(20_000);
    assert_eq!(played.filter(Result::is_ok).count(), 16_384);
    assert_near(stage.settled(), [32.0 * 0.025; 2], 1e-3);
    Ok(())
}

#[test]
fn dropping_the_world_finishes_its_sounds() -> Result<()> {
    let mut stage = Stage::new();
    let music = stage.world.play_music(level(1.0), 0.0)?;
    stage.listen(0.1);
    drop(stage);
    assert!(music.is_finished());
    Ok(())
}

#[test]
fn a_steady_frame_allocates_nothing_but_the_mixers_samples() -> Result<()> {
    let mut stage = Stage::new();
    let scene = stage.world.spawn(stage.world.root(), Scene)?;
    stage.world.spawn(stage.world.root(), Camera::new(scene))?;
    let hum = Sound::new(level(0.1))
        .looping()
        .spatial(400.0)
        .follow_time_scale();
    let node = stage
        .world
        .spawn(scene, (Transform::default(), Speaker::new(hum)))?;
    stage.world.play_music(level(0.1), 5.0)?;
    // This leaves room for nearly as many samples again.
    [1.0, DT, DT]
        .into_iter()
        .try_for_each(|dt| stage.world.update(dt))?;
    let count = allocations(|| {
        for _ in 0..20 {
            stage.world.get_mut::<Transform>(node).unwrap().position.x += 1.0;
            stage.world.update(DT).unwrap();
        }
    });
    assert_eq!(count, 0);
    Ok(())
}
