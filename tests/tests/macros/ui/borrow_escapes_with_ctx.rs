use pleach::prelude::*;

#[custom_traversal]
#[derive(Component)]
struct Sheep;

#[behavior]
impl Sheep {
    fn update_subtree(subtree: &mut Subtree<Self>, _dt: f32) {
        let _kept = subtree.with_ctx(|sheep, _| sheep);
    }
}

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
