//! Saves and prefabs.

use pleach::{ActionSet, prelude::*};
use pleach_tests::saved::{assert_alike, world_with_art};
use pleach_ui::*;

use crate::support::*;

#[derive(ActionSet, Clone, Copy)]
enum Action {
    #[bind(Key::Space)]
    HighJump,
}

#[saved(component = "rebind row")]
type Row = RebindRow<Action>;

#[test]
fn a_loaded_menu_looks_the_same_and_goes_on_working() -> Test {
    let (mut world, menu) = world_with(Menu::new().closable());
    let frame = world
        .assets()
        .insert("frame", Image::from_fn(6, 6, |_, _| Color::GRAY)?)
        .get()?;
    let widgets = children![
        heading("All of them"),
        Slider::new("Slider", 3.0).range(0.0..=10.0).step(1.0),
        Toggle::new("Toggle", true),
        Choice::new("Choice", ["One", "Two"]).selected(1),
        TextField::new("Field").with_text("Typed"),
        (
            Layout::row(),
            children![Text::new("Plain"), ProgressBar::new(0.4)]
        ),
        Row::new(Action::HighJump),
        button("Back", CloseMenu),
    ];
    let list = (ScrollList::new(), Layout::new().height(250.0), widgets);
    world.spawn(
        menu,
        (Panel::styled(NineSlice::new(frame, 2.0)), children![list]),
    )?;
    strike(&mut world, &[Key::Up, Key::Up]);
    assert!(
        world
            .get::<ScrollList>(world.single::<ScrollList>()?)?
            .offset()
            > 0.0
    );

    for bytes in [
        world.save_to_bytes(menu)?,
        world.save_to_string(menu)?.into_bytes(),
    ] {
        let mut later = screen(800.0, 600.0);
        later.set_assets(world.assets().clone());
        let loaded = later.load_from_bytes(later.root(), &bytes)?;
        later.settle()?;
        assert_eq!(draw(&mut later).calls(), draw(&mut world).calls());
        strike(&mut later, &[Key::Enter, Key::Z, Key::Down, Key::Enter]);
        assert_eq!(later.bindings().of(Action::HighJump), [Key::Z.into()]);
        assert!(!later.contains(loaded));
    }
    Ok(())
}

#[test]
fn a_field_that_is_being_typed_in_can_be_saved() -> Test {
    let (mut world, field) = world_with(TextField::new("Chat"));
    world.tap(Vec2::ZERO)?;
    world.input(Input::Text('é'))?;
    let copy = world.load_from_str(world.root(), &world.save_to_string(field)?)?;
    world.settle()?;
    assert_eq!(
        (
            world.get::<TextField>(copy)?.text(),
            world.child_count(copy)
        ),
        ("é", 0)
    );
    Ok(())
}

#[test]
fn a_prefab_can_leave_out_the_defaults() -> Test {
    let prefab = Prefab::parse(
        r#"(nodes: [(
            components: {"pleach-ui:menu": (), "pleach-ui:layout": (flow: Row, gap: 20)},
            children: [
                (components: {"pleach-ui:toggle": (label: "Left")}),
                (components: {"pleach-ui:slider": (label: "Right", value: 0.5)}),
            ],
        )])"#,
    )?;
    let mut world = screen(800.0, 600.0);
    let menu = world.spawn_prefab(world.root(), &prefab)?;
    world.settle()?;
    let [left, right] = children(&world, menu).map(|node| rect(&world, node));
    assert_eq!(right.min.x - left.max.x, 20.0);
    Ok(())
}

/// The menu that the fixtures hold. No field has its default everywhere.
fn stored_menu() -> pleach::Result<(World, Entity)> {
    let mut world = world_with_art()?;
    world.input(Input::resize(Vec2::new(800.0, 600.0)))?;
    let frame = NineSlice::new(world.assets().get("sheep")?, Edges::new(1.0, 0.5, 2.0, 1.5))
        .source(Rect::new(1.0, 0.0, 6.0, 4.0))
        .scale(2.0);
    let grid = Layout::grid(2)
        .wrap()
        .gap(3.0)
        .padding((4.0, 5.0))
        .align(Align::End)
        .justify(Justify::SpaceEvenly)
        .size(Length::Fraction(0.5), 90.0)
        .min_width(10.0)
        .min_height(20.0)
        .max_width(300.0)
        .max_height(200.0)
        .grow(1.5)
        .align_self(Align::Start)
        .margin(6.0);
    let cells = children![
        (Label::Heading, Text::new("Barn"), Layout::row().span(2)),
        (Focusable::new().enabled(false), Layout::new().free()),
        ProgressBar::new(0.25).color(Color::RED),
    ];
    let widgets = children![
        (
            Toggle::new("Gate", true),
            Focusable::new().initial().ring(false)
        ),
        Slider::new("Feed", 4.0).range(2.0..=10.0).step(0.5),
        Choice::new("Breed", ["Soay", "Texel"]).selected(1),
        TextField::new("Name")
            .placeholder("Who?")
            .max_length(5)
            .with_text("Ewe"),
        Row::new(Action::HighJump).label("Leap").prompt("Which?"),
        button("Back", CloseMenu),
    ];
    let corner = Layout::new()
        .anchor(Anchor::TOP_LEFT)
        .origin(Anchor::CENTER)
        .scaled();
    let plain = BoxStyle::rounded(Color::BLUE, 7.0).border(2.0, Color::GREEN);
    let parts = children![
        (Panel::styled(frame), grid, cells),
        (ScrollList::new(), Layout::new().height(100.0), widgets),
        (Panel::styled(plain), corner),
    ];
    let menu = Menu::new().closable().backdrop(Color::GRAY);
    let menu = world.spawn(world.root(), (menu, parts))?;
    world.settle()?;
    strike(&mut world, &[Key::Down; 4]);
    wait(&mut world, 1.0);
    Ok((world, menu))
}

/// Every release must open these files. They are never written again: a new component or field gets a new file.
#[test]
fn the_files_of_format_1_open_and_work() -> Test {
    let (mut expected, menu) = stored_menu()?;
    for file in [
        &include_bytes!("fixtures/format-1.ron")[..],
        include_bytes!("fixtures/format-1.bin"),
    ] {
        let mut world = screen(800.0, 600.0);
        world.set_assets(expected.assets().clone());
        let loaded = world.load_from_bytes(world.root(), file)?;
        world.settle()?;
        assert_alike(
            &world.save_to_string(loaded)?,
            &expected.save_to_string(menu)?,
        );
        assert_eq!(draw(&mut world).calls(), draw(&mut expected).calls());
        strike(&mut world, &[Key::Enter, Key::Z, Key::Down, Key::Enter]);
        assert_eq!(world.bindings().of(Action::HighJump), [Key::Z.into()]);
        assert!(!world.contains(loaded));
    }
    Ok(())
}
