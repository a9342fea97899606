use pleach::prelude::*;

#[derive(Component)]
struct Sheep;

#[behavior]
impl Sheep {
    fn update(
        &mut self,
        _: Entity,
        _: Entity,
        _: Entity,
        _: Entity,
        _: Entity,
        _: Entity,
        _: Entity,
        _: Entity,
        _: Entity,
        _: Entity,
        _: Entity,
        _: Entity,
        _: Entity,
        _: Entity,
        _: Entity,
        _: Entity,
    ) {
    }
}

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
