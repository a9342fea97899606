use pleach::prelude::*;

#[derive(Component)]
struct Sheep;

#[behavior]
impl Sheep {
    fn render(&self, _pass: &mut RenderPass) {}
}

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
