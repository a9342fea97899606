use pleach::prelude::*;
use pleach::{RecordingCanvas, Result};

use crate::scene::*;
use crate::v;

#[test]
fn a_node_draws_before_its_children_and_is_picked_after_them() {
    let mut world = World::new();
    add(&mut world, (Tag("d"), Priority(1), children![Tag("e")]));
    add(
        &mut world,
        (Tag("a"), children![(Tag("c"), Priority(5)), Tag("b")]),
    );
    assert_eq!(drawn(&mut world), "a b c d e");
    assert_eq!(picked(&mut world, 0.0, 0.0), "e d c b a");
}

#[test]
fn a_batch_of_equal_priority_draws_in_its_own_order() -> Result<()> {
    let mut world = World::new();
    world.spawn_batch(world.root(), ["a", "b", "c"].map(Tag))?;
    assert_eq!(drawn(&mut world), "a b c");
    Ok(())
}

#[test]
fn nodes_that_share_a_y_draw_in_the_same_order_on_every_frame() -> Result<()> {
    let mut world = World::new();
    let parent = add(
        &mut world,
        (YSorted, children![tag("a", 0.0, 5.0), tag("b", 9.0, 5.0)]),
    );
    let mover = world.spawn(parent, tag("m", 0.0, 0.0))?;
    for frame in 0..10 {
        let (y, expected) = [(0.0, "m a b"), (9.0, "a b m")][frame % 2];
        world.get_mut::<Transform>(mover)?.position.y = y;
        world.update(0.1)?;
        assert_eq!(drawn(&mut world), expected);
    }
    Ok(())
}

#[test]
fn transforms_compose_and_do_not_leak_to_siblings() {
    let mut world = World::new();
    let inner = children![(Tag("b"), children![tag("c", 10.0, 0.0)]), Tag("d")];
    add(
        &mut world,
        (Tag("a"), Transform::at(100.0, 50.0).scaled(2.0), inner),
    );
    add(&mut world, Tag("e"));
    let places = ["b", "c", "d", "e"].map(|name| place(&mut world, name));
    assert_eq!(
        places,
        [v(100.0, 50.0), v(120.0, 50.0), v(100.0, 50.0), v(0.0, 0.0)]
    );
}

#[test]
fn every_kind_of_change_shows_in_the_next_frame() -> Result<()> {
    let mut world = World::new();
    let loose = world.spawn_detached(Tag("x"))?;
    let [a, b, c] = ["a", "b", "c"].map(|name| add(&mut world, Tag(name)));
    assert_eq!(drawn(&mut world), "a b c");
    // This moves the row of `c`, and changes nothing in the tree.
    world.despawn(loose);
    assert_eq!(drawn(&mut world), "a b c");
    world.bring_to_front(a)?;
    assert_eq!(drawn(&mut world), "b c a");
    world.set_priority(b, 1)?;
    assert_eq!(drawn(&mut world), "c a b");
    world.set_hidden(a, true)?;
    assert_eq!(drawn(&mut world), "c b");
    world.insert(b, Transform::at(1.0, 2.0))?;
    assert_eq!(place(&mut world, "b"), v(1.0, 2.0));
    world.attach(b, c)?;
    assert_eq!(drawn(&mut world), "b c");
    world.remove::<Tag>(b)?;
    assert_eq!(drawn(&mut world), "c");
    world.shrink_to_fit()?;
    assert_eq!(drawn(&mut world), "c");
    world.detach(b)?;
    assert_eq!(drawn(&mut world), "");
    Ok(())
}

#[test]
fn a_write_after_many_still_picks_shows_in_the_next() -> Result<()> {
    type Write = fn(&mut Transform, &mut HitArea);
    let writes: [Write; 5] = [
        |transform, _| transform.position.y = 200.0,
        |transform, _| transform.rotation = std::f32::consts::FRAC_PI_2,
        |transform, _| transform.scale.y = 9.0,
        |transform, _| *transform = transform.rotated(1.3).scaled(-9.0),
        |_, area| *area = HitArea::rect(10.0, 500.0),
    ];
    for write in writes {
        let mut world = World::new();
        let group = add(&mut world, Transform::IDENTITY);
        let bar = world.spawn(group, (tag("bar", 0.0, 0.0), HitArea::rect(500.0, 50.0)))?;
        for _ in 0..10 {
            assert_eq!(picked(&mut world, -250.0, -25.0), "bar");
            assert_eq!(picked(&mut world, 0.0, 200.0), "");
        }
        let (transform, area) = world.query_one_mut::<(&mut Transform, &mut HitArea)>(bar)?;
        write(transform, area);
        assert_eq!(picked(&mut world, 0.0, 200.0), "bar");
    }
    Ok(())
}

#[test]
fn pausing_hiding_and_blocking_are_independent() -> Result<()> {
    let mut world = World::new();
    let [paused, hidden, blocked] =
        ["p", "h", "b"].map(|name| add(&mut world, children![Tag(name)]));
    world.set_paused(paused, true)?;
    world.set_hidden(hidden, true)?;
    world.set_input_blocked(blocked, true)?;
    assert_eq!(drawn(&mut world), "p b");
    assert_eq!(picked(&mut world, 0.0, 0.0), "p");
    world.set_hidden(world.root(), true)?;
    assert_eq!(drawn(&mut world), "");
    Ok(())
}

#[test]
fn a_zero_scale_or_a_nan_is_never_hit() {
    let mut world = World::new();
    let flat = Transform {
        scale: v(1.0, 0.0),
        ..Transform::IDENTITY
    };
    let broken = [
        Transform::IDENTITY.scaled(0.0),
        flat,
        Transform::at(f32::NAN, 0.0),
        Transform::IDENTITY.rotated(f32::INFINITY),
    ];
    for transform in broken {
        let everywhere = || (Tag("x"), HitArea::everywhere());
        add(
            &mut world,
            (everywhere(), transform, children![everywhere()]),
        );
        add(
            &mut world,
            (
                everywhere(),
                transform,
                Opacity(1.0),
                children![everywhere()],
            ),
        );
    }
    add(&mut world, Tag("sound"));
    assert_eq!(picked(&mut world, 0.0, 0.0), "sound");
    assert_eq!(picked(&mut world, f32::NAN, 0.0), "");
    assert!(drawn(&mut world).ends_with("sound"));
}

#[derive(Component)]
struct NeedsOpacity;

#[behavior]
impl NeedsOpacity {
    fn render(&self, _: &mut dyn Canvas, _: &Opacity) {}
}

#[test]
fn a_failing_render_hook_is_reported_and_the_rest_is_drawn() -> Result<()> {
    let mut world = World::new();
    add(&mut world, (NeedsOpacity, children![Tag("a")]));
    world.settle()?;
    let mut canvas = RecordingCanvas::new(SCREEN);
    let error = world.render(&mut canvas).unwrap_err().to_string();
    assert!(
        error.contains("`NeedsOpacity::render`") && error.contains("`Opacity`"),
        "{error}"
    );
    assert!(canvas.texts().eq(["a"]));
    Ok(())
}

#[test]
fn a_world_draws_inside_the_scopes_of_its_caller() -> Result<()> {
    let mut world = World::new();
    add(&mut world, tag("a", 1.0, 0.0));
    world.settle()?;
    let mut recording = RecordingCanvas::new(SCREEN);
    let canvas: &mut dyn Canvas = &mut recording;
    canvas.with_transform(Affine2::from_translation(v(10.0, 0.0)), |canvas| {
        world.render(canvas)
    })?;
    world.render(canvas)?;
    canvas.fill_circle(Vec2::ZERO, 1.0, Color::RED);
    let xs = recording
        .calls()
        .iter()
        .map(|call| call.transform.translation.x);
    assert!(xs.eq([11.0, 1.0, 0.0]));
    Ok(())
}
