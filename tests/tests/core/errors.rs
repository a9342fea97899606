//! Every refusal names its cause, and loses nothing.

use crate::support::*;
use pleach::Error;
use pleach::prelude::*;

#[test]
fn a_stale_handle_is_refused_by_every_call_and_never_reaches_its_successor() -> Test {
    let (mut world, root) = start();
    let stale = world.spawn(root, Number(1))?;
    world.despawn(stale);
    world.settle()?;
    let heir = world.spawn(root, (Number(2), Transform::IDENTITY, children![()]))?;
    world.settle()?;
    let before = world.dump(root).to_string();

    let errors = [
        refusal(world.get::<Number>(stale)),
        refusal(world.get_mut::<Number>(stale)),
        refusal(world.get_as::<dyn Send>(stale)),
        refusal(world.get_as_mut::<dyn Send>(stale)),
        refusal(world.query_one::<&Number>(stale)),
        refusal(world.query_one_mut::<&mut Number>(stale)),
        refusal(world.query_pair_mut::<&Number, &Number>(heir, stale)),
        refusal(world.query_many_mut::<&Number, 2>([heir, stale])),
        refusal(world.insert(stale, Tag)),
        refusal(world.insert(stale, Priority(1))),
        refusal(world.remove::<Number>(stale)),
        refusal(world.spawn(stale, Tag)),
        refusal(world.spawn_batch(stale, [Tag; 0])),
        refusal(world.attach(stale, heir)),
        refusal(world.attach(root, stale)),
        refusal(world.attach_in_place(stale, heir)),
        refusal(world.detach(stale)),
        refusal(world.set_priority(stale, 1)),
        refusal(world.bring_to_front(stale)),
        refusal(world.move_to_index(stale, 0)),
        refusal(world.set_paused(stale, true)),
        refusal(world.set_hidden(stale, true)),
        refusal(world.set_input_blocked(stale, true)),
        refusal(world.set_ordering_enabled(stale, false)),
        refusal(world.send(stale, Ping(0))),
        refusal(world.bubble(stale, Ping(0))),
        refusal(world.world_position(stale)),
        refusal(world.for_each_child(stale, |_, _| Ok(()))),
        refusal(world.with_ctx(stale, |_| ())),
        refusal(world.with_ctx(heir, |ctx| ctx.insert(stale, Tag))?),
        refusal(world.with_ctx(heir, |ctx| ctx.remove::<Number>(stale))?),
    ];
    for error in errors {
        assert!(matches!(error, Error::StaleEntity { entity, .. } if entity == stale));
        assert_says(&error, &["stale", &stale.to_string()]);
    }
    assert!(!world.contains(stale) && !world.has::<Number>(stale) && !world.despawn(stale));
    assert_eq!((world.parent(stale), world.priority(stale)), (None, None));
    assert_eq!(
        world.children(stale).chain(world.ancestors(stale)).count(),
        0
    );
    assert_eq!(world.path(stale), None);
    world.settle()?;
    assert_eq!(world.dump(root).to_string(), before);
    Ok(())
}

#[test]
fn a_cycle_is_refused_even_through_pending_moves() -> Test {
    let (mut world, root) = start();
    let [a, b] = [world.spawn(root, ())?, world.spawn(root, ())?];
    let below_a = world.spawn(a, ())?;
    world.settle()?;
    world.attach(below_a, b)?;
    for parent in [a, below_a, b] {
        let error = refusal(world.attach(parent, a));
        assert_says(&error, &["cycle", &a.to_string(), &parent.to_string()]);
    }
    settled(&mut world)?;
    assert!(world.descendants(root).eq([a, below_a, b]));
    Ok(())
}

#[test]
fn the_root_cannot_leave() -> Test {
    let (mut world, root) = start();
    let node = world.spawn(root, ())?;
    assert!(matches!(world.attach(node, root), Err(Error::Root)));
    assert!(matches!(world.detach(root), Err(Error::Root)));
    assert!(!world.despawn(root));
    assert_says(&refusal(world.settle()), &["the root cannot"]);
    assert!(world.is_mounted(node));
    world.settle()
}

#[derive(Component)]
struct Needy;

#[behavior]
impl Needy {
    fn update(&self, number: &mut Number, tag: Option<&Tag>) {
        number.0 += if tag.is_some() { 10 } else { 1 };
    }
}

#[test]
fn a_missing_hook_parameter_is_reported_until_it_is_supplied() -> Test {
    let (mut world, root) = start();
    let pen = world.spawn(root, Name::new("pen"))?;
    let node = world.spawn(pen, (Needy, Tick("same node")))?;
    world.spawn(root, Tick("later node"))?;
    for _ in 0..2 {
        let error = refusal(world.update(1.0));
        assert_says(
            &error,
            &["Needy::update", "root/pen/Needy", "`Number`", "requires"],
        );
        assert_eq!(error.failures()[0].entity(), node);
        assert_eq!(notes(), "same node, later node");
    }
    world.insert(node, Number(0))?;
    world.update(1.0)?;
    world.insert(node, Tag)?;
    world.update(1.0)?;
    assert_eq!(world.get::<Number>(node)?.0, 11);
    Ok(())
}

#[test]
fn a_bad_dt_is_refused_before_anything_runs() -> Test {
    let (mut world, root) = start();
    world.spawn(root, (Life("a"), Tick("a")))?;
    for dt in [-0.001, f32::NAN, f32::INFINITY] {
        for phase in [World::update, World::update_pass, World::late_update_pass] {
            assert_says(&refusal(phase(&mut world, dt)), &["`dt`", &dt.to_string()]);
        }
    }
    assert_eq!(notes(), "");
    world.update(0.0)?;
    assert_eq!(notes(), "load a, mount a, a 0");
    Ok(())
}

#[test]
fn a_failing_hook_of_any_kind_is_named_and_the_frame_is_finished() -> Test {
    let hooks = [
        (When::Load, "on_load"),
        (When::Mount, "on_mount"),
        (When::Update, "update"),
        (When::Late, "late_update"),
        (When::Ping, "pinged"),
        (When::ChildAdded, "gained"),
        (When::ChildRemoved, "lost"),
        (When::Unmount, "on_unmount"),
    ];
    for (when, hook) in hooks {
        let (mut world, root) = start();
        let fail = on(when, |_| Ok("x".parse::<u8>().map(drop)?));
        let node = world.spawn(root, (fail, Name::new("culprit"), children![()]))?;
        let despawn = once(When::Late, move |ctx| {
            ctx.despawn(node);
            Ok(())
        });
        world.spawn(root, (despawn, Tick("went on")))?;
        world.send(node, Ping(0))?;

        let error = refusal(world.update(1.0));
        let [failure] = error.failures() else {
            panic!("{error}")
        };
        assert_eq!((failure.hook(), failure.path()), (hook, "root/culprit"));
        assert!(
            failure
                .error()
                .downcast_ref::<std::num::ParseIntError>()
                .is_some()
        );
        assert_eq!(notes(), "went on");
        assert_eq!(frame(&mut world)?, "went on");
    }
    Ok(())
}

#[test]
fn a_queued_removal_that_fails_is_reported_and_removes_nothing() -> Test {
    let (mut world, root) = start();
    let node = world.spawn(root, Number(1))?;
    world.with_ctx(root, |ctx| ctx.remove::<(Number, Tag)>(node))??;
    assert_says(&refusal(world.settle()), &["remove", "no `Tag`"]);
    assert!(world.has::<Number>(node));
    Ok(())
}

#[test]
fn a_limit_of_another_world_is_reported_like_any_error() -> Test {
    let (mut world, root) = start();
    let nested = on(When::Update, |_| {
        let mut inner = World::new();
        let mut limits = inner.limits();
        limits.depth = 0;
        inner.set_limits(limits);
        inner.spawn(inner.root(), ())?;
        Ok(())
    });
    world.spawn(root, nested)?;
    assert_says(
        &refusal(world.update(1.0)),
        &["Actor::update", "levels deep"],
    );
    Ok(())
}

#[test]
fn an_error_can_cross_threads_and_be_boxed() {
    let error = refusal(World::new().update(-1.0));
    let boxed: Box<dyn std::error::Error + Send + Sync> = error.into();
    assert_eq!(format!("{boxed:?}"), boxed.to_string());
}
