use pleach::prelude::*;

struct Sheep;

#[behavior]
impl Sheep {
    fn on_load(&mut self) {}

    fn update(&mut self, _dt: f32) {}
}

fn main() {}
