use pleach::prelude::*;

#[derive(Component)]
struct Sheep;

#[behavior]
impl Sheep {
    fn update(&mut self, _other: &impl Component) {}
}

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
