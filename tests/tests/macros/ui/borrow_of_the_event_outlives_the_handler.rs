use pleach::prelude::*;

struct Poke;

type Forever = &'static Poke;

#[derive(Component)]
struct Sheep;

#[behavior]
impl Sheep {
    #[on]
    fn poked(&mut self, _: Forever) {}
}

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
