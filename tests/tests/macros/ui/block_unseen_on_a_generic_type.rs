use pleach::prelude::*;

#[derive(Component)]
struct Pen<T>(T);

#[behavior]
impl<T: Copy> Pen<T> {
    fn update(&mut self) {}
}

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Pen(1)).unwrap();
}
