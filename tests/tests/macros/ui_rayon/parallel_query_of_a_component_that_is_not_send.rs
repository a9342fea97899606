use pleach::prelude::*;

#[derive(Component)]
struct Shared(std::rc::Rc<u8>);

fn main() {
    let world = World::new();
    world.query::<&Shared>().par_for_each(|_| {});
}
