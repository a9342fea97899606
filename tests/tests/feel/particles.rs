use crate::support::*;
use pleach::{
    Blend, BlendMode, CanvasState, Culling, DrawKind, Particles, PlacedSprite, Result, prelude::*,
};
use pleach_tests::heap;

fn spawned(bundle: impl Bundle) -> Result<(World, Entity)> {
    let mut world = World::new();
    let node = world.spawn(world.root(), bundle)?;
    world.settle()?;
    Ok((world, node))
}

/// One particle that goes right at 100 units a second, for 4 seconds.
fn one() -> Particles {
    Particles::burst(1)
        .direction(Vec2::X, 0.0)
        .speed(100.0..=100.0)
        .lifetime(4.0..=4.0)
}

fn busy() -> Particles {
    let mut particles = Particles::stream(40.0)
        .lifetime(0.5..=1.7)
        .within_circle(9.0)
        .gravity(Vec2::Y * 90.0)
        .drag(0.8)
        .spin(-3.0..=3.0)
        .size(2.0..=9.0)
        .size_over_life([0.0, 1.0, 0.5])
        .colors([Color::RED, Color::GREEN])
        .color_over_life([Color::WHITE, Color::TRANSPARENT]);
    particles.emit(30);
    particles
}

#[track_caller]
fn assert_alike(a: &mut World, b: &mut World) -> Result<()> {
    let (a, b) = (calls(a)?, calls(b)?);
    assert!(
        a.len() == b.len() && a.len() > 20,
        "{} and {}",
        a.len(),
        b.len()
    );
    for (a, b) in a.iter().zip(&b) {
        assert_near(a.bounds.min, b.bounds.min, 1e-2);
        assert_near(a.bounds.max, b.bounds.max, 1e-2);
        assert_near(
            Vec2::new(a.color.r, a.color.a),
            Vec2::new(b.color.r, b.color.a),
            1e-3,
        );
    }
    Ok(())
}

#[test]
fn the_picture_is_the_same_at_any_frame_rate_also_from_a_moving_node() -> Result<()> {
    for particles in [busy(), busy().prewarmed(), busy().lasting(1.61)] {
        let after = |seconds, rate| -> Result<World> {
            let flight = Tween::move_by(Vec2::X * 900.0, 3.0).on_self();
            let (mut world, _) = spawned((particles.clone().seed(7), flight))?;
            // A burst leaves from where its node is after the update.
            world.update(0.0)?;
            play(&mut world, seconds, rate)?;
            Ok(world)
        };
        for (seconds, rate) in RATES.into_iter().flat_map(|rate| [(1, rate), (2, rate)]) {
            assert_alike(&mut after(seconds, rate)?, &mut after(seconds, 50)?)?;
        }
    }
    Ok(())
}

#[test]
fn a_seed_decides_the_particles_and_each_node_has_its_own() -> Result<()> {
    let mut world = World::new();
    for particles in [one().seed(1), one().seed(1), one().seed(2), one(), one()] {
        world.spawn(world.root(), particles.speed(0.0..=100.0))?;
    }
    world.update(1.0)?;
    let mut places: Vec<_> = calls(&mut world)?
        .iter()
        .map(|call| call.bounds.min.x)
        .collect();
    assert_eq!(places[0], places[1]);
    places.dedup();
    assert_eq!(places.len(), 4);
    Ok(())
}

#[test]
fn gravity_and_drag_match_a_simulation_in_tiny_steps() -> Result<()> {
    for drag in [0.0, 1e-4, 0.06, 0.07, 2.0, 40.0] {
        let (mut world, _) = spawned(one().gravity(Vec2::Y * 50.0).drag(drag))?;
        world.update(2.0)?;
        let simulate = |mut speed: f64, gravity: f64| {
            let step = |_| {
                let before = speed;
                speed += (gravity - speed * f64::from(drag)) * 2e-5;
                before * 2e-5
            };
            (0..100_000).map(step).sum::<f64>() as f32
        };
        let expected = Vec2::new(simulate(100.0, 0.0), simulate(0.0, 50.0));
        assert_near(calls(&mut world)?[0].bounds.center(), expected, 1e-2);
    }
    Ok(())
}

#[test]
fn size_colour_and_frame_follow_the_life() -> Result<()> {
    let sheet = SpriteSheet::new(image(8, 4), 4, 1)?;
    let particles = one()
        .size(10.0..=10.0)
        .size_over_life([1.0, 3.0, 0.0])
        .frames(&sheet, [3, 1]);
    let particles = particles
        .color_over_life([Color::WHITE, Color::BLACK])
        .colors([Color::RED]);
    let (mut world, _) = spawned((particles, Opacity(0.5), Blend(BlendMode::Add)))?;
    for (dt, width, red, frame) in [(1.0, 20.0, 0.75, 3), (2.0, 15.0, 0.25, 1)] {
        world.update(dt)?;
        let call = &calls(&mut world)?[0];
        assert_eq!(call.bounds.size(), Vec2::new(width, width * 2.0));
        assert_eq!(
            (call.color, call.blend),
            (Color::rgba(red, 0.0, 0.0, 0.5), BlendMode::Add)
        );
        assert!(
            matches!(call.kind, DrawKind::Image { source, .. } if Some(source) == sheet.frame(frame))
        );
    }
    world.update(1.0)?;
    assert_eq!(calls(&mut world)?, []);
    Ok(())
}

#[test]
fn they_leave_as_the_node_is_turned_and_stay_behind_unless_they_are_local() -> Result<()> {
    for (particles, expected) in [(one(), (10.0, 200.0)), (one().local(), (500.0, 200.0))] {
        let mut place = Transform::at(10.0, 0.0).scaled(2.0);
        place.rotation = std::f32::consts::FRAC_PI_2;
        let (mut world, node) = spawned((particles, place))?;
        world.update(0.5)?;
        world.get_mut::<Transform>(node)?.position.x = 500.0;
        world.update(0.5)?;
        let bounds = calls(&mut world)?[0].bounds;
        assert_near(bounds.center(), expected.into(), 1e-3);
        assert_near(bounds.size(), Vec2::splat(8.0), 1e-3);
    }
    Ok(())
}

#[test]
fn a_stream_can_be_stopped_and_its_node_goes_with_the_last_particle() -> Result<()> {
    let (mut world, node) =
        spawned((Particles::stream(10.0).then_despawn(), TimeScale::new(0.5)?))?;
    world.update(1.1)?;
    let particles = world.get_mut::<Particles>(node)?;
    assert_eq!(particles.count(), 5);
    particles.set_rate(0.0)?;
    world.update(1.8)?;
    assert_eq!(world.get::<Particles>(node)?.count(), 1);
    world.update(0.2)?;
    assert!(!world.contains(node));
    Ok(())
}

#[test]
fn one_node_emits_bursts_anywhere() -> Result<()> {
    let area = Rect::new(-5.0, 0.0, 10.0, 1.0);
    let (mut world, node) = spawned(Particles::burst(0).speed(0.0..=0.0).within_rect(area))?;
    world.update(9.0)?;
    let points = [Vec2::X * 100.0, Vec2::Y * 300.0];
    for point in points {
        world.get_mut::<Particles>(node)?.emit_at(point, 70);
    }
    world.update(0.1)?;
    let calls = calls(&mut world)?;
    for point in points {
        let near = calls
            .iter()
            .filter(|call| area.contains(call.bounds.center() - point));
        assert_eq!(near.count(), 70);
    }
    Ok(())
}

#[test]
fn a_huge_step_makes_only_those_that_are_alive_and_the_stream_goes_on() -> Result<()> {
    for dt in [1e6, f32::MAX] {
        let (mut world, node) = spawned(Particles::stream(100.0))?;
        for dt in [dt, 0.333] {
            world.update(dt)?;
            assert!((99..=101).contains(&world.get::<Particles>(node)?.count()));
        }
    }
    Ok(())
}

#[test]
fn mistakes_are_reported_once() -> Result<()> {
    let sheet = SpriteSheet::new(image(2, 1), 2, 1)?;
    for (particles, words) in [
        (Particles::stream(-1.0), "rate"),
        (Particles::stream(2e6), "would make 2000000"),
        (Particles::burst(u32::MAX), "can have 1048576"),
        (one().lifetime(0.0..=1.0), "lifetime"),
        (one().lasting(f32::NAN), "duration"),
        (one().speed(0.0..=f32::INFINITY), "speed"),
        (one().direction(Vec2::NAN, 0.0), "direction"),
        (one().drag(-1.0), "drag"),
        (one().size_over_life([]), "size_over_life"),
        (one().colors(std::iter::repeat(Color::RED)), "colors"),
        (one().frames(&sheet, 0..), "not 2"),
    ] {
        let (mut world, _) = spawned(particles)?;
        assert_refused(world.update(0.1), words);
        world.update(0.1)?;
        assert_eq!(calls(&mut world)?, []);
    }
    Ok(())
}

#[test]
fn they_go_on_after_a_load() -> Result<()> {
    let mut world = World::new();
    let particles = busy().image(saveable_image(&world)?);
    let node = world.spawn(world.root(), (particles, Transform::at(30.0, 40.0)))?;
    world.update(0.61)?;
    let copies = reloaded(&world, node)?;
    world.update(0.5)?;
    for mut later in copies {
        later.update(0.5)?;
        assert_alike(&mut later, &mut world)?;
    }
    Ok(())
}

/// Counts the sprites that it is sent, and those of them that are in view.
#[derive(Default)]
struct Counter {
    state: CanvasState,
    culling: Culling,
    sent: usize,
    seen: usize,
}

impl Canvas for Counter {
    fn size(&self) -> Vec2 {
        Vec2::splat(100.0)
    }

    fn state(&mut self) -> &mut CanvasState {
        &mut self.state
    }

    fn culling(&self) -> Culling {
        self.culling
    }

    fn draw_sprites(&mut self, sprites: &[PlacedSprite<'_>]) {
        let boxes = sprites
            .iter()
            .map(|sprite| sprite.dest.transformed(sprite.transform));
        self.seen += boxes
            .filter(|rect| rect.intersects(Rect::from_size(self.size())))
            .count();
        self.sent += sprites.len();
    }

    fn fill(&mut self, _: Geometry<'_>, _: Paint) {}

    fn draw_image(&mut self, _: &Image, _: Rect, _: Rect) {}

    fn push_clip(&mut self, _: Rect) {}

    fn pop_clip(&mut self) {}
}

#[test]
fn a_node_is_culled_only_when_none_of_its_particles_is_in_view() -> Result<()> {
    let mut culled = 0;
    for step in -40..40 {
        let place = Transform::at(50.0, step as f32 * 10.0);
        let (mut world, _) = spawned((busy().size(30.0..=60.0).prewarmed(), place))?;
        world.update(0.4)?;
        let [all, some] = [Culling::Off, Culling::Full].map(|culling| {
            let mut canvas = Counter {
                culling,
                ..Counter::default()
            };
            world.render(&mut canvas).unwrap();
            canvas
        });
        assert_eq!(some.seen, all.seen);
        culled += u32::from(some.sent == 0);
    }
    assert!(culled > 15);
    Ok(())
}

#[test]
fn a_steady_frame_allocates_nothing() -> Result<()> {
    let (mut world, _) = spawned(busy())?;
    let mut canvas = Counter::default();
    let mut frames = |count| {
        for _ in 0..count {
            world.update(1.0 / 60.0).unwrap();
            world.render(&mut canvas).unwrap();
        }
    };
    frames(120);
    assert_eq!(heap::allocations(|| frames(600)), 0);
    assert!(canvas.sent > 20_000);
    Ok(())
}

#[test]
fn a_burst_at_no_finite_point_is_reported_and_spares_the_others() -> Result<()> {
    for point in [Vec2::NAN, Vec2::INFINITY] {
        let (mut world, node) = spawned(one())?;
        world.update(0.1)?;
        let particles = world.get_mut::<Particles>(node)?;
        particles.emit_at(point, 5);
        particles.emit(1);
        let error = world.update(0.1).unwrap_err().to_string();
        assert!(error.contains("finite point"), "{error}");
        world.update(0.1)?;
        assert_eq!(calls(&mut world)?.len(), 2);
    }
    Ok(())
}

#[test]
fn a_stream_emits_nothing_while_its_node_is_nowhere() -> Result<()> {
    let (mut world, node) = spawned(Particles::stream(100.0))?;
    world.update(0.1)?;
    world.get_mut::<Transform>(node)?.position = Vec2::NAN;
    let error = world.update(0.1).unwrap_err().to_string();
    assert!(error.contains("infinite or NaN"), "{error}");
    world.get_mut::<Transform>(node)?.position = Vec2::ZERO;
    world.update(0.1)?;
    assert_eq!(calls(&mut world)?.len(), 20);
    Ok(())
}

#[test]
fn a_stream_that_is_teleported_and_cleared_leaves_no_trail() -> Result<()> {
    let (mut world, node) = spawned(Particles::stream(100.0).speed(0.0..=0.0))?;
    world.update(0.1)?;
    let place = Vec2::splat(200.0);
    world.get_mut::<Transform>(node)?.position = place;
    world.get_mut::<Particles>(node)?.clear();
    world.update(0.1)?;
    let calls = calls(&mut world)?;
    assert_eq!(calls.len(), 10);
    for call in calls {
        assert_near(call.bounds.center(), place, 1e-3);
    }
    Ok(())
}
