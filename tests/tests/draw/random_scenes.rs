//! Picking against drawing, on random scenes that change between looks.

use pleach::prelude::*;
use pleach::{DrawCall, DrawKind, RecordingCanvas};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

use crate::scene::{SCREEN, YSorted, add};

/// Draws its hit area, in a colour that says which node it is.
#[derive(Component)]
struct Panel(usize);

#[behavior]
impl Panel {
    fn render(&self, canvas: &mut dyn Canvas, area: &HitArea) {
        canvas.fill_rect(area.bounds(), Color::rgb(self.0 as f32, 0.0, 0.0));
    }
}

#[derive(Component)]
struct Backwards;

#[behavior]
impl Backwards {
    fn render_subtree(
        &self,
        pass: &mut RenderPass,
        node: Entity,
        world: &WorldView,
    ) -> pleach::Result<()> {
        pass.with_transform(Affine2::from_angle(0.1), |pass| {
            world
                .children(node)
                .rev()
                .try_for_each(|child| pass.draw_child(child))
        })?;
        pass.draw_self();
        Ok(())
    }
}

fn transform() -> impl Strategy<Value = Transform> {
    let scale = prop_oneof![6 => 0.6..1.5_f32, 1 => Just(-1.0)];
    (
        -90.0..90.0_f32,
        -90.0..90.0_f32,
        -3.0..3.0_f32,
        scale,
        0.7..1.4_f32,
    )
        .prop_map(|(x, y, rotation, wide, tall)| Transform {
            position: Vec2::new(x, y),
            rotation,
            scale: Vec2::new(wide, tall),
        })
}

/// Changes one node. Whatever it makes of the scene, even an impossible layer, must still agree.
fn change(
    world: &mut World,
    kind: u8,
    node: Entity,
    other: Entity,
    transform: Transform,
) -> pleach::Result<()> {
    match kind {
        0 => world.insert(node, YSorted),
        1 => world.insert(node, Layer::new()),
        2 => world.insert(node, Layer::y_sorted()),
        3..=5 => world
            .insert(other, Layer::y_sorted())
            .and(world.insert(node, InLayer(other))),
        6 => world.insert(node, Ungrouped),
        7 => world.insert(node, Clip(Rect::new(-70.0, -50.0, 150.0, 120.0))),
        8 => world.insert(node, (Opacity(0.5), Backwards)),
        9 => world.set_hidden(node, !world.is_hidden(node)),
        10 => world.set_priority(node, transform.position.x as i32),
        11 => world.attach(other, node),
        12 => world.remove::<Transform>(node).map(drop),
        13 => {
            let camera = Camera::new(other)
                .zoom(transform.scale.y)
                .rotation(transform.rotation);
            world.insert(
                node,
                camera.viewport(Viewport::Rect(Rect::new(-80.0, -80.0, 200.0, 160.0))),
            )
        }
        14 => world.insert(node, CullBounds(Rect::new(-20.0, -20.0, 40.0, 40.0))),
        15 => world
            .get_mut::<HitArea>(node)
            .map(|area| *area = HitArea::rect(300.0, 30.0)),
        16 => world
            .get_mut::<Transform>(node)
            .map(|own| own.rotation = transform.rotation),
        17 => world
            .get_mut::<Transform>(node)
            .map(|own| own.scale.y = 3.0),
        18 => world
            .get_mut::<Transform>(node)
            .map(|own| own.position = transform.position),
        _ => world.insert(node, transform),
    }
}

/// The panels drawn over a point, last first, each once.
fn painted(calls: &[DrawCall], point: Vec2) -> Vec<usize> {
    let mut panels = Vec::new();
    for call in calls.iter().rev().filter(|call| call.covers(point)) {
        if let DrawKind::Fill {
            paint: Paint::Solid(color),
            ..
        } = call.kind
            && !panels.contains(&(color.r as usize))
        {
            panels.push(color.r as usize);
        }
    }
    panels
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn picking_is_the_reverse_of_drawing(
        parents in prop::collection::vec((any::<Index>(), transform()), 8..30),
        changes in prop::collection::vec((0..22_u8, any::<Index>(), any::<Index>(), transform()), 5..25),
    ) {
        let mut world = World::new();
        let scene = add(&mut world, Scene);
        let camera = add(&mut world, Camera::new(scene).zoom(1.3));
        let hud = world.spawn(camera, Transform::from(SCREEN / 2.0))?;
        let mut nodes = vec![scene, scene, hud];
        for (parent, transform) in parents {
            let panel = (Panel(nodes.len()), HitArea::rect(120.0, 80.0), transform);
            nodes.push(world.spawn(*parent.get(&nodes), panel)?);
        }

        for (kind, node, other, transform) in changes {
            _ = change(&mut world, kind, *node.get(&nodes[3..]), *other.get(&nodes[3..]), transform);
            _ = world.settle();
            let mut canvas = RecordingCanvas::new(SCREEN);
            _ = world.render(&mut canvas);
            // Enough picks of a new list for the later ones to skip subtrees by their boxes.
            for turn in 0..8 {
                let offset = Vec2::from_angle(turn as f32).rotate(transform.position) * 1.5;
                let point = SCREEN / 2.0 + offset;
                let expected = painted(canvas.calls(), point);
                // On an edge, rounding decides.
                let is_on_edge = || [Vec2::X, Vec2::Y, Vec2::NEG_ONE].iter().any(|&step| painted(canvas.calls(), point + step * 0.01) != expected);
                // Cameras that show each other are an error, with no list to compare.
                let Ok(hits) = world.hit_test(point).map(Vec::from_iter) else { continue };
                let hits: Vec<usize> = hits.into_iter().map(|hit| world.get::<Panel>(hit).unwrap().0).collect();
                prop_assert!(hits == expected || is_on_edge(), "{hits:?} picked, {expected:?} drawn\n{}", world.dump(world.root()));
            }
        }
    }
}
