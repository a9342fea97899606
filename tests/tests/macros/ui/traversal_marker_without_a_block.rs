use pleach::prelude::*;

#[custom_traversal]
#[derive(Component)]
struct Sheep;

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
