use pleach::prelude::*;

type Forever = Subtree<'static, Sheep>;

#[custom_traversal]
#[derive(Component)]
struct Sheep;

#[behavior]
impl Sheep {
    fn update_subtree(_subtree: &mut Forever, _dt: f32) {}
}

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
