//! A panic in a game's code drops nothing twice, and leaves a world that goes on.

use crate::support::*;
use crate::traversals::driver;
use pleach::prelude::*;
use std::cmp::Ordering;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Notes its drop, then panics.
#[derive(Component)]
struct Grenade(#[expect(dead_code, reason = "it notes the drop")] Owned);

fn grenade(name: &str) -> Grenade {
    Grenade(owned(name))
}

impl Drop for Grenade {
    fn drop(&mut self) {
        boom();
    }
}

/// Checks that the world is whole, and still mounts and updates.
#[track_caller]
fn assert_goes_on(world: &mut World) -> Test {
    settled(world)?;
    let node = world.spawn(world.root(), (Life("new"), Tick("new"), Priority(i32::MAX)))?;
    let notes = frame(world)?;
    assert!(
        notes.starts_with("load new, mount new") && notes.ends_with(", new"),
        "{notes}"
    );
    assert_eq!(world.single::<Life>()?, node);
    world.despawn(node);
    settled(world)
}

#[test]
fn a_panic_in_any_hook_keeps_mounts_paired_and_drops_each_value_once() -> Test {
    use When::*;
    for when in [
        Load,
        Mount,
        Update,
        Late,
        Ping,
        ChildAdded,
        ChildRemoved,
        Unmount,
    ] {
        let (mut world, root) = start();
        let culprit = once(when, |ctx| {
            // Enough to spill from the running table into its twin.
            let twin = || (on(Load, |_| Ok(())), Life("twin"), owned("twin"));
            ctx.spawn_batch_detached((0..20).map(|_| twin()))?;
            ctx.insert(ctx.root(), Owned::<1>("queued".into()))?;
            boom()
        });
        let top = world.spawn(root, (culprit, Life("top"), owned("top")))?;
        world.spawn(top, (Life("child"), owned("child")))?;
        world.send(top, crate::support::Ping(0))?;
        assert_booms(|| {
            world.update(1.0).and_then(|()| {
                world.despawn(top);
                world.settle()
            })
        });
        world.clear()?;
        world.remove::<Owned<1>>(root)?;
        let notes = notes();
        let count = |what: &str| notes.split(", ").filter(|note| *note == what).count();
        for name in ["top", "child"] {
            for stage in ["load", "mount", "unmount", "drop"] {
                assert_eq!(count(&format!("{stage} {name}")), 1, "{when:?}: {notes}");
            }
        }
        assert_eq!((count("drop twin"), count("drop queued")), (20, 1));
        assert_goes_on(&mut world)?;
    }
    Ok(())
}

#[test]
fn a_panic_in_a_hook_run_by_an_edit_leaves_the_edit_done() -> Test {
    let (mut world, root) = start();
    let node = world.spawn(root, ())?;
    world.settle()?;
    assert_booms(|| world.insert(node, (on(When::Mount, |_| boom()), Tag)));
    assert!(world.has::<Tag>(node));
    world.insert(node, (on(When::Unmount, |_| boom()), owned("a")))?;
    assert_booms(|| world.remove::<(Actor, Owned)>(node));
    assert_eq!(notes(), "drop a");
    assert!(!world.has::<Actor>(node));
    assert_booms(|| world.with_ctx(node, |_| boom()));
    assert_goes_on(&mut world)
}

#[test]
fn a_traversal_can_panic_or_catch_a_panic() -> Test {
    let (mut world, root) = start();
    let catcher = driver(|subtree, dt| {
        let everything_is_free = |world: &WorldView| {
            assert_eq!(world.query::<Option<&Actor>>().count(), 3);
            assert_eq!(world.query::<&crate::traversals::Driver>().count(), 1);
        };
        assert_booms(|| subtree.update(dt));
        everything_is_free(subtree.world());
        assert_booms(|| subtree.with_ctx(|_, _| boom()));
        everything_is_free(subtree.world());
        subtree.update(dt);
        boom();
    });
    let top = world.spawn(
        root,
        (
            catcher,
            children![(once(When::Update, |_| boom()), Tick("a"))],
        ),
    )?;
    assert_booms(|| world.update(1.0));
    assert_eq!(notes(), "a");
    world.despawn(top);
    assert_goes_on(&mut world)
}

#[test]
fn a_panicking_comparator_or_key_loses_no_child() -> Test {
    fn key(number: &Number) -> u32 {
        if number.0 == 13 { boom() } else { number.0 }
    }

    #[order_by(key = key)]
    #[derive(Component)]
    struct Keyed;

    #[order_by(cmp = |a: &Number, b: &Number| -> Ordering { key(a).cmp(&key(b)) })]
    #[derive(Component)]
    struct Compared;

    fn check(ordering: impl Bundle) -> Test {
        let (mut world, root) = start();
        let parent = world.spawn(root, ordering)?;
        let all: Vec<_> = world
            .spawn_batch(parent, (0..100).rev().map(Number))?
            .collect();
        assert_booms(|| world.update(1.0));
        assert_eq!(children(&world, parent), all);
        world.despawn(all[99 - 13]);
        assert_goes_on(&mut world)?;
        let numbers = world
            .children_with::<Number>(parent)
            .map(|(_, number)| number.0);
        assert!(numbers.eq((0..100).filter(|&n| n != 13)));
        Ok(())
    }
    check(Keyed)?;
    check(Compared)
}

#[test]
fn a_panicking_drop_does_not_stop_a_despawn() -> Test {
    let (mut world, root) = start();
    let family = children![(grenade("a"), owned("a")), grenade("b")];
    let parent = world.spawn(root, (owned("parent"), family))?;
    let loose = world.spawn_detached(grenade("loose"))?;
    world.settle()?;
    world.despawn(parent);
    world.despawn(loose);
    assert_booms(|| world.settle());
    assert_eq!(notes(), "drop b, drop a, drop a, drop parent, drop loose");
    assert_eq!(world.entity_count(), 0);
    assert_goes_on(&mut world)
}

#[test]
fn a_panicking_drop_does_not_stop_a_replacement() -> Test {
    let (mut world, root) = start();
    for entity in [
        world.spawn(root, grenade("old"))?,
        world.spawn_detached(grenade("old"))?,
    ] {
        world.settle()?;
        assert_booms(|| world.insert(entity, (grenade("new"), Number(1))));
        assert_eq!(
            (notes().as_str(), world.get::<Number>(entity)?.0),
            ("drop old", 1)
        );
        world.with_ctx(root, |ctx| ctx.remove::<Grenade>(entity))??;
        assert_booms(|| world.settle());
        assert_eq!(notes(), "drop new");
    }
    world.broadcast(grenade("event"));
    assert_booms(|| world.settle());
    assert_eq!(notes(), "drop event");
    assert_goes_on(&mut world)
}

#[test]
fn values_queued_for_insertion_are_dropped_once_with_the_world() -> Test {
    let (mut world, root) = start();
    world.with_ctx(root, |ctx| {
        ["a", "b"].map(|name| ctx.insert(root, owned(name)).unwrap())
    })?;
    drop(world);
    assert_eq!(notes(), "drop a, drop b");

    let (mut world, root) = start();
    world.with_ctx(root, |ctx| {
        ["a", "b"].map(|name| ctx.insert(root, grenade(name)).unwrap())
    })?;
    world.insert_resource(grenade("resource"));
    world.spawn_batch_detached(["c", "d"].map(grenade))?;
    assert_booms(|| drop(world));
    assert_eq!(notes(), "drop a, drop b, drop resource, drop c, drop d");
    Ok(())
}

#[test]
fn a_world_with_a_panicking_drop_can_be_dropped_by_another_panic() {
    assert_booms(|| {
        let (mut world, _) = start();
        world.spawn_detached(grenade("a")).unwrap();
        boom();
    });
    assert_eq!(notes(), "drop a");
}

#[test]
fn a_panicking_iterator_leaves_the_entities_made_so_far() -> Test {
    let batch = || {
        ["a", "b", ""]
            .into_iter()
            .map(|name| if name.is_empty() { boom() } else { owned(name) })
    };
    let (mut world, root) = start();
    assert_booms(|| world.spawn_batch_detached(batch()).map(drop));
    assert_booms(|| world.spawn_batch(root, batch()).map(drop));
    assert_booms(|| world.spawn(root, Children::new(batch())));
    assert_eq!((notes().as_str(), world.query::<&Owned>().count()), ("", 6));
    assert_goes_on(&mut world)?;
    drop(world);
    assert_eq!(notes(), "drop a, drop b, drop a, drop b, drop a, drop b");
    Ok(())
}

#[test]
fn a_panicking_constructor_of_a_requirement_leaves_no_half_made_row() -> Test {
    fn explode() -> Tag {
        boom()
    }

    #[derive(Component)]
    #[component(requires(Owned<1> = Owned("made".into()), Tag = explode()))]
    struct Doomed;

    let (mut world, root) = start();
    let node = world.spawn(root, (Number(1), owned("kept")))?;
    let loose = world.spawn_detached(owned("kept"))?;
    world.settle()?;
    let attempts: [&dyn Fn(&mut World) -> Test; 4] = [
        &|world| {
            world
                .spawn(root, (Doomed, owned("given"), Bit::<0>))
                .map(drop)
        },
        &|world| {
            world
                .spawn_batch_detached([(Doomed, owned("given"), Bit::<1>)])
                .map(drop)
        },
        &|world| world.insert(loose, (Doomed, owned("given"))),
        &|world| world.insert(node, (Doomed, owned("given"))),
    ];
    for attempt in attempts {
        assert_booms(|| attempt(&mut world));
        assert_eq!(notes(), "drop made, drop given");
        assert_eq!((world.single::<Number>()?, world.entity_count()), (node, 2));
        assert!(world.query::<&Owned>().all(|value| value.0 == "kept"));
    }
    assert_goes_on(&mut world)
}

#[test]
fn a_component_whose_description_panics_is_never_stored() -> Test {
    struct Indescribable;

    impl Component for Indescribable {
        fn __describe(_: &mut pleach::__private::Hooks<Self>) {
            boom();
        }
    }

    let (mut world, root) = start();
    assert_booms(|| world.spawn(root, (Indescribable, owned("a"))));
    assert_booms(|| world.insert(root, Indescribable));
    assert_eq!((notes().as_str(), world.entity_count()), ("drop a", 0));
    assert_goes_on(&mut world)
}

/// Notes each event of the pointer, the keyboard and its hitbox, and panics in one kind of them.
#[derive(Component)]
struct Touchy(&'static str);

impl Touchy {
    fn feel(&mut self, what: &str) {
        note(what);
        if self.0 == what {
            self.0 = "";
            boom();
        }
    }
}

macro_rules! touchy {
    ($($handler:ident $event:ident)*) => {
        #[behavior]
        impl Touchy {$(
            #[on]
            fn $handler(&mut self, _: &$event, _ctx: &mut Ctx) {
                self.feel(stringify!($handler));
            }
        )*}

        const FEELINGS: &[&str] = &[$(stringify!($handler)),*];
    };
}
touchy!(
    start CollisionStart stay CollisionStay enter HoverEnter press Press tap Tap key KeyDown
    cancel PressCancel leave HoverLeave end CollisionEnd
);

#[test]
fn a_panic_in_an_input_or_collision_handler_changes_no_later_event() -> Test {
    let play = |culprit| -> pleach::Result<(String, usize)> {
        let (mut world, root) = start();
        let body = || Hitbox::circle(5.0);
        let node = world.spawn(root, (Touchy(culprit), HitArea::circle(5.0), body()?))?;
        world.spawn(root, (Tag, body()?))?;
        let steps: [&dyn Fn(&mut World) -> Test; 7] = [
            &|world| world.update(1.0),
            &|world| world.input(Input::press(Vec2::ZERO)),
            &|world| world.input(Input::release(Vec2::ZERO)),
            &|world| world.input(Input::KeyDown(Key::A)),
            &|world| world.input(Input::press(Vec2::ZERO)),
            &|world| world.detach(node),
            &|world| world.update(1.0),
        ];
        let mut panics = 0;
        for step in steps {
            let outcome = catch_unwind(AssertUnwindSafe(|| step(&mut world)));
            panics += usize::from(outcome.is_err());
            outcome.unwrap_or(Ok(()))?;
        }
        let events = notes();
        assert_goes_on(&mut world)?;
        Ok((events, panics))
    };
    let (calm, _) = play("")?;
    for culprit in FEELINGS {
        assert_eq!(play(culprit)?, (calm.clone(), 1), "{culprit}");
    }
    Ok(())
}

#[test]
fn a_panic_while_drawing_or_picking_spoils_only_that_call() -> Test {
    #[derive(Component)]
    struct Brittle(bool);

    #[behavior]
    impl Brittle {
        fn render(&self, canvas: &mut dyn Canvas) {
            canvas.fill_circle(Vec2::ZERO, 5.0, Color::WHITE);
            if self.0 {
                boom();
            }
        }

        fn hit_test(&self, pass: &mut HitPass) {
            pass.hit();
            if self.0 {
                boom();
            }
        }
    }

    let (mut world, root) = start();
    let group = world.spawn(root, (Opacity(0.5), Transform::at(20.0, 20.0)))?;
    let node = world.spawn(group, Brittle(true))?;
    world.settle()?;
    let mut canvas = pleach::RecordingCanvas::new(Vec2::splat(100.0));
    assert_booms(|| world.render(&mut canvas));
    assert_booms(|| world.hit_test(Vec2::ZERO).map(drop));
    world.get_mut::<Brittle>(node)?.0 = false;
    world.render(&mut canvas)?;
    assert_eq!(canvas.calls().len(), 2);
    assert!(
        canvas
            .calls()
            .iter()
            .all(|call| call.covers(Vec2::splat(20.0)))
    );
    assert!(world.hit_test(Vec2::ZERO)?.eq([node]));
    assert_goes_on(&mut world)
}
