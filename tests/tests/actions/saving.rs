//! Bindings in files.

use pleach::Result;
use pleach::{Binding, Bindings, GamepadButton, TouchButton, TouchStick, prelude::*};

use crate::support::*;

const SAVED: &str = r#"{
    "Jump": ["Left Shift", "Z", "Gamepad South"],
    "Fire": [],
    "Open Map": ["7", "Right Mouse", "D-Pad Up"],
}
"#;

fn changed() -> Bindings<Action> {
    let mut bindings = Bindings::default();
    bindings.swap(Action::Jump, Key::LeftShift);
    bindings.set(Action::Fire, []);
    bindings.set(
        Action::OpenMap,
        [
            Key::Digit7.into(),
            PointerButton::Secondary.into(),
            GamepadButton::DPadUp.into(),
        ],
    );
    bindings
}

#[test]
fn only_changes_are_saved_and_they_work_once_loaded() -> Result<()> {
    assert_eq!(changed().save_to_string(), SAVED);
    let mut world = World::new();
    *world.bindings_mut::<Action>() = Bindings::load_from_str(SAVED)?;
    assert_eq!(world.bindings(), &changed());
    feed(&mut world, [Key::LeftShift, Key::A].map(Input::KeyDown));
    assert!(world.actions().is_held(Action::Jump) && world.actions().is_held(Action::Left));

    let defaults = Bindings::<Action>::default();
    assert_eq!(
        Bindings::load_from_str(&defaults.save_to_string())?,
        defaults
    );
    Ok(())
}

#[test]
fn a_file_that_a_player_has_edited_gives_the_same() -> Result<()> {
    let edited = format!("\u{feff}// Mine\n{SAVED}\n")
        .replace('\n', "\r\n")
        .replace("Open Map", "open_map");
    assert_eq!(Bindings::load_from_str(&edited.to_uppercase())?, changed());
    Ok(())
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (text, expected) in [
        (
            SAVED.replace("Fire", "Fly"),
            "line 3: `Fly` is not an action; they are Left, Right,",
        ),
        (
            SAVED.replace("Fire", "jump"),
            "line 3: `jump` is listed twice",
        ),
        (
            SAVED.replace("D-Pad", "Pad"),
            "line 4: `Pad Up` is not a key or a button",
        ),
        (SAVED[..20].into(), "line 2: "),
        (String::new(), "line 1: "),
    ] {
        let error = Bindings::<Action>::load_from_str(&text)
            .unwrap_err()
            .to_string();
        assert!(error.contains(expected), "{error}");
    }
}

/// Each line has a binding and the name under which players' files hold it. Lines may be added, but not changed.
const NAMES: &str = include_str!("fixtures/binding-names.txt");

#[test]
fn each_stored_name_still_means_its_binding() -> Result<()> {
    for line in NAMES.lines() {
        let (binding, name) = line.split_once(' ').unwrap();
        let bindings = Bindings::load_from_str(&format!(r#"{{"Jump": ["{name}"]}}"#))?;
        assert_eq!(
            format!("{:?}", bindings.of(Action::Jump)),
            format!("[{binding}]")
        );
    }
    Ok(())
}

#[test]
fn every_binding_has_its_name_stored() {
    use PointerButton::{Middle, Primary, Secondary};
    let all = (Key::ALL.iter().copied().map(Binding::from))
        .chain([Primary, Secondary, Middle].map(Binding::from))
        .chain(GamepadButton::ALL.iter().copied().map(Binding::from));
    for binding in all {
        let line = format!("{binding:?} {binding}");
        assert!(
            NAMES.lines().any(|own| own == line),
            "add `{line}` to binding-names.txt"
        );
    }
}

#[pleach::saved(component = "stick")]
type Stick = TouchStick<Action>;

#[pleach::saved(component = "pad_button")]
type PadButton = TouchButton<Action>;

#[test]
fn on_screen_controls_load_at_rest_and_work() -> Result<()> {
    let mut world = World::new();
    let stick = Stick::new(Action::Left, Action::Right, Action::Up, Action::Down).radius(10.0);
    let button = (
        PadButton::new(Action::Jump),
        Shape::circle(9.0),
        Transform::at(99.0, 0.0),
    );
    let hud = world.spawn(world.root(), children![stick, button])?;
    feed(
        &mut world,
        [finger_down(0, 10.0, 0.0), finger_down(1, 99.0, 0.0)],
    );
    let text = world.save_to_string(hud)?;

    let mut later = World::new();
    later.load_from_str(later.root(), &text)?;
    feed(
        &mut later,
        [finger_down(2, 0.0, -10.0), finger_down(3, 99.0, 0.0)],
    );
    assert_eq!(direction(&later), Vec2::NEG_Y);
    assert!(later.actions().is_held(Action::Jump));
    feed(&mut later, [finger_up(3, 99.0, 0.0)]);
    assert!(!later.actions().is_held(Action::Jump));
    Ok(())
}
