use pleach::prelude::*;

#[derive(Component)]
struct Health(u32);

impl pleach::__private::RenderParam for &mut Health {}

fn main() {}
