use pleach::prelude::*;

trait NotSync {}

#[derive(Component)]
struct Shared(&'static dyn NotSync);

impl pleach::ParallelQuery for &'static Shared {}

fn main() {}
