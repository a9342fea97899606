//! The world of `format-1`: the tree, routes, and a game's own types.

use pleach::prelude::*;
use pleach::{AnyButton, Path, Result};
use pleach_tests::saved::{Mood, Shear, Shepherd, Wool, world_with_art};

pub fn world() -> Result<World> {
    let mut world = world_with_art()?;
    let sheet = SpriteSheet::new(world.assets().get::<Image>("sheep")?.pixelated(), 2, 1)?;
    let corners = [(0.0, 0.0), (9.0, 0.0), (0.0, 9.0)];
    let area = Rect::new(-90.0, -80.0, 200.0, 160.0);

    let scene = world.spawn(world.root(), (Scene, Router::new(), Name::new("scene")))?;
    let field = world.push_route(
        scene,
        Route::opaque(),
        (Layer::y_sorted(), Clip(area), TimeScale::new(0.5)?),
    )?;
    let hop = Tween::move_by(Vec2::NEG_Y * 8.0, 0.25)
        .ease(Ease::OutQuad)
        .yoyo();
    let walk = hop
        .repeat(2)
        .then(Tween::move_to(Vec2::X * 30.0, 0.25))
        .with(Tween::fade_to(0.5, 2.0));
    let ewe = world.spawn(
        field,
        (
            (
                Transform::at(4.0, 2.0).rotated(0.5).scaled(2.0),
                SortOrigin(3.0),
                NodeKey::new("ewe"),
                Priority(2),
            ),
            (
                SpriteAnimation::new(&sheet, [0, 1], 0.25),
                walk.forever().on_self(),
                Tint(Color::rgb(0.1, 0.2, 0.3)),
            ),
            (
                Hitbox::circle(4.0)?.swept().layers(2),
                HitArea::circle(5.0),
                AnyButton,
                Timer::every(0.75).on_self(),
            ),
        ),
    )?;
    let lost = world.spawn(field, ())?;
    let mood = Mood::Hiding(
        Mood::Calling {
            whistle: Key::LeftShift,
        }
        .into(),
    );
    let shepherd = Shepherd {
        flock: vec![ewe, lost],
        home: Some(field),
        mood,
    };
    world.spawn(
        field,
        (
            shepherd,
            Ungrouped,
            CullBounds(area),
            Timer::after(9.0).tagged(Shear(1)).on_self(),
            children![
                (
                    Shape::polygon(corners).stroke(1.0, Color::RED),
                    Hitbox::polygon(corners)?.passive(),
                    HitArea::polygon(corners)
                ),
                (
                    Shape::circle(3.0).fill(Paint::radial(
                        Vec2::ZERO,
                        3.0,
                        Color::WHITE,
                        Color::TRANSPARENT
                    )),
                    InLayer(field)
                ),
                (
                    Shape::path(Path::new().quad_to(Vec2::X, Vec2::Y).close().clone()),
                    DespawnAfter::seconds(0.75)
                ),
                (
                    sheet.sprite(1)?.size(6.0, 6.0),
                    Hitbox::rect(2.0, 4.0)?.offset(Vec2::X).part_of_parent()
                ),
            ],
        ),
    )?;
    let label = Text::new("Shear").font(Font::bold()).size(12.0).wrap(80.0);
    world.push_route(
        scene,
        Route::overlay(),
        (
            Button::new(Shear(2)).key(Key::S),
            label,
            Shape::rounded_rect(60.0, 20.0, 4.0),
        ),
    )?;
    world.spawn(
        world.root(),
        Camera::new(scene)
            .follow(ewe)
            .smoothing(0.5)
            .resolution(160.0, 120.0)
            .bounds(area),
    )?;
    let spare = world.spawn_detached((Name::new("spare"), HitArea::everywhere()))?;
    world.set_hidden(spare, true)?;
    world.insert_resource(Wool(12));
    world.despawn(lost);
    (0..5).try_for_each(|_| world.update(0.25))?;
    Ok(world)
}
