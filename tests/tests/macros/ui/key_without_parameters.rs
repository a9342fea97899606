use pleach::prelude::*;

#[order_by(key = || 0)]
#[derive(Component)]
struct Hand;

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Hand).unwrap();
}
