//! Running a frame's phases one by one.

use pleach::Result;
use pleach::prelude::*;

/// The `dt` of its last `late_update`.
#[derive(Component)]
struct LateTime(f32);

#[behavior]
impl LateTime {
    fn late_update(&mut self, dt: f32) {
        self.0 = dt;
    }
}

#[test]
fn a_late_pass_delivers_events_in_a_world_without_late_hooks() -> Result<()> {
    #[derive(Component)]
    struct Door(u32);
    struct Knock;

    #[behavior]
    impl Door {
        #[on]
        fn knock(&mut self, _: &Knock) {
            self.0 += 1;
        }
    }

    let mut world = World::new();
    let door = world.spawn(world.root(), Door(0))?;
    world.settle()?;
    world.send(door, Knock)?;
    world.late_update_pass(1.0)?;
    assert_eq!(world.get::<Door>(door)?.0, 1);
    Ok(())
}

#[test]
fn a_new_barrier_does_not_inherit_the_time_of_a_despawned_one() -> Result<()> {
    let mut world = World::new();
    let old = world.spawn(world.root(), (TimeScale::new(8.0)?, LateTime(0.0)))?;
    world.settle()?;
    world.update_pass(1.0)?;
    world.despawn(old);
    world.settle()?;

    let new = world.spawn(world.root(), (TimeScale::new(0.5)?, LateTime(0.0)))?;
    world.update(1.0)?;
    assert_eq!(world.get::<LateTime>(new)?.0, 0.5);
    Ok(())
}

#[test]
fn shrinking_between_the_passes_keeps_the_time_that_a_barrier_passed_on() -> Result<()> {
    let mut world = World::new();
    let node = world.spawn(world.root(), (TimeScale::new(0.5)?, LateTime(0.0)))?;
    world.settle()?;
    world.update_pass(1.0)?;
    world.shrink_to_fit()?;
    world.late_update_pass(1.0)?;
    assert_eq!(world.get::<LateTime>(node)?.0, 0.5);
    Ok(())
}
