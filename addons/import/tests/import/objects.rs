//! Objects, their properties, and the rules that spawn them.

use crate::support::*;
use pleach::prelude::*;
use pleach_import::{Level, LevelRules, SpawnLevel};
use serde::{Deserialize, Serialize};

#[derive(Component, Debug, PartialEq, Serialize, Deserialize)]
#[component(save = "door", requires(Transform))]
struct Door {
    glow: Color,
    keys: Vec<KeyColor>,
    lever: Entity,
    open_speed: f32,
    spare: Option<Entity>,
    warp: Warp,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum KeyColor {
    Red,
    DarkBlue,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Warp {
    back: Entity,
    flash: Color,
    to: Vec2,
}

#[derive(Component, Debug, PartialEq, Serialize, Deserialize)]
#[component(save = "coin")]
struct Coin {
    value: u32,
    sound: String,
}

fn rules() -> LevelRules<'static> {
    LevelRules::new()
        .object("Door", |door| Ok((door.read::<Door>()?, door.hitbox()?)))
        .object("Coin", |coin| {
            Ok((coin.read::<Coin>()?, coin.sprite()?, coin.animation()?))
        })
        .show("Lever")
}

fn keep(world: &World, name: &str) -> Level {
    world.assets().load(name).wait().unwrap()
}

fn objects(inner: &str) -> String {
    tmx(
        "",
        &format!(r#"<objectgroup name="Things">{inner}</objectgroup>"#),
    )
}

#[test]
fn properties_fill_the_games_types_and_references_become_entities() -> HookResult {
    for name in ["keep.tmx", "keep.tmj"] {
        let mut world = new_world();
        let level = keep(&world, name);
        let spawned = spawn(&mut world, &level, &rules());
        let door = spawned.object("gate")?;
        let expected = Door {
            glow: Color::rgba8(255, 0, 0, 128),
            keys: vec![KeyColor::Red, KeyColor::DarkBlue],
            lever: spawned.object("Lever")?,
            open_speed: 2.0,
            spare: None,
            warp: Warp {
                back: door,
                flash: Color::rgba8(0, 0, 255, 64),
                to: Vec2::new(0.0, 1.5),
            },
        };
        assert_eq!(*world.get::<Door>(door)?, expected);
        assert_eq!(world.world_position(door)?, Vec2::new(12.0, 21.0));
        assert_eq!(world.hitboxes().at(Vec2::new(15.5, 26.5)).count(), 1);

        // A template's values go over its tile's, and a path is relative to the file that has it.
        let sound = "parts/chime.ogg".to_owned();
        assert_eq!(
            *world.get::<Coin>(spawned.object("3")?)?,
            Coin {
                value: 1,
                sound: sound.clone()
            }
        );
        assert_eq!(
            *world.get::<Coin>(spawned.object("gem")?)?,
            Coin { value: 50, sound }
        );
        assert_eq!(
            world.get::<Sprite>(spawned.object("gem")?)?.bounds(),
            Rect::new(0.0, -8.0, 8.0, 8.0)
        );

        let track = level.object("1").unwrap().follow("track")?.points();
        assert!(
            track[0] == Vec2::new(5.0, 4.0) && track[1].abs_diff_eq(Vec2::new(5.0, 14.0), 1e-4)
        );
    }
    Ok(())
}

#[test]
fn one_helper_spawns_a_level_from_a_hook_or_not_and_its_nodes_are_whole_when_they_load()
-> HookResult {
    #[derive(Component)]
    struct Stage(Level);

    #[behavior]
    impl Stage {
        fn on_load(&self, ctx: &mut Ctx) -> HookResult {
            enter(ctx, &self.0)
        }
    }

    fn enter(world: &mut impl SpawnLevel, level: &Level) -> HookResult {
        let rules = rules().object("Lever", |_| Ok(Lever { coins_seen: 0 }));
        let room = world.spawn(world.root(), Name::new("room"))?;
        world.spawn_level(room, level, &rules).map(drop)
    }

    #[derive(Component)]
    struct Lever {
        coins_seen: usize,
    }

    #[behavior]
    impl Lever {
        fn on_load(&mut self, ctx: &mut Ctx) {
            self.coins_seen = ctx.query::<&Coin>().unwrap().count();
        }
    }

    let (mut by_hook, mut directly) = (new_world(), new_world());
    by_hook.spawn(by_hook.root(), Stage(keep(&by_hook, "keep.tmx")))?;
    let level = keep(&directly, "keep.tmx");
    enter(&mut directly, &level)?;
    for mut world in [by_hook, directly] {
        world.update(0.0)?;
        assert_eq!(world.get::<Lever>(world.single::<Lever>()?)?.coins_seen, 2);
    }
    Ok(())
}

#[test]
fn one_error_names_every_class_that_has_no_rule() {
    let mut world = new_world();
    let level = keep(&world, "keep.tmx");
    let error = world
        .spawn_level(world.root(), &level, &LevelRules::new().show("Coin"))
        .unwrap_err()
        .to_string();
    assert_says(
        &error,
        &[
            "keep.tmx",
            "class `Door`",
            "`gate` at (12, 21)",
            "class `Lever`",
            "layer `Things`",
            "`ignore`",
        ],
    );

    let spawned = spawn(
        &mut world,
        &level,
        &LevelRules::new().otherwise(|object| Ok(Text::new(object.class()))),
    );
    assert_eq!(
        world
            .get::<Text>(spawned.object("gate").unwrap())
            .unwrap()
            .text,
        "Door"
    );
}

#[test]
fn a_failed_spawn_leaves_nothing() {
    let mut world = new_world();
    let (level, before) = (keep(&world, "keep.tmx"), world.entity_count());
    let cases: [(_, &[&str]); 4] = [
        (
            rules().ignore("Lever"),
            &["`gate`", "property `lever`", "object 2", "leave out"],
        ),
        (
            rules().object("Door", |door| door.property::<u32>("glow").map(drop)),
            &["`gate`", "property `glow`", "u32"],
        ),
        (
            rules().object("Lever", |lever| lever.read::<Coin>()),
            &["keep.tmx", "Lever object 2", "`value`"],
        ),
        (
            rules().object("Lever", |lever| lever.sprite()),
            &["object 2", "no tile"],
        ),
    ];
    for (rules, parts) in cases {
        assert_says(
            &world
                .spawn_level(world.root(), &level, &rules)
                .unwrap_err()
                .to_string(),
            parts,
        );
        world.update(0.0).unwrap();
        assert_eq!(world.entity_count(), before);
    }
}

#[test]
fn an_object_with_no_class_takes_its_layers_rule_or_is_shown() -> HookResult {
    let wall = objects(r#"<object id="1" x="1" y="1" width="2" height="2"/>"#);
    let (world, _) = spawn_text(
        "a.tmx",
        &wall,
        &LevelRules::new().object("Things", |wall| wall.hitbox()),
    );
    assert_eq!(world.hitboxes().at(Vec2::splat(2.0)).count(), 1);
    let mut world = new_world();
    let level = load(&world, "a.tmx", &wall)?;
    assert_says(
        &world
            .spawn_level(world.root(), &level, &LevelRules::new())
            .unwrap_err()
            .to_string(),
        &["no class", "`Things`"],
    );

    // The lower one is drawn later, though it comes first.
    let picture = draw_map(&objects(
        r#"<object id="1" gid="2147483650" x="0" y="5"/><object id="2" gid="1" x="0" y="4"/>
           <object id="3" gid="1" x="10" y="0" rotation="90"/><object id="4" gid="1" x="20" y="4" visible="0"/>"#,
    ));
    assert_eq!(
        [
            pixel(&picture, 0, 1),
            pixel(&picture, 13, 0),
            pixel(&picture, 20, 0)
        ],
        [art(7, 0), art(0, 0), [0; 4]]
    );

    let sign = objects(
        r#"<object id="1" width="100" height="40"><text halign="right" valign="center">Keep &amp; out</text></object>"#,
    );
    let (world, spawned) = spawn_text("a.tmx", &sign, &LevelRules::new());
    let text = world.get::<Text>(spawned.object("1")?)?;
    assert_eq!(text.text, "Keep & out");
    assert!(
        text.bounds()
            .point(Anchor::CENTER_RIGHT)
            .abs_diff_eq(Vec2::new(100.0, 20.0), 1e-3)
    );
    Ok(())
}

#[test]
fn another_origin_moves_the_node_and_not_what_it_shows() -> HookResult {
    let text = objects(
        r#"<object id="1" type="Crate" gid="1" x="10" y="2" width="8" height="4" rotation="90"/>"#,
    );
    let rules =
        || LevelRules::new().object("Crate", |object| Ok((object.sprite()?, object.hitbox()?)));
    let (mut plain, _) = spawn_text("a.tmx", &text, &rules());
    let (mut centered, spawned) = spawn_text("a.tmx", &text, &rules().origin(Anchor::CENTER));
    assert!(
        centered
            .world_position(spawned.object("1")?)?
            .abs_diff_eq(Vec2::new(12.0, 6.0), 1e-4)
    );
    assert_eq!(draw(&mut plain).rgba(), draw(&mut centered).rgba());
    assert_eq!(centered.hitboxes().at(Vec2::new(13.5, 9.5)).count(), 1);
    Ok(())
}

#[test]
fn objects_of_an_isometric_map_are_projected() -> HookResult {
    let text = r#"<map orientation="isometric" width="3" height="2" tilewidth="8" tileheight="4">
        <objectgroup><object id="1" x="4" y="0" width="4" height="4"/></objectgroup></map>"#;
    let level = load(&new_world(), "a.tmx", text)?;
    assert_eq!(
        level.object("1").unwrap().points(),
        [(12.0, 2.0), (16.0, 4.0), (12.0, 6.0), (8.0, 4.0)].map(Vec2::from)
    );
    Ok(())
}

#[test]
fn a_spawned_level_survives_a_save_with_the_images_that_were_made_for_it() -> HookResult {
    let made = r#"<tileset firstgid="9" tilewidth="4" tileheight="4"><image source="tiles.png" trans="0000c8"/></tileset>
        <tileset firstgid="20"><tile id="0"><image source="tiles.png"/><animation><frame tileid="0" duration="50"/><frame tileid="1" duration="50"/></animation></tile>
        <tile id="1"><image source="tiles.png" trans="0f00c8"/></tile></tileset>
        <objectgroup><object id="9" gid="20" x="0" y="32"/></objectgroup>"#;
    let text = tmx(
        "",
        &(made.to_owned() + &csv_layer(r#"offsetx="24" parallaxx="0.5""#, "9,0,0,0")),
    );
    let start = || {
        let world = new_world();
        let levels = [
            keep(&world, "keep.tmx"),
            load(&world, "made.tmx", &text).unwrap(),
        ];
        (world, levels)
    };
    let (mut world, levels) = start();
    let top = world.spawn(world.root(), ())?;
    for level in &levels {
        world.spawn_level(top, level, &rules().solid("rock"))?;
    }
    world.update(0.06)?;
    assert_eq!(
        [
            pixel(&draw(&mut world), 0, 24),
            pixel(&draw(&mut world), 1, 24)
        ],
        [art(0, 0), [0; 4]]
    );

    let (mut later, _levels) = start();
    later.load_from_str(later.root(), &world.save_to_string(top)?)?;
    later.update(0.0)?;
    assert_eq!(draw(&mut later).rgba(), draw(&mut world).rgba());
    assert_eq!(later.hitboxes().at(Vec2::new(2.0, 6.0)).count(), 1);
    Ok(())
}
