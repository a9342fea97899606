use pleach::prelude::*;

#[derive(Component)]
#[component(order = 1.5)]
struct Sheep;

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
