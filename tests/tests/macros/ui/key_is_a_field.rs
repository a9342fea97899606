use pleach::prelude::*;

#[derive(Component)]
struct Card {
    rank: u8,
}

#[order_by(key = card.rank)]
#[derive(Component)]
struct Hand;

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Hand).unwrap();
}
