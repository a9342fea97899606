//! The game, played through input alone.

use pleach::{Gamepad, GamepadButton, Result, UserFiles, prelude::*};
use pleach_audio::{Bus, PlaySound, RecordingMixer};
use pleach_examples::{DT, hold, strike};
use pleach_tests::heap;

use crate::autopilot::Autopilot;
use crate::controls::Action;
use crate::hero::Hero;
use crate::hud::Notices;
use crate::screens::Page;
use crate::stage::{Stage, Tally};
use crate::things::Coin;
use crate::{SCREEN, build, saves};

#[global_allocator]
static HEAP: heap::Counting = heap::Counting;

/// One run of the program.
struct Game {
    world: World,
    autopilot: Autopilot,
}

impl Game {
    /// Starts it with the player's files, and waits for the title.
    fn start(files: &UserFiles) -> Result<Self> {
        let (mut world, autopilot) = (build()?, Autopilot::default());
        world.insert_resource(files.clone());
        world.audio()?.disconnect();
        world.input(Input::resize(SCREEN))?;
        while world.single::<Page>().is_err() {
            world.update(DT)?;
            world.assets().wait()?;
        }
        Ok(Self { world, autopilot })
    }

    fn wait(&mut self, frames: u32) -> Result<()> {
        (0..frames).try_for_each(|_| self.world.update(DT))
    }

    fn strike(&mut self, keys: &[Key]) -> Result<()> {
        keys.iter()
            .try_for_each(|&key| strike(&mut self.world, key))
    }

    fn play_until(&mut self, is_done: impl Fn(&Self) -> bool) -> Result<()> {
        for frame in 0..20_000 {
            if is_done(self) {
                return Ok(());
            }
            self.autopilot.play(&mut self.world, frame)?;
            self.world.update(DT)?;
        }
        panic!("stuck at {} in {:?}", self.feet(), self.progress());
    }

    fn is_showing(&self, page: Page) -> bool {
        self.world.query::<&Page>().any(|shown| *shown == page)
    }

    fn progress(&self) -> Option<(usize, Tally)> {
        let stage = self.world.query::<&Stage>().next();
        stage.map(|stage| (stage.number, stage.tally))
    }

    fn feet(&self) -> Vec2 {
        let hero = self.world.query::<(&Transform, With<Hero>)>().next();
        hero.map_or(Vec2::ZERO, |(transform, ())| transform.position)
    }

    fn sees_hero(&self) -> Result<bool> {
        let view = self.world.camera_view(self.world.single::<Camera>()?)?;
        Ok(view.visible_rect().contains(self.feet()))
    }

    fn text(&self, start: &str) -> Option<(Vec2, String)> {
        let mut texts = self.world.query::<(Entity, &Text)>();
        let (node, text) = texts.find(|(_, text)| text.text.starts_with(start))?;
        Some((self.world.world_position(node).ok()?, text.text.to_string()))
    }

    fn touch(&mut self, finger: u64, at: Vec2, is_down: bool) -> Result<()> {
        let input = if is_down {
            Input::PointerDown
        } else {
            Input::PointerUp
        };
        self.world
            .input(input(Pointer::Touch(finger), PointerButton::Primary, at))
    }

    fn tap(&mut self, at: Vec2) -> Result<()> {
        self.touch(9, at, true).and(self.touch(9, at, false))
    }
}

#[test]
fn it_is_played_to_the_end_with_a_restart_on_the_way() -> Result<()> {
    let files = UserFiles::in_memory();
    let mut game = Game::start(&files)?;
    assert!(game.text("Continue").is_none());
    game.play_until(|game| matches!(game.progress(), Some((1, _))))?;
    // A crash at this point would lose nothing.
    let mut after_crash = Game::start(&files)?;
    after_crash.strike(&[Key::Enter])?;
    assert_eq!(after_crash.progress(), game.progress());

    game.play_until(|game| game.feet().x > 1500.0)?;
    game.strike(&[Key::Escape])?;
    assert!(game.is_showing(Page::Paused));
    let state = |game: &Game| {
        (
            game.progress(),
            game.feet(),
            game.world.query::<&Coin>().count(),
        )
    };
    let saved = state(&game);
    drop(game);

    let mut game = Game::start(&files)?;
    game.strike(&[Key::Enter])?;
    assert_eq!(state(&game), saved);
    game.play_until(|game| game.is_showing(Page::Ending))?;

    let (_, summary) = game.text("Coins: ").expect("the ending has a summary");
    let coins: u32 = summary.split(' ').nth(1).unwrap().parse().unwrap();
    assert!(coins > saved.0.unwrap().1.coins, "{summary}");
    assert!(summary.contains(" of 200\n"), "{summary}");
    game.strike(&[Key::Enter])?;
    assert!(game.is_showing(Page::Title) && game.text("Continue").is_none());
    Ok(())
}

#[test]
fn a_tab_that_is_closed_in_the_cutscene_plays_it_again() -> Result<()> {
    let files = UserFiles::in_memory();
    let mut game = Game::start(&files)?;
    game.play_until(|game| game.text("The first is there").is_some())?;
    game.world.input(Input::Suspend)?;

    let mut game = Game::start(&files)?;
    game.strike(&[Key::Enter])?;
    game.wait(60)?;
    assert!(game.text("Bramble, wake up").is_some());
    assert!(game.sees_hero()?);
    game.play_until(|game| game.feet().x > 400.0)?;
    assert!(game.sees_hero()?);
    Ok(())
}

#[test]
fn the_cutscene_can_be_paused_and_left() -> Result<()> {
    let mut game = Game::start(&UserFiles::in_memory())?;
    game.play_until(|game| game.text("Bramble").is_some())?;
    game.strike(&[Key::Escape, Key::Escape])?;
    assert!(!game.is_showing(Page::Paused) && game.text("Bramble").is_some());
    game.strike(&[Key::Escape, Key::Up, Key::Enter])?;
    game.wait(1)?;
    assert!(game.is_showing(Page::Title) && game.text("Continue").is_some());
    assert!(game.progress().is_none() && game.text("Bramble").is_none());
    Ok(())
}

#[test]
fn the_water_sends_him_back_to_the_last_flag() -> Result<()> {
    let mut game = Game::start(&UserFiles::in_memory())?;
    game.play_until(|game| game.feet().x > 1100.0)?;
    let (hero, falls) = (
        game.world.single::<Hero>()?,
        game.progress().unwrap().1.falls,
    );
    let flag = game.world.get::<Hero>(hero)?.checkpoint;
    assert!(flag.x > 1000.0);

    hold(&mut game.world, Key::Right, true)?;
    let fell = (0..1200).any(|_| game.wait(1).is_ok() && game.progress().unwrap().1.falls > falls);
    assert!(fell && game.feet().distance(flag) < 1.0);
    Ok(())
}

#[test]
fn a_gamepad_alone_starts_runs_jumps_and_pauses_with_sound() -> Result<()> {
    let mut game = Game::start(&UserFiles::in_memory())?;
    let mixer = RecordingMixer::connect(&mut game.world)?;
    let pad = Gamepad(0);
    game.world
        .input(Input::GamepadDown(pad, GamepadButton::South))?;
    game.world
        .input(Input::GamepadUp(pad, GamepadButton::South))?;
    game.wait(5)?;
    let start = game.feet();
    game.world
        .input(Input::GamepadDown(pad, GamepadButton::DPadRight))?;
    game.world
        .input(Input::GamepadDown(pad, GamepadButton::South))?;
    game.wait(15)?;
    assert!(game.feet().x > start.x + 15.0 && game.feet().y < start.y - 40.0);
    let played: Vec<_> = mixer
        .take_played()
        .into_iter()
        .map(|sound| sound.name)
        .collect();
    assert_eq!(played, ["platformer/meadow.ogg", "platformer/jump.wav"]);

    game.world
        .input(Input::GamepadDown(pad, GamepadButton::Start))?;
    assert!(game.is_showing(Page::Paused));
    Ok(())
}

#[test]
fn fingers_alone_get_past_the_owl_and_pause() -> Result<()> {
    let mut game = Game::start(&UserFiles::in_memory())?;
    game.tap(game.text("New game").unwrap().0)?;
    for _ in 0..60 {
        if game.feet().x > 200.0 {
            break;
        }
        game.touch(0, Vec2::new(40.0, 120.0), true)?;
        game.world.input(Input::PointerMove(
            Pointer::Touch(0),
            Vec2::new(70.0, 100.0),
        ))?;
        game.tap(Vec2::new(280.0, 140.0))?;
        game.wait(20)?;
        game.touch(0, Vec2::new(70.0, 100.0), false)?;
    }
    assert!(game.feet().x > 200.0);
    game.tap(Vec2::new(SCREEN.x - 16.0, 16.0))?;
    assert!(game.is_showing(Page::Paused));
    Ok(())
}

#[test]
fn settings_survive_a_restart() -> Result<()> {
    let files = UserFiles::in_memory();
    let mut game = Game::start(&files)?;
    game.strike(&[Key::Down, Key::Enter, Key::Left, Key::Left])?;
    let music = game.world.audio()?.volume(Bus::Music);
    assert!(music < 1.0);
    // Up from the first row goes round to Back, and then to the last binding.
    game.strike(&[Key::Up, Key::Up, Key::Enter, Key::P, Key::Escape])?;

    let mut game = Game::start(&files)?;
    assert_eq!(game.world.audio()?.volume(Bus::Music), music);
    assert_eq!(game.world.bindings().of(Action::Pause)[0], Key::P.into());
    Ok(())
}

#[test]
fn a_damaged_save_is_reported_and_kept() -> Result<()> {
    let files = UserFiles::in_memory();
    files.write(saves::FILE, "(nodes: [(")?;
    let mut game = Game::start(&files)?;
    game.strike(&[Key::Enter])?;
    let notice = game.world.get::<Text>(game.world.single::<Notices>()?)?;
    assert!(notice.text.contains("line 1"), "{}", notice.text);
    assert!(game.is_showing(Page::Title));

    game.world.input(Input::Suspend)?;
    assert_eq!(files.read(saves::FILE)?.unwrap(), "(nodes: [(");
    Ok(())
}

#[test]
fn a_level_in_which_he_stands_still_allocates_nothing() -> Result<()> {
    let mut game = Game::start(&UserFiles::in_memory())?;
    game.strike(&[Key::Enter])?;
    game.wait(900)?;
    assert_eq!(heap::allocations(|| game.wait(300).unwrap()), 0);
    Ok(())
}
