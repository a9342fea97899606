use crate::support::{BAD_DURATIONS, assert_refused_once, run};
use pleach::{Result, prelude::*};

#[test]
fn the_subtree_goes_in_the_frame_when_the_time_is_up() -> Result<()> {
    let mut world = World::new();
    let spark = world.spawn(world.root(), (DespawnAfter::seconds(1.0), children![()]))?;
    run(&mut world, 99, 0.01)?;
    let life = world.get::<DespawnAfter>(spark)?;
    assert!((life.progress() - 0.99).abs() < 1e-5 && (life.remaining() - 0.01).abs() < 1e-5);
    world.update(0.01)?;
    assert_eq!(world.entity_count(), 0);
    Ok(())
}

#[test]
fn it_obeys_pause_and_time_scale() -> Result<()> {
    let mut world = World::new();
    let level = world.spawn(world.root(), TimeScale::new(0.5)?)?;
    let spark = world.spawn(level, DespawnAfter::seconds(1.0))?;
    world.update(1.0)?;
    world.update(0.0)?;
    world.set_paused(level, true)?;
    world.update(100.0)?;
    assert_eq!(world.get::<DespawnAfter>(spark)?.remaining(), 0.5);
    world.set_paused(level, false)?;
    world.update(f32::MAX)?;
    assert!(!world.contains(spark));
    Ok(())
}

#[test]
fn a_bad_duration_is_reported_and_the_node_stays() -> Result<()> {
    for seconds in BAD_DURATIONS {
        let mut world = World::new();
        let spark = world.spawn(world.root(), DespawnAfter::seconds(seconds))?;
        assert_refused_once(&mut world, "the time until a despawn must be finite");
        assert!(world.contains(spark));
    }
    Ok(())
}
