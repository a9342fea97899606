use pleach::prelude::*;

#[derive(Component)]
#[component(order = 1, order = 2)]
struct Sheep;

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
