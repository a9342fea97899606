//! A game that uses every published crate. A hero falls onto a map's ground, with a sound, and the window closes.
//!
//! It counts frames and ignores the clock, so a slow machine plays it the same.

use std::cell::Cell;

use pleach::{CharacterMover, OrFail, Result, prelude::*};
use pleach_app::App;
use pleach_audio::{PlaySound, RecordingMixer};
use pleach_import::{Level, LevelRules, SpawnLevel};
use pleach_ui::{Layout, LayoutBox, label};

const FRAMES: u32 = 10;
const FRAME_SECONDS: f32 = 0.05;

#[derive(Component, Default)]
#[component(requires(CharacterMover::side_on(900.0)))]
struct Hero {
    times_drawn: Cell<u32>,
}

#[behavior]
impl Hero {
    fn update(
        &self,
        dt: f32,
        mover: &mut CharacterMover,
        transform: &mut Transform,
        ctx: &mut Ctx,
    ) -> Result<()> {
        let was_falling = !mover.is_on_floor();
        mover.move_and_slide(dt, transform, ctx)?;
        if was_falling && mover.is_on_floor() {
            ctx.play("landing.ogg")?;
        }
        Ok(())
    }

    fn render(&self, canvas: &mut dyn Canvas) {
        canvas.fill_circle(Vec2::ZERO, 6.0, Color::YELLOW);
        self.times_drawn.set(self.times_drawn.get() + 1);
    }
}

fn check(world: &World, mixer: &RecordingMixer) -> HookResult {
    let hero = world.single::<Hero>()?;
    let position = world.world_position(hero)?;
    assert!(
        position.abs_diff_eq(Vec2::new(80.0, 74.0), 0.1),
        "{position}"
    );
    assert!(world.get::<Hero>(hero)?.times_drawn.get() > 0);

    let played = mixer.take_played();
    let names: Vec<_> = played.iter().map(|sound| &sound.name).collect();
    assert_eq!(names, ["landing.ogg"]);
    assert!(
        mixer
            .take_samples()
            .iter()
            .any(|[left, _]| left.abs() > 0.01)
    );

    let title = world.find("title").or_fail("the title has gone")?;
    assert!(!world.get::<LayoutBox>(title)?.rect().is_empty());
    Ok(())
}

fn main() -> Result<()> {
    let mut world = World::new();
    let mixer = RecordingMixer::connect(&mut world)?;
    let field = world.assets().load::<Level>("field.tmx").wait()?;
    let rules = LevelRules::new()
        .solid_layer("Ground")
        .object("Hero", |_| Ok((Hero::default(), Hitbox::rect(12.0, 12.0)?)));
    world.spawn_level(world.root(), &field, &rules)?;
    let place = Layout::new().anchor(Anchor::TOP_CENTER);
    world.spawn(world.root(), (NodeKey::new("title"), label("Field"), place))?;

    let mut frame = 0;
    App::new("Field")
        .size(160, 96)
        .run_with(world, move |world, _| {
            world.update(FRAME_SECONDS)?;
            frame += 1;
            if frame == FRAMES {
                check(world, &mixer)?;
                println!("the hero has landed");
                world.insert_resource(Quit);
            }
            Ok(())
        })
}
