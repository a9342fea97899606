//! Named boxes that draw, can be hit, and log their events.

use pleach::prelude::*;
use pleach::{DrawCall, DrawKind, RecordingCanvas};

pub const SCREEN: Vec2 = Vec2::new(800.0, 600.0);

/// Draws its name at its origin, and has a hit area of 100 by 100 around that.
#[derive(Component)]
#[component(requires(HitArea::rect(100.0, 100.0)))]
pub struct Tag(pub &'static str);

#[behavior]
impl Tag {
    fn render(&self, canvas: &mut dyn Canvas) {
        canvas.draw_text(self.0, Vec2::ZERO, &TextStyle::default());
    }
}

pub fn tag(name: &'static str, x: f32, y: f32) -> (Tag, Transform) {
    (Tag(name), Transform::at(x, y))
}

#[y_sort]
#[derive(Component)]
pub struct YSorted;

pub fn add(world: &mut World, bundle: impl Bundle) -> Entity {
    world.spawn(world.root(), bundle).unwrap()
}

pub fn record(world: &mut World) -> RecordingCanvas {
    let mut canvas = RecordingCanvas::new(world.resource::<Screen>().unwrap().size());
    world.settle().unwrap();
    world.render(&mut canvas).unwrap();
    canvas
}

/// The names drawn, back to front.
pub fn drawn(world: &mut World) -> String {
    record(world).texts().collect::<Vec<_>>().join(" ")
}

/// The first call that drew a name.
pub fn call(world: &mut World, name: &str) -> DrawCall {
    let is_name =
        |call: &&DrawCall| matches!(&call.kind, DrawKind::Text { text, .. } if text == name);
    record(world).calls().iter().find(is_name).unwrap().clone()
}

/// Where a name is drawn on the screen.
pub fn place(world: &mut World, name: &str) -> Vec2 {
    call(world, name).transform.translation
}

/// The names under a point, front to back.
pub fn picked(world: &mut World, x: f32, y: f32) -> String {
    world.settle().unwrap();
    let hits: Vec<Entity> = world.hit_test(Vec2::new(x, y)).unwrap().collect();
    let names: Vec<_> = hits
        .iter()
        .map(|&hit| world.get::<Tag>(hit).unwrap().0)
        .collect();
    names.join(" ")
}

#[derive(Default)]
struct Log(Vec<String>);

pub fn note(ctx: &mut Ctx, what: impl std::fmt::Display) {
    let line = format!("{}:{what}", ctx.get::<Tag>(ctx.entity()).unwrap().0);
    ctx.resource_or_default::<Log>().0.push(line);
}

/// Empties the log.
pub fn log(world: &mut World) -> String {
    std::mem::take(&mut world.resource_or_default::<Log>().0).join(" ")
}

/// Gives the world some input, and returns what that logged.
pub fn play<const N: usize>(world: &mut World, inputs: [Input; N]) -> String {
    inputs
        .into_iter()
        .for_each(|input| world.input(input).unwrap());
    log(world)
}

pub fn tap(world: &mut World, x: f32, y: f32) -> String {
    world.tap(Vec2::new(x, y)).unwrap();
    log(world)
}

#[derive(Component, Default)]
pub struct Taps;

#[behavior]
impl Taps {
    #[on]
    fn tapped(&self, _: &Tap, ctx: &mut Ctx) {
        note(ctx, "tap");
    }

    #[on]
    fn cancelled(&self, cancel: &PressCancel, ctx: &mut Ctx) {
        note(
            ctx,
            if cancel.dragging {
                "cancel-drag"
            } else {
                "cancel"
            },
        );
    }
}

#[derive(Component)]
#[component(requires(Taps))]
pub struct Drags;

#[behavior]
impl Drags {
    #[on]
    fn started(&self, _: &DragStart, ctx: &mut Ctx) {
        note(ctx, "start");
    }

    #[on]
    fn dragged(&self, drag: &Drag, transform: &mut Transform, ctx: &mut Ctx) {
        transform.position += drag.delta;
        note(ctx, format_args!("{:+}", drag.delta.x));
    }

    #[on]
    fn ended(&self, _: &DragEnd, ctx: &mut Ctx) {
        note(ctx, "end");
    }
}

/// Does something when its node gets an `E`.
#[derive(Component)]
#[component(behavior)]
pub struct On<E: 'static>(Box<Action<E>>);

type Action<E> = dyn Fn(&E, &mut Ctx);

pub fn on<E>(act: impl Fn(&E, &mut Ctx) + 'static) -> On<E> {
    On(Box::new(act))
}

pub fn stops<E>() -> On<E> {
    on(|_, ctx| ctx.stop_propagation())
}

#[behavior]
impl<E: 'static> On<E> {
    #[on]
    fn act(&self, event: &E, ctx: &mut Ctx) {
        self.0(event, ctx);
    }
}
