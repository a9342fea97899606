use pleach::prelude::*;

#[derive(Component)]
struct Sheep;

#[y_sort]
impl Sheep {}

fn main() {}
