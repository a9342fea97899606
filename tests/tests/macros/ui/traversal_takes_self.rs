use pleach::prelude::*;

#[custom_traversal]
#[derive(Component)]
struct Sheep;

#[behavior]
impl Sheep {
    fn update_subtree(&mut self, _subtree: &mut Subtree<Self>, _dt: f32) {}
}

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
