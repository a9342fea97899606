use pleach::prelude::*;

#[derive(Component)]
struct Health(u32);

#[derive(Component)]
struct Sheep;

#[behavior]
impl Sheep {
    fn update<'a: 'static>(&mut self, _health: &'a mut Health) {}
}

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
