use pleach::prelude::*;

#[derive(Component)]
struct Card {
    rank: u8,
}

fn rank(card: &Card) -> u8 {
    card.rank
}

#[order_by(cmp = rank)]
#[derive(Component)]
struct Hand;

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Hand).unwrap();
}
