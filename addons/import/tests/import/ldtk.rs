//! LDtk's projects.

use crate::support::*;
use pleach::prelude::*;
use pleach::{Parallax, TileMap};
use pleach_import::{LayerKind, LevelRules, LevelSet, ObjectRef, SpawnLevel};
use serde::Deserialize;

fn rooms(world: &World) -> LevelSet {
    world.assets().load("rooms.ldtk").wait().unwrap()
}

/// The project with one text in place of another.
fn edited(from: &str, to: &str) -> (World, HookResult<LevelSet>) {
    let (world, text) = (
        new_world(),
        std::fs::read_to_string(format!("{FILES}/rooms.ldtk")).unwrap(),
    );
    assert!(text.contains(from));
    world
        .assets()
        .embed("rooms.ldtk", text.replace(from, to).into_bytes());
    let set = world.assets().load("rooms.ldtk").wait();
    (world, set.map_err(Into::into))
}

fn without_things() -> LevelRules<'static> {
    LevelRules::new().skip_layers(|layer| layer.name() == "Things")
}

#[test]
fn the_levels_of_all_worlds_are_listed_with_their_places() -> HookResult {
    let set = rooms(&new_world());
    let listed = set
        .levels()
        .iter()
        .map(|level| (level.world(), level.name(), level.position().to_array()));
    assert_eq!(
        Vec::from_iter(listed),
        [
            ("Above", "Hall", [0.0, 0.0]),
            ("Above", "Yard", [12.0, 0.0]),
            ("Below", "Cellar", [40.0, -16.0])
        ]
    );
    assert_eq!(set.level("Hall")?.property::<String>("music")?, "hall.ogg");
    assert_eq!(set.level("Hall")?.bounds(), Rect::new(0.0, 0.0, 12.0, 8.0));
    Ok(())
}

#[test]
fn tiles_keep_their_order_when_they_are_stacked_or_off_the_grid() -> HookResult {
    let mut world = new_world();
    let set = rooms(&world);
    let rules = without_things().tile_data("data", |tile| tile.property::<String>("data"));
    let walls = spawn(&mut world, set.level("Hall")?, &rules).layer("Walls")?;
    assert_eq!(cells(&world, walls), "2,0:4 0,1:1 1,1:3");
    assert!(world.query::<&TileMap>().any(|map| {
        map.data::<String>((2, 1))
            .is_some_and(|data| data == "sharp")
    }));

    let picture = draw(&mut world);
    assert_eq!(
        [1, 2, 5, 6].map(|x| pixel(&picture, x, 0)),
        [[0; 4], art(4, 0), art(7, 0), art(2, 0)]
    );
    assert_eq!(pixel(&picture, 0, 4), art(15, 3));
    assert_near(pixel(&picture, 8, 4), [225, 120, 200, 128]);
    Ok(())
}

#[test]
fn a_level_has_its_background_and_a_layer_its_parallax() -> HookResult {
    let mut world = new_world();
    let set = rooms(&world);
    let far = spawn(&mut world, set.level("Yard")?, &LevelRules::new()).layer("Far")?;
    assert_eq!(
        *world.get::<Parallax>(far)?,
        Parallax::new(0.5, 0.75).origin(Vec2::splat(4.0))
    );
    let picture = draw(&mut world);
    assert_eq!(
        [
            pixel(&picture, 1, 1),
            pixel(&picture, 7, 7),
            pixel(&picture, 8, 0)
        ],
        [art(4, 0), art(7, 3), [0; 4]]
    );
    Ok(())
}

#[test]
fn entities_have_their_fields_pivots_and_references() -> HookResult {
    #[derive(Debug, PartialEq, Deserialize)]
    enum Mood {
        WideAwake,
    }

    #[derive(Component, Debug, PartialEq, Deserialize)]
    struct Guard {
        patrol: Vec<Vec2>,
        mood: Mood,
        coat: Color,
        #[serde(default)]
        lives: u32,
        watches: Entity,
    }

    #[derive(Component, Deserialize)]
    struct Stairs {
        to: ObjectRef,
    }

    let rules = || {
        LevelRules::new()
            .object("Guard", |guard| {
                Ok((guard.read::<Guard>()?, guard.sprite()?))
            })
            .object("Stairs", |stairs| stairs.read::<Stairs>())
    };
    let mut world = new_world();
    let set = rooms(&world);
    let hall = spawn(&mut world, set.level("Hall")?, &rules());
    let (guard, stairs) = (hall.object("Guard")?, hall.object("Stairs")?);
    let patrol = vec![Vec2::new(3.0, 6.0), Vec2::new(11.0, 6.0)];
    assert_eq!(
        *world.get::<Guard>(guard)?,
        Guard {
            patrol,
            mood: Mood::WideAwake,
            coat: Color::RED,
            lives: 0,
            watches: stairs
        }
    );
    assert_eq!(world.world_position(guard)?, Vec2::new(7.0, 8.0));
    assert_eq!(
        world.get::<Sprite>(guard)?.bounds(),
        Rect::new(-4.0, -8.0, 8.0, 8.0)
    );
    assert!(
        set.level("Hall")?
            .object("guard")
            .unwrap()
            .tags()
            .eq(["foe"])
    );

    let to = world.get::<Stairs>(stairs)?.to.clone();
    let cellar = spawn(
        &mut world,
        set.level(&to.level)?,
        &LevelRules::new().show("Landing"),
    );
    assert_eq!(
        world.world_position(cellar.object(&to.id)?)?,
        Vec2::splat(4.0)
    );

    for (rules, part) in [
        (
            rules().object("Stairs", |stairs| stairs.property::<Entity>("to").map(drop)),
            "`ObjectRef`",
        ),
        (rules().show("Stairs"), "editor's own icons"),
    ] {
        let error = world
            .spawn_level(world.root(), set.level("Hall")?, &rules)
            .unwrap_err();
        assert_says(
            &error.to_string(),
            &["level `Hall` of `rooms.ldtk`", "Stairs", part],
        );
    }
    Ok(())
}

#[test]
fn a_tile_may_be_larger_than_its_layers_cells() -> HookResult {
    let (mut world, set) = edited(
        r#""__cWid": 3, "__cHei": 2, "__gridSize": 4"#,
        r#""__cWid": 3, "__cHei": 2, "__gridSize": 2"#,
    );
    spawn(&mut world, set?.level("Hall")?, &without_things());
    let picture = draw(&mut world);
    assert_eq!(
        [pixel(&picture, 5, 3), pixel(&picture, 0, 4)],
        [art(7, 3), art(15, 3)]
    );
    Ok(())
}

#[test]
fn a_tile_that_the_images_edge_cuts_off_flips_within_its_cell() -> HookResult {
    let (mut world, set) = edited(r#""src": [12, 0], "f": 3"#, r#""src": [14, 5], "f": 3"#);
    spawn(&mut world, set?.level("Hall")?, &without_things());
    let picture = draw(&mut world);
    assert_eq!(
        [(0, 5), (2, 4), (2, 5), (3, 7)].map(|(x, y)| pixel(&picture, x, y)),
        [art(8, 1), art(10, 0), art(15, 7), art(14, 5)]
    );
    Ok(())
}

#[test]
fn tiles_from_the_editors_icons_are_reported() -> HookResult {
    let (_, set) = edited(r#""__tilesetDefUid": 1"#, r#""__tilesetDefUid": 2"#);
    assert_says(
        set?.level("Hall")?.unsupported().next().unwrap(),
        &["`Walls`", "Internal_Icons"],
    );
    Ok(())
}

#[test]
fn a_missing_background_or_icon_is_an_error_only_where_it_is_wanted() -> HookResult {
    let (mut world, set) = edited(
        r#""bgRelPath": "tiles.png""#,
        r#""bgRelPath": "sketch.png""#,
    );
    let yard = set?.level("Yard")?.clone();
    assert_says(
        &world
            .spawn_level(world.root(), &yard, &LevelRules::new())
            .unwrap_err()
            .to_string(),
        &["`Yard`", "sketch.png"],
    );
    spawn(
        &mut world,
        &yard,
        &LevelRules::new().skip_layers(|layer| layer.kind() == LayerKind::Background),
    );

    let (mut world, set) = edited(r#""relPath": null"#, r#""relPath": "icons.png""#);
    let hall = set?.level("Hall")?.clone();
    assert_says(
        &hall
            .object("stairs")
            .unwrap()
            .sprite()
            .unwrap_err()
            .to_string(),
        &["icons.png"],
    );
    spawn(&mut world, &hall, &LevelRules::new().otherwise(|_| Ok(())));
    Ok(())
}

#[test]
fn mistakes_name_the_file_and_the_place() {
    let pile = r#"{ "px": [4, 0], "src": [0, 0] },"#.repeat(300);
    let cases: [(_, _, &[&str]); 13] = [
        ("FitInside", "Fit", &["line 15", "`Fit`", "`FitInside`"]),
        ("Ellipse", "Oval", &["line 16", "`Oval`"]),
        ("LinearHorizontal", "Row", &["line 19", "`Row`"]),
        (
            "\"relPath\": \"tiles.png\"",
            "\"relPath\": \"gone.png\"",
            &["`Hall`", "`Art`", "gone.png"],
        ),
        (
            "rooms/Cellar",
            "rooms/Gone",
            &["`Cellar`", "rooms/Gone.ldtkl"],
        ),
        (
            "rooms/Cellar.ldtkl",
            "rooms.ldtk",
            &["`Cellar`", "line", "identifier"],
        ),
        (
            "\"src\": [12, 4]",
            "\"src\": [16, 4]",
            &["`Walls`", "[8, 4]", "outside `tiles.png`"],
        ),
        (
            "\"__tilesetDefUid\": 1",
            "\"__tilesetDefUid\": 9",
            &["`Walls`", "uid 9"],
        ),
        (
            "[0, 0, 4, 1, 3, 0]",
            "[0, 0, 4, 1, 5, 0]",
            &["`Walls`", "cell (1, 1)", "value 5"],
        ),
        (
            "[0, 0, 4, 1, 3, 0]",
            "[0, 0, 4, 1, 2, 0]",
            &["`Walls`", "cell (1, 1)", "value 2"],
        ),
        (
            "\"__cWid\": 3",
            "\"__cWid\": 4000000000",
            &["`Walls`", "limit"],
        ),
        ("\"pxWid\": 12", "\"pxWid\": \"wide\"", &["line 20", "wide"]),
        (
            "\"autoLayerTiles\": [",
            &*format!("\"autoLayerTiles\": [{pile}"),
            &["cell (1, 0)", "256"],
        ),
    ];
    for (from, to, parts) in cases {
        let error = edited(from, to).1.unwrap_err().to_string();
        assert_says(&error, parts);
        assert_says(&error, &["rooms.ldtk"]);
    }
}
