//! Large scenes that are ordinary, at sizes where a quadratic cost would never finish.

use crate::support::*;
use pleach::prelude::*;

#[derive(Component)]
struct Runs(u32);

#[behavior]
impl Runs {
    fn update(&mut self) {
        self.0 += 1;
    }
}

#[derive(Component)]
#[component(queries(Runs))]
struct Crowd;

const MANY: usize = 100_000;

fn crowd() -> pleach::Result<(World, Entity, Vec<Entity>)> {
    let (mut world, root) = start();
    let parent = world.spawn(root, Crowd)?;
    let nodes = world
        .spawn_batch(parent, (0..MANY).map(|_| Runs(0)))?
        .collect();
    world.update(1.0)?;
    Ok((world, parent, nodes))
}

#[test]
fn a_million_spawns_from_outside_mount_update_and_despawn() -> Test {
    let (mut world, root) = start();
    let parent = world.spawn(root, ())?;
    for _ in 0..1_000_000 {
        world.spawn(parent, Runs(0))?;
    }
    world.update(1.0)?;
    assert_eq!(
        world.query::<&Runs>().filter(|runs| runs.0 == 1).count(),
        1_000_000
    );
    world.despawn(parent);
    world.update(1.0)?;
    assert_eq!(world.entity_count(), 0);
    Ok(())
}

#[test]
fn one_hook_can_spawn_edit_and_greet_a_hundred_thousand_nodes() -> Test {
    #[derive(Component)]
    struct Guest;

    #[behavior]
    impl Guest {
        #[on]
        fn greeted(&self, _: &Ping, number: &mut Number) {
            number.0 += 1;
        }
    }

    let (mut world, root) = start();
    let host = once(When::Update, |ctx| {
        for _ in 0..MANY {
            let guest = ctx.spawn(ctx.entity(), Guest)?;
            ctx.insert(guest, Number(0))?;
            ctx.send(guest, Ping(0))?;
        }
        Ok(())
    });
    world.spawn(root, host)?;
    world.update(1.0)?;
    assert_eq!(
        world
            .query::<&Number>()
            .filter(|number| number.0 == 1)
            .count(),
        MANY
    );
    Ok(())
}

#[test]
fn siblings_can_be_taken_one_settle_at_a_time_from_either_end() -> Test {
    let (mut world, parent, nodes) = crowd()?;
    for (&first, &last) in nodes.iter().zip(nodes.iter().rev()).take(MANY / 2) {
        assert_eq!(world.children(parent).next(), Some(first));
        assert_eq!(world.children_with::<Runs>(parent).next().unwrap().0, first);
        assert_eq!(world.children(parent).next_back(), Some(last));
        world.despawn(first);
        world.despawn(last);
        world.settle()?;
    }
    assert_eq!(world.entity_count(), 1);
    Ok(())
}

#[test]
fn siblings_can_be_removed_at_random() -> Test {
    let (mut world, parent, mut nodes) = crowd()?;
    while nodes.len() > 100 {
        world.despawn(nodes.swap_remove(scramble(nodes.len()) % nodes.len()));
        world.settle()?;
    }
    frame(&mut world)?;
    nodes.sort();
    assert_eq!(children(&world, parent), nodes);
    Ok(())
}

#[test]
fn a_parent_can_gain_children_of_falling_priority() -> Test {
    let (mut world, root) = start();
    let falling = (0..MANY as i32).map(|n| (Runs(0), Priority(-n)));
    let nodes: Vec<_> = world.spawn_batch(root, falling)?.collect();
    world.update(1.0)?;
    assert!(world.children(root).rev().eq(nodes));
    Ok(())
}

#[test]
fn every_sibling_can_be_brought_to_the_front_in_one_frame() -> Test {
    let (mut world, parent, nodes) = crowd()?;
    nodes
        .iter()
        .rev()
        .try_for_each(|&node| world.bring_to_front(node))?;
    world.update(1.0)?;
    assert!(world.children(parent).rev().eq(nodes));
    Ok(())
}

#[test]
fn ten_thousand_archetypes_each_keep_their_rows() -> Test {
    let (mut world, root) = start();
    for bits in 0..10_000 {
        let node = world.spawn(root, Runs(0))?;
        insert_bits(&mut world, node, bits)?;
    }
    world.update(1.0)?;
    assert_eq!(world.stats().archetypes, 10_001);
    assert_eq!(
        world.query::<&Runs>().filter(|runs| runs.0 == 1).count(),
        10_000
    );
    assert_eq!(world.query::<With<Bit<0>>>().count(), 5000);
    Ok(())
}

#[test]
fn every_parent_can_replace_its_children_in_one_frame() -> Test {
    let (mut world, _, nodes) = crowd()?;
    for &node in nodes.iter().chain(&nodes) {
        world.despawn_children(node);
        world.spawn(node, Tag)?;
    }
    world.settle()?;
    assert_eq!(world.query::<&Tag>().count(), MANY);
    Ok(())
}
