//! The world of `format-1-orchard`: the components, fields and variants that the pasture lacks.

use pleach::prelude::*;
use pleach::{AnimationClip, AnimationClips, Bindings, Blend, BlendMode, CellRect, CharacterMover};
use pleach::{FixedResolution, Gamepad, InputDevice, Parallax, Particles, Path, PressWithin};
use pleach::{
    Result, SheetGrid, Stagger, TextAlign, Tile, TileDef, TileGrid, TileHitArea, TileMap,
};
use pleach::{TileOrder, TileSet, TileShape, TouchOnly};
use pleach_tests::saved::*;

const AREA: Rect = Rect {
    min: Vec2::new(-90.0, -80.0),
    max: Vec2::new(110.0, 70.0),
};
const CORNERS: [(f32, f32); 3] = [(0.0, 0.0), (3.0, 0.0), (0.0, 2.0)];

/// It has yet to settle.
pub fn world() -> Result<World> {
    let mut world = world_with_art()?;
    let image = world.assets().get::<Image>("sheep")?;
    let sheet = SpriteSheet::from_grid(image, SheetGrid::new(1, 2).margin(1).spacing(3))?;
    let scene = world.spawn(world.root(), Scene)?;
    looks(&mut world, scene, &sheet)?;
    animations(&mut world, scene, &sheet)?;
    particles(&mut world, scene, &sheet)?;
    tweens(&mut world, scene)?;
    controls(&mut world)?;
    let goat = ground(&mut world, scene, &sheet)?;
    let camera = cameras(&mut world, scene, goat)?;
    let router = world.spawn(scene, Router::new())?;
    let lowest = world.push_route(router, Route::overlay(), ())?;
    world.set_hidden(lowest, true)?;
    world.push_route(router, Route::overlay().stop_time(), ())?;
    world.push_route(router, Route::opaque(), ())?;
    // Each of these fails once, and remembers that it has.
    world.spawn(scene, Tween::wait(-1.0))?;
    world.spawn(scene, DespawnAfter::seconds(-1.0))?;
    assert!(world.update(0.0).is_err());
    (0..5).try_for_each(|_| world.update(0.125))?;

    // What is asked for here has yet to happen when the world is saved.
    world.get_mut::<Camera>(camera)?.shake(3.0, 1.5)?;
    assert!(world.get_mut::<CharacterMover>(goat)?.drop_through());
    for particles in world.query_mut::<&mut Particles>()? {
        particles.emit_at(Vec2::new(7.0, 8.0), 1);
    }
    let cut = world.spawn(world.root(), Camera::new(scene).follow(goat))?;
    world.get_mut::<Camera>(cut)?.snap_to_target();
    world.spawn(scene, Particles::stream(2.0).seed(3).prewarmed())?;
    world.settle()?;
    world.push_route(router, Route::overlay(), ())?;
    Ok(world)
}

fn looks(world: &mut World, scene: Entity, sheet: &SpriteSheet) -> Result<()> {
    let mut sprite = sheet.sprite(1)?.anchor(Anchor::TOP_LEFT).tint(Color::RED);
    let mut upended = sheet.sprite(0)?;
    (sprite.flip_x, upended.flip_y) = (true, true);
    let hills = Parallax::new(0.5, 0.25).origin(Vec2::new(3.0, 4.0));
    let fade = Paint::linear(Vec2::X, Vec2::Y, Color::RED, Color::BLUE);
    let text = Text::new("Ripe ")
        .colored("pears", Color::GREEN)
        .font(
            Font::bold()
                .pixelated(8)
                .fallback(Font::pixel())
                .fallback(Font::default()),
        )
        .size(11.0)
        .color(Color::BLUE)
        .anchor(Anchor::TOP_LEFT)
        .wrap(70.0)
        .line_height(1.5)
        .align(TextAlign::End)
        .outline(2.0, Color::BLACK)
        .shadow(Vec2::new(1.0, 3.0), Color::GRAY)
        .reveal(7);
    let looks = children![
        (sprite, hills.repeat_x().tile(AREA), Blend(BlendMode::Add)),
        (upended, HitArea::from(AREA), PressWithin),
        (
            Shape::ellipse(4.0, 2.0).fill(fade).anchor(Anchor::TOP_LEFT),
            HitArea::circle(3.0).anchor(Anchor::TOP_LEFT),
        ),
        Shape::rect(5.0, 6.0).hollow().stroke(2.0, Color::RED),
        text,
    ];
    world.spawn(scene, looks)?;
    Ok(())
}

fn animations(world: &mut World, scene: Entity, sheet: &SpriteSheet) -> Result<()> {
    let regions = [Rect::new(0.0, 0.0, 3.0, 4.0), Rect::new(3.0, 1.0, 5.0, 2.0)];
    let atlas = SpriteSheet::from_regions(sheet.image().clone(), regions)?;
    let graze = AnimationClip::timed([(0, 0.25), (1, 0.5)]).event(1, "bite");
    let clips = [
        ("rest", AnimationClip::new([0, 1], 0.5).reversed().once()),
        ("graze", graze.ping_pong().repeat(3)),
    ];
    let clips = AnimationClips::new(&atlas, clips)?;
    let mut grazing = SpriteAnimation::from_clips(&clips, "graze");
    grazing.set_speed(1.5)?;
    let squares = SpriteSheet::new(sheet.image().clone(), 4, 2)?;
    let animations = children![
        grazing,
        SpriteAnimation::new(&squares, [7, 2], 0.25).once(),
        SpriteAnimation::new(sheet, [1, 0], 0.75).then_despawn(),
    ];
    world.spawn(scene, animations)?;

    world.spawn_detached(SpriteAnimation::from_clips(&clips, "no such clip"))?;

    let mut bindings = Bindings::default();
    bindings.set(
        Steer::CallDog,
        [Key::Q.into(), PointerButton::Middle.into()],
    );
    world.insert_resource(Satchel(
        clips,
        world.assets().load("sheep"),
        Tile::new(7).flip_x(),
        CellRect::new(1, 2, 3, 4),
        bindings,
        InputDevice::Gamepad(Gamepad(2)),
        Pointer::Touch(5),
    ));
    Ok(())
}

fn particles(world: &mut World, scene: Entity, sheet: &SpriteSheet) -> Result<()> {
    let leaves = Particles::stream(3.0)
        .lasting(1.5)
        .seed(9)
        .then_despawn()
        .lifetime(0.75..=1.25)
        .speed(5.0..=6.0)
        .direction(Vec2::Y, 0.5)
        .within_rect(AREA)
        .gravity(Vec2::new(1.0, 2.0))
        .drag(0.25)
        .spin(-1.0..=2.0)
        .size(7.0..=8.0)
        .size_over_life([1.0, 0.5])
        .colors([Color::RED, Color::GREEN])
        .color_over_life([Color::WHITE, Color::TRANSPARENT])
        .frames(sheet, [1, 0]);
    let mist = Particles::stream(2.0).within_circle(3.0);
    let sparks = Particles::burst(2).seed(2).local();
    world.spawn(scene, children![leaves, mist.squares().seed(1), sparks])?;
    Ok(())
}

fn tweens(world: &mut World, scene: Entity) -> Result<()> {
    let mut path = Path::new();
    path.line_to(Vec2::X * 9.0)
        .cubic_to(Vec2::splat(12.0), Vec2::Y * 20.0, Vec2::Y * 9.0);
    let tweens = [
        Tween::move_along(&path, 2.0).with(Tween::tint_to(Color::rgba(0.5, 0.25, 0.75, 0.0), 1.5)),
        Tween::scale_to(3.0, 1.0).ease(Ease::InBack).then_despawn(),
        Tween::rotate_to(2.0, 0.25).with(Tween::move_to(Vec2::ONE, 0.5).delayed(1.0)),
        Tween::rotate_by(1.0, 1.0).with(Tween::rotate_by(0.5, 2.0)),
        Tween::rotate_to(3.0, 0.125).then(Tween::rotate_by(1.0, 0.25).repeat(6)),
    ];
    for tween in tweens {
        let start = (Transform::at(1.0, 2.0), Shape::circle(1.0));
        world.spawn(scene, (start, tween.on_self()))?;
    }
    let timers = children![
        Timer::after(1.0).then_despawn().on_parent(),
        Timer::every(2.0).paused(),
        Timer::after(0.25).on_self(),
    ];
    world.spawn(scene, (Shape::circle(2.0), timers))?;

    // A tween finds fault with itself only when it plays, and these never do.
    for faulty in [
        Tween::rotate_to(f32::NAN, 1.0),
        Tween::wait(1.0).forever().then(Tween::wait(1.0)),
        Tween::wait(1.0).forever().yoyo(),
        Tween::wait(0.0).forever(),
        Tween::move_along(&Path::new(), 1.0),
    ] {
        world.spawn_detached(faulty)?;
    }
    Ok(())
}

fn controls(world: &mut World) -> Result<()> {
    let stick = SteerStick::new(Steer::West, Steer::East, Steer::North, Steer::South);
    let controls = children![
        stick.radius(30.0).color(Color::BLUE).floating(),
        (SteerStick::horizontal(Steer::West, Steer::East), TouchOnly),
        (SteerButton::new(Steer::CallDog), Shape::circle(9.0)),
        (Button::new(Shear(1)).enabled(false), Shape::circle(8.0)),
        (Button::new(Shear(2)).shaded(false), Shape::circle(7.0)),
    ];
    let screen = FixedResolution::new(320.0, 180.0).integer_scaling(true);
    world.spawn(world.root(), (screen, controls))?;
    Ok(())
}

/// Returns a goat that rides a one-way platform over a tile map.
fn ground(world: &mut World, scene: Entity, sheet: &SpriteSheet) -> Result<Entity> {
    let mut tiles = TileSet::from_sheet(sheet)?;
    let tree = TileDef::from_region(sheet.image().clone(), Rect::new(1.0, 0.0, 6.0, 4.0))
        .size(12.0, 16.0)
        .offset(Vec2::new(1.0, -2.0))
        .sort_offset(3.0)
        .with_data(Grass(4))
        .shape(TileShape::slope(0.25, 0.75)?.and(TileShape::polygon(CORNERS)?.one_way()));
    let tree = tiles.add(tree)?;
    tiles.animate(tree, [(0, 0.25), (1, 0.5)])?;
    tiles.set_shape([0, 1], TileShape::full())?;
    let mut map =
        TileMap::new(&tiles, TileGrid::orthogonal(8.0, 6.0)?).draw_order(TileOrder::LeftUp);
    map.fill(CellRect::new(-2, 2, 12, 1), 1)?;
    map.set((11, 2), tree)?;
    map.set(
        (-3, 1),
        Tile::new(0).flip_x().turn_quarters(1).with_opacity(0.5),
    )?;
    world.spawn(scene, (map, TileHitArea, Hitbox::tiles().solid()))?;
    for grid in [
        TileGrid::isometric(8.0, 4.0)?,
        TileGrid::staggered(8.0, 4.0, Stagger::EvenColumns)?,
        TileGrid::hexagonal(8.0, 6.0, 3.0, Stagger::OddRows)?,
    ] {
        let mut map = TileMap::new(&TileSet::from_sheet(sheet)?, grid);
        map.set((1, 1), Tile::new(1).turn_sixths(1))?;
        world.spawn(scene, map)?;
    }

    let hitboxes = children![
        Hitbox::circle(2.0)?.offset(Vec2::X).standalone().disabled(),
        Hitbox::polygon(CORNERS)?.offset(Vec2::Y).layers(4).mask(8),
    ];
    world.spawn(scene, hitboxes)?;
    let drift = Tween::move_by(Vec2::X * 8.0, 4.0).on_self();
    let platform = Hitbox::rect(40.0, 2.0)?.one_way();
    world.spawn(scene, (Transform::at(0.0, -4.0), platform, drift))?;
    let mover = CharacterMover::side_on(60.0)
        .velocity(Vec2::X * 3.3)
        .max_slope(0.5)
        .step_height(1.5);
    let body = (Hitbox::rect(2.0, 4.0)?, Shape::rect(2.0, 4.0));
    world.spawn(scene, (Goat, mover, body, Transform::at(0.0, -8.0)))
}

/// Returns the camera that follows the goat.
fn cameras(world: &mut World, scene: Entity, goat: Entity) -> Result<Entity> {
    let corner = Viewport::Anchored {
        anchor: Anchor::TOP_LEFT,
        size: Vec2::new(200.0, 100.0),
        margin: 5.0,
    };
    let pan = Tween::pan_to(Vec2::new(9.0, 7.0), 1.0)
        .with(Tween::zoom_to(3.0, 1.5))
        .with(Tween::roll_to(0.5, 2.0));
    let inset = Camera::new(scene).viewport(corner).pixel_snapping(true);
    world.spawn(world.root(), (inset, children![pan.on_parent()]))?;
    let fenced = Camera::new(scene).position(Vec2::X * 500.0).bounds(AREA);
    world.spawn(world.root(), fenced.resolution(40.0, 30.0))?;
    let strip = Viewport::Fraction(Rect::new(0.0, 0.0, 1.0, 0.25));
    let mut late = Camera::new(scene).viewport(strip);
    let mut freed = Camera::new(scene).follow(goat);
    (late.follow, freed.follow) = (Some(goat), None);
    world.spawn_detached(children![late, freed])?;

    let mut camera = Camera::new(scene)
        .anchor(Anchor(Vec2::new(0.25, 0.75)))
        .zoom(2.0)
        .rotation(0.125)
        .follow(goat)
        .smoothing(0.5)
        .resolution(160.0, 120.0)
        .background(Color::BLUE)
        .dead_zone(1.0, 3.0)
        .look_ahead(0.5, 0.25)
        .integer_scaling(true);
    camera.offset = Vec2::new(5.0, 6.0);
    camera.shake(2.0, 1.0)?;
    world.spawn(world.root(), camera)
}
