use pleach::prelude::*;

#[derive(Component)]
#[component(behavior)]
struct Pen<T>(T);

#[behavior]
impl Pen<u8> {
    fn update(&mut self) {}
}

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Pen(1.5_f32)).unwrap();
}
