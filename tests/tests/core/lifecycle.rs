//! Mounting, unmounting, despawning, and changing the components of a mounted node.

use crate::support::*;
use pleach::Error;
use pleach::prelude::*;

#[test]
fn detaching_a_child_while_its_parent_moves_leaves_the_parent_childless() -> Test {
    for detach_first in [true, false] {
        let (mut world, root) = start();
        let [p, q] = [world.spawn(root, ())?, world.spawn(root, ())?];
        let c = world.spawn(p, Life("c"))?;
        settled(&mut world)?;
        if detach_first {
            world.detach(c)?;
        }
        world.attach(q, p)?;
        world.detach(c)?;
        assert_eq!(frame(&mut world)?, "unmount c");
        assert_eq!((world.parent(p), world.child_count(p)), (Some(q), 0));
        assert_eq!(world.parent(c), None);
    }
    Ok(())
}

#[test]
fn a_parent_that_despawns_its_children_on_unmount_drops_each_once() -> Test {
    let (mut world, root) = start();
    let tidy = on(When::Unmount, |ctx| {
        assert_eq!(ctx.child_count(ctx.entity()), 2);
        ctx.despawn_children(ctx.entity());
        Ok(())
    });
    let p = world.spawn(root, (tidy, Life("p"), owned("p")))?;
    world.spawn(p, (Life("a"), owned("a")))?;
    world.spawn(p, (Life("b"), owned("b")))?;
    settled(&mut world)?;
    world.despawn(p);
    assert_eq!(
        frame(&mut world)?,
        "unmount b, unmount a, unmount p, drop p, drop a, drop b"
    );
    assert_eq!(world.entity_count(), 0);
    Ok(())
}

#[test]
fn a_child_spawned_under_a_despawned_parent_is_dropped_and_never_updates() -> Test {
    for mounted in [true, false] {
        let (mut world, root) = start();
        let p = world.spawn(root, ())?;
        if mounted {
            settled(&mut world)?;
        }
        world.despawn(p);
        let c = world.spawn(p, (Life("c"), Tick("c"), owned("c")))?;
        assert!(world.is_despawning(c));
        assert_eq!(frame(&mut world)?, "drop c");
        assert_eq!(world.entity_count(), 0);
    }
    Ok(())
}

#[test]
fn a_value_inserted_on_an_entity_that_a_hook_despawned_is_dropped_once() -> Test {
    let (mut world, root) = start();
    let e = world.spawn(root, ())?;
    let despawn = once(When::Update, move |ctx| {
        assert!(ctx.despawn(e));
        Ok(())
    });
    let insert = once(When::Update, move |ctx| Ok(ctx.insert(e, owned("late"))?));
    world.spawn(root, children![despawn, insert])?;
    assert_eq!(frame(&mut world)?, "drop late");
    assert!(!world.contains(e));
    Ok(())
}

#[test]
fn despawning_a_subtree_frees_the_keys_of_its_descendants() -> Test {
    let (mut world, root) = start();
    let level = || children![(NodeKey::new("door"), children![NodeKey::new("lock")])];
    let first = world.spawn(root, level())?;
    world.settle()?;
    assert!(world.find("lock").is_some());
    world.despawn(first);
    world.settle()?;
    assert_eq!((world.find("door"), world.find("lock")), (None, None));
    let second = world.spawn(root, level())?;
    world.settle()?;
    assert_eq!(world.find("lock"), world.descendants(second).last());
    Ok(())
}

#[test]
fn a_key_goes_to_a_replacement_but_not_to_a_rival() -> Test {
    let (mut world, root) = start();
    let old = world.spawn(root, NodeKey::new("hero"))?;
    world.settle()?;
    let new = world.spawn(root, NodeKey::new("hero"))?;
    world.despawn(old);
    world.settle()?;
    assert_eq!(world.find("hero"), Some(new));

    let rival = world.spawn(root, NodeKey::new("hero"))?;
    assert_says(&refusal(world.settle()), &["hero", "already held"]);
    world.despawn(rival);
    world.settle()?;
    assert_eq!(world.find("hero"), Some(new));

    world.insert(new, NodeKey::new("veteran"))?;
    assert_eq!(
        (world.find("hero"), world.find("veteran")),
        (None, Some(new))
    );
    Ok(())
}

#[test]
fn a_node_loads_once_and_mounts_each_time() -> Test {
    let (mut world, root) = start();
    let a = world.spawn(root, (Life("a"), children![Life("b")]))?;
    assert_eq!(notes(), "");
    assert_eq!(frame(&mut world)?, "load a, mount a, load b, mount b");
    world.detach(a)?;
    assert_eq!(frame(&mut world)?, "unmount b, unmount a");
    world.attach(root, a)?;
    assert_eq!(frame(&mut world)?, "mount a, mount b");
    Ok(())
}

#[test]
fn a_despawn_is_final_and_harmless_twice() -> Test {
    let (mut world, root) = start();
    let a = world.spawn(root, (Life("a"), owned("a")))?;
    settled(&mut world)?;
    assert!(world.despawn(a) && !world.despawn(a));
    assert!(matches!(
        world.attach(root, a),
        Err(Error::Despawning { .. })
    ));
    world.detach(a)?;
    assert_eq!(frame(&mut world)?, "unmount a, drop a");
    assert!(!world.despawn(a));
    Ok(())
}

#[test]
fn an_entity_spawned_in_a_hook_is_usable_at_once_and_updates_in_the_next_frame() -> Test {
    let (mut world, root) = start();
    let parent = once(When::Update, |ctx| {
        let egg = ctx.spawn(ctx.entity(), (Number(1), Tick("egg")))?;
        ctx.get_mut::<Number>(egg)?.0 += 1;
        ctx.spawn(egg, Tick("yolk"))?;
        ctx.insert(egg, Life("egg"))?;
        Ok(())
    });
    world.spawn(root, parent)?;
    assert_eq!(frame(&mut world)?, "load egg, mount egg");
    assert!(world.query::<&Number>().eq([&Number(2)]));
    assert_eq!(frame(&mut world)?, "egg, yolk");
    Ok(())
}

#[test]
fn inserting_and_removing_on_a_mounted_node_runs_that_components_hooks() -> Test {
    let (mut world, root) = start();
    let node = world.spawn(root, Life("old"))?;
    settled(&mut world)?;
    world.insert(node, Tick("tick"))?;
    assert_eq!(frame(&mut world)?, "tick");
    world.insert(node, Life("new"))?;
    assert_eq!(notes(), "unmount old, load new, mount new");
    world.remove::<(Life, Tick)>(node)?;
    assert_eq!(notes(), "unmount new");
    assert_eq!(frame(&mut world)?, "");
    Ok(())
}

#[test]
fn a_component_inserted_while_its_node_is_detached_loads_when_the_node_returns() -> Test {
    let (mut world, root) = start();
    let node = world.spawn(root, ())?;
    world.settle()?;
    world.detach(node)?;
    world.settle()?;
    world.insert(node, Life("a"))?;
    assert_eq!(notes(), "");
    world.attach(root, node)?;
    assert_eq!(frame(&mut world)?, "load a, mount a");
    Ok(())
}

#[test]
fn edits_from_a_hook_wait_until_it_returns_and_keep_their_order() -> Test {
    let (mut world, root) = start();
    let edit = once(When::Update, |ctx| {
        let me = ctx.entity();
        ctx.insert(me, (Number(1), owned("first")))?;
        ctx.remove::<(Number, Owned)>(me)?;
        ctx.insert(me, Number(2))?;
        assert!(!ctx.has::<Number>(me));
        Ok(())
    });
    let node = world.spawn(root, edit)?;
    assert_eq!(frame(&mut world)?, "drop first");
    assert_eq!(world.get::<Number>(node)?.0, 2);
    Ok(())
}

#[test]
fn a_frame_settles_before_the_late_pass_and_after_it() -> Test {
    let (mut world, root) = start();
    let late = once(When::Late, |ctx| {
        note("late");
        ctx.spawn(ctx.root(), Life("last"))?;
        Ok(())
    });
    let early = once(When::Update, |ctx| {
        ctx.spawn(ctx.root(), late)?;
        Ok(())
    });
    world.spawn(root, (early, Tick("update")))?;
    assert_eq!(frame(&mut world)?, "update, late, load last, mount last");
    Ok(())
}

#[test]
fn the_phases_can_be_run_one_by_one() -> Test {
    let (mut world, root) = start();
    let late = on(When::Late, |ctx| {
        note(format_args!("late {}", ctx.unscaled_dt()));
        Ok(())
    });
    world.spawn(root, (late, Tick("a")))?;
    world.update_pass(1.0)?;
    assert_eq!(notes(), "");
    world.settle()?;
    world.update_pass(0.5)?;
    world.update_pass(0.5)?;
    world.late_update_pass(2.0)?;
    assert_eq!(notes(), "a 0.5, a 0.5, late 2");
    Ok(())
}

#[test]
fn pausing_stops_a_subtrees_updates_and_nothing_else() -> Test {
    let (mut world, root) = start();
    let group = world.spawn(root, Tick("group"))?;
    let child = world.spawn(group, (Tick("child"), Ear("ear")))?;
    world.spawn(root, Tick("other"))?;
    world.set_paused(group, true)?;
    world.send(child, Ping(1))?;
    assert_eq!(frame(&mut world)?, "ear 1, other");
    assert!(world.is_paused(group) && !world.is_hidden(group) && !world.is_input_blocked(group));

    world.set_paused(group, false)?;
    world.set_hidden(group, true)?;
    world.set_input_blocked(group, true)?;
    assert_eq!(frame(&mut world)?, "group, child, other");
    Ok(())
}

#[test]
fn dropping_a_world_runs_no_hook_but_clearing_it_does() -> Test {
    let (mut world, root) = start();
    world.insert(root, Number(1))?;
    world.insert_resource(7u8);
    world.spawn(root, (Life("a"), children![Life("b")]))?;
    world.spawn_detached(owned("loose"))?;
    settled(&mut world)?;
    world.clear()?;
    assert_eq!(notes(), "unmount b, unmount a, drop loose");
    assert_eq!(world.entity_count(), 0);
    assert_eq!(
        (world.get::<Number>(root)?.0, *world.resource::<u8>()?),
        (1, 7)
    );

    world.spawn(root, (Life("c"), owned("c")))?;
    settled(&mut world)?;
    drop(world);
    assert_eq!(notes(), "drop c");
    Ok(())
}

#[test]
fn a_test_can_call_a_hook_with_a_ctx() -> Test {
    let (mut world, root) = start();
    let node = world.spawn(root, ())?;
    let mut actor = on(When::Update, |ctx| {
        ctx.spawn(ctx.entity(), Life("child"))?;
        Ok(())
    });
    world.with_ctx(node, |ctx| actor.run(ctx))??;
    assert_eq!(frame(&mut world)?, "load child, mount child");
    assert_eq!(world.child_count(node), 1);
    Ok(())
}

#[test]
fn a_list_that_is_rebuilt_twice_in_one_frame_keeps_only_its_last_items() -> Test {
    let (mut world, root) = start();
    let list = world.spawn(root, ())?;
    let moving = world.spawn(list, Tick("moved out"))?;
    world.spawn(list, Tick("old"))?;
    world.settle()?;
    world.attach(root, moving)?;
    for items in [["a", "b"], ["c", "d"], ["e", "f"]] {
        world.despawn_children(list);
        world.spawn_batch(list, items.map(Tick))?;
    }
    assert_eq!(frame(&mut world)?, "e, f, moved out");
    assert_eq!(world.entity_count(), 4);
    Ok(())
}

#[test]
fn despawn_all_takes_every_holder_but_the_root() -> Test {
    let (mut world, root) = start();
    world.insert(root, Transform::IDENTITY)?;
    let holder = world.spawn(root, (Transform::IDENTITY, children![()]))?;
    world.spawn_detached(Transform::IDENTITY)?;
    let other = world.spawn(root, ())?;
    world.settle()?;
    assert_eq!((world.entity_count(), world.child_count(holder)), (4, 1));

    world.despawn_all::<Transform>();
    world.settle()?;
    assert_eq!(world.entity_count(), 1);
    assert!(world.contains(other));
    Ok(())
}

#[test]
fn spawn_beside_uses_the_parent_that_a_node_has_or_waits_for() -> Test {
    let (mut world, root) = start();
    let parent = world.spawn(root, ())?;
    world.settle()?;
    let waiting = world.spawn(parent, ())?;
    let second = world.spawn_beside(waiting, ())?;
    world.settle()?;
    world.despawn(second);
    let third = world.spawn_beside(second, ())?;
    world.settle()?;
    assert!(world.children(parent).eq([waiting, third]));

    let loose = world.spawn_detached(())?;
    assert!(matches!(
        world.spawn_beside(loose, ()),
        Err(Error::NotInTree { .. })
    ));
    assert!(matches!(world.spawn_beside(root, ()), Err(Error::Root)));
    Ok(())
}

#[test]
fn clearing_unmounts_the_children_of_the_root_in_their_order() -> Test {
    let (mut world, root) = start();
    world.spawn(root, (Life("c"), Priority(1)))?;
    world.spawn(root, (Life("a"), Tag))?;
    world.spawn(root, Life("b"))?;
    settled(&mut world)?;
    world.clear()?;
    assert_eq!(notes(), "unmount a, unmount b, unmount c");
    Ok(())
}
