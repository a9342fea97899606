use pleach::prelude::*;

macro_rules! idle {
    () => {
        fn update(&mut self) {}
    };
}

#[derive(Component)]
struct Sheep;

#[behavior]
impl Sheep {
    idle!();
}

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
