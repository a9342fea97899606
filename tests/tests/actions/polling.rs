//! What a hook finds when it asks.

use pleach::prelude::*;
use pleach::{ActionDown, Actions, Gamepad, GamepadButton, InputDevice, RecordingCanvas, Result};

use crate::support::*;

#[test]
fn a_set_is_right_from_its_first_use() -> Result<()> {
    let mut world = World::new();
    feed(&mut world, [Input::KeyDown(Key::A)]);
    strike(&mut world, Key::Space);
    world.update(0.1)?;

    let actions = world.actions::<Action>();
    assert!(actions.is_held(Action::Left) && actions.just_pressed(Action::Left));
    assert!(!actions.is_held(Action::Jump));
    assert!(actions.just_pressed(Action::Jump) && actions.just_released(Action::Jump));
    assert!(!actions.just_pressed(Action::Right));

    world.update(0.1)?;
    assert!(!world.actions().just_pressed(Action::Left));
    Ok(())
}

#[test]
fn a_copy_that_is_kept_does_not_change() {
    let mut world = World::new();
    feed(&mut world, [Input::KeyDown(Key::Left)]);
    let kept = world.actions::<Action>();
    feed(&mut world, [Input::KeyUp(Key::Left)]);
    world.bindings_mut().set(Action::Left, []);
    assert!(kept.is_held(Action::Left) && !kept.just_released(Action::Left));
}

#[test]
fn a_repeat_is_not_a_press() {
    let mut world = World::new();
    feed(&mut world, [Key::Space; 3].map(Input::KeyDown));
    assert_eq!(world.actions().press_count(Action::Jump), 1);
}

#[test]
fn two_keys_are_no_faster_than_one_and_opposites_cancel() {
    let mut world = World::new();
    feed(&mut world, [Key::Left, Key::A, Key::Up].map(Input::KeyDown));
    assert!(direction(&world).abs_diff_eq(Vec2::NEG_ONE.normalize(), 1e-6));
    feed(&mut world, [Input::KeyDown(Key::Right)]);
    assert_eq!(direction(&world), Vec2::NEG_Y);
}

#[test]
fn each_player_is_read_apart() {
    let mut world = World::new();
    feed(
        &mut world,
        [
            Input::KeyDown(Key::Left),
            Input::GamepadDown(Gamepad(1), GamepadButton::South),
        ],
    );
    let all = world.actions::<Action>();
    let seen = |device: InputDevice| {
        (
            all.of(device).is_held(Action::Left),
            all.of(device).just_pressed(Action::Jump),
        )
    };
    assert_eq!(seen(InputDevice::KeyboardAndMouse), (true, false));
    assert_eq!(seen(Gamepad(0).into()), (false, false));
    assert_eq!(seen(Gamepad(1).into()), (false, true));
    assert_eq!(world.last_input_device(), Some(Gamepad(1).into()));
}

#[test]
fn the_mouse_fires_unless_it_is_on_a_button_and_a_finger_never_does() -> Result<()> {
    let mut world = World::new();
    world.spawn(world.root(), (Button::new(()), HitArea::rect(20.0, 20.0)))?;
    world.tap(Vec2::ZERO)?;
    feed(&mut world, [finger_down(0, 50.0, 50.0)]);
    assert!(!world.actions().just_pressed(Action::Fire));

    for loss in [Input::FocusLost, Input::PointerCancel(Pointer::Mouse)] {
        feed(&mut world, [Input::press(Vec2::splat(50.0))]);
        assert!(world.actions().is_held(Action::Fire));
        feed(&mut world, [loss]);
        assert!(!world.actions().is_held(Action::Fire));
    }
    Ok(())
}

#[test]
fn a_paused_node_does_not_see_old_presses_when_it_resumes() -> Result<()> {
    let mut world = World::new();
    let level = world.spawn(world.root(), FixedStep::new(0.25))?;
    let jumper = world.spawn(level, Jumper::default())?;
    world.set_paused(level, true)?;
    strike(&mut world, Key::Space);
    world.update(0.25)?;
    world.set_paused(level, false)?;
    world.update(0.25)?;
    assert_eq!(jumps(&world, jumper), 0);

    strike(&mut world, Key::Space);
    world.update(0.5)?;
    assert_eq!(jumps(&world, jumper), 1);
    Ok(())
}

#[test]
fn a_child_that_a_traversal_passes_over_misses_the_press() -> Result<()> {
    /// Updates only the child with this index.
    #[custom_traversal]
    #[derive(Component)]
    struct States(usize);

    #[behavior]
    impl States {
        fn update_subtree(subtree: &mut Subtree<Self>, dt: f32) {
            let state = subtree
                .world()
                .children(subtree.entity())
                .nth(subtree.get().0);
            subtree.update_child(state.unwrap(), dt);
        }
    }

    let mut world = World::new();
    let states = world.spawn(world.root(), States(0))?;
    let standing = world.spawn(states, Jumper::default())?;
    let flying = world.spawn(states, Jumper::default())?;
    strike(&mut world, Key::Space);
    world.update(0.1)?;
    world.get_mut::<States>(states)?.0 = 1;
    world.update(0.1)?;
    assert_eq!((jumps(&world, standing), jumps(&world, flying)), (1, 0));
    Ok(())
}

/// Opens a menu at a jump, or closes itself if it is that menu.
#[derive(Component)]
struct Toggle {
    is_menu: bool,
}

#[behavior]
impl Toggle {
    #[on]
    fn toggle(&self, _: &ActionDown<Action>, node: Entity, ctx: &mut Ctx) -> Result<()> {
        if self.is_menu {
            return ctx.pop_route(node);
        }
        let menu = (Toggle { is_menu: true }, Jumper::default());
        ctx.push_route(node, Route::overlay(), menu).map(drop)
    }
}

#[test]
fn the_press_that_opens_or_closes_a_route_is_seen_by_neither_side() -> Result<()> {
    let mut world = World::new();
    let outside = world.spawn(world.root(), Jumper::default())?;
    let router = world.spawn(world.root(), Router::new())?;
    let level = world.push_route(
        router,
        Route::opaque(),
        (Toggle { is_menu: false }, FixedStep::new(0.25)),
    )?;
    let hero = world.spawn(level, Jumper::default())?;

    for routes in [2, 1] {
        strike(&mut world, Key::Space);
        (0..2).try_for_each(|_| world.update(0.125))?;
        assert_eq!(world.child_count(router), routes);
        let inside = world
            .query::<(Entity, &Jumper)>()
            .filter(|&(node, _)| node != outside);
        assert_eq!(inside.map(|(_, jumper)| jumper.0).sum::<usize>(), 0);
    }
    assert_eq!(jumps(&world, outside), 2);

    world.remove::<Toggle>(level)?;
    strike(&mut world, Key::Space);
    world.update(0.25)?;
    assert_eq!(jumps(&world, hero), 1);
    Ok(())
}

#[test]
fn a_blocked_node_finds_nothing_held() -> Result<()> {
    let mut world = World::new();
    let level = world.spawn(world.root(), ())?;
    let hero = world.spawn(level, ())?;
    feed(&mut world, [Input::KeyDown(Key::Left)]);
    for is_blocked in [true, false] {
        world.set_input_blocked(level, is_blocked)?;
        assert_eq!(
            world.with_ctx(hero, |ctx| ctx.actions().is_held(Action::Left))?,
            !is_blocked
        );
    }
    Ok(())
}

#[test]
fn drawing_can_read_actions_and_a_hook_can_rebind_beside_them() -> Result<()> {
    #[derive(Component)]
    struct Lamp;

    #[behavior]
    impl Lamp {
        fn update(&self, actions: Actions<Action>, ctx: &mut Ctx) {
            ctx.bindings_mut().set(Action::OpenMap, [Key::Left.into()]);
            assert!(!actions.is_held(Action::OpenMap));
        }

        fn render(&self, canvas: &mut dyn Canvas, actions: Actions<Action>) {
            canvas.draw_text(&format!("{actions:?}"), Vec2::ZERO, &TextStyle::new(10.0));
        }
    }

    let mut world = World::new();
    world.spawn(world.root(), Lamp)?;
    feed(&mut world, [Input::KeyDown(Key::Left)]);
    world.update(0.1)?;
    let mut canvas = RecordingCanvas::new(Vec2::splat(100.0));
    world.render(&mut canvas)?;
    assert!(canvas.texts().eq([r#"{"Left": 1.0, "Open Map": 1.0}"#]));
    Ok(())
}

#[test]
fn of_very_many_presses_in_one_frame_the_latest_128_are_counted() {
    let mut world = World::new();
    (0..1000).for_each(|_| strike(&mut world, Key::Space));
    assert_eq!(world.actions().press_count(Action::Jump), 128);
}

#[test]
fn the_press_that_unpauses_or_unblocks_a_node_does_not_act_on_it() -> Result<()> {
    /// Wakes a node at any action, and at Z before that is an action.
    #[derive(Component)]
    struct Waker(Entity);

    impl Waker {
        fn wake(&self, ctx: &mut Ctx) -> Result<()> {
            ctx.set_paused(self.0, false)?;
            ctx.set_input_blocked(self.0, false)
        }
    }

    #[behavior]
    impl Waker {
        #[on]
        fn key(&self, event: &KeyDown, ctx: &mut Ctx) -> Result<()> {
            match event.key {
                Key::Z => self.wake(ctx),
                _ => Ok(()),
            }
        }

        #[on]
        fn action(&self, _: &ActionDown<Action>, ctx: &mut Ctx) -> Result<()> {
            self.wake(ctx)
        }
    }

    for switch in [World::set_paused, World::set_input_blocked] {
        for key in [Key::Space, Key::Z] {
            let mut world = World::new();
            let jumper = world.spawn(world.root(), Jumper::default())?;
            world.spawn(world.root(), Waker(jumper))?;
            switch(&mut world, jumper, true)?;
            for expected in [0, 1] {
                strike(&mut world, key);
                world.update(0.1)?;
                assert_eq!(jumps(&world, jumper), expected, "{key:?}");
            }
        }
    }
    Ok(())
}
