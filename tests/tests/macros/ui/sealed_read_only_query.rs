use pleach::prelude::*;

#[derive(Component)]
struct Health(u32);

impl pleach::ReadOnlyQuery for &'static mut Health {}

fn main() {}
