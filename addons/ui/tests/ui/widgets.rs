//! Each widget by itself.

use pleach::DrawKind;
use pleach::{ActionSet, GamepadButton, prelude::*};
use pleach_ui::*;

use crate::support::*;

fn menu_with(widget: impl Bundle) -> (World, Entity) {
    let (mut world, menu) = world_with(Menu::new());
    let node = add(&mut world, menu, widget);
    (world, node)
}

#[test]
fn a_slider_goes_by_its_steps_and_reaches_both_ends() {
    for (slider, key, values, shown) in [
        (
            Slider::new("", 0.25),
            Key::Right,
            [0.3, 0.35, 0.4].as_slice(),
            "40%",
        ),
        (Slider::new("", 0.07), Key::Left, &[0.05, 0.0], "0%"),
        (
            Slider::new("", 63.0).range(60.0..=72.0).step(5.0),
            Key::Right,
            &[65.0, 70.0, 72.0],
            "72",
        ),
        (
            Slider::new("", 99.0).range(60.0..=72.0).step(5.0),
            Key::Left,
            &[70.0, 65.0, 60.0],
            "60",
        ),
        (
            Slider::new("", -0.2).range(-1.0..=1.0),
            Key::Right,
            &[-0.1, 0.0, 0.1],
            "0.1",
        ),
        (Slider::new("", 1.0).range(5.0..=5.0), Key::Right, &[], "5"),
    ] {
        let (mut world, _) = menu_with(slider);
        listen::<SliderChanged>(&mut world);
        strike(&mut world, &[key; 3]);
        assert_eq!(
            Vec::from_iter(
                heard::<SliderChanged>(&mut world)
                    .iter()
                    .map(|event| event.value)
            ),
            values
        );
        assert_eq!(Vec::from_iter(draw(&mut world).texts()), [shown]);
    }
}

#[test]
fn a_click_on_the_label_of_a_slider_leaves_its_value() -> Test {
    let (mut world, slider) = menu_with(Slider::new("Music", 0.8));
    let label = find(&mut world, "Music").unwrap().center();
    trace(
        &mut world,
        Pointer::Mouse,
        &[label, label + Vec2::X * 100.0],
    );
    assert_eq!(world.get::<Slider>(slider)?.value(), 0.8);
    Ok(())
}

#[test]
fn a_choice_goes_round_by_keys_and_by_its_arrows() -> Test {
    let (mut world, choice) = menu_with(Choice::new(
        "",
        ["Low", "Middle", "An option that is wider than most"],
    ));
    listen::<ChoiceChanged>(&mut world);
    let area = rect(&world, choice);
    strike(&mut world, &[Key::Left, Key::Right, Key::Enter]);
    for anchor in [
        Anchor::new(0.07, 0.5),
        Anchor::new(0.07, 0.5),
        Anchor::new(0.93, 0.5),
    ] {
        world.tap(area.point(anchor))?;
    }
    assert_eq!(
        heard::<ChoiceChanged>(&mut world),
        [2, 0, 1, 0, 2, 0].map(|index| ChoiceChanged::new(choice, index))
    );
    assert_eq!(rect(&world, choice), area);

    world.get_mut::<Choice>(choice)?.options.clear();
    strike(&mut world, &[Key::Left, Key::Right]);
    assert_eq!(
        (
            heard::<ChoiceChanged>(&mut world),
            draw(&mut world).texts().count()
        ),
        (vec![], 0)
    );
    Ok(())
}

#[test]
fn a_toggle_flips_once_for_a_key_that_is_held() -> Test {
    let (mut world, toggle) = menu_with(Toggle::new("Subtitles", false));
    listen::<ToggleChanged>(&mut world);
    (0..4).try_for_each(|_| world.input(Input::KeyDown(Key::Space)))?;
    world.input(Input::GamepadDown(PAD, GamepadButton::South))?;
    wait(&mut world, 1.0);
    assert_eq!(
        heard::<ToggleChanged>(&mut world),
        [true, false].map(|is_on| ToggleChanged::new(toggle, is_on))
    );
    Ok(())
}

#[test]
fn a_long_label_wraps_beside_its_control() -> Test {
    let words = "Shake the screen when something explodes nearby";
    let (mut world, toggle) = menu_with((Toggle::new(words, false), Layout::new().width(220.0)));
    let (drawn, area) = (find(&mut world, words).unwrap(), rect(&world, toggle));
    assert!(drawn.height() > 50.0 && drawn.max.x < area.max.x - 50.0);
    assert_eq!(area.intersection(drawn), drawn);
    Ok(())
}

#[test]
fn a_progress_bar_is_as_full_as_its_value() -> Test {
    let (mut world, bar) = menu_with((
        ProgressBar::new(0.0).color(Color::RED),
        Layout::new().size(200.0, 20.0),
    ));
    let left = rect(&world, bar).point(Anchor::CENTER_LEFT);
    for (value, filled) in [(0.5, 100), (0.02, 4), (7.0, 200), (-1.0, 0), (f32::NAN, 0)] {
        world.get_mut::<ProgressBar>(bar)?.value = value;
        let canvas = draw(&mut world);
        let is_red = |&x: &i32| {
            canvas
                .top_at(left + Vec2::X * (x as f32 + 0.5))
                .is_some_and(|call| call.color == Color::RED)
        };
        assert_eq!((-10..210).filter(is_red).count(), filled);
    }
    Ok(())
}

#[test]
fn a_nine_slice_keeps_its_corners_until_there_is_no_room() -> Test {
    let frame = NineSlice::new(Image::from_fn(12, 12, |_, _| Color::WHITE)?, 4.0).scale(2.0);
    for (width, count, corner) in [(100.0, 9, 8.0), (8.0, 6, 4.0)] {
        let layout = Layout::new()
            .size(width, 50.0)
            .padding(0.0)
            .anchor(Anchor::TOP_LEFT);
        let (mut world, _) = world_with((Panel::styled(frame.clone()), layout));
        let canvas = draw(&mut world);
        assert_eq!(
            (canvas.calls().len(), canvas.calls()[0].bounds),
            (count, Rect::new(0.0, 0.0, corner, corner))
        );
        assert!(
            matches!(canvas.calls()[0].kind, DrawKind::Image { source, .. } if source == Rect::new(0.0, 0.0, 4.0, 4.0))
        );
        assert_eq!(
            canvas
                .calls()
                .iter()
                .map(|call| call.bounds.size().element_product())
                .sum::<f32>(),
            width * 50.0
        );
    }
    Ok(())
}

#[test]
fn a_panel_keeps_presses_from_the_game_but_not_from_the_button_that_it_is_on() -> Test {
    let (mut world, _) = world_with((Button::new("game"), HitArea::everywhere()));
    let badged = (Button::new("button"), ButtonFace, children![Panel::new()]);
    let panel = world.spawn(
        world.root(),
        (
            Panel::new(),
            Layout::new().anchor(Anchor::TOP_LEFT),
            children![badged],
        ),
    )?;
    listen::<&str>(&mut world);
    world.settle()?;
    [Vec2::ONE, rect(&world, panel).center(), Vec2::splat(500.0)]
        .into_iter()
        .try_for_each(|point| world.tap(point))?;
    assert_eq!(heard::<&str>(&mut world), ["button", "game"]);
    Ok(())
}

#[derive(ActionSet, Clone, Copy, Debug, PartialEq)]
enum Action {
    #[bind(Key::Space)]
    Jump,
    #[bind(Key::Escape)]
    Pause,
}

#[test]
fn rebinding_swaps_on_a_conflict_and_escape_cancels_unless_it_is_the_default() {
    let (mut world, menu) = world_with((Menu::new().closable(), RebindRow::<Action>::all()));
    listen::<BindingChanged<Action>>(&mut world);
    let keys = |world: &World| {
        [Action::Jump, Action::Pause].map(|action| world.bindings().of(action)[0].name())
    };
    strike(
        &mut world,
        &[Key::Enter, Key::Escape, Key::Down, Key::Enter, Key::Space],
    );
    assert_eq!(keys(&world), ["Escape", "Space"]);
    strike(&mut world, &[Key::Enter, Key::Escape]);
    assert_eq!(keys(&world), ["Space", "Escape"]);
    let swaps = Vec::from_iter(
        heard::<BindingChanged<Action>>(&mut world)
            .iter()
            .map(|event| (event.action, event.swapped_with)),
    );
    assert_eq!(swaps, [(Action::Pause, Some(Action::Jump)); 2]);
    assert!(world.contains(menu));
}

#[test]
fn a_row_stops_waiting_after_five_seconds_though_it_is_paused_and_the_mouse_wanders() -> Test {
    let (mut world, menu) = world_with((Menu::new(), RebindRow::<Action>::all()));
    let [jump, pause] = children(&world, menu);
    world.set_paused(menu, true)?;
    push(&mut world, &[GamepadButton::South]);
    world.input(Input::move_to(rect(&world, pause).center()))?;
    for (seconds, waits) in [(4.8, true), (0.4, false)] {
        wait(&mut world, seconds);
        assert_eq!(world.is_capturing_binding(jump), waits);
    }
    Ok(())
}

#[test]
fn a_double_click_on_a_row_does_not_bind_the_mouse_but_a_later_click_does() -> Test {
    let (mut world, menu) = world_with((Menu::new(), RebindRow::<Action>::all()));
    let [jump, _] = children(&world, menu);
    let place = rect(&world, jump).center();
    for (seconds, waits, binding) in [
        (0.0, true, "Space"),
        (0.2, true, "Space"),
        (0.4, false, "Left Mouse"),
    ] {
        wait(&mut world, seconds);
        world.tap(place)?;
        assert_eq!(world.is_capturing_binding(jump), waits);
        assert_eq!(world.bindings().of(Action::Jump)[0].name(), binding);
    }
    Ok(())
}
