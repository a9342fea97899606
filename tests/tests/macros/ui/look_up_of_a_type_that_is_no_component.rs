use pleach::prelude::*;

#[derive(Component)]
struct Wall;

fn main() {
    let world = World::new();
    world.has::<&Wall>(world.root());
}
