//! Depth, runaway hooks and the size of a report.
//!
//! Runaways are cut short by low limits. With `PLEACH_FULL_LIMITS` set, they meet the defaults.

use crate::support::*;
use crate::traversals::driver;
use pleach::Error;
use pleach::prelude::*;

/// Spawns a chain of nodes, and returns them from the top down.
fn chain<B: Bundle>(
    world: &mut World,
    mut parent: Entity,
    len: usize,
    make: impl Fn() -> B,
) -> pleach::Result<Vec<Entity>> {
    let link = |_| world.spawn(parent, make()).inspect(|&node| parent = node);
    (0..len).map(link).collect()
}

#[test]
fn the_deepest_tree_of_barriers_updates_and_drops_on_a_small_stack() -> Test {
    #[derive(Component)]
    struct Visits(u32);

    #[behavior]
    impl Visits {
        fn update(&mut self, _ctx: &mut Ctx) {
            self.0 += 1;
        }

        fn late_update(&mut self) {
            self.0 += 1;
        }
    }

    fn check<B: Bundle>(barrier: fn() -> B) -> Test {
        let (mut world, root) = start();
        let nodes = chain(&mut world, root, 1024, || (barrier(), Visits(0)))?;
        frame(&mut world)?;
        assert_eq!(
            world
                .query::<&Visits>()
                .filter(|visits| visits.0 == 2)
                .count(),
            1024
        );
        assert_eq!(world.dump(root).to_string().lines().count(), 1025);
        world.despawn(nodes[0]);
        frame(&mut world)?;
        chain(&mut world, root, 1024, barrier)?;
        world.settle()
    }

    let checks = || {
        check(|| ())?;
        check(TimeScale::default)?;
        check(one_child_at_a_time)?;
        check(|| (TimeScale::default(), one_child_at_a_time()))
    };
    let thread = std::thread::Builder::new()
        .stack_size(2 << 20)
        .spawn(checks)?;
    thread.join().expect("the checks pass")
}

fn one_child_at_a_time() -> impl Bundle {
    driver(|subtree, dt| {
        subtree.update_self(dt);
        subtree.for_each_child_rev(|subtree, child| subtree.update_child(child, dt));
    })
}

#[test]
fn going_deeper_is_refused_by_a_spawn_and_by_a_move() -> Test {
    let (mut world, root) = start();
    let deep = chain(&mut world, root, 1024, || ())?;
    let short = chain(&mut world, root, 3, || ())?;
    for _before_and_after_settling in 0..2 {
        let errors = [
            refusal(world.spawn(deep[1023], ())),
            refusal(world.spawn_batch(deep[1023], [()])),
            refusal(world.spawn(deep[1022], children![()])),
            refusal(world.insert(deep[1023], children![()])),
            refusal(world.attach(deep[1021], short[0])),
            refusal(world.attach(short[0], deep[0])),
        ];
        errors
            .iter()
            .for_each(|error| assert_says(error, &["1024 levels", "Limits::depth"]));
        assert_eq!(world.entity_count(), 1027);
        settled(&mut world)?;
    }
    world.attach(deep[1020], short[0])?;
    assert!(world.spawn(short[2], ()).is_err());
    world.despawn(short[2]);
    world.attach(deep[1021], short[0])?;
    settled(&mut world)?;

    let mut limits = world.limits();
    limits.depth += 1;
    world.set_limits(limits);
    world.spawn(deep[1023], ()).map(drop)
}

#[test]
fn a_chain_of_hooks_that_spawn_children_ends_at_the_depth_limit() -> Test {
    fn link() -> Actor {
        on(When::Mount, |ctx| {
            _ = ctx.spawn(ctx.entity(), link());
            Ok(())
        })
    }
    let (mut world, root) = start();
    world.spawn(root, link())?;
    let error = refusal(world.update(1.0));
    assert_says(
        &error,
        &[
            "Actor::on_mount",
            "root/Actor/",
            "(1013 more)",
            "levels deep",
        ],
    );
    assert_eq!(world.entity_count(), 1024);
    world.update(1.0)
}

/// Builds a scene that runs away, and checks the report and that the world goes on.
#[track_caller]
fn assert_runs_away(hooks: &[&str], build: impl FnOnce(&mut World, Entity) -> Test) -> Test {
    let (mut world, root) = start();
    if std::env::var_os("PLEACH_FULL_LIMITS").is_none() {
        let mut limits = world.limits();
        (limits.spawns, limits.steps) = (2000, 2000);
        world.set_limits(limits);
    }
    build(&mut world, root)?;
    let error = (0..30)
        .find_map(|_| world.update(1.0).err())
        .expect("a limit is reached");
    let [failure] = error.failures() else {
        panic!("{error}")
    };
    assert!(matches!(cause(failure), Error::Runaway { .. }), "{error}");
    assert!(
        hooks.contains(&failure.hook()) && failure.path().starts_with("root/"),
        "{error}"
    );

    world.clear()?;
    world.spawn(root, Tick("fine"))?;
    assert_eq!(frame(&mut world)?, "fine");
    Ok(())
}

/// Spawns this many more of itself in a hook: beside itself, or else below.
fn breeder(when: When, brood: usize, beside: bool) -> Actor {
    on(when, move |ctx| {
        let parent = if beside { ctx.root() } else { ctx.entity() };
        for _ in 0..brood {
            ctx.spawn(parent, breeder(when, brood, beside))?;
        }
        Ok(())
    })
}

#[test]
fn runaway_spawns_in_a_chain_are_stopped() -> Test {
    assert_runs_away(&["on_mount"], |world, root| {
        world.spawn(root, breeder(When::Mount, 1, true)).map(drop)
    })
}

#[test]
fn runaway_spawns_by_doubling_are_stopped() -> Test {
    assert_runs_away(&["on_load"], |world, root| {
        world.spawn(root, breeder(When::Load, 2, false)).map(drop)
    })
}

#[test]
fn runaway_spawns_by_doubling_in_every_frame_are_stopped() -> Test {
    assert_runs_away(&["update"], |world, root| {
        world.spawn(root, breeder(When::Update, 1, false)).map(drop)
    })
}

#[test]
fn runaway_spawns_from_an_endless_batch_are_stopped() -> Test {
    let endless = once(When::Update, |ctx| {
        ctx.spawn_batch_detached(std::iter::repeat(Tag))?;
        Ok(())
    });
    assert_runs_away(&["update"], |world, root| {
        world.spawn(root, endless).map(drop)
    })
}

#[test]
fn runaway_nodes_that_replace_themselves_are_stopped() -> Test {
    fn phoenix() -> Actor {
        on(When::Mount, |ctx| {
            ctx.spawn(ctx.root(), phoenix())?;
            ctx.despawn(ctx.entity());
            Ok(())
        })
    }
    assert_runs_away(&["on_mount"], |world, root| {
        world.spawn(root, phoenix()).map(drop)
    })
}

#[test]
fn runaway_nodes_that_remount_each_other_are_stopped() -> Test {
    let rival = || {
        on(When::Mount, |ctx| {
            let other = ctx
                .children(ctx.root())
                .find(|&other| other != ctx.entity());
            Ok(other.map_or(Ok(()), |other| ctx.attach(ctx.root(), other))?)
        })
    };
    assert_runs_away(&["on_mount"], |world, root| {
        world.spawn_batch(root, [rival(), rival()]).map(drop)
    })
}

#[test]
fn runaway_remounts_of_a_large_subtree_are_stopped() -> Test {
    let last = on(When::Mount, |ctx| {
        let top = ctx.parent(ctx.entity()).expect("it has a parent");
        Ok(ctx.attach(ctx.root(), top)?)
    });
    assert_runs_away(&["on_mount"], |world, root| {
        world
            .spawn(root, (Children::new([Tag; 500]), children![last]))
            .map(drop)
    })
}

#[test]
fn runaway_insertions_are_stopped() -> Test {
    fn again() -> Actor {
        on(When::Mount, |ctx| Ok(ctx.insert(ctx.entity(), again())?))
    }
    assert_runs_away(&["on_mount"], |world, root| {
        world.spawn(root, again()).map(drop)
    })
}

#[test]
fn runaway_handlers_that_answer_each_other_are_stopped() -> Test {
    assert_runs_away(&["pinged"], |world, root| {
        let answer = |to| on(When::Ping, move |ctx| Ok(ctx.send(to, Ping(0))?));
        let a = world.spawn(root, ())?;
        let b = world.spawn(root, answer(a))?;
        world.insert(a, answer(b))?;
        world.send(a, Ping(0))
    })
}

#[test]
fn runaway_broadcasts_that_multiply_are_stopped() -> Test {
    let echo = |_| {
        on(When::Ping, |ctx| {
            ctx.broadcast(Ping(0));
            Ok(())
        })
    };
    assert_runs_away(&["pinged"], |world, root| {
        world.broadcast(Ping(0));
        world.spawn_batch(root, (0..100).map(echo)).map(drop)
    })
}

#[test]
fn runaway_broadcasts_that_stop_at_once_pay_for_their_audience() -> Test {
    let heard = std::rc::Rc::new(std::cell::Cell::new(0));
    let echo = |heard: std::rc::Rc<std::cell::Cell<usize>>| {
        on(When::Ping, move |ctx| {
            heard.set(heard.get() + 1);
            ctx.stop_propagation();
            ctx.broadcast(Ping(0));
            Ok(())
        })
    };
    let mut steps = 0;
    assert_runs_away(&["pinged"], |world, root| {
        steps = world.limits().steps + 8 * 2000;
        world.broadcast(Ping(0));
        world
            .spawn_batch(root, (0..1000).map(|_| echo(heard.clone())))
            .map(drop)
    })?;
    assert!(heard.get() < steps / 100);
    Ok(())
}

#[test]
fn runaway_bubbles_from_the_bottom_of_a_deep_tree_are_stopped() -> Test {
    assert_runs_away(&["pinged"], |world, root| {
        let bottom = chain(world, root, 1000, || ())?[999];
        world.insert(
            bottom,
            on(When::Ping, |ctx| Ok(ctx.bubble(ctx.entity(), Ping(0))?)),
        )?;
        world.send(bottom, Ping(0))
    })
}

#[test]
fn calls_from_outside_hooks_are_never_counted() -> Test {
    let (mut world, root) = start();
    let mut limits = world.limits();
    (limits.spawns, limits.steps) = (0, 0);
    world.set_limits(limits);
    let nodes: Vec<_> = world
        .spawn_batch(root, (0..100).map(|_| Ear("ear")))?
        .collect();
    world.settle()?;
    for &node in &nodes {
        world.attach(root, node)?;
        world.broadcast(Ping(0));
    }
    assert_eq!(frame(&mut world)?.matches("ear").count(), 100 * 100);
    Ok(())
}

#[test]
fn a_hook_that_fails_on_every_node_gives_a_short_report_with_a_count() -> Test {
    let (mut world, root) = start();
    let failing = |_| on(When::Update, |_| Err(HookError::new("no")));
    world.spawn_batch(root, (0..10_000).map(failing))?;
    let error = refusal(world.update(1.0));
    assert!(matches!(&error, Error::Frame(report) if report.count() == 10_000));
    assert_eq!(error.failures().len(), 16);
    assert_says(&error, &["10000 failures", "and 9984 more"]);
    Ok(())
}

#[test]
fn runaway_remounts_of_a_node_in_a_collision_are_stopped() -> Test {
    let restless = on(When::Ping, |ctx| {
        ctx.insert(
            ctx.entity(),
            on(When::Mount, |ctx| Ok(ctx.attach(ctx.root(), ctx.entity())?)),
        )?;
        Ok(())
    });
    assert_runs_away(&["on_mount"], |world, root| {
        let node = world.spawn(root, (restless, Hitbox::circle(1.0)?))?;
        world.spawn(root, (Tag, Hitbox::circle(1.0)?))?;
        world.update(1.0)?;
        assert_eq!(world.touching(node).count(), 1);
        world.send(node, Ping(0))
    })
}
