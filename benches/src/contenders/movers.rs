//! Movers that fall and bounce, each with children that do nothing.

use std::hint::black_box;

use pleach::prelude::*;
use pleach_harness::scripts::motion::{FLOOR, GRAVITY, INERT_CHILDREN, Launch};
use pleach_harness::{Checksum, Contender, DT};

struct Gravity(f32);

#[derive(Component)]
#[component(requires(Transform))]
struct Mover {
    acc: f32,
    velocity: Vec2,
    _rest: [f32; 3],
}

#[behavior]
impl Mover {
    fn update(&mut self, dt: f32, transform: &mut Transform, ctx: &mut Ctx) -> HookResult {
        self.acc += dt;
        self.velocity.y += ctx.resource::<Gravity>()?.0 * dt;
        transform.position += self.velocity * dt;
        if transform.position.y > FLOOR {
            self.velocity.y = -self.velocity.y.abs();
        }
        Ok(())
    }
}

#[derive(Component, Default)]
struct Inert {
    _rest: [f32; 6],
}

pub(crate) struct PleachMovers(World);

impl PleachMovers {
    pub fn new(launches: &[Launch]) -> Self {
        let mut world = World::new();
        world.insert_resource(Gravity(GRAVITY));
        for &Launch {
            position: [x, y],
            velocity,
        } in launches
        {
            let mover = Mover {
                acc: 0.0,
                velocity: velocity.into(),
                _rest: [0.0; 3],
            };
            let children = Children::new((0..INERT_CHILDREN).map(|_| Inert::default()));
            world
                .spawn(world.root(), (mover, Transform::at(x, y), children))
                .unwrap();
        }
        world.settle().unwrap();
        Self(world)
    }
}

impl Contender for PleachMovers {
    fn frame(&mut self) {
        self.0.update(black_box(DT)).unwrap();
    }

    fn checksum(&mut self) -> Checksum {
        let mut sum = Checksum::default();
        for node in self.0.children(self.0.root()) {
            let (mover, transform) = self.0.query_one::<(&Mover, &Transform)>(node).unwrap();
            sum.add(self.0.child_count(node) as u64).add_f32(mover.acc);
            sum.add_f32(transform.position.x)
                .add_f32(transform.position.y);
        }
        sum
    }
}
