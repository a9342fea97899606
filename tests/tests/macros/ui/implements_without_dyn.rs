use pleach::prelude::*;

trait Enemy {}

impl Enemy for Sheep {}

#[derive(Component)]
#[component(implements(Enemy))]
struct Sheep;

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
