use pleach::prelude::*;

#[behavior]
#[derive(Component)]
struct Sheep;

fn main() {}
