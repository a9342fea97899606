use pleach::prelude::*;

#[derive(Component)]
struct Sheep {
    #[component(order = 1)]
    wool: u8,
}

fn main() {}
