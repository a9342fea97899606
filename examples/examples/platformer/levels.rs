//! The levels' files, and what their tiles and objects become.

use pleach::{CharacterMover, prelude::*};
use pleach_audio::AudioClip;
use pleach_import::{Aseprite, Level, LevelObject, LevelRules};

use crate::cutscene::{Beacon, Owl};
use crate::hero::{GRAVITY, Hero};
use crate::things::{self, Coin, Flag, Mushroom};
use crate::{asset, enemies};

/// Collision layers. Tiles and new hitboxes are on the first.
pub const GROUND: u32 = 1 << 0;
pub const HERO: u32 = 1 << 1;
pub const THINGS: u32 = 1 << 2;

/// In the order in which they are played. Each has the properties `title` and `music`.
pub const LEVELS: [&str; 3] = ["meadow.tmx", "cavern.tmx", "heights.tmx"];
/// The scenery behind the title and the ending.
pub const BACKDROP: &str = "title.tmx";

pub fn load_all(ctx: &Ctx) {
    for level in LEVELS.into_iter().chain([BACKDROP]) {
        ctx.assets().load::<Level>(&asset(level));
    }
    for actor in ["hedgehog", "flag", "mushroom", "goose"] {
        ctx.assets()
            .load::<Aseprite>(&asset(&format!("{actor}.aseprite")));
    }
    for image in ["lift.png", "icons.png"] {
        ctx.assets().load::<Image>(&asset(image));
    }
}

/// Starts to load the music that the levels name. They must have loaded.
pub fn load_music(ctx: &Ctx) -> HookResult {
    for file in LEVELS {
        let music: String = get(file, ctx)?.property("music")?;
        ctx.assets().load::<AudioClip>(&music);
    }
    Ok(())
}

pub fn get(file: &str, ctx: &Ctx) -> HookResult<Level> {
    Ok(ctx.assets().get(&asset(file))?)
}

pub fn art(actor: &str, ctx: &Ctx) -> HookResult<Aseprite> {
    Ok(ctx.assets().get(&asset(&format!("{actor}.aseprite")))?)
}

/// A sprite that stands on its node's origin, and plays a clip.
pub fn acting(art: &Aseprite, clip: &str) -> HookResult<(Sprite, SpriteAnimation)> {
    Ok((
        art.sprite(0)?.anchor(Anchor::BOTTOM_CENTER),
        art.animation(clip)?,
    ))
}

/// An object as the editor shows it.
fn animated(object: &LevelObject) -> HookResult<(Sprite, SpriteAnimation)> {
    Ok((object.sprite()?, object.animation()?))
}

/// A box that only the hero touches.
fn trigger(width: f32, height: f32) -> HookResult<Hitbox> {
    let area = Hitbox::rect(width, height)?.anchor(Anchor::BOTTOM_CENTER);
    Ok(area.passive().layers(THINGS).mask(HERO))
}

pub fn rules(level: &Level, ctx: &Ctx) -> HookResult<LevelRules<'static>> {
    let (hedgehog, flag) = (art("hedgehog", ctx)?, art("flag", ctx)?);
    let mushroom = art("mushroom", ctx)?;
    let lift = ctx.assets().get::<Image>(&asset("lift.png"))?.pixelated();
    let water_level = level.bounds().max.y - 20.0;

    Ok(LevelRules::new()
        .solid("ground")
        .one_way("plank")
        .layer("Thorns", |_| {
            Ok((
                enemies::Thorns,
                Hitbox::tiles().passable().layers(THINGS).mask(HERO),
            ))
        })
        .origin(Anchor::BOTTOM_CENTER)
        .object("Walls", |wall| Ok(wall.hitbox()?.solid().passive()))
        .object("Hero", move |start| {
            let body = Hitbox::rect(10.0, 14.0)?.anchor(Anchor::BOTTOM_CENTER);
            let hero = Hero::new(start.position(), water_level);
            let mover = CharacterMover::side_on(GRAVITY);
            Ok((hero, mover, body.layers(HERO), acting(&hedgehog, "idle")?))
        })
        .object("Beetle", |beetle| {
            Ok((enemies::beetle(beetle.position())?, animated(beetle)?))
        })
        .object("Bat", |bat| Ok((enemies::bat()?, animated(bat)?)))
        .object("Coin", |coin| {
            Ok((Coin, trigger(12.0, 14.0)?, animated(coin)?))
        })
        .object("Mushroom", move |_| {
            Ok((Mushroom, trigger(12.0, 8.0)?, acting(&mushroom, "rest")?))
        })
        .object("Flag", move |_| {
            Ok((Flag::default(), trigger(8.0, 96.0)?, acting(&flag, "down")?))
        })
        .object("Lift", move |deck| {
            let look = Sprite::new(lift.clone()).anchor(Anchor::new(0.5, 0.8));
            let motion = things::lift(deck.follow("track")?.points());
            Ok((motion, look, deck.hitbox()?.one_way().passive()))
        })
        .ignore("Track")
        .object("Owl", |owl| Ok((owl.read::<Owl>()?, animated(owl)?)))
        .object("Beacon", |beacon| {
            Ok((Beacon::default(), trigger(32.0, 16.0)?, beacon.sprite()?))
        }))
}
