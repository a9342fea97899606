use pleach::prelude::*;

struct Sheep;

impl Component for Sheep {}

#[behavior]
impl Sheep {
    fn update(&mut self) {}
}

fn main() {}
