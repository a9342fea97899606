//! Changing bindings, and listening for the next input.

use pleach::Result;
use pleach::{BindingCaptured, Bindings, GamepadButton, GamepadStick, prelude::*};

use crate::support::*;

fn names(bindings: &Bindings<Action>, action: Action) -> String {
    let names: Vec<_> = bindings
        .of(action)
        .iter()
        .map(|binding| binding.name())
        .collect();
    names.join(", ")
}

#[test]
fn rebinding_replaces_the_first_on_the_same_device() {
    let mut bindings = Bindings::default();
    bindings.rebind(Action::Jump, GamepadButton::West).unwrap();
    bindings
        .rebind(Action::Jump, PointerButton::Middle)
        .unwrap();
    assert_eq!(
        names(&bindings, Action::Jump),
        "Middle Mouse, Z, Gamepad West"
    );
    bindings.rebind(Action::Jump, Key::Z).unwrap();
    assert_eq!(
        names(&bindings, Action::Jump),
        "Z, Middle Mouse, Gamepad West"
    );
    assert_eq!(
        bindings.first(Action::Jump, PAD),
        Some(GamepadButton::West.into())
    );

    assert_eq!(bindings.first(Action::OpenMap, PAD), None);
    bindings.rebind(Action::OpenMap, Key::M).unwrap();
    bindings.add(Action::OpenMap, Key::Tab).unwrap();
    bindings.add(Action::OpenMap, Key::M).unwrap();
    assert_eq!(names(&bindings, Action::OpenMap), "M, Tab");
    bindings.remove(Action::OpenMap, Key::M);
    assert_eq!(names(&bindings, Action::OpenMap), "Tab");
}

#[test]
fn a_conflict_names_the_other_action_and_changes_nothing() {
    let mut bindings = Bindings::default();
    for outcome in [
        bindings.rebind(Action::Jump, Key::A),
        bindings.add(Action::Jump, Key::A),
    ] {
        let conflict = outcome.unwrap_err();
        assert_eq!(
            (conflict.binding, conflict.other),
            (Key::A.into(), Action::Left)
        );
    }
    assert_eq!(bindings, Bindings::default());
}

#[test]
fn swapping_gives_the_other_action_what_was_replaced() {
    let mut bindings = Bindings::default();
    bindings.swap(Action::Jump, Key::A);
    assert_eq!(names(&bindings, Action::Jump), "A, Z, Gamepad South");
    assert_eq!(
        names(&bindings, Action::Left),
        "Left, Space, Left Stick Left"
    );
    bindings.swap(Action::Jump, Key::Space);
    assert_eq!(bindings, Bindings::default());

    bindings.swap(Action::OpenMap, Key::Z);
    assert!(bindings.actions_of(Key::Z).eq([Action::OpenMap]));
    assert_eq!(names(&bindings, Action::Jump), "Space, Gamepad South");
}

/// Binds what it captures to the map, and notes every key event.
#[derive(Component)]
struct Row;

#[behavior]
impl Row {
    #[on]
    fn captured(&self, event: &BindingCaptured, ctx: &mut Ctx) {
        let outcome = ctx.bindings_mut().rebind(Action::OpenMap, event.binding);
        note(
            ctx,
            outcome.map_or_else(
                |conflict| conflict.to_string(),
                |()| format!("bound {}", event.binding),
            ),
        );
    }

    #[on]
    fn repeated(&self, _: &KeyRepeat, ctx: &mut Ctx) {
        note(ctx, "repeat".into());
    }

    #[on]
    fn tapped(&self, _: &Tap, ctx: &mut Ctx) {
        note(ctx, "tap".into());
    }
}

fn capturing() -> (World, Entity) {
    let mut world = World::new();
    let row = world
        .spawn(world.root(), (Row, Listener("a"), HitArea::everywhere()))
        .unwrap();
    world.capture_binding(row).unwrap();
    (world, row)
}

#[test]
fn the_captured_press_does_nothing_else_and_the_next_does() {
    let (mut world, row) = capturing();
    assert!(world.is_capturing_binding(row));
    feed(&mut world, [Input::KeyDown(Key::M), Input::KeyDown(Key::M)]);
    assert!(!world.is_capturing_binding(row));
    assert!(
        !world.actions().is_held(Action::OpenMap) && !world.actions().just_pressed(Action::OpenMap)
    );
    feed(
        &mut world,
        [
            Input::KeyUp(Key::M),
            Input::KeyDown(Key::M),
            Input::KeyDown(Key::M),
        ],
    );
    assert_eq!(logged(&mut world), "bound M, a +OpenMap, repeat");
}

#[test]
fn what_is_held_when_it_begins_is_not_captured() -> Result<()> {
    let (mut world, row) = capturing();
    let push = |x, y| Input::GamepadStick(PAD, GamepadStick::Right, Vec2::new(x, y));
    world.cancel_binding_capture();
    feed(&mut world, [Input::KeyDown(Key::Enter), push(1.0, 0.0)]);
    world.capture_binding(row)?;
    feed(
        &mut world,
        [
            Input::KeyDown(Key::Enter),
            push(0.9, 0.1),
            push(0.1, 0.3),
            push(-0.6, 0.8),
        ],
    );
    assert_eq!(logged(&mut world), "bound Right Stick Down");
    Ok(())
}

#[test]
fn a_finger_goes_through_and_a_click_is_captured() -> Result<()> {
    let (mut world, _) = capturing();
    feed(
        &mut world,
        [finger_down(0, 1.0, 1.0), finger_up(0, 1.0, 1.0)],
    );
    world.tap(Vec2::ONE)?;
    assert_eq!(
        logged(&mut world),
        "tap, Left Mouse is already bound to Fire"
    );
    Ok(())
}

#[test]
fn it_lapses_if_its_node_has_gone_or_is_blocked() -> Result<()> {
    for is_despawned in [false, true] {
        let (mut world, row) = capturing();
        if is_despawned {
            _ = world.despawn(row)
        } else {
            world.set_input_blocked(row, true)?
        }
        strike(&mut world, Key::Space);
        assert!(world.actions().just_pressed(Action::Jump));
        assert_eq!(world.bindings::<Action>(), &Bindings::default());
    }
    Ok(())
}

#[test]
fn a_node_with_no_handler_is_reported() -> Result<()> {
    let mut world = World::new();
    world.capture_binding(world.root())?;
    let error = world.input(Input::KeyDown(Key::A)).unwrap_err().to_string();
    assert!(error.contains("no handler of `BindingCaptured`"), "{error}");
    Ok(())
}

#[test]
fn a_script_can_wait_for_it() -> Result<()> {
    let mut world = World::new();
    world.start_script(world.root(), async |me: Script| {
        me.with(|_, ctx| ctx.capture_binding(ctx.entity()))??;
        let captured = me.event::<BindingCaptured>().await;
        Ok(me.with(|_, ctx| ctx.bindings_mut().rebind(Action::Jump, captured.binding))??)
    })?;
    world.update(0.1)?;
    strike(&mut world, Key::J);
    world.update(0.1)?;
    assert_eq!(names(world.bindings(), Action::Jump), "J, Z, Gamepad South");
    Ok(())
}

/// Notes what is typed and released.
#[derive(Component)]
struct Bystander;

#[behavior]
impl Bystander {
    #[on]
    fn typed(&self, event: &pleach::TextInput, ctx: &mut Ctx) {
        note(ctx, format!("typed {}", event.character));
    }

    #[on]
    fn key_up(&self, event: &KeyUp, ctx: &mut Ctx) {
        note(ctx, format!("{:?} up", event.key));
    }

    #[on]
    fn button_up(&self, event: &pleach::GamepadUp, ctx: &mut Ctx) {
        note(ctx, format!("{:?} up", event.button));
    }
}

#[test]
fn a_captured_key_types_nothing_and_has_no_release() -> Result<()> {
    let (mut world, row) = capturing();
    world.insert(row, Bystander)?;
    let typing = |key, character| [Input::KeyDown(key), Input::Text(character)];
    for (key, character) in [(Key::Q, 'q'), (Key::Q, 'q'), (Key::W, 'w')] {
        feed(&mut world, typing(key, character));
    }
    world.capture_binding(row)?;
    feed(&mut world, typing(Key::E, 'e'));
    feed(&mut world, [Key::Q, Key::W, Key::E].map(Input::KeyUp));
    feed(&mut world, [Input::Text('x')]);
    assert_eq!(
        logged(&mut world),
        "bound Q, typed w, bound E, W up, typed x"
    );
    Ok(())
}

#[test]
fn a_captured_push_of_a_stick_is_taken_whole() -> Result<()> {
    let (mut world, row) = capturing();
    world.insert(row, Bystander)?;
    let push = |x, y| Input::GamepadStick(PAD, GamepadStick::Left, Vec2::new(x, y));
    for input in [
        push(0.9, 0.2),
        push(0.8, 0.6),
        push(0.0, 1.0),
        push(0.0, 0.0),
    ] {
        feed(&mut world, [input]);
        assert_eq!(direction(&world), Vec2::ZERO);
    }
    assert_eq!(
        logged(&mut world),
        "Left Stick Right is already bound to Right"
    );

    feed(&mut world, [push(0.0, 1.0), push(0.0, 0.0)]);
    assert_eq!(logged(&mut world), "a +Down, LeftStickDown up, a -Down");
    Ok(())
}
