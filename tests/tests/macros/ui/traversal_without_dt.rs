use pleach::prelude::*;

#[custom_traversal]
#[derive(Component)]
struct Sheep;

#[behavior]
impl Sheep {
    fn update_subtree(_subtree: &mut Subtree<Self>) {}
}

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
