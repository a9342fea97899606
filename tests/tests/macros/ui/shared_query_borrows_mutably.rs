use pleach::prelude::*;

#[derive(Component)]
struct Health(u32);

fn main() {
    let world = World::new();
    world.query::<(Entity, &mut Health)>();
}
