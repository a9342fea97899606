use pleach::prelude::*;

#[derive(Component)]
struct Sheep;

#[behavior]
impl Sheep {
    const SPEED: f32 = 2.0;
}

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
