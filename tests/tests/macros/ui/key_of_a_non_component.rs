use pleach::prelude::*;

struct Rank(u8);

#[order_by(key = |rank: &Rank| rank.0)]
#[derive(Component)]
struct Hand;

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Hand).unwrap();
}
