use pleach::prelude::*;

#[derive(Component)]
struct Card {
    rank: u8,
}

struct Suit;

#[order_by(key = |_: &Card| Suit)]
#[derive(Component)]
struct Hand;

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Hand).unwrap();
}
