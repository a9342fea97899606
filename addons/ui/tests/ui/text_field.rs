//! Typing.

use std::ops::Range;

use pleach::{ActionSet, RecordingCanvas, TextComposition, prelude::*};
use pleach_ui::*;

use crate::support::*;

fn write(world: &mut World, text: &str) {
    text.chars()
        .for_each(|character| world.input(Input::Text(character)).unwrap());
}

fn text(world: &World) -> &str {
    world.query::<&TextField>().next().unwrap().text()
}

fn form(field: TextField) -> World {
    world_with((Menu::new(), children![field, button("Done", "done")])).0
}

#[test]
fn the_keys_edit_whole_characters() -> Test {
    let mut world = form(TextField::new("Name"));
    listen::<TextChanged>(&mut world);
    listen::<TextSubmitted>(&mut world);
    strike(&mut world, &[Key::Backspace, Key::Left, Key::Delete]);
    write(&mut world, "añ日\n🦔[b]");
    strike(
        &mut world,
        &[
            Key::Left,
            Key::Left,
            Key::Left,
            Key::Backspace,
            Key::Home,
            Key::Right,
            Key::Delete,
            Key::End,
        ],
    );
    write(&mut world, "!");
    strike(&mut world, &[Key::Enter]);
    assert_eq!(heard::<TextChanged>(&mut world).len(), 10);
    assert_eq!(heard::<TextSubmitted>(&mut world)[0].text, "a日[b]!");

    (0..9).try_for_each(|_| world.input(Input::KeyDown(Key::Backspace)))?;
    assert_eq!(text(&world), "");
    Ok(())
}

#[test]
fn typing_replaces_a_selection_even_in_a_full_field() -> Test {
    let mut world = form(TextField::new("").with_text("hedge").max_length(5));
    write(&mut world, "s");
    world.input(Input::KeyDown(Key::LeftShift))?;
    strike(&mut world, &[Key::Left, Key::Left, Key::Left]);
    world.input(Input::KeyUp(Key::LeftShift))?;
    write(&mut world, "rons");
    assert_eq!(text(&world), "heron");

    world.input(Input::KeyDown(Key::LeftControl))?;
    strike(&mut world, &[Key::A]);
    world.input(Input::KeyUp(Key::LeftControl))?;
    write(&mut world, "ox");
    assert_eq!(text(&world), "ox");

    let drawn = find(&mut world, "ox").unwrap();
    trace(
        &mut world,
        Pointer::Mouse,
        &[
            drawn.center(),
            drawn.point(Anchor::CENTER_RIGHT) + Vec2::X * 30.0,
        ],
    );
    write(&mut world, "wl");
    assert_eq!(text(&world), "owl");
    Ok(())
}

#[test]
fn a_long_text_scrolls_to_keep_the_caret_in_view() {
    let words = "a name that is far too long for so small a field";
    let mut world = form(TextField::new(""));
    write(&mut world, words);
    let area = rect(&world, world.single::<TextField>().unwrap());
    for (key, anchor) in [
        (Key::End, Anchor::CENTER_RIGHT),
        (Key::Home, Anchor::CENTER_LEFT),
    ] {
        strike(&mut world, &[key]);
        let canvas = draw(&mut world);
        let drawn = canvas
            .calls()
            .iter()
            .map(|call| call.bounds)
            .find(|drawn| drawn.width() > area.width() && drawn.height() < 30.0);
        assert!(area.contains(drawn.unwrap().point(anchor)));
    }
}

#[test]
fn space_types_and_the_mouse_does_not_take_the_focus_but_tab_does() -> Test {
    let mut world = form(TextField::new("Name"));
    listen::<&str>(&mut world);
    let done = find(&mut world, "Done").unwrap().center();
    world.input(Input::move_to(done))?;
    strike(&mut world, &[Key::Space]);
    write(&mut world, " ");
    strike(&mut world, &[Key::Tab, Key::Space]);
    write(&mut world, " ");
    assert_eq!(
        (heard::<&str>(&mut world), text(&world)),
        (vec!["done"], " ")
    );
    Ok(())
}

#[derive(ActionSet, Clone, Copy)]
enum Action {
    #[bind(Key::D)]
    Right,
}

#[test]
fn a_chat_line_keeps_the_keys_from_the_hero_only_until_it_is_left() -> Test {
    let (mut world, field) = world_with((
        TextField::new(""),
        Layout::new().anchor(Anchor::BOTTOM_LEFT),
    ));
    let leaves: [fn(&mut World); 3] = [
        |world| strike(world, &[Key::Enter]),
        |world| strike(world, &[Key::Escape]),
        |world| world.tap(Vec2::splat(400.0)).unwrap(),
    ];
    for leave in leaves {
        (0..2).try_for_each(|_| world.tap(rect(&world, field).center()))?;
        assert_eq!(
            world.resource::<Focus>()?.text_area(),
            Some(rect(&world, field))
        );
        strike(&mut world, &[Key::D]);
        assert_eq!(world.actions().press_count(Action::Right), 0);
        leave(&mut world);
        strike(&mut world, &[Key::D]);
        assert_eq!(
            (
                world.actions().press_count(Action::Right),
                world.child_count(field)
            ),
            (1, 0)
        );
        wait(&mut world, 0.1);
    }
    Ok(())
}

#[test]
fn the_key_that_opens_a_field_is_not_typed_in_it() -> Test {
    let (mut world, field) = world_with(TextField::new(""));
    world.input(Input::KeyDown(Key::T))?;
    world.resource_mut::<Focus>()?.set(field);
    write(&mut world, "thi");
    assert_eq!(text(&world), "hi");
    Ok(())
}

/// Composes a text, and returns all the texts that are then drawn, and the widths of the underlines.
fn compose(world: &mut World, text: &str, selection: Range<usize>) -> (Vec<String>, Vec<f32>) {
    let mut event = TextComposition::new(text);
    event.selection = Some(selection);
    world.broadcast(event);
    world.update(0.0).unwrap();
    let mut canvas = RecordingCanvas::new(Vec2::new(800.0, 600.0));
    world.render(&mut canvas).unwrap();
    let sizes = canvas.calls().iter().map(|call| call.bounds.size());
    let underlines = sizes.filter(|size| (size.y - 1.0).abs() < 1e-3);
    (
        canvas.texts().map(String::from).collect(),
        underlines.map(|size| size.x).collect(),
    )
}

#[test]
fn a_composition_is_underlined_in_place_of_the_selection_until_it_is_typed() -> Test {
    let mut world = form(TextField::new("").with_text("abc"));
    listen::<TextChanged>(&mut world);
    strike(&mut world, &[Key::Left]);
    world.input(Input::KeyDown(Key::LeftShift))?;
    strike(&mut world, &[Key::Left]);
    world.input(Input::KeyUp(Key::LeftShift))?;

    let mut alone = Text::new("niño");
    alone.style = world.resource::<Theme>()?.text_style();
    // The last two are inside a character, and beyond the end.
    for selection in [5..5, 0..2, 3..3, 0..usize::MAX] {
        let (texts, underlines) = compose(&mut world, "niño", selection);
        assert_eq!(texts, ["aniñoc", "Done"]);
        assert_eq!(underlines.len(), 1);
        assert!((underlines[0] - alone.bounds().width()).abs() < 1.0);
    }
    assert_eq!(text(&world), "abc");
    assert_eq!(heard::<TextChanged>(&mut world), []);

    assert!(compose(&mut world, "", 0..0).1.is_empty());
    write(&mut world, "日本");
    assert_eq!(text(&world), "a日本c");
    Ok(())
}

#[test]
fn a_composition_hides_the_placeholder_and_goes_with_the_focus() {
    let mut world = form(TextField::new("").placeholder("Name"));
    assert_eq!(compose(&mut world, "ni", 2..2).0, ["ni", "Done"]);
    strike(&mut world, &[Key::Down]);
    let (texts, underlines) = compose(&mut world, "nih", 3..3);
    assert!(
        texts.contains(&"Name".into()) && underlines.is_empty(),
        "{texts:?}"
    );
}
