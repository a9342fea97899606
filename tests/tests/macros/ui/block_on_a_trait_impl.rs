use pleach::prelude::*;

#[derive(Component)]
struct Sheep;

trait Animal {
    fn update(&mut self);
}

#[behavior]
impl Animal for Sheep {
    fn update(&mut self) {}
}

fn main() {}
