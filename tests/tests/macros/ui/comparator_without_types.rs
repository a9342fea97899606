use pleach::prelude::*;

#[derive(Component)]
struct Card {
    rank: u8,
}

#[order_by(cmp = |a, b| a.rank.cmp(&b.rank))]
#[derive(Component)]
struct Hand;

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Hand).unwrap();
}
