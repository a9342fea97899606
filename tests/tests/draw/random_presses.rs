//! Every press and every hover has exactly one end, under random input and random mishaps.

use std::collections::HashSet;

use pleach::prelude::*;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

use crate::scene::{add, on};

/// The presses that have begun and not ended, and under `None` the hovers.
#[derive(Default)]
struct Open(HashSet<(Entity, Option<(Pointer, PointerButton)>)>);

fn toggle(ctx: &mut Ctx, press: Option<(Pointer, PointerButton)>, opens: bool) {
    let key = (ctx.entity(), press);
    let open = &mut ctx.resource_or_default::<Open>().0;
    assert!(
        if opens {
            open.insert(key)
        } else {
            open.remove(&key)
        },
        "{key:?} opens: {opens}"
    );
}

fn watched() -> impl Bundle {
    (
        HitArea::rect(100.0, 100.0),
        on(|e: &Press, ctx| toggle(ctx, Some((e.pointer, e.button)), true)),
        on(|e: &Tap, ctx| toggle(ctx, Some((e.pointer, e.button)), false)),
        on(|e: &PressCancel, ctx| toggle(ctx, Some((e.pointer, e.button)), false)),
        on(|_: &HoverEnter, ctx| toggle(ctx, None, true)),
        on(|_: &HoverLeave, ctx| toggle(ctx, None, false)),
    )
}

fn mishap(ctx: &mut Ctx, kind: u8, node: Entity, other: Entity) {
    _ = match kind % 8 {
        0 => ctx.detach(node),
        1 | 2 => ctx.attach(other, node),
        3 => ctx.attach(ctx.root(), node),
        4 => ctx.set_hidden(node, !ctx.is_hidden(node)),
        5 => ctx.set_input_blocked(node, !ctx.is_input_blocked(node)),
        6 => return ctx.stop_propagation(),
        _ => {
            ctx.despawn(node);
            Ok(())
        }
    };
}

/// Causes one mishap from the next handler that it runs.
#[derive(Component)]
struct Trap(Option<(u8, Entity, Entity)>);

impl Trap {
    fn spring(&mut self, ctx: &mut Ctx) {
        if let Some((kind, node, other)) = self.0.take() {
            mishap(ctx, kind, node, other);
        }
    }
}

#[behavior]
impl Trap {
    fn on_unmount(&mut self, ctx: &mut Ctx) {
        self.spring(ctx);
    }

    #[on]
    fn pressed(&mut self, _: &Press, ctx: &mut Ctx) {
        self.spring(ctx);
    }

    #[on]
    fn tapped(&mut self, _: &Tap, ctx: &mut Ctx) {
        self.spring(ctx);
    }

    #[on]
    fn cancelled(&mut self, _: &PressCancel, ctx: &mut Ctx) {
        self.spring(ctx);
    }

    #[on]
    fn left(&mut self, _: &HoverLeave, ctx: &mut Ctx) {
        self.spring(ctx);
    }
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_press_ends_exactly_once(
        steps in prop::collection::vec((0..12_u8, any::<u8>(), any::<[Index; 3]>(), -40.0..140.0_f32), 1..80),
    ) {
        let mut world = World::new();
        let nodes: Vec<Entity> = (0..10).map(|index| add(&mut world, (watched(), Transform::at(index as f32 * 10.0, 0.0)))).collect();
        for &node in nodes.iter().step_by(4) {
            world.insert(node, on(|e: &DragEnd, ctx| toggle(ctx, Some((e.pointer, e.button)), false)))?;
        }
        for (step, kind, picks, x) in steps {
            let ([a, b, c], at) = (picks.map(|pick| *pick.get(&nodes)), Vec2::new(x, 0.0));
            let pointer = if kind % 3 == 0 { Pointer::Touch(0) } else { Pointer::Mouse };
            let button = if kind % 5 == 0 { PointerButton::Secondary } else { PointerButton::Primary };
            match step {
                0..=2 => world.input(Input::PointerDown(pointer, button, at))?,
                3 => world.input(Input::PointerMove(pointer, at))?,
                4 => world.input(Input::PointerUp(pointer, button, at))?,
                5 => world.tap(at)?,
                6 => world.update(0.1)?,
                7 | 8 => world.with_ctx(world.root(), |ctx| mishap(ctx, kind, a, b))?,
                _ => _ = world.insert(c, Trap(Some((kind, a, b)))),
            }
        }
        world.input(Input::FocusLost)?;
        prop_assert_eq!(world.resource_or_default::<Open>().0.len(), 0);
    }
}
