use pleach::prelude::*;

#[custom_traversal]
#[derive(Component)]
struct Sheep;

#[behavior]
impl Sheep {
    fn update_subtree(subtree: &mut Subtree<Self>, dt: f32) {
        let sheep = subtree.get_mut();
        subtree.update(dt);
        *sheep = Sheep;
    }
}

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
