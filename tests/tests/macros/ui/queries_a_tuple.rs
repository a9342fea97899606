use pleach::prelude::*;

#[derive(Component)]
struct Health(u32);

#[derive(Component)]
#[component(queries((Health, Transform)))]
struct Sheep;

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
