use pleach::prelude::*;

struct Poke;

#[derive(Component)]
struct Sheep;

#[behavior]
impl Sheep {
    #[on]
    fn poked(&mut self, #[cfg(any())] _: &Poke) {}
}

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
