use pleach::prelude::*;

#[derive(Component)]
struct Sheep;

#[behavior]
impl Sheep {
    fn speed(&self) -> f32 {
        1.0
    }

    fn update(&mut self) {
        self.speed();
    }
}

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
