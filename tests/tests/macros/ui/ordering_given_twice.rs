use pleach::prelude::*;

#[derive(Component)]
struct Card {
    rank: u8,
}

#[y_sort]
#[order_by(key = |card: &Card| card.rank)]
#[derive(Component)]
struct Hand;

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Hand).unwrap();
}
