use pleach::prelude::*;

#[derive(Component)]
#[component(storage = sparse)]
struct Sheep;

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
