use crate::support::assert_refused_once;
use pleach::{RecordingCanvas, Result, prelude::*};

#[derive(Clone)]
struct Chosen;

#[derive(Component, Default)]
struct Menu {
    clicks: u32,
    taps: u32,
}

#[behavior]
impl Menu {
    #[on]
    fn chosen(&mut self, _: &Chosen) {
        self.clicks += 1;
    }

    #[on]
    fn tapped(&mut self, _: &Tap) {
        self.taps += 1;
    }
}

const INSIDE: Vec2 = Vec2::new(135.0, 115.0);
const OUTSIDE: Vec2 = Vec2::new(95.0, 115.0);

/// A world with a menu, and a button on it that covers x from 100 to 140.
fn menu() -> Result<(World, Entity, Entity)> {
    let mut world = World::new();
    let menu = world.spawn(world.root(), (Menu::default(), HitArea::everywhere()))?;
    let row = world.spawn(menu, Transform::at(100.0, 100.0))?;
    let shape = Shape::rect(40.0, 20.0).anchor(Anchor::TOP_LEFT);
    let button = world.spawn(row, (Button::new(Chosen).key(Key::Enter), shape))?;
    world.settle()?;
    Ok((world, menu, button))
}

fn type_enter(world: &mut World) -> Result<()> {
    world.input(Input::KeyDown(Key::Enter))?;
    world.input(Input::KeyDown(Key::Enter))?;
    world.input(Input::KeyUp(Key::Enter))
}

#[test]
fn a_click_bubbles_the_event_and_is_kept_from_what_is_behind() -> Result<()> {
    let (mut world, menu, _) = menu()?;
    world.tap(INSIDE)?;
    world.tap(INSIDE)?;
    world.tap(OUTSIDE)?;
    let menu = world.get::<Menu>(menu)?;
    assert_eq!((menu.clicks, menu.taps), (2, 1));
    Ok(())
}

#[test]
fn its_state_and_shade_follow_the_mouse_and_sliding_off_does_not_click() -> Result<()> {
    let (mut world, menu, button) = menu()?;
    let mut looks = Vec::new();
    for (input, state) in [
        (Input::move_to(INSIDE), ButtonState::Hovered),
        (Input::press(INSIDE), ButtonState::Pressed),
        (Input::move_to(OUTSIDE), ButtonState::Idle),
        (Input::release(OUTSIDE), ButtonState::Idle),
    ] {
        world.input(input.clone())?;
        assert_eq!(world.get::<Button>(button)?.state(), state, "{input:?}");
        let mut canvas = RecordingCanvas::new(Vec2::splat(200.0));
        world.render(&mut canvas)?;
        looks.push(format!("{:?}", canvas.calls()));
    }
    looks.dedup();
    assert_eq!(looks.len(), 3);
    assert_eq!(world.get::<Menu>(menu)?.clicks, 0);
    Ok(())
}

#[test]
fn only_the_primary_button_clicks() -> Result<()> {
    let (mut world, menu, _) = menu()?;
    world.input(Input::PointerDown(
        Pointer::Mouse,
        PointerButton::Secondary,
        INSIDE,
    ))?;
    world.input(Input::PointerUp(
        Pointer::Mouse,
        PointerButton::Secondary,
        INSIDE,
    ))?;
    assert_eq!(world.get::<Menu>(menu)?.clicks, 0);
    Ok(())
}

#[test]
fn a_held_key_clicks_once() -> Result<()> {
    let (mut world, menu, _) = menu()?;
    type_enter(&mut world)?;
    world.input(Input::KeyDown(Key::Space))?;
    assert_eq!(world.get::<Menu>(menu)?.clicks, 1);
    Ok(())
}

#[test]
fn a_disabled_hidden_or_blocked_button_answers_neither_pointer_nor_key() -> Result<()> {
    for case in 0..3 {
        let (mut world, menu, button) = menu()?;
        match case {
            0 => world.get_mut::<Button>(button)?.enabled = false,
            1 => world.set_hidden(menu, true)?,
            _ => world.set_input_blocked(menu, true)?,
        }
        world.tap(INSIDE)?;
        type_enter(&mut world)?;
        assert_eq!(world.get::<Menu>(menu)?.clicks, 0, "case {case}");
    }
    Ok(())
}

#[test]
fn a_button_with_no_size_is_reported() -> Result<()> {
    let mut world = World::new();
    world.spawn(world.root(), Button::new(Chosen))?;
    assert_refused_once(&mut world, "a button needs a `HitArea`");
    Ok(())
}

#[derive(Component)]
struct Slider;

#[behavior]
impl Slider {
    #[on]
    fn dragged(&self, _: &Drag) {}
}

#[test]
fn a_dragged_button_is_released_without_a_click() -> Result<()> {
    let (mut world, menu, button) = menu()?;
    world.insert(button, Slider)?;
    world.input(Input::press(INSIDE))?;
    world.input(Input::move_to(OUTSIDE))?;
    assert_eq!(world.get::<Button>(button)?.state(), ButtonState::Pressed);
    world.input(Input::release(OUTSIDE))?;
    assert_eq!(world.get::<Button>(button)?.state(), ButtonState::Idle);
    assert_eq!(world.get::<Menu>(menu)?.clicks, 0);
    Ok(())
}

#[test]
fn a_button_that_is_taken_off_while_pressed_comes_back_idle() -> Result<()> {
    let (mut world, _, node) = menu()?;
    world.input(Input::press(INSIDE))?;
    let button = world.remove::<Button>(node)?;
    world.input(Input::release(OUTSIDE))?;
    world.insert(node, button)?;
    assert_eq!(world.get::<Button>(node)?.state(), ButtonState::Idle);
    Ok(())
}

#[test]
fn a_button_in_a_hidden_or_blocked_layer_ignores_its_key() -> Result<()> {
    for switch in [World::set_hidden, World::set_input_blocked] {
        let (mut world, menu, button) = menu()?;
        let layer = world.spawn(world.root(), Layer::new())?;
        world.insert(world.parent(button).unwrap(), InLayer(layer))?;
        for (on, clicks) in [(true, 0), (false, 1)] {
            switch(&mut world, layer, on)?;
            type_enter(&mut world)?;
            assert_eq!(world.get::<Menu>(menu)?.clicks, clicks);
        }
    }
    Ok(())
}

#[test]
fn an_automatic_area_follows_the_look_at_once_even_while_paused() -> Result<()> {
    let mut world = World::new();
    let button = world.spawn(
        world.root(),
        (Menu::default(), Button::new(Chosen), Text::new("")),
    )?;
    world.set_paused(button, true)?;
    world.update(0.1)?;
    let reaches = |world: &mut World, x| world.hit_test(Vec2::new(x, 0.0)).unwrap().count() == 1;
    assert!(!reaches(&mut world, 0.0));

    world.get_mut::<Text>(button)?.set("Jump: Right Shift");
    let edge = world.get::<Text>(button)?.bounds().max.x;
    world.tap(Vec2::new(edge - 1.0, 0.0))?;
    assert_eq!(world.get::<Menu>(button)?.clicks, 1);

    let image = Image::from_rgba(2, 2, vec![255; 16]).map_err(pleach::Error::other)?;
    world.insert(button, Sprite::new(image))?;
    assert!(reaches(&mut world, 0.5) && !reaches(&mut world, 1.5));
    world
        .query_mut::<&mut Sprite>()?
        .for_each(|sprite| sprite.size.x = 10.0);
    assert!(reaches(&mut world, 4.0) && !reaches(&mut world, 6.0));

    for width in [600.0, 300.0] {
        world.insert(button, Shape::rect(width, 10.0))?;
        world.settle()?;
        assert_eq!(world.get::<HitArea>(button)?, &HitArea::rect(width, 10.0));
    }
    world.detach(button)?;
    world.settle()?;
    *world.get_mut::<Shape>(button)? = Shape::rect(50.0, 10.0);
    world.attach(world.root(), button)?;
    world.settle()?;
    assert_eq!(world.get::<HitArea>(button)?, &HitArea::rect(50.0, 10.0));
    Ok(())
}

#[test]
fn an_area_that_the_game_gives_is_left_alone() -> Result<()> {
    let (mut world, _, later) = menu()?;
    let own = HitArea::circle(3.0);
    let at_first = world.spawn(world.root(), (Button::new(Chosen), own.clone()))?;
    world.insert(later, own.clone())?;
    for button in [at_first, later] {
        world.insert(button, Shape::rect(90.0, 90.0))?;
        world.update(0.1)?;
        assert_eq!(world.get::<HitArea>(button)?, &own);
    }
    Ok(())
}

#[test]
fn an_automatic_area_with_nothing_to_follow_is_reported() -> Result<()> {
    let mut world = World::new();
    world.spawn(world.root(), AutoHitArea::new())?;
    assert_refused_once(&mut world, "an `AutoHitArea` needs");
    Ok(())
}

#[test]
fn an_animation_is_enough_of_a_look() -> Result<()> {
    let (mut world, menu, _) = menu()?;
    let sheet = SpriteSheet::new(Image::from_fn(32, 16, |_, _| Color::WHITE)?, 2, 1)?;
    let look = SpriteAnimation::new(&sheet, 0..2, 0.1);
    let button = world.spawn(menu, (Button::new(Chosen), look, Transform::at(300.0, 0.0)))?;
    world.update(0.15)?;
    let sprite = world.get::<Sprite>(button)?;
    assert_eq!(Some(sprite.source), sheet.frame(1));
    assert_eq!(world.get::<HitArea>(button)?.bounds(), sprite.bounds());
    world.tap(Vec2::new(305.0, 5.0))?;
    assert_eq!(world.get::<Menu>(menu)?.clicks, 1);
    Ok(())
}
