use pleach::prelude::*;

#[derive(Component)]
struct Health(u32);

type Forever = &'static mut Health;

#[derive(Component)]
struct Sheep;

#[behavior]
impl Sheep {
    fn update(&mut self, _health: Forever) {}
}

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
