use crate::support::*;
use pleach::{FixedResolution, Parallax, Result, prelude::*};

/// A scene, and a camera on it that looks at a point.
fn stage(at: Vec2) -> Result<(World, Entity, Entity)> {
    let mut world = World::new();
    let scene = world.spawn(world.root(), Scene)?;
    let camera = world.spawn(world.root(), Camera::new(scene).position(at))?;
    Ok((world, scene, camera))
}

const MIDDLE: Vec2 = Vec2::new(400.0, 300.0);

#[test]
fn it_scrolls_by_its_factors_from_its_origin_however_the_node_is_placed() -> Result<()> {
    let (mut world, scene, _) = stage(Vec2::new(300.0, 100.0))?;
    let mut place = Transform::at(20.0, 10.0);
    (place.rotation, place.scale) = (1.0, Vec2::new(-2.0, 3.0));
    let far = Parallax::new(0.25, 0.0).origin(Vec2::new(100.0, 40.0));
    let node = world.spawn(
        scene,
        (far, place, Shape::circle(2.0), HitArea::circle(2.0)),
    )?;
    world.settle()?;
    let expected = MIDDLE + Vec2::new(20.0 - 100.0 - 200.0 * 0.25, 10.0 - 40.0);
    assert_near(calls(&mut world)?[0].bounds.center(), expected, 1e-3);
    assert!(world.hit_test(expected)?.eq([node]));
    Ok(())
}

#[test]
fn nested_factors_multiply_and_each_camera_has_its_own_view() -> Result<()> {
    let (mut world, scene, _) = stage(Vec2::new(400.0, 0.0))?;
    world.spawn(
        world.root(),
        Camera::new(scene).position(Vec2::new(-80.0, 0.0)).zoom(2.0),
    )?;
    let group = world.spawn(scene, Parallax::new(0.5, 1.0))?;
    world.spawn(group, (Parallax::new(0.5, 1.0), Shape::circle(1.0)))?;
    world.settle()?;
    let centers: Vec<_> = calls(&mut world)?
        .iter()
        .map(|call| call.bounds.center().x)
        .collect();
    assert_eq!(centers, [300.0, 440.0]);
    Ok(())
}

#[test]
fn copies_fill_any_view_and_each_can_be_picked() -> Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..30 {
        let mut number = |size: f32| (random.f32() - 0.5) * size;
        let (mut world, scene, camera) = stage(Vec2::new(number(1e5), number(1e5)))?;
        let camera = world.get_mut::<Camera>(camera)?;
        (camera.rotation, camera.zoom) = (number(6.0), 1.0 + number(1.0));
        let sky = Parallax::new(number(3.0), number(3.0))
            .repeat_x()
            .repeat_y();
        let look = (
            Sprite::new(image(150, 90)),
            CullBounds(Rect::new(-75.0, -45.0, 150.0, 90.0)),
        );
        let place = Transform::at(number(900.0), number(900.0));
        let sky = world.spawn(scene, (sky, look, place, HitArea::rect(150.0, 90.0)))?;
        world.settle()?;
        let canvas = picture(&mut world)?;
        for _ in 0..20 {
            let point = MIDDLE + Vec2::new(number(799.0), number(599.0));
            assert_eq!(
                canvas
                    .calls()
                    .iter()
                    .filter(|call| call.covers(point))
                    .count(),
                1
            );
            assert!(world.hit_test(point)?.eq([sky]));
        }
    }
    Ok(())
}

#[test]
fn a_group_repeats_on_one_axis_with_no_camera() -> Result<()> {
    let mut world = World::new();
    let row = Parallax::new(0.1, 0.1)
        .repeat_x()
        .tile(Rect::new(0.0, 0.0, 300.0, 0.0));
    let tree = (Shape::circle(30.0), Transform::at(290.0, 50.0));
    world.spawn(world.root(), (row, children![tree]))?;
    world.settle()?;
    let seen = calls(&mut world)?.into_iter().map(|call| call.bounds);
    let seen = seen.filter(|bounds| bounds.intersects(Rect::from_size(MIDDLE * 2.0)));
    assert!(
        seen.map(Rect::center)
            .eq([-10.0, 290.0, 590.0].map(|x| Vec2::new(x, 50.0)))
    );
    Ok(())
}

#[test]
fn mistakes_are_reported() -> Result<()> {
    let both = Parallax::new(1.0, 1.0).repeat_x().repeat_y();
    for (parallax, words) in [
        (both, "nothing says what to repeat"),
        (both.tile(Rect::new(0.0, 0.0, 0.0, 5.0)), "not empty"),
        (both.tile(Rect::new(0.0, 0.0, 1e-3, 1e-3)), "make it larger"),
        (Parallax::new(f32::NAN, 1.0), "must be finite"),
    ] {
        let (mut world, scene, _) = stage(Vec2::ZERO)?;
        world.spawn(scene, parallax)?;
        world.settle()?;
        assert_refused(calls(&mut world), words);
    }
    Ok(())
}

/// A chain of nodes that repeat a tile of one width, with a dot at its end.
fn nested(depth: usize, width: f32) -> Result<World> {
    let mut world = World::new();
    let row = Parallax::new(1.0, 1.0)
        .repeat_x()
        .tile(Rect::new(0.0, 0.0, width, 0.0));
    let last = (0..depth).try_fold(world.root(), |parent, _| world.spawn(parent, row))?;
    world.spawn(last, (Shape::circle(1.0), HitArea::circle(1.0)))?;
    world.settle()?;
    Ok(world)
}

#[test]
fn four_that_repeat_may_be_nested_and_a_fifth_is_refused() -> Result<()> {
    // Each draws the tile that fills the view, and one on either side.
    assert_eq!(calls(&mut nested(4, 800.0)?)?.len(), 3 * 3 * 3 * 3);
    for depth in [5, 1000] {
        let (mut world, words) = (nested(depth, 800.0)?, "more than 4 nodes that repeat");
        assert_refused(calls(&mut world), words);
        assert_refused(world.hit_test(Vec2::ZERO).map(Iterator::count), words);
    }
    Ok(())
}

#[test]
fn nested_copies_count_together() -> Result<()> {
    assert_eq!(calls(&mut nested(1, 0.5)?)?.len(), 1602);
    assert_refused(calls(&mut nested(2, 0.5)?), "counting the copies");
    Ok(())
}

#[test]
fn it_is_saved() -> Result<()> {
    let mut world = World::new();
    let parallax = Parallax::new(0.5, 2.0)
        .origin(Vec2::ONE)
        .repeat_y()
        .tile(Rect::from_size(Vec2::ONE));
    let fixed = FixedResolution::new(3.0, 2.0).integer_scaling(true);
    let node = world.spawn(world.root(), (parallax, fixed))?;
    for later in reloaded(&world, node)? {
        assert!(
            later
                .query::<(&Parallax, &FixedResolution)>()
                .eq([(&parallax, &fixed)])
        );
    }
    Ok(())
}
