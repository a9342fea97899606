use pleach::prelude::*;

#[derive(Component)]
struct Shared(std::rc::Rc<u8>);

impl pleach::ParallelQuery for &'static Shared {}

fn main() {}
