//! Time scales and custom traversals.

use crate::support::*;
use pleach::prelude::*;

type Script = fn(&mut Subtree<Driver>, f32);

/// Drives its subtree as a test tells it, and has a number to keep between frames.
#[custom_traversal]
#[derive(Component)]
pub struct Driver(Script, pub f32);

pub fn driver(script: Script) -> Driver {
    Driver(script, 0.0)
}

#[behavior]
impl Driver {
    fn update_subtree(subtree: &mut Subtree<Self>, dt: f32) {
        (subtree.get().0)(subtree, dt);
    }
}

#[derive(Component)]
struct Late(&'static str);

#[behavior]
impl Late {
    fn late_update(&self, dt: f32) {
        note(format_args!("late {} {dt}", self.0));
    }
}

fn fixed_step() -> Driver {
    driver(|subtree, dt| {
        subtree.get_mut().1 += dt;
        while subtree.get().1 >= 0.75 {
            subtree.get_mut().1 -= 0.75;
            subtree.update(0.75);
        }
    })
}

#[test]
fn time_scales_multiply_and_leave_the_unscaled_dt_alone() -> Test {
    let (mut world, root) = start();
    let outer = world.spawn(root, (TimeScale::new(0.5)?, Tick("outer")))?;
    let inner = world.spawn(outer, (TimeScale::new(6.0)?, Tick("inner"), Late("inner")))?;
    let clock = on(When::Update, |ctx| {
        note(ctx.unscaled_dt());
        Ok(())
    });
    world.spawn(inner, clock)?;
    world.spawn(root, Tick("after"))?;
    assert_eq!(
        frame(&mut world)?,
        "outer 0.5, inner 3, 1, after, late inner 3"
    );
    world.remove::<TimeScale>(outer)?;
    assert_eq!(frame(&mut world)?, "outer, inner 6, 1, after, late inner 6");
    Ok(())
}

#[test]
fn a_bad_time_scale_is_refused_and_the_old_one_stays() -> Test {
    let mut scale = TimeScale::new(2.0)?;
    for bad in [-1.0, f32::NAN, f32::INFINITY] {
        assert_says(&refusal(scale.set(bad)), &["time scale"]);
    }
    assert_eq!(scale.get(), 2.0);
    Ok(())
}

#[test]
fn a_fixed_step_subtree_catches_up_and_its_late_pass_runs_once() -> Test {
    let (mut world, root) = start();
    world.spawn(root, (fixed_step(), children![(Tick("a"), Late("a"))]))?;
    assert_eq!(frame(&mut world)?, "a 0.75, late a 0.75");
    assert_eq!(frame(&mut world)?, "a 0.75, late a 0.75");
    assert_eq!(frame(&mut world)?, "a 0.75, a 0.75, late a 1.5");
    Ok(())
}

#[test]
fn a_subtree_can_update_every_third_frame() -> Test {
    let (mut world, root) = start();
    let third = driver(|subtree, dt| {
        subtree.update_self(dt);
        subtree.get_mut().1 += dt;
        if subtree.get().1 == 3.0 {
            let waited = std::mem::take(&mut subtree.get_mut().1);
            subtree.update_children(waited);
        }
    });
    world.spawn(root, (third, Tick("top"), children![Tick("a")]))?;
    for expected in ["top", "top", "top, a 3", "top"] {
        assert_eq!(frame(&mut world)?, expected);
    }
    Ok(())
}

#[test]
fn children_can_update_in_reverse_with_pauses_and_barriers_below() -> Test {
    let (mut world, root) = start();
    let reverse = driver(|subtree, dt| {
        subtree.for_each_child_rev(|subtree, child| subtree.update_child(child, dt));
    });
    let top = world.spawn(root, reverse)?;
    world.spawn(top, (Tick("a"), children![Tick("a1"), Tick("a2")]))?;
    let paused = world.spawn(top, (Tick("b"), children![Tick("b1")]))?;
    world.spawn(
        top,
        (TimeScale::new(2.0)?, children![(Tick("c"), Late("c"))]),
    )?;
    world.set_paused(paused, true)?;
    assert_eq!(frame(&mut world)?, "c 2, a, a1, a2, late c 2");
    Ok(())
}

#[test]
fn a_time_scale_is_outside_its_nodes_other_traversal() -> Test {
    let (mut world, root) = start();
    world.spawn(root, (fixed_step(), TimeScale::new(1.5)?, Tick("a")))?;
    assert_eq!(frame(&mut world)?, "a 0.75, a 0.75");
    Ok(())
}

#[test]
fn the_root_can_have_a_traversal() -> Test {
    let (mut world, root) = start();
    world.spawn(root, Tick("a"))?;
    assert_eq!(frame(&mut world)?, "a");
    world.insert(root, (TimeScale::new(0.0)?, Tick("root")))?;
    assert_eq!(frame(&mut world)?, "root 0, a 0");
    Ok(())
}

#[test]
fn a_bad_dt_or_a_stranger_is_reported_and_updates_nothing() -> Test {
    let (mut world, root) = start();
    let wrong = driver(|subtree, dt| {
        subtree.update(f32::NAN);
        subtree.update_child(subtree.entity(), dt);
    });
    world.spawn(root, (wrong, Tick("top"), children![Tick("a")]))?;
    let error = refusal(world.update(1.0));
    assert_says(
        &error,
        &["2 failures", "Driver::update_subtree", "NaN", "not a child"],
    );
    assert_eq!(notes(), "");
    Ok(())
}

#[test]
fn the_first_late_hook_of_a_world_gets_the_time_of_the_frame_that_spawned_it() -> Test {
    #[derive(Component)]
    struct Nest(u32);
    #[derive(Component)]
    struct Egg;
    #[derive(Component)]
    struct Chick;

    #[behavior]
    impl Nest {
        fn update(&mut self, node: Entity, ctx: &mut Ctx) -> HookResult {
            self.0 += 1;
            if self.0 == 3 {
                ctx.spawn(node, Egg)?;
            }
            Ok(())
        }
    }

    #[behavior]
    impl Egg {
        fn on_mount(&self, node: Entity, ctx: &mut Ctx) -> pleach::Result<()> {
            ctx.spawn(node, Chick).map(drop)
        }
    }

    #[behavior]
    impl Chick {
        fn late_update(&self, dt: f32) {
            note(dt);
        }
    }

    let (mut world, root) = start();
    world.spawn(root, (TimeScale::new(0.5)?, Nest(0)))?;
    for expected in ["", "", "0.5", "0.5"] {
        assert_eq!(frame(&mut world)?, expected);
    }
    Ok(())
}

/// Keeps the `dt` of its last `late_update`.
#[derive(Component)]
struct LateDt(f32);

#[behavior]
impl LateDt {
    fn late_update(&mut self, dt: f32) {
        self.0 = dt;
    }
}

#[test]
fn the_first_late_hook_of_a_world_gets_no_time_from_earlier_frames() -> Test {
    let (mut world, root) = start();
    let slow = world.spawn(root, TimeScale::new(0.5)?)?;
    world.update(1.0)?;
    let late = world.spawn(slow, LateDt(0.0))?;
    world.update(1.0)?;
    assert_eq!(world.get::<LateDt>(late)?.0, 0.5);
    Ok(())
}

#[test]
fn the_first_late_hook_of_a_world_gets_every_fixed_step_of_its_frame() -> Test {
    let (mut world, root) = start();
    let slow = world.spawn(root, TimeScale::new(0.5)?)?;
    world.settle()?;
    world.update_pass(1.0)?;
    world.late_update_pass(1.0)?;
    (0..3).try_for_each(|_| world.update_pass(1.0))?;
    let late = world.spawn(slow, LateDt(0.0))?;
    world.settle()?;
    world.late_update_pass(3.0)?;
    assert_eq!(world.get::<LateDt>(late)?.0, 1.5);
    Ok(())
}

#[test]
fn thousands_of_traversals_all_pass_their_time_on() -> Test {
    let (mut world, root) = start();
    let scale = TimeScale::new(0.5)?;
    world.spawn_batch(root, (0..5000).map(|_| (scale, LateDt(0.0))))?;
    world.update(1.0)?;
    assert!(world.query::<&LateDt>().all(|late| late.0 == 0.5));
    Ok(())
}
