use crate::support::*;
use pleach::{Result, prelude::*};

fn shaking(distance: f32, seconds: f32) -> Result<(World, Entity)> {
    let mut world = World::new();
    let scene = world.spawn(world.root(), Shape::circle(1.0))?;
    let mut camera = Camera::new(scene).zoom(3.0);
    camera.shake(distance, seconds)?;
    let camera = world.spawn(world.root(), (camera, children![Shape::circle(1.0)]))?;
    Ok((world, camera))
}

fn offset(world: &mut World) -> Result<Vec2> {
    let calls = calls(world)?;
    assert_eq!(calls[1].bounds.center(), Vec2::ZERO, "the HUD stays still");
    Ok(calls[0].transform.translation - Vec2::new(400.0, 300.0))
}

#[test]
fn a_shake_is_felt_dies_away_and_ends_exactly() -> Result<()> {
    let (mut world, _) = shaking(10.0, 1.0)?;
    let (mut travelled, mut last) = (0.0, Vec2::ZERO);
    for frame in 1..=60 {
        world.update(1.0 / 60.0)?;
        let now = offset(&mut world)?;
        assert!(now.length() <= 10.001 - frame as f32 / 6.0);
        travelled += now.distance(std::mem::replace(&mut last, now));
    }
    assert!(travelled > 150.0, "{travelled}");
    world.update(0.001)?;
    assert_eq!(offset(&mut world)?, Vec2::ZERO);
    Ok(())
}

#[test]
fn it_is_the_same_at_any_frame_rate_and_stops_with_a_pause() -> Result<()> {
    let mut first = None;
    for rate in RATES {
        let (mut world, camera) = shaking(10.0, 2.0)?;
        play(&mut world, 1, rate)?;
        world.set_paused(camera, true)?;
        world.update(0.3)?;
        let now = offset(&mut world)?;
        assert!(now.length() > 4.0);
        assert_near(now, *first.get_or_insert(now), 1e-2);
    }
    Ok(())
}

#[test]
fn a_long_rumble_outlasts_any_number_of_jolts() -> Result<()> {
    let (mut world, camera) = shaking(4.0, 10.0)?;
    for _ in 0..24 {
        world.get_mut::<Camera>(camera)?.shake(20.0, 0.2)?;
        world.update(1.0 / 24.0)?;
        assert!(offset(&mut world)?.length() > 15.0);
    }
    world.update(4.0)?;
    assert!((offset(&mut world)?.length() - 2.0).abs() < 0.01);

    let settings = world.get_mut::<Camera>(camera)?;
    assert_refused(settings.shake(f32::NAN, 1.0), "distance");
    assert_refused(settings.shake(1.0, -1.0), "duration");
    settings.stop_shaking();
    assert_eq!(offset(&mut world)?, Vec2::ZERO);
    Ok(())
}

#[test]
fn a_steady_rumble_does_not_cut_a_jolt_short() -> Result<()> {
    let (mut world, camera) = shaking(12.0, 0.5)?;
    let (mut alone, _) = shaking(12.0, 0.5)?;
    for _ in 0..20 {
        world.get_mut::<Camera>(camera)?.shake(3.0, 4.0)?;
        world.update(1.0 / 60.0)?;
        alone.update(1.0 / 60.0)?;
        assert_eq!(offset(&mut world)?, offset(&mut alone)?);
    }
    Ok(())
}
