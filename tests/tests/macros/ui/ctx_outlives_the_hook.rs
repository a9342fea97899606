use pleach::prelude::*;

type Forever = Ctx<'static>;

#[derive(Component)]
struct Sheep;

#[behavior]
impl Sheep {
    fn update(&mut self, _ctx: &mut Forever) {}
}

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
