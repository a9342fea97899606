//! Which tiles and objects collide, and the data that tiles get.

use crate::support::*;
use pleach::prelude::*;
use pleach::{TileMap, TileShape};
use pleach_import::{Level, LevelRules, LevelSet};

fn solid_at<const N: usize>(world: &World, points: [(f32, f32); N]) -> [bool; N] {
    points.map(|point| world.hitboxes().at(point.into()).count() > 0)
}

fn keep(name: &str, rules: LevelRules) -> (World, Entity) {
    let mut world = new_world();
    let level: Level = world.assets().load(name).wait().unwrap();
    let spawned = spawn(
        &mut world,
        &level,
        &rules.skip_layers(|layer| layer.name() == "Play"),
    );
    (world, spawned.layer("Ground").unwrap())
}

#[test]
fn tiles_collide_by_their_shapes_in_tiled_and_by_their_tags() {
    let points = [
        (2.0, 6.0),
        (7.5, 5.0),
        (4.5, 5.0),
        (8.5, 5.0),
        (11.5, 5.0),
        (14.0, 6.0),
        (2.0, 0.5),
        (2.0, 2.0),
    ];
    for name in ["keep.tmx", "keep.tmj"] {
        assert_eq!(
            solid_at(&keep(name, LevelRules::new()).0, points),
            [false, true, false, true, false, false, true, false]
        );
        assert_eq!(
            solid_at(&keep(name, LevelRules::new().solid("rock")).0, points),
            [true, true, false, true, false, false, true, false]
        );
        assert_eq!(
            solid_at(
                &keep(name, LevelRules::new().solid_layer("Ground")).0,
                points
            ),
            [true, true, false, true, false, true, true, false]
        );
    }
}

#[test]
fn the_layers_in_a_solid_group_are_solid() {
    let (inner, outer) = (csv_layer("", "1,0,0,0"), csv_layer("", "0,1,0,0"));
    let layers = format!(r#"<group name="Walls"><group>{inner}</group></group>{outer}"#);
    let rules = LevelRules::new().solid_layer("Walls");
    let (world, _) = spawn_text("a.tmx", &tmx("", &layers), &rules);
    assert_eq!(solid_at(&world, [(2.0, 2.0), (6.0, 2.0)]), [true, false]);
}

#[test]
fn a_tile_or_one_of_its_shapes_can_be_one_way() -> HookResult {
    let shape = |rules, tile| -> HookResult<_> {
        let (world, ground) = keep("keep.tmx", rules);
        Ok(world
            .get::<TileMap>(ground)?
            .tile_set()
            .get(tile)?
            .shape
            .clone())
    };
    let ledge = TileShape::rect(Rect::new(0.0, 0.0, 4.0, 1.0))?;
    assert_eq!(shape(LevelRules::new(), 5)?, Some(ledge.clone()));
    assert_eq!(
        shape(LevelRules::new().one_way("ledge"), 5)?,
        Some(ledge.one_way())
    );
    assert_eq!(
        shape(LevelRules::new().one_way("damage"), 4)?,
        Some(TileShape::full().one_way())
    );
    Ok(())
}

#[test]
fn tiles_get_the_games_data_and_a_layer_gets_its_bundle() -> HookResult {
    #[derive(Debug, PartialEq)]
    struct Damage(u32);

    let rules = LevelRules::new()
        .tile_data("damage", |tile| tile.property("damage").map(Damage))
        .layer("Ground", |_| Ok(Hitbox::tiles().layers(4)));
    let (world, ground) = keep("keep.tmx", rules);
    let map = world.get::<TileMap>(ground)?;
    assert_eq!(
        [map.data((3, 1)), map.data((0, 1))],
        [Some(&Damage(7)), None]
    );
    assert_eq!(world.get::<Hitbox>(ground)?.layers, 4);
    Ok(())
}

#[test]
fn the_values_of_an_int_grid_collide_by_name_group_or_number() -> HookResult {
    let points = [(1.0, 5.0), (4.5, 5.0), (7.5, 5.0), (10.0, 2.0), (10.0, 6.0)];
    for (rules, expected) in [
        (LevelRules::new(), [false; 5]),
        (
            LevelRules::new().solid("dirt").solid("Spikes"),
            [true, false, false, false, true],
        ),
        (
            LevelRules::new()
                .solid("ground")
                .tile_shape("3", TileShape::slope(0.0, 1.0)?),
            [true, false, true, false, false],
        ),
        (
            LevelRules::new().solid_layer("Walls"),
            [true, true, true, true, false],
        ),
    ] {
        let mut world = new_world();
        let rooms: LevelSet = world.assets().load("rooms.ldtk").wait()?;
        spawn(
            &mut world,
            rooms.level("Hall")?,
            &rules.ignore("Guard").ignore("Stairs"),
        );
        assert_eq!(solid_at(&world, points), expected);
    }
    Ok(())
}

#[test]
fn an_object_has_the_shape_that_was_drawn() {
    let objects = r#"<objectgroup name="Walls">
        <object id="1" x="0" y="0" width="8" height="4"><ellipse/></object>
        <object id="2" x="10" y="0"><polygon points="0,0 6,0 6,6 4,6 4,2 0,2 0,0"/></object>
        <object id="3" x="20" y="0"><polyline points="0,0 4,0 4,4"/></object>
        <object id="4" gid="2147483659" x="30" y="8" width="8" height="8"/></objectgroup>"#;
    let text = tmx(
        "",
        &format!(r#"<tileset firstgid="10" source="parts/art.tsx"/>{objects}"#),
    );
    let rules = LevelRules::new().object("Walls", |wall| {
        Ok(Children::new(wall.shapes()?.into_iter().map(Hitbox::new)))
    });
    let (world, _) = spawn_text("a.tmx", &text, &rules);
    assert_eq!(
        solid_at(
            &world,
            [
                (7.5, 2.0),
                (11.0, 1.0),
                (15.0, 5.0),
                (24.0, 2.0),
                (31.0, 3.0)
            ]
        ),
        [true; 5]
    );
    assert_eq!(
        solid_at(&world, [(0.5, 0.5), (12.0, 3.0), (23.0, 1.0), (37.0, 3.0)]),
        [false; 4]
    );
}

#[test]
fn a_point_among_a_tiles_shapes_is_not_part_of_its_objects_hitbox() {
    let text = tmx(
        "",
        r#"<tileset firstgid="10" tilewidth="4" tileheight="4"><image source="tiles.png"/><tile id="0"><objectgroup>
            <object id="1" width="2" height="4"/><object id="2" name="muzzle" x="3" y="1"><point/></object>
        </objectgroup></tile></tileset>
        <objectgroup><object id="1" type="Gun" gid="10" y="4"/></objectgroup>"#,
    );
    let rules = LevelRules::new().object("Gun", |gun| gun.hitbox());
    let (world, _) = spawn_text("a.tmx", &text, &rules);
    assert_eq!(solid_at(&world, [(1.0, 1.0), (3.0, 1.0)]), [true, false]);
}
