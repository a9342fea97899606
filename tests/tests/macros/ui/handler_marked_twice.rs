use pleach::prelude::*;

struct Poke;

#[derive(Component)]
struct Sheep;

#[behavior]
impl Sheep {
    #[on]
    #[on]
    fn poked(&mut self, _: &Poke) {}
}

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
