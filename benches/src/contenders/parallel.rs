//! A query whose loop is heavy enough to be worth sharing between threads.

use pleach::prelude::*;
use pleach_harness::{Checksum, Contender, DT};

const SUBSTEPS: u32 = 16;

#[derive(Component)]
struct Position(Vec2);

#[derive(Component)]
struct Velocity(Vec2);

/// Moves a body round a mass at the origin.
/// Inlined, it is vectorised over several bodies.
#[inline(always)]
fn orbit((position, velocity): (&mut Position, &mut Velocity)) {
    let dt = DT / SUBSTEPS as f32;
    for _ in 0..SUBSTEPS {
        let distance = position.0.length();
        velocity.0 -= position.0 * (dt / (distance * distance * distance));
        position.0 += velocity.0 * dt;
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Threads {
    One,
    All,
}

pub(crate) struct Orbits(World, Threads);

impl Orbits {
    pub fn new(threads: Threads, bodies: u32) -> Self {
        let mut world = World::new();
        let body = |index| {
            (
                Position(Vec2::X * (1.0 + index as f32 / 1e4)),
                Velocity(Vec2::Y),
            )
        };
        world.spawn_batch_detached((0..bodies).map(body)).unwrap();
        Self(world, threads)
    }
}

impl Contender for Orbits {
    fn frame(&mut self) {
        let bodies = self
            .0
            .query_mut::<(&mut Position, &mut Velocity)>()
            .unwrap();
        match self.1 {
            Threads::One => bodies.for_each(orbit),
            Threads::All => bodies.par_for_each(orbit),
        }
    }

    fn checksum(&mut self) -> Checksum {
        let mut sum = Checksum::default();
        for Position(position) in self.0.query::<&Position>() {
            sum.add_f32(position.x).add_f32(position.y);
        }
        sum
    }
}
