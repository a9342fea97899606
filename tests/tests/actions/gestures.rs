//! Long presses, double taps and pinches.

use pleach::Result;
use pleach::{DoubleTap, LongPress, Pinch, prelude::*};

use crate::support::*;

macro_rules! noters {
    ($($component:ident { $($handler:ident: $event:ident),* })*) => {$(
        #[derive(Component)]
        #[component(requires(HitArea::rect(400.0, 400.0)))]
        struct $component;

        #[behavior]
        impl $component {$(
            #[on]
            fn $handler(&self, _: &$event, ctx: &mut Ctx) {
                note(ctx, format!("{} {}", stringify!($component), stringify!($event)));
            }
        )*}
    )*};
}

noters! {
    Icon { tap: Tap, cancel: PressCancel, long: LongPress, double: DoubleTap }
    Desk { tap: Tap, cancel: PressCancel }
    Mover { start: DragStart, end: DragEnd, cancel: PressCancel }
    Lone { double: DoubleTap }
}

fn world_of(bundle: impl Bundle) -> (World, Entity) {
    let mut world = World::new();
    let node = world.spawn(world.root(), bundle).unwrap();
    (world, node)
}

#[test]
fn a_long_press_comes_once_and_takes_the_place_of_the_tap() -> Result<()> {
    let (mut world, _) = world_of((Desk, children![Icon]));
    world.update(10.0)?;
    feed(
        &mut world,
        [finger_down(0, 0.0, 0.0), finger_to(0, 8.0, 0.0)],
    );
    world.update(0.375)?;
    assert_eq!(logged(&mut world), "");
    (0..3).try_for_each(|_| world.update(0.125))?;
    assert_eq!(logged(&mut world), "Icon LongPress, Desk PressCancel");
    feed(&mut world, [finger_up(0, 8.0, 0.0)]);
    assert_eq!(logged(&mut world), "Icon PressCancel");
    Ok(())
}

#[test]
fn a_long_press_runs_in_real_time_and_can_become_a_drag_but_not_the_reverse() -> Result<()> {
    let (mut world, node) = world_of((Icon, Mover, TimeScale::new(0.0)?));
    world.set_paused(node, true)?;
    feed(&mut world, [finger_down(0, 0.0, 0.0)]);
    world.update(0.5)?;
    feed(
        &mut world,
        [
            finger_up(0, 50.0, 0.0),
            finger_down(0, 0.0, 0.0),
            finger_to(0, 50.0, 0.0),
        ],
    );
    world.update(1.0)?;
    assert_eq!(
        logged(&mut world),
        "Icon LongPress, Mover DragStart, Mover DragEnd, Mover DragStart"
    );
    Ok(())
}

#[test]
fn a_double_tap_follows_every_second_tap() -> Result<()> {
    let (mut world, _) = world_of((Lone, children![Icon]));
    for x in [0.0, 20.0, 20.0] {
        world.tap(Vec2::new(x, 0.0))?;
        world.update(0.25)?;
    }
    assert_eq!(
        logged(&mut world),
        "Icon Tap, Icon Tap, Icon DoubleTap, Icon Tap"
    );
    Ok(())
}

#[test]
fn taps_that_are_slow_or_apart_or_interrupted_are_not_double() -> Result<()> {
    let (mut world, _) = world_of(Lone);
    world.tap(Vec2::ZERO)?;
    world.update(0.5)?;
    for x in [0.0, 100.0, 900.0, 100.0] {
        world.tap(Vec2::new(x, 0.0))?;
    }
    assert_eq!(logged(&mut world), "");
    feed(
        &mut world,
        [finger_down(7, 100.0, 0.0), finger_up(7, 100.0, 0.0)],
    );
    assert_eq!(logged(&mut world), "Lone DoubleTap");
    Ok(())
}

/// What the pinches on it add up to.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(requires(HitArea::everywhere()))]
struct Map {
    zoom: f32,
    turn: f32,
    pan: Vec2,
}

const MAP: Map = Map {
    zoom: 1.0,
    turn: 0.0,
    pan: Vec2::ZERO,
};

#[behavior]
impl Map {
    #[on]
    fn pinch(&mut self, pinch: &Pinch) {
        self.zoom *= pinch.scale;
        self.turn += pinch.rotation;
        self.pan += pinch.screen_delta;
    }
}

#[test]
fn a_pinch_takes_both_presses_and_its_steps_add_up() -> Result<()> {
    let (mut world, map) = world_of((MAP, Mover));
    feed(
        &mut world,
        [
            finger_down(0, -20.0, 0.0),
            finger_to(0, 0.0, 0.0),
            finger_down(1, 100.0, 0.0),
        ],
    );
    assert_eq!(
        logged(&mut world),
        "Mover DragStart, Mover PressCancel, Mover PressCancel"
    );

    // On the way, the fingers meet.
    feed(
        &mut world,
        [
            finger_to(1, 50.0, 50.0),
            finger_to(1, 0.0, 0.0),
            finger_to(1, 0.0, 200.0),
            finger_to(0, 0.0, -100.0),
        ],
    );
    let seen = *world.get::<Map>(map)?;
    assert!(
        (seen.zoom - 3.0).abs() < 1e-5 && (seen.turn.to_degrees() - 90.0).abs() < 1e-3,
        "{seen:?}"
    );
    assert_eq!(seen.pan, Vec2::new(-50.0, 50.0));

    feed(
        &mut world,
        [
            finger_up(1, 0.0, 200.0),
            finger_to(0, 9.0, 9.0),
            finger_up(0, 9.0, 9.0),
        ],
    );
    assert_eq!(
        (*world.get::<Map>(map)?, logged(&mut world)),
        (seen, String::new())
    );
    Ok(())
}

#[test]
fn there_is_no_pinch_with_the_mouse_or_through_a_button_or_once_blocked() -> Result<()> {
    let (mut world, map) = world_of((MAP, children![(Button::new(()), HitArea::circle(10.0))]));
    feed(
        &mut world,
        [
            Input::press(Vec2::splat(50.0)),
            finger_down(0, 0.0, 0.0),
            finger_down(1, 100.0, 0.0),
            finger_to(1, 200.0, 0.0),
        ],
    );
    feed(&mut world, [finger_down(2, 300.0, 0.0)]);
    world.set_input_blocked(map, true)?;
    feed(&mut world, [finger_to(2, 400.0, 0.0)]);
    assert_eq!(*world.get::<Map>(map)?, MAP);

    world.set_input_blocked(map, false)?;
    feed(
        &mut world,
        [finger_down(1, 100.0, 0.0), finger_down(2, 200.0, 0.0)],
    );
    world.despawn(map);
    feed(&mut world, [finger_to(2, 400.0, 0.0)]);
    Ok(())
}

#[test]
fn a_pinch_goes_on_when_a_finger_joins_the_one_that_stayed() -> Result<()> {
    let (mut world, map) = world_of((MAP, Mover));
    feed(&mut world, [finger_down(0, 0.0, 0.0)]);
    for (finger, x) in [(1, 0.0), (2, 30.0), (2, 60.0)] {
        feed(
            &mut world,
            [
                finger_to(0, x, 0.0),
                finger_down(finger, x + 50.0, 0.0),
                finger_up(finger, x + 100.0, 0.0),
            ],
        );
    }
    assert_eq!(world.get::<Map>(map)?.zoom, 8.0);
    assert!(!logged(&mut world).contains("Drag"));

    feed(
        &mut world,
        [
            finger_up(0, 60.0, 0.0),
            finger_down(1, 0.0, 0.0),
            finger_up(1, 50.0, 0.0),
        ],
    );
    assert_eq!(logged(&mut world), "Mover DragStart, Mover DragEnd");
    Ok(())
}

#[test]
fn a_finger_that_lifts_elsewhere_does_not_interrupt_a_double_tap() {
    let (mut world, _) = world_of(Lone);
    let tap = |finger| [finger_down(finger, 0.0, 0.0), finger_up(finger, 0.0, 0.0)];
    feed(&mut world, [finger_down(0, 900.0, 0.0)]);
    feed(&mut world, tap(1));
    feed(&mut world, [finger_up(0, 900.0, 0.0)]);
    feed(&mut world, tap(2));
    assert_eq!(logged(&mut world), "Lone DoubleTap");
}
