use pleach::prelude::*;

#[custom_traversal]
#[derive(Component)]
struct Slow<T>(T);

fn main() {}
