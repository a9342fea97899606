use pleach::prelude::*;
use pleach::{CanvasState, FixedResolution, Parallax, Result};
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

#[test]
fn a_chunk_that_comes_into_view_for_the_first_time_allocates_nothing() -> Result<()> {
    let mut world = World::new();
    let scene = add(&mut world, Scene);
    let place = |chunk: u8| v(f32::from(chunk) * 10_000.0, 0.0);
    for chunk in 0..8 {
        let bounds = CullBounds(Rect::from_center(Vec2::ZERO, SCREEN));
        let chunk = world.spawn(scene, (Transform::from(place(chunk)), bounds))?;
        for _ in 0..64 {
            world.spawn(chunk, Shape::circle(5.0))?;
        }
    }
    let (camera, mut canvas) = (add(&mut world, Camera::new(scene)), Counter::default());
    let mut visit = |chunk| {
        world.get_mut::<Camera>(camera).unwrap().position = place(chunk);
        world.update(0.1).unwrap();
        world.render(&mut canvas).unwrap();
    };
    [0, 0].into_iter().for_each(&mut visit);
    assert_eq!(heap::allocations(|| (1..8).for_each(&mut visit)), 0);
    assert_eq!(canvas.calls, 9 * 64);
    Ok(())
}

/// Draws and picks a chain of 1,024 nodes, each with an extra, on a stack of 2 MiB. It returns how
/// many were drawn and how many were hit.
fn descend<B: Bundle>(extra: fn(Entity) -> B) -> [Result<usize>; 2] {
    let work = move || {
        let mut world = World::new();
        let (scene, mut parent) = (add(&mut world, Scene), world.root());
        for _ in 0..1024 {
            let node = (
                Shape::circle(1.0),
                HitArea::circle(1.0),
                Transform::IDENTITY,
            );
            parent = world.spawn(parent, (node, extra(scene))).unwrap();
        }
        world.update(0.1).unwrap();
        let mut canvas = Counter::default();
        let drawn = world.render(&mut canvas).map(|()| canvas.calls);
        [drawn, world.hit_test(Vec2::ZERO).map(Iterator::count)]
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(2 << 20);
        thread.spawn_scoped(scope, work).unwrap().join().unwrap()
    })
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
    let outcomes = [
        descend(|_| ()),
        descend(|_| Opacity(1.0)),
        descend(|_| Clip(Rect::from_size(SCREEN))),
        descend(|_| Layer::y_sorted()),
        descend(|_| TestsItself),
    ];
    assert!(
        outcomes
            .into_iter()
            .flatten()
            .all(|count| count.unwrap() == 1024)
    );
}

#[test]
fn more_nesting_than_the_stack_holds_is_an_error() {
    const CULLED: CullBounds = CullBounds(Rect::from_size(SCREEN));
    let outcomes = [
        descend(|_| (Opacity(1.0), Tint(Color::RED), TestsItself, Layer::new())),
        descend(|_| (CULLED, Layer::new())),
        descend(Camera::new),
        descend(|_| Parallax::new(1.0, 1.0)),
        descend(|_| FixedResolution::new(SCREEN.x, SCREEN.y)),
    ];
    for outcome in outcomes.into_iter().flatten() {
        assert!(
            outcome
                .unwrap_err()
                .to_string()
                .contains("raise `Limits::depth`")
        );
    }
}
