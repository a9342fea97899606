use crate::support::{BAD_DURATIONS, assert_refused_once, run};
use pleach::{Result, prelude::*};

#[derive(Clone, Debug, PartialEq)]
struct Reload(u8);

#[derive(Component, Default)]
struct Listener {
    plain: Vec<Timeout>,
    reloads: Vec<Timeout<Reload>>,
}

#[behavior]
impl Listener {
    #[on]
    fn plain(&mut self, timeout: &Timeout) {
        self.plain.push(*timeout);
    }

    #[on]
    fn reload(&mut self, timeout: &Timeout<Reload>) {
        self.reloads.push(timeout.clone());
    }
}

fn listening(bundle: impl Bundle) -> Result<(World, Entity)> {
    let mut world = World::new();
    let node = world.spawn(world.root(), (Listener::default(), bundle))?;
    Ok((world, node))
}

fn heard(world: &World, node: Entity) -> Vec<u32> {
    let timeouts = &world.get::<Listener>(node).unwrap().plain;
    timeouts.iter().map(|timeout| timeout.times).collect()
}

#[test]
fn a_single_timer_runs_out_once_on_the_exact_frame() -> Result<()> {
    for rate in [10, 30, 50, 60, 100, 144, 1000] {
        let (mut world, node) = listening(Timer::after(1.0))?;
        run(&mut world, rate - 1, 1.0 / rate as f32)?;
        assert_eq!(heard(&world, node), []);
        world.update(1.0 / rate as f32)?;
        assert_eq!(heard(&world, node), [1]);
        world.update(100.0)?;
        assert_eq!(heard(&world, node), [1]);
        assert!(world.get::<Timer>(node)?.is_finished());
    }
    Ok(())
}

#[test]
fn the_rate_does_not_depend_on_the_frame_rate() -> Result<()> {
    for rate in [1, 7, 60, 100, 144] {
        let (mut world, node) = listening(Timer::every(0.125))?;
        run(&mut world, rate * 10, 1.0 / rate as f32)?;
        world.update(0.001)?;
        assert_eq!(heard(&world, node).iter().sum::<u32>(), 80, "at {rate}");
    }
    Ok(())
}

#[test]
fn a_huge_step_sends_one_event_and_a_zero_step_none() -> Result<()> {
    let (mut world, node) = listening(Timer::every(0.5))?;
    for dt in [1000.25, 0.0, 0.25, 0.0, f32::MAX, 0.25, 0.25] {
        world.update(dt)?;
    }
    assert_eq!(heard(&world, node), [2000, 1, u32::MAX, 1]);
    Ok(())
}

#[test]
fn timers_on_children_tell_the_parent_and_name_themselves() -> Result<()> {
    let (mut world, outer) = listening(())?;
    let node = world.spawn(outer, Listener::default())?;
    let slow = world.spawn(node, Timer::after(2.0))?;
    let fast = world.spawn(node, Timer::after(1.0))?;
    run(&mut world, 2, 1.0)?;
    let expected = [fast, slow].map(|source| Timeout::new(source, 1, ()));
    assert_eq!(world.get::<Listener>(node)?.plain, expected);
    assert_eq!(heard(&world, outer), []);
    Ok(())
}

#[test]
fn the_timer_of_an_object_does_not_reach_its_parent() -> Result<()> {
    let (mut world, level) = listening(())?;
    let handler = world.spawn(level, (Listener::default(), Timer::after(1.0)))?;
    let poller = world.spawn(level, (Transform::IDENTITY, Timer::after(1.0)))?;
    assert!(world.handles::<Timeout>(handler) && !world.handles::<Timeout>(poller));
    world.update(1.0)?;
    assert_eq!(heard(&world, handler), [1]);
    assert_eq!(heard(&world, level), []);
    Ok(())
}

#[test]
fn tagged_timers_share_a_node_and_have_their_own_handlers() -> Result<()> {
    let (mut world, node) = listening((Timer::every(1.0), Timer::every(2.0).tagged(Reload(7))))?;
    world.update(4.0)?;
    assert_eq!(heard(&world, node), [4]);
    let reloads = &world.get::<Listener>(node)?.reloads;
    assert_eq!(*reloads, [Timeout::new(node, 2, Reload(7))]);
    Ok(())
}

#[test]
fn a_timer_obeys_pause_and_time_scale() -> Result<()> {
    let (mut world, node) = listening((TimeScale::new(0.25)?, Timer::after(1.0)))?;
    world.update(2.0)?;
    world.set_paused(node, true)?;
    world.update(100.0)?;
    assert_eq!(world.get::<Timer>(node)?.progress(), 0.5);
    world.set_paused(node, false)?;
    world.update(2.0)?;
    assert_eq!(heard(&world, node), [1]);
    Ok(())
}

#[test]
fn a_timer_can_be_stopped_resumed_and_restarted() -> Result<()> {
    let (mut world, node) = listening(Timer::after(1.0).paused())?;
    world.update(5.0)?;
    world.get_mut::<Timer>(node)?.resume();
    world.update(0.75)?;
    world.get_mut::<Timer>(node)?.pause();
    world.update(5.0)?;
    assert_eq!(world.get::<Timer>(node)?.remaining(), 0.25);
    for _ in 0..2 {
        world.get_mut::<Timer>(node)?.restart();
        run(&mut world, 2, 0.5)?;
    }
    assert_eq!(heard(&world, node), [1, 1]);
    Ok(())
}

#[test]
fn shortening_the_period_does_not_fire_a_burst() -> Result<()> {
    let (mut world, node) = listening(Timer::every(10.0))?;
    world.update(9.0)?;
    world.get_mut::<Timer>(node)?.set_duration(1.0)?;
    world.update(0.1)?;
    assert_eq!(heard(&world, node), [1]);
    Ok(())
}

#[test]
fn bad_durations_are_refused() -> Result<()> {
    for seconds in BAD_DURATIONS {
        let (mut world, node) = listening(Timer::after(seconds))?;
        assert_refused_once(&mut world, "a timer's duration must be finite");
        assert_eq!(heard(&world, node), []);

        let mut timer = Timer::every(1.0);
        assert!(timer.set_duration(seconds).is_err());
        assert_eq!(timer.duration(), 1.0);
    }
    let (mut world, _) = listening(Timer::every(0.0))?;
    assert_refused_once(&mut world, "a timer's period must be more than zero");
    Ok(())
}

#[test]
fn a_child_timer_can_take_its_node_with_it() -> Result<()> {
    let (mut world, node) = listening(())?;
    let timer = world.spawn(node, Timer::after(1.0).then_despawn())?;
    world.update(0.5)?;
    assert!(world.contains(timer));
    world.update(0.5)?;
    assert_eq!(
        (heard(&world, node), world.contains(timer)),
        (vec![1], false)
    );
    Ok(())
}
