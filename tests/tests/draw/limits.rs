use pleach::prelude::*;
use pleach::{CanvasState, Result};
use pleach_tests::heap::{self, Counting};

use crate::scene::*;
use crate::v;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[derive(Default)]
struct Counter {
    state: CanvasState,
    calls: usize,
}

impl Canvas for Counter {
    fn size(&self) -> Vec2 {
        SCREEN
    }
    fn state(&mut self) -> &mut CanvasState {
        &mut self.state
    }
    fn fill(&mut self, _: Geometry<'_>, _: Paint) {
        self.calls += 1;
    }
    fn draw_image(&mut self, _: &Image, _: Rect, _: Rect) {}
    fn push_clip(&mut self, _: Rect) {}
    fn pop_clip(&mut self) {}
}

#[derive(Component, Default)]
struct Busy {
    events: u32,
}

#[behavior]
impl Busy {
    fn update(&self, transform: &mut Transform) {
        transform.position.y = -transform.position.y;
    }

    #[on]
    fn tapped(&mut self, _: &Tap) {
        self.events += 1;
    }

    #[on]
    fn dragged(&mut self, _: &Drag) {
        self.events += 1;
    }

    #[on]
    fn hovered(&mut self, _: &Hover) {
        self.events += 1;
    }

    #[on]
    fn key(&mut self, _: &KeyDown) {
        self.events += 1;
    }
}

#[test]
fn a_steady_frame_of_input_and_drawing_allocates_nothing() -> Result<()> {
    let mut world = World::new();
    let scene = add(&mut world, YSorted);
    let layer = world.spawn(scene, Layer::y_sorted())?;
    for index in 0..200 {
        let looks = (
            Shape::circle(5.0).stroke(1.0, Color::RED),
            HitArea::circle(30.0),
            Opacity(0.5),
        );
        let label = (
            Text::new("a b").wrap(5.0),
            InLayer(layer),
            Clip(Rect::from_size(SCREEN)),
        );
        world.spawn(
            scene,
            (
                Busy::default(),
                looks,
                Transform::at(0.0, index as f32),
                children![label],
            ),
        )?;
    }
    add(
        &mut world,
        (
            Camera::new(scene),
            DebugOverlay::default(),
            children![Camera::new(scene).zoom(0.1)],
        ),
    );

    let (mut canvas, middle) = (Counter::default(), SCREEN / 2.0);
    let mut frame = |world: &mut World| {
        world.tap(middle).unwrap();
        let drag = [Input::press(middle), Input::release(middle + v(9.0, 0.0))];
        for input in drag
            .into_iter()
            .chain([Input::KeyDown(Key::A), Input::KeyUp(Key::A)])
        {
            world.input(input).unwrap();
        }
        world.update(0.1).unwrap();
        world.render(&mut canvas).unwrap();
    };
    (0..6).for_each(|_| frame(&mut world));
    assert_eq!(
        heap::allocations(|| (0..4).for_each(|_| frame(&mut world))),
        0
    );
    assert!(canvas.calls > 10 * 1000);
    assert!(world.query::<&Busy>().any(|busy| busy.events >= 20));
    Ok(())
}

/// Draws and picks a chain of 1,024 nodes, each with the given extra, on a stack of 2 MiB.
fn descend<B: Bundle>(extra: fn() -> B) {
    let work = move || -> Result<()> {
        let mut world = World::new();
        let mut parent = world.root();
        for _ in 0..1024 {
            let node = (
                Shape::circle(1.0),
                HitArea::circle(1.0),
                Transform::IDENTITY,
            );
            parent = world.spawn(parent, (node, extra()))?;
        }
        world.update(0.1)?;
        let mut canvas = Counter::default();
        world.render(&mut canvas)?;
        assert_eq!(canvas.calls, 1024);
        assert_eq!(world.hit_test(Vec2::ZERO)?.count(), 1024);
        Ok(())
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new()
            .stack_size(2 << 20)
            .spawn_scoped(scope, work);
        thread.unwrap().join().unwrap().unwrap();
    });
}

#[derive(Component)]
struct TestsItself;

#[behavior]
impl TestsItself {
    fn hit_test(&self, pass: &mut HitPass) {
        pass.test();
    }
}

#[test]
fn the_deepest_tree_draws_and_picks_on_a_small_stack() {
    descend(|| ());
    descend(|| Opacity(1.0));
    descend(|| Clip(Rect::from_size(SCREEN)));
    descend(Layer::y_sorted);
    descend(|| TestsItself);
}
