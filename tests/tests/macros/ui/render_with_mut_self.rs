use pleach::prelude::*;

#[derive(Component)]
struct Sheep;

#[behavior]
impl Sheep {
    fn render(&mut self, _canvas: &mut dyn Canvas) {}
}

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
