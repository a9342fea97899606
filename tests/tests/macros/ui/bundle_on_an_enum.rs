use pleach::prelude::*;

#[derive(Bundle)]
enum Animal {
    Sheep,
    Goat,
}

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Animal::Sheep).unwrap();
}
