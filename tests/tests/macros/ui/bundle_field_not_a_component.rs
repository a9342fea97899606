use pleach::prelude::*;

#[derive(Component)]
struct Health(u32);

#[derive(Bundle)]
struct Animal {
    health: Health,
    name: String,
}

fn main() {
    let mut world = World::new();
    world
        .spawn(
            world.root(),
            Animal {
                health: Health(1),
                name: String::new(),
            },
        )
        .unwrap();
}
