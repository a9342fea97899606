use pleach::prelude::*;

#[derive(Component)]
struct Health(u32);

#[derive(Component)]
struct Sheep;

#[behavior]
impl Sheep {
    fn update(&mut self, _health: Health) {}
}

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
