use std::panic::{AssertUnwindSafe, catch_unwind};

use pleach::prelude::*;
use pleach::{RecordingCanvas, Result};

use crate::scene::*;
use crate::v;

/// Draws its children last to first, over a backdrop and under itself.
#[derive(Component)]
struct Reversed;

#[behavior]
impl Reversed {
    fn render_subtree(&self, pass: &mut RenderPass, node: Entity, world: &WorldView) -> Result<()> {
        pass.paint(|canvas| canvas.draw_text("backdrop", Vec2::ZERO, &TextStyle::default()));
        world
            .children(node)
            .rev()
            .try_for_each(|child| pass.draw_child(child))?;
        pass.draw_self();
        Ok(())
    }
}

#[test]
fn picking_follows_a_take_over_of_drawing() {
    let mut world = World::new();
    add(
        &mut world,
        (
            Tag("top"),
            Reversed,
            children![Tag("a"), (Tag("b"), children![Tag("c")])],
        ),
    );
    assert_eq!(drawn(&mut world), "backdrop b c a top");
    assert_eq!(picked(&mut world, 0.0, 0.0), "top a c b");
}

#[test]
fn a_take_over_paints_once_although_a_layer_passes_through_it() -> Result<()> {
    let mut world = World::new();
    let top = add(
        &mut world,
        (Tag("top"), Reversed, Tint(Color::RED), children![Tag("a")]),
    );
    let layer = add(&mut world, Layer::new());
    world.spawn(top, (Tag("m"), InLayer(layer)))?;
    assert_eq!(drawn(&mut world), "backdrop a top m");
    assert_eq!(call(&mut world, "m").color, Color::RED);
    Ok(())
}

/// Is hit within 10 of its origin, and then shields its children.
#[derive(Component)]
struct Lid;

#[behavior]
impl Lid {
    fn hit_test(&self, pass: &mut HitPass) {
        if pass.point().length() < 10.0 {
            pass.hit()
        } else {
            pass.test_children()
        }
    }
}

#[test]
fn a_component_can_take_over_hit_testing_alone() -> Result<()> {
    let mut world = World::new();
    let lid = add(
        &mut world,
        (tag("lid", 100.0, 0.0), Lid, children![Tag("under")]),
    );
    assert_eq!(drawn(&mut world), "lid under");
    assert_eq!(picked(&mut world, 105.0, 0.0), "lid");
    assert_eq!(picked(&mut world, 120.0, 0.0), "under");
    world.insert(lid, Clip(Rect::new(-5.0, -5.0, 5.0, 10.0)))?;
    assert_eq!(picked(&mut world, 105.0, 0.0), "");
    Ok(())
}

#[test]
fn decorators_multiply_down_the_tree_and_end_with_their_subtrees() {
    let mut world = World::new();
    let inner = (Tag("b"), Opacity(0.5), Tint(Color::YELLOW));
    add(
        &mut world,
        (
            Tag("a"),
            Opacity(0.5),
            Clip(Rect::new(0.0, -50.0, 50.0, 100.0)),
            children![inner],
        ),
    );
    add(&mut world, Tag("c"));
    let [a, b, c] = ["a", "b", "c"].map(|name| call(&mut world, name));
    assert_eq!(
        [a.color, b.color, c.color],
        [
            Color::WHITE.with_alpha(0.5),
            Color::YELLOW.with_alpha(0.25),
            Color::WHITE
        ]
    );
    assert_eq!([-1.0, 1.0].map(|x| b.covers(v(x, 0.0))), [false, true]);
    assert!(c.covers(v(-1.0, 0.0)));
    assert_eq!(picked(&mut world, -1.0, 0.0), "c");
}

#[derive(Component, Clone)]
struct Offers(&'static str);

#[behavior]
impl Offers {
    fn render_subtree(&self, pass: &mut RenderPass) {
        pass.with_context(self.clone(), |pass| pass.draw());
    }
}

#[derive(Component)]
struct Reads;

#[behavior]
impl Reads {
    fn render(&self, canvas: &mut dyn Canvas, world: &WorldView) {
        let offer = world
            .render_context::<Offers>()
            .map_or("none", |offer| offer.0);
        assert_ne!(offer, "poison");
        canvas.draw_text(offer, Vec2::ZERO, &TextStyle::default());
    }
}

#[test]
fn a_descendant_reads_the_nearest_render_context() {
    let mut world = World::new();
    let layer = add(&mut world, Layer::new());
    let inner = (Offers("inner"), children![Reads, (Reads, InLayer(layer))]);
    add(&mut world, (Offers("outer"), children![inner, Reads]));
    add(&mut world, Reads);
    assert_eq!(drawn(&mut world), "inner inner outer none");
}

#[test]
fn a_panic_while_drawing_leaves_no_context_or_transform_behind() {
    let mut world = World::new();
    let bad = add(
        &mut world,
        (Offers("poison"), Transform::at(5.0, 5.0), children![Reads]),
    );
    add(&mut world, Reads);
    assert!(catch_unwind(AssertUnwindSafe(|| drawn(&mut world))).is_err());
    world.despawn(bad);
    assert_eq!(place(&mut world, "none"), Vec2::ZERO);
}

#[derive(Component)]
struct Mirror(Entity);

#[behavior]
impl Mirror {
    fn render_subtree(&self, pass: &mut RenderPass) -> Result<()> {
        pass.draw();
        pass.draw_node(self.0)
    }
}

#[test]
fn a_node_drawn_twice_is_picked_once_at_its_front_place() {
    let mut world = World::new();
    let a = add(&mut world, Tag("a"));
    add(&mut world, (Tag("b"), Mirror(a)));
    assert_eq!(drawn(&mut world), "a b a");
    assert_eq!(picked(&mut world, 0.0, 0.0), "a b");
}

#[test]
fn mirrors_that_face_each_other_end_in_an_error() -> Result<()> {
    let mut world = World::new();
    let a = add(&mut world, Tag("a"));
    let b = add(&mut world, (Tag("b"), Mirror(a)));
    world.insert(a, Mirror(b))?;
    world.settle()?;
    let mut canvas = RecordingCanvas::new(SCREEN);
    assert!(
        world
            .render(&mut canvas)
            .unwrap_err()
            .to_string()
            .contains("would never end")
    );
    assert!(canvas.texts().eq(["a", "b", "b", "a"]));
    Ok(())
}

#[test]
fn a_hit_test_hook_can_choose_its_own_area_and_single_children() -> Result<()> {
    /// Can be hit in front of its first child, and its other children not at all.
    #[derive(Component)]
    struct Cover;

    #[behavior]
    impl Cover {
        fn hit_test(&self, pass: &mut HitPass, node: Entity, world: &WorldView) -> Result<()> {
            assert!(pass.test_child(node).is_err());
            pass.test_child(world.children(node).next().unwrap())?;
            pass.test_self();
            Ok(())
        }
    }

    let mut world = World::new();
    add(
        &mut world,
        (
            Tag("cover"),
            Cover,
            children![tag("a", 60.0, 0.0), Tag("b")],
        ),
    );
    assert_eq!(picked(&mut world, 20.0, 0.0), "cover a");
    assert_eq!(picked(&mut world, 0.0, 0.0), "cover");
    assert_eq!(picked(&mut world, 90.0, 0.0), "a");
    Ok(())
}
