use std::f32::consts::FRAC_PI_2;

use pleach::prelude::*;
use pleach::{RecordingCanvas, Result};

use crate::scene::*;
use crate::v;

/// A world whose scene has "a" at (100, 0), and whose camera has "hud" at (20, 20).
fn filmed(settings: impl FnOnce(Camera) -> Camera) -> (World, Entity, Entity) {
    let mut world = World::new();
    let scene = add(&mut world, children![tag("a", 100.0, 0.0)]);
    let camera = add(
        &mut world,
        (
            settings(Camera::new(scene)),
            children![tag("hud", 20.0, 20.0)],
        ),
    );
    (world, scene, camera)
}

#[derive(Component)]
struct Runner;

#[behavior]
impl Runner {
    fn update(&self, transform: &mut Transform) {
        transform.position.x += 6.0;
    }

    fn late_update(&self, transform: &mut Transform) {
        transform.position.x += 4.0;
    }
}

#[test]
fn a_followed_node_is_centred_in_the_same_frame_whichever_comes_first() -> Result<()> {
    for priority in [-1, 1] {
        let (mut world, scene, camera) = filmed(|camera| camera.zoom(2.0));
        let hero = world.spawn(scene, (tag("hero", 0.0, 0.0), Runner))?;
        world.set_priority(camera, priority)?;
        world.get_mut::<Camera>(camera)?.follow = Some(hero);
        for frame in 1..4 {
            world.update(0.1)?;
            assert_eq!(place(&mut world, "hero"), SCREEN / 2.0);
            assert_eq!(place(&mut world, "a").x, 600.0 - 20.0 * frame as f32);
        }
    }
    Ok(())
}

#[test]
fn a_camera_eases_and_stays_put_when_its_target_is_gone() -> Result<()> {
    let (mut world, scene, camera) = filmed(|camera| camera.smoothing(0.5));
    let hero = world.spawn(scene, Transform::at(100.0, 0.0))?;
    world.get_mut::<Camera>(camera)?.follow = Some(hero);
    world.update(1.0)?;
    assert_eq!(place(&mut world, "a").x, 425.0);
    world.despawn(hero);
    world.update(1.0)?;
    assert_eq!(place(&mut world, "a").x, 425.0);
    Ok(())
}

#[test]
fn the_scene_draws_once_and_under_the_hud() {
    let (mut world, ..) = filmed(|camera| camera);
    assert_eq!(drawn(&mut world), "a hud");
}

#[test]
fn conversions_agree_with_drawing_under_zoom_and_rotation() -> Result<()> {
    let (mut world, _, camera) =
        filmed(|camera| camera.position(v(50.0, 0.0)).zoom(2.0).rotation(FRAC_PI_2));
    let (shown, view) = (place(&mut world, "a"), world.camera_view(camera)?);
    assert!(shown.abs_diff_eq(v(400.0, 200.0), 1e-3));
    assert!(view.world_to_screen(v(100.0, 0.0)).abs_diff_eq(shown, 1e-3));
    assert!(view.screen_to_world(shown).abs_diff_eq(v(100.0, 0.0), 1e-3));
    assert!(
        view.visible_rect()
            .size()
            .abs_diff_eq(v(300.0, 400.0), 1e-3)
    );
    assert_eq!(place(&mut world, "hud"), v(20.0, 20.0));
    assert_eq!(picked(&mut world, 400.0, 105.0), "a");
    Ok(())
}

#[test]
fn bounds_hold_the_view_and_centre_one_that_is_too_large() -> Result<()> {
    let bounds = Rect::new(0.0, 0.0, 1000.0, 200.0);
    let (world, _, camera) =
        filmed(|camera| camera.zoom(2.0).bounds(bounds).position(v(5000.0, 0.0)));
    assert_eq!(
        world.camera_view(camera)?.visible_rect(),
        Rect::new(600.0, -50.0, 400.0, 300.0)
    );
    Ok(())
}

#[test]
fn a_fixed_resolution_is_letterboxed_and_its_bars_are_dead() -> Result<()> {
    let (mut world, _, camera) = filmed(|camera| camera.resolution(200.0, 200.0));
    assert_eq!(
        world.camera_view(camera)?.viewport(),
        Rect::new(100.0, 0.0, 600.0, 600.0)
    );
    assert_eq!(place(&mut world, "hud"), v(160.0, 60.0));
    assert_eq!(picked(&mut world, 699.0, 300.0), "a");
    assert_eq!(picked(&mut world, 701.0, 300.0), "");
    assert!(!call(&mut world, "a").covers(v(701.0, 300.0)));

    world.input(Input::resize(v(200.0, 400.0)))?;
    assert_eq!(place(&mut world, "hud"), v(20.0, 120.0));
    Ok(())
}

#[test]
fn a_minimap_in_the_hud_shows_the_same_scene() -> Result<()> {
    let (mut world, scene, camera) = filmed(|camera| camera.resolution(400.0, 300.0));
    let corner = Viewport::Anchored {
        anchor: Anchor::TOP_RIGHT,
        size: v(80.0, 60.0),
        margin: 10.0,
    };
    let map = world.spawn(camera, Camera::new(scene).viewport(corner).zoom(0.25))?;
    assert_eq!(drawn(&mut world), "a hud a");
    let view = world.camera_view(map)?;
    assert_eq!(view.viewport(), Rect::new(620.0, 20.0, 160.0, 120.0));
    assert_eq!(view.world_to_screen(v(100.0, 0.0)), v(750.0, 80.0));
    assert_eq!(
        record(&mut world).calls()[2].transform.translation,
        v(750.0, 80.0)
    );
    assert_eq!(picked(&mut world, 750.0, 80.0), "a");
    Ok(())
}

#[test]
fn what_is_out_of_view_is_culled_for_each_camera() -> Result<()> {
    let half = |x| Viewport::Fraction(Rect::new(x, 0.0, 0.5, 1.0));
    let (mut world, scene, _) = filmed(|camera| camera.viewport(half(0.0)));
    let bounds = CullBounds(Rect::new(-10.0, -10.0, 20.0, 20.0));
    world.spawn(scene, (tag("edge", 205.0, 0.0), bounds))?;
    world.spawn(
        scene,
        (tag("far", 215.0, 0.0), bounds, children![Tag("child")]),
    )?;
    assert_eq!(drawn(&mut world), "a edge hud");
    add(
        &mut world,
        Camera::new(scene)
            .viewport(half(0.5))
            .position(v(420.0, 0.0)),
    );
    assert_eq!(drawn(&mut world), "a edge hud a far child");
    Ok(())
}

#[test]
fn a_degenerate_camera_hits_nothing_in_its_scene() -> Result<()> {
    let settings: [fn(Camera) -> Camera; 5] = [
        |camera| camera.zoom(0.0),
        |camera| camera.zoom(f32::NAN).bounds(Rect::default()),
        |camera| camera.position(Vec2::NAN),
        |camera| camera.resolution(0.0, 0.0),
        |camera| camera.viewport(Viewport::Rect(Rect::default())),
    ];
    for settings in settings {
        let (mut world, scene, _) = filmed(settings);
        world.spawn(scene, (Tag("all"), HitArea::everywhere()))?;
        world.update(0.1)?;
        assert!(record(&mut world).top_at(SCREEN / 2.0).is_none());
        assert_eq!(picked(&mut world, 400.0, 300.0), "");
    }
    Ok(())
}

#[test]
fn a_camera_inside_its_scene_is_an_error() {
    let mut world = World::new();
    let scene = add(&mut world, ());
    world.spawn(scene, Camera::new(scene)).unwrap();
    assert!(
        world
            .settle()
            .unwrap_err()
            .to_string()
            .contains("beside the scene")
    );
    assert!(world.render(&mut RecordingCanvas::new(SCREEN)).is_err());
}

#[test]
fn a_camera_whose_scene_is_gone_reports_it_and_draws_its_hud() -> Result<()> {
    let (mut world, scene, _) = filmed(|camera| camera);
    world.settle()?;
    world.despawn(scene);
    world.settle()?;
    let mut canvas = RecordingCanvas::new(SCREEN);
    assert!(
        world
            .render(&mut canvas)
            .unwrap_err()
            .to_string()
            .contains("stale")
    );
    assert!(canvas.texts().eq(["hud"]));
    Ok(())
}

#[test]
fn picking_uses_the_last_canvas_until_the_screen_has_a_size() -> Result<()> {
    let (mut world, ..) = filmed(|camera| camera);
    world.settle()?;
    world.render(&mut RecordingCanvas::new(v(400.0, 400.0)))?;
    assert_eq!(picked(&mut world, 300.0, 200.0), "a");
    world.input(Input::resize(SCREEN))?;
    world.render(&mut RecordingCanvas::new(v(400.0, 400.0)))?;
    assert_eq!(picked(&mut world, 500.0, 300.0), "a");
    Ok(())
}
