use pleach::prelude::*;

trait Enemy {}

#[derive(Component)]
#[component(implements(dyn Enemy))]
struct Sheep;

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
