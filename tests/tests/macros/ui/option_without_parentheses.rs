use pleach::prelude::*;

#[derive(Component)]
#[component]
struct Sheep;

fn main() {}
