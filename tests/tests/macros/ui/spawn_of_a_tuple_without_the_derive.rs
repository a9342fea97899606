use pleach::prelude::*;

#[derive(Component)]
struct Health(u32);

struct Sheep;

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), (Health(1), Sheep)).unwrap();
}
