use pleach::prelude::*;

struct Poke;

#[derive(Component)]
struct Sheep;

impl Sheep {
    #[on]
    fn poked(&mut self, _: &Poke) {}
}

fn main() {}
