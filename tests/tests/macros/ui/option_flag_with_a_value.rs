use pleach::prelude::*;

#[derive(Component)]
#[component(batch_children = true)]
struct Sheep;

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
