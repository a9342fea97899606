use bevy_ecs::prelude::*;

#[derive(Component)]
struct Height(f32);

fn rise(mut heights: Query<&mut Height>) {
    for mut height in &mut heights {
        height.0 += 1.0;
    }
}

fn main() {
    let mut world = World::new();
    let entity = world.spawn(Height(0.0)).id();
    let mut schedule = Schedule::default();
    schedule.add_systems(rise);
    schedule.run(&mut world);
    assert_eq!(world.get::<Height>(entity).unwrap().0, 1.0);
}
