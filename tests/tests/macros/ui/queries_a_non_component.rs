use pleach::prelude::*;

struct Wool;

#[derive(Component)]
#[component(queries(Wool))]
struct Sheep;

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
