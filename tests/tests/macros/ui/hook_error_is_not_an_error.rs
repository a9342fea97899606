use pleach::prelude::*;

struct Oops;

#[derive(Component)]
struct Sheep;

#[behavior]
impl Sheep {
    fn on_load(&mut self) -> Result<(), Oops> {
        Err(Oops)
    }
}

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
