use pleach::prelude::*;

#[derive(Component)]
struct Sheep;

#[behavior]
impl Sheep {
    fn update(&mut self) {}
}

#[behavior]
impl Sheep {
    fn on_load(&mut self) {}
}

fn main() {}
