//! The on-screen stick and buttons.

use pleach::Result;
use pleach::{InputDevice, TouchButton, TouchStick, prelude::*};

use crate::support::*;

fn stick() -> TouchStick<Action> {
    TouchStick::new(Action::Left, Action::Right, Action::Up, Action::Down).radius(100.0)
}

fn button() -> impl Bundle {
    (
        TouchButton::new(Action::Jump),
        Shape::circle(30.0),
        Transform::at(500.0, 0.0),
    )
}

#[test]
fn one_thumb_steers_while_the_other_jumps() -> Result<()> {
    let mut world = World::new();
    let jumper = world.spawn(
        world.root(),
        (
            Jumper::default(),
            Listener("a"),
            children![stick(), button()],
        ),
    )?;
    world.bindings_mut().set(Action::Jump, []);

    feed(&mut world, [finger_down(0, 10.0, 0.0)]);
    assert_eq!(direction(&world), Vec2::ZERO);
    feed(&mut world, [finger_to(0, 0.0, -57.5)]);
    assert!(direction(&world).abs_diff_eq(Vec2::new(0.0, -0.5), 1e-6));
    feed(&mut world, [finger_to(0, 900.0, 0.0)]);
    logged(&mut world);

    feed(
        &mut world,
        [finger_down(1, 500.0, 0.0), finger_up(1, 500.0, 0.0)],
    );
    (0..2).try_for_each(|_| world.update(0.1))?;
    assert_eq!((jumps(&world, jumper), direction(&world)), (1, Vec2::X));
    feed(
        &mut world,
        [finger_to(0, -900.0, 0.0), finger_up(0, -900.0, 0.0)],
    );
    assert_eq!(
        logged(&mut world),
        "a +Jump, a -Jump, a -Right, a +Left, a -Left"
    );
    assert_eq!(world.last_input_device(), Some(InputDevice::Touch));
    Ok(())
}

#[test]
fn a_second_finger_neither_takes_the_stick_nor_lets_go_of_the_button() -> Result<()> {
    let mut world = World::new();
    world.spawn(world.root(), children![stick(), button()])?;
    feed(
        &mut world,
        [
            finger_down(0, 100.0, 0.0),
            finger_down(1, 0.0, 0.0),
            finger_to(1, 0.0, 90.0),
            finger_up(1, 0.0, 90.0),
        ],
    );
    feed(
        &mut world,
        [
            finger_down(2, 500.0, 0.0),
            finger_down(3, 505.0, 0.0),
            finger_up(2, 500.0, 0.0),
        ],
    );
    assert_eq!(direction(&world), Vec2::X);
    assert!(world.actions().is_held(Action::Jump));
    feed(&mut world, [finger_to(3, 600.0, 0.0)]);
    assert!(!world.actions().is_held(Action::Jump));
    Ok(())
}

#[test]
fn a_floating_stick_starts_where_the_finger_lands() -> Result<()> {
    let mut world = World::new();
    let node = world.spawn(world.root(), (stick().floating(), HitArea::everywhere()))?;
    feed(&mut world, [finger_down(0, 700.0, 700.0)]);
    assert_eq!(direction(&world), Vec2::ZERO);
    feed(&mut world, [finger_to(0, 700.0, 900.0)]);
    assert_eq!(direction(&world), Vec2::Y);
    assert_eq!(
        world.get::<TouchStick<Action>>(node)?.knob(),
        Vec2::new(700.0, 800.0)
    );
    Ok(())
}

#[test]
fn however_a_control_is_lost_its_actions_are_released() -> Result<()> {
    let losses: [fn(&mut World, Entity) -> Result<()>; 5] = [
        |world, node| Ok(_ = world.despawn(node)),
        |world, node| world.detach(node),
        |world, node| world.set_input_blocked(node, true),
        |world, _| world.input(Input::FocusLost),
        |world, node| {
            let [stick, button] = world.children(node).collect::<Vec<_>>()[..] else {
                unreachable!()
            };
            world.remove::<TouchStick<Action>>(stick)?;
            world.remove::<TouchButton<Action>>(button).map(drop)
        },
    ];
    for lose in losses {
        let mut world = World::new();
        world.spawn(world.root(), Listener("a"))?;
        let controls = world.spawn(world.root(), children![stick(), button()])?;
        feed(
            &mut world,
            [finger_down(0, 100.0, 0.0), finger_down(1, 500.0, 0.0)],
        );
        lose(&mut world, controls)?;
        world.update(0.1)?;
        let log = logged(&mut world);
        let mut entries: Vec<_> = log.split(", ").collect();
        entries.sort_unstable();
        assert_eq!(entries, ["a +Jump", "a +Right", "a -Jump", "a -Right"]);
    }
    Ok(())
}

#[test]
fn any_node_can_feed_an_action_until_it_leaves() -> Result<()> {
    let mut world = World::new();
    let tilt = world.spawn(world.root(), ())?;
    assert!(
        world
            .with_ctx(tilt, |ctx| ctx.feed_action(Action::Left, f32::NAN))?
            .is_err()
    );
    world.with_ctx(tilt, |ctx| ctx.feed_action(Action::Left, 0.25))??;
    world.settle()?;
    assert_eq!(direction(&world), Vec2::new(-0.25, 0.0));
    world.despawn(tilt);
    world.settle()?;
    assert_eq!(direction(&world), Vec2::ZERO);
    Ok(())
}

#[test]
fn a_stick_of_no_size_is_reported() -> Result<()> {
    for radius in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let mut world = World::new();
        world.spawn(
            world.root(),
            (stick().radius(radius), HitArea::everywhere()),
        )?;
        assert!(
            world
                .settle()
                .unwrap_err()
                .to_string()
                .contains("a stick's radius")
        );
        feed(&mut world, [finger_down(0, 50.0, 0.0)]);
        assert_eq!(direction(&world), Vec2::ZERO);
    }
    Ok(())
}

#[test]
fn a_horizontal_stick_is_at_full_strength_however_high_the_thumb_is() -> Result<()> {
    let mut world = World::new();
    let stick = TouchStick::horizontal(Action::Left, Action::Right).radius(100.0);
    let stick = world.spawn(world.root(), stick)?;
    feed(&mut world, [finger_down(0, 0.0, -90.0)]);
    assert_eq!(direction(&world), Vec2::ZERO);
    feed(&mut world, [finger_to(0, 100.0, -300.0)]);
    assert_eq!(direction(&world), Vec2::X);
    let knob = world.get::<TouchStick<Action>>(stick)?.knob();
    assert_eq!(knob, Vec2::new(100.0, 0.0));
    Ok(())
}

#[test]
fn touch_controls_vanish_under_a_route_that_stops_time() -> Result<()> {
    let mut world = World::new();
    let router = world.spawn(world.root(), Router::new())?;
    let level = world.push_route(router, Route::opaque(), ())?;
    let controls = world.spawn(level, pleach::TouchOnly)?;
    world.input(Input::PointerDown(
        Pointer::Touch(0),
        PointerButton::Primary,
        Vec2::ZERO,
    ))?;
    world.update(0.1)?;
    assert!(!world.is_hidden(controls));
    world.push_route(router, Route::overlay().stop_time(), ())?;
    world.update(0.1)?;
    assert!(world.is_hidden(controls));
    world.pop_route(router)?;
    world.update(0.1)?;
    assert!(!world.is_hidden(controls));
    Ok(())
}
