use pleach::prelude::*;

#[derive(Default)]
struct Wool;

#[derive(Component)]
#[component(requires(Wool))]
struct Sheep;

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
