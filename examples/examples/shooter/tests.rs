//! The game, played through its input.

use pleach::RecordingCanvas;
use pleach::{Gamepad, GamepadButton, GamepadStick, Gamepads, prelude::*};
use pleach_audio::RecordingMixer;
use pleach_examples::{DT, hold, strike};
use pleach_tests::{heap, soak};

use crate::bullets::Bullet;
use crate::controls::Action;
use crate::level::Score;
use crate::player::{SPEED, Ship};
use crate::screens::Page;
use crate::{FIELD, autopilot, build};

#[global_allocator]
static HEAP: heap::Counting = heap::Counting;

fn score(world: &World) -> Score {
    world.resource::<Score>().unwrap().clone()
}

fn menu(world: &World) -> Option<Page> {
    world.query::<&Page>().next().copied()
}

fn bullets(world: &World) -> Vec<Vec2> {
    world
        .query::<&Bullet>()
        .map(|bullet| bullet.position)
        .collect()
}

/// Lets the autopilot play from the title screen until a test passes.
fn play_until(mut is_done: impl FnMut(&World, u32) -> bool) -> World {
    let mut world = build(1).unwrap();
    for frame in 0..6000 {
        autopilot::play(&mut world, frame).unwrap();
        world.update(DT).unwrap();
        if is_done(&world, frame) {
            return world;
        }
    }
    panic!("it never happened: {:?}", score(&world));
}

#[test]
fn the_boss_is_beaten_through_thousands_of_bullets_and_the_same_seed_plays_the_same() {
    let [first, second] = [(); 2].map(|()| {
        let mut most = 0;
        let world = play_until(|world, _| {
            most = most.max(world.query::<&Bullet>().count());
            score(world).wave == 4
        });
        assert!(most > 2000, "only {most} bullets");
        (score(&world), bullets(&world))
    });
    // Two waves and the boss are worth this much. Its turrets may go down with it, for no points.
    assert!(first.0.points >= 8_500);
    assert_eq!(first, second);
}

#[test]
fn pausing_freezes_the_bullets_until_the_button_is_clicked() {
    let mut world = play_until(|_, frame| frame == 100);
    world.input(Input::resize(FIELD.size())).unwrap();
    strike(&mut world, Key::Escape).unwrap();
    let before = bullets(&world);
    world.update(1.0).unwrap();
    assert_eq!(
        (menu(&world), bullets(&world)),
        (Some(Page::Paused), before.clone())
    );

    world.tap(Vec2::new(480.0, 345.0)).unwrap();
    world.update(DT).unwrap();
    assert_eq!(menu(&world), None);
    assert_ne!(bullets(&world), before);
}

#[test]
fn slow_motion_slows_the_battle_and_not_the_hud() {
    let mut world = play_until(|world, _| score(world).wave == 1);
    let shows_banner = |world: &mut World| {
        let mut canvas = RecordingCanvas::new(FIELD.size());
        world.render(&mut canvas).unwrap();
        canvas.texts().any(|text| text == "WAVE 1")
    };
    assert!(shows_banner(&mut world));
    let bullet = Bullet {
        position: Vec2::new(5.0, 590.0),
        velocity: Vec2::NEG_Y * 10.0,
        color: Color::WHITE,
    };
    let bullet = world.spawn_detached(bullet).unwrap();

    hold(&mut world, Key::LeftShift, true).unwrap();
    (0..90).for_each(|_| world.update(DT).unwrap());
    let travelled = 590.0 - world.get::<Bullet>(bullet).unwrap().position.y;
    assert!((travelled - 15.0 * 0.35).abs() < 0.01, "{travelled}");
    assert!(!shows_banner(&mut world));
}

#[test]
fn doing_nothing_ends_the_game_and_a_new_one_starts_clean() {
    let mut world = build(1).unwrap();
    strike(&mut world, Key::Enter).unwrap();
    for _ in 0..5000 {
        if menu(&world).is_none() {
            world.update(DT).unwrap();
        }
    }
    assert_eq!(
        (menu(&world), score(&world).lives),
        (Some(Page::GameOver), 0)
    );

    strike(&mut world, Key::Enter).unwrap();
    assert_eq!((menu(&world), score(&world).lives), (None, 3));
    assert_eq!(bullets(&world), []);
}

fn texts(world: &mut World) -> Vec<String> {
    let mut canvas = RecordingCanvas::new(FIELD.size());
    world.update(0.0).unwrap();
    world.render(&mut canvas).unwrap();
    canvas.texts().map(String::from).collect()
}

fn push(world: &mut World, buttons: &[GamepadButton]) {
    for &button in buttons {
        world.input(Input::GamepadDown(Gamepad(0), button)).unwrap();
        world.input(Input::GamepadUp(Gamepad(0), button)).unwrap();
    }
}

#[test]
fn a_gamepad_flies_fires_and_rumbles_and_unplugging_it_pauses() -> pleach::Result<()> {
    let (mut world, pad) = (build(1)?, Gamepad(0));
    push(&mut world, &[GamepadButton::Start]);
    world.input(Input::GamepadStick(
        pad,
        GamepadStick::Left,
        Vec2::new(-0.6, 0.0),
    ))?;
    world.input(Input::GamepadPressure(
        pad,
        GamepadButton::RightTrigger,
        0.9,
    ))?;
    world.update(0.1)?;
    let ship = world.single::<Ship>()?;
    assert!((world.world_position(ship)?.x - (480.0 - 0.05 * SPEED)).abs() < 0.01);
    assert_eq!(bullets(&world).len(), 2);

    world.send(ship, crate::bullets::Shot)?;
    world.settle()?;
    assert_eq!(world.resource_mut::<Gamepads>()?.take_rumbles().count(), 1);
    world.input(Input::GamepadDisconnected(pad))?;
    assert_eq!(menu(&world), Some(Page::Paused));
    Ok(())
}

#[test]
fn the_controls_can_be_changed_with_a_gamepad_alone() -> pleach::Result<()> {
    use GamepadButton::*;
    let mut world = build(1)?;
    push(&mut world, &[DPadDown, South]);
    push(
        &mut world,
        &[DPadDown, DPadDown, DPadDown, DPadDown, South, LeftTrigger],
    );
    let conflict = "Fire and Slow Time have swapped.";
    assert!(texts(&mut world).iter().any(|text| text == conflict));

    push(&mut world, &[East]);
    let help = "Left Trigger fires  ·  Gamepad South slows time  ·  Gamepad Start pauses";
    assert!(texts(&mut world).iter().any(|text| text == help));
    push(&mut world, &[DPadUp, South]);
    world.input(Input::GamepadDown(Gamepad(0), LeftTrigger))?;
    world.update(0.1)?;
    assert_eq!(bullets(&world).len(), 2);
    Ok(())
}

#[test]
fn escape_cancels_a_change_and_reset_undoes_one_and_each_change_is_saved() -> pleach::Result<()> {
    let (mut world, files) = (build(1)?, pleach::UserFiles::in_memory());
    world.insert_resource(files.clone());
    let mut saved_after = |keys: &[Key]| {
        keys.iter().try_for_each(|&key| strike(&mut world, key))?;
        let mut later = build(1)?;
        later.insert_resource(files.clone());
        later
            .update(0.0)
            .map(|()| later.bindings().of(Action::Left)[0])
    };
    assert_eq!(
        saved_after(&[Key::Down, Key::Enter, Key::Enter, Key::Escape])?,
        Key::Left.into()
    );
    assert_eq!(saved_after(&[Key::Enter, Key::J])?, Key::J.into());
    assert_eq!(saved_after(&[Key::Up, Key::Enter])?, Key::Left.into());
    Ok(())
}

#[test]
fn thumbs_get_controls_of_their_own() -> pleach::Result<()> {
    let mut world = build(1)?;
    world.input(Input::resize(FIELD.size()))?;
    let touch = |finger, x, y| {
        Input::PointerDown(
            Pointer::Touch(finger),
            PointerButton::Primary,
            Vec2::new(x, y),
        )
    };
    strike(&mut world, Key::Enter)?;
    assert!(!texts(&mut world).contains(&"Fire".into()));
    world.input(touch(0, 480.0, 100.0))?;
    assert!(texts(&mut world).contains(&"Fire".into()));
    world.input(touch(1, 870.0, 490.0))?;
    world.update(0.1)?;
    assert_eq!(bullets(&world).len(), 2);
    Ok(())
}

#[test]
fn a_game_has_music_and_effects_that_do_not_clip_and_falls_silent_when_paused() {
    let mut world = build(1).unwrap();
    let mixer = RecordingMixer::connect(&mut world).unwrap();
    let peak = || {
        mixer
            .take_samples()
            .into_iter()
            .flatten()
            .map(f32::abs)
            .fold(0.0, f32::max)
    };
    for frame in 0..400 {
        autopilot::play(&mut world, frame).unwrap();
        world.update(DT).unwrap();
    }
    let played = mixer.take_played();
    for name in ["click", "battle", "shot", "explosion"] {
        assert!(played.iter().any(|sound| sound.name == name), "{name}");
    }
    let loudest = peak();
    assert!((0.3..1.0).contains(&loudest), "{loudest}");

    strike(&mut world, Key::Escape).unwrap();
    let peaks = [(); 2].map(|()| world.update(2.0).map(|()| peak()).unwrap());
    assert!(peaks[0] > 0.0 && peaks[1] == 0.0, "{peaks:?}");
}

#[test]
fn a_long_game_does_not_grow() {
    soak::soak(&mut build(1).unwrap(), 6000, autopilot::play);
}
