//! The dump and the overlay point out handlers that can never be called, and cameras that can show nothing.

use pleach::prelude::*;
use std::marker::PhantomData;

use crate::scene::*;

#[derive(Component)]
#[component(behavior)]
struct Handles<E: 'static>(PhantomData<E>);

#[behavior]
impl<E: 'static> Handles<E> {
    #[on]
    fn handle(&self, _: &E) {}
}

fn handles<E>() -> Handles<E> {
    Handles(PhantomData)
}

/// The warnings in the dump of a tree. The overlay must show the same.
fn warnings(bundle: impl Bundle) -> Vec<String> {
    let mut world = World::new();
    let top = add(&mut world, bundle);
    assert!(!world.dump(top).to_string().contains("warning"));
    world.insert(world.root(), DebugOverlay::default()).unwrap();
    let canvas = record(&mut world);
    let dump = world.dump(top).to_string();
    let found: Vec<String> = (dump.split("(warning: ").skip(1))
        .map(|rest| rest[..rest.find(')').unwrap()].into())
        .collect();

    let shown: Vec<_> = canvas
        .texts()
        .filter(|text| text.contains(" handles "))
        .collect();
    assert_eq!(shown.len(), found.len());
    assert!(
        shown
            .iter()
            .zip(&found)
            .all(|(shown, found)| shown.ends_with(found))
    );
    world
        .get_mut::<DebugOverlay>(world.root())
        .unwrap()
        .warnings = false;
    assert!(!drawn(&mut world).contains(" handles "));
    found
}

#[test]
fn a_pointer_handler_needs_something_to_hit() {
    #[derive(Component)]
    struct Ring;
    #[behavior]
    impl Ring {
        fn hit_test(&self, pass: &mut HitPass) {
            pass.hit();
        }
    }

    let area = || HitArea::circle(9.0);
    let no_area = ["handles pointer events, but has no `HitArea`"];
    assert_eq!(warnings(handles::<Tap>()), no_area);
    assert_eq!(
        warnings((handles::<Drag>(), Shape::circle(9.0), children![area()])),
        no_area
    );
    assert!(warnings((handles::<Scroll>(), HitArea::rect(0.0, 9.0)))[0].contains("is empty"));
    assert!(warnings(handles::<HoverWithinEnter>())[0].contains("or below it"));

    assert!(warnings((handles::<Tap>(), area())).is_empty());
    assert!(warnings((handles::<Tap>(), HitArea::everywhere())).is_empty());
    assert!(warnings((handles::<Tap>(), Ring)).is_empty());
    assert!(warnings((handles::<HoverWithinEnter>(), children![area()])).is_empty());
    assert!(warnings(handles::<KeyDown>()).is_empty());
}

#[test]
fn a_collision_handler_needs_a_hitbox_of_its_own() {
    let hitbox = || Hitbox::circle(9.0).unwrap();
    let handler = handles::<CollisionStart>;
    assert!(warnings((handler(), children![hitbox().standalone()]))[0].contains("no `Hitbox`"));
    assert_eq!(warnings((handler(), handles::<Tap>())).len(), 2);

    assert!(warnings((handler(), hitbox())).is_empty());
    assert!(warnings((handler(), children![hitbox().part_of_parent()])).is_empty());
}

#[test]
fn a_route_handler_belongs_on_the_route() {
    let handler = handles::<RouteCovered>;
    let misplaced = (Route::opaque(), children![handler()]);
    assert!(warnings((Router::new(), children![misplaced]))[0].contains("no `Route`"));
    assert!(warnings((Router::new(), children![(Route::opaque(), handler())])).is_empty());
}

#[test]
fn a_camera_that_can_show_nothing_is_named() -> pleach::Result<()> {
    let mut world = World::new();
    let scene = world.spawn(world.root(), Scene)?;
    let new = || Camera::new(scene);
    let (empty, not_finite) = ("resolution is not positive", "view is not finite");
    for (camera, expected) in [
        (new().resolution(0.0, 0.0), Some(empty)),
        (new().resolution(-320.0, 180.0), Some(empty)),
        (new().zoom(f32::NAN), Some(not_finite)),
        (new().position(Vec2::NAN), Some(not_finite)),
        (
            new().bounds(Rect::new(0.0, 0.0, f32::NAN, 9.0)),
            Some(not_finite),
        ),
        (new().resolution(320.0, 180.0).zoom(0.0), None),
    ] {
        let camera = world.spawn(world.root(), camera)?;
        world.update(0.1)?;
        let dump = world.dump(camera).to_string();
        assert_eq!(
            dump.matches("warning").count(),
            usize::from(expected.is_some()),
            "{dump}"
        );
        assert!(expected.is_none_or(|text| dump.contains(text)), "{dump}");
    }
    Ok(())
}
