use pleach::prelude::*;

#[y_sort(decending)]
#[derive(Component)]
struct Hand;

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Hand).unwrap();
}
