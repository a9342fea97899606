//! Bulk queries, and queries over a node's children.

use crate::support::*;
use pleach::Error;
use pleach::prelude::*;

fn sorted(numbers: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut numbers: Vec<_> = numbers.collect();
    numbers.sort_unstable();
    numbers
}

/// Numbers 0 to 11: the odd ones are tagged, and the multiples of 3 are detached.
fn numbered() -> pleach::Result<(World, Vec<Entity>)> {
    let (mut world, root) = start();
    let entities: Vec<_> = world.spawn_batch(root, (0..12).map(Number))?.collect();
    entities
        .iter()
        .skip(1)
        .step_by(2)
        .try_for_each(|&odd| world.insert(odd, Tag))?;
    entities
        .iter()
        .step_by(3)
        .try_for_each(|&third| world.detach(third))?;
    world.settle()?;
    Ok((world, entities))
}

#[test]
fn filters_and_options_pick_the_right_rows() -> Test {
    let (world, entities) = numbered()?;
    let with = world.query::<(&Number, With<Tag>)>();
    assert_eq!(sorted(with.map(|row| row.0.0)), [1, 3, 5, 7, 9, 11]);
    let without = world.query::<(&Number, Without<Tag>, Mounted)>();
    assert_eq!(sorted(without.map(|row| row.0.0)), [2, 4, 8, 10]);
    let rows = world.query::<(Entity, &Number, Option<&Tag>)>();
    assert_eq!(rows.size_hint(), (12, Some(12)));
    for (entity, number, tag) in rows {
        assert_eq!(
            (entity, tag.is_some()),
            (entities[number.0 as usize], number.0 % 2 == 1)
        );
    }
    Ok(())
}

#[test]
fn stepping_folding_and_slicing_each_visit_a_row_once() -> Test {
    let (mut world, entities) = numbered()?;
    let mut rows = world.query_mut::<(&mut Number, Mounted)>()?;
    rows.next().unwrap().0.0 += 100;
    rows.for_each(|(number, ())| number.0 += 100);

    let mut rows = world.query_mut::<(Entity, &mut Number, Mounted)>()?;
    rows.next().unwrap().1.0 += 100;
    for (handles, numbers, ()) in rows.slices() {
        assert_eq!(handles.get(numbers.len()), None);
        for (entity, number) in handles.iter().zip(numbers) {
            assert_eq!(entity, entities[number.0 as usize - 100]);
            number.0 += 100;
        }
    }
    assert_eq!(
        sorted(world.query::<&Number>().map(|number| number.0)),
        [0, 3, 6, 9, 201, 202, 204, 205, 207, 208, 210, 211]
    );
    Ok(())
}

#[test]
fn a_query_finds_archetypes_made_since_it_last_ran() -> Test {
    let (mut world, _) = start();
    for bits in 0..20 {
        assert_eq!(world.query::<&Number>().count(), bits);
        let entity = world.spawn_detached(Number(0))?;
        insert_bits(&mut world, entity, bits)?;
    }
    Ok(())
}

#[test]
fn a_query_that_aliases_itself_is_refused_even_in_an_empty_world() {
    let (mut world, root) = start();
    let errors = [
        refusal(world.query_mut::<(&mut Number, &mut Number)>()),
        refusal(world.query_mut::<(&Number, (Entity, Option<&mut Number>))>()),
        refusal(world.query_one_mut::<(&mut Number, &Number)>(root)),
        refusal(world.query_many_mut::<(&mut Number, &Number), 1>([root])),
    ];
    for error in errors {
        assert_says(&error, &["`Number`", "borrowed twice"]);
    }
    assert!(
        world
            .query_mut::<(&Number, &Number, &mut Tag, With<Tag>)>()
            .is_ok()
    );
}

#[test]
fn distinct_entities_can_be_borrowed_at_once() -> Test {
    let (mut world, e) = numbered()?;
    let [a, b, c] = world.query_many_mut::<&mut Number, 3>([e[1], e[2], e[4]])?;
    (a.0, b.0, c.0) = (b.0, c.0, a.0);
    let (a, (b, _)) = world.query_pair_mut::<&mut Number, (&Number, &Tag)>(e[4], e[1])?;
    assert_eq!((a.0, b.0), (1, 2));

    let same = [
        refusal(world.query_many_mut::<&mut Number, 3>([e[1], e[2], e[1]])),
        refusal(world.query_pair_mut::<&mut Number, &mut Number>(e[1], e[1])),
    ];
    assert!(
        same.iter()
            .all(|error| matches!(error, Error::SameEntity { .. }))
    );
    assert_says(&refusal(world.query_one::<&Tag>(e[2])), &["no `Tag`"]);
    assert_says(&refusal(world.query_one::<Mounted>(e[3])), &["filters"]);
    Ok(())
}

#[test]
fn others_are_the_mounted_nodes_but_for_the_running_one() -> Test {
    let (mut world, entities) = numbered()?;
    for detached_too in [true, false] {
        for (me, &entity) in (0..)
            .zip(&entities)
            .filter(|(n, _)| detached_too || n % 3 != 0)
        {
            let expected = sorted((0..12).filter(|&n| n % 3 != 0 && n != me));
            world.with_ctx(entity, |ctx| {
                assert_eq!(sorted(ctx.others::<&Number>().map(|n| n.0)), expected);
                assert_eq!(
                    sorted(ctx.others_mut::<&mut Number>().unwrap().map(|n| n.0)),
                    expected
                );
            })?;
        }
        entities
            .iter()
            .step_by(3)
            .for_each(|&detached| _ = world.despawn(detached));
        world.settle()?;
    }
    Ok(())
}

#[test]
fn requests_can_be_made_inside_a_loop_over_a_query() -> Test {
    let (mut world, _) = numbered()?;
    for (entity, ()) in world.query::<(Entity, With<Tag>)>() {
        world.despawn(entity);
    }
    let rows = world.query_mut::<(Entity, &mut Number)>()?;
    let requests = rows.requests();
    for (entity, _) in rows.filter(|(_, number)| number.0 > 5) {
        requests.despawn(entity);
    }
    settled(&mut world)?;
    assert_eq!(sorted(world.query::<&Number>().map(|n| n.0)), [0, 2, 4]);
    Ok(())
}

#[test]
#[cfg(feature = "rayon")]
fn a_parallel_query_visits_each_row_once() -> Test {
    let (mut world, root) = start();
    world.spawn_batch_detached((0..5000).map(Number))?;
    world.spawn_batch(root, (5000..10_000).map(Number))?;
    world.spawn_batch(root, (10_000..15_000).map(|n| (Number(n), Tag)))?;
    world.settle()?;
    world
        .query_mut::<(&mut Number, Option<&Tag>, Mounted)>()?
        .par_for_each(|(number, tag, ())| number.0 -= if tag.is_some() { 10_000 } else { 5000 });
    let numbers = sorted(world.query::<&Number>().map(|number| number.0));
    assert!(numbers.into_iter().eq((0..15_000).map(|n| n / 3)));
    Ok(())
}

trait Enemy {
    fn health(&self) -> u32;
    fn hurt(&mut self);
}

#[derive(Component)]
#[component(implements(dyn Enemy))]
struct Orc(u32);

#[derive(Component)]
#[component(implements(dyn Enemy))]
struct Troll(Vec<u32>);

impl Enemy for Orc {
    fn health(&self) -> u32 {
        self.0
    }

    fn hurt(&mut self) {
        self.0 -= 1;
    }
}

impl Enemy for Troll {
    fn health(&self) -> u32 {
        self.0.iter().sum()
    }

    fn hurt(&mut self) {
        self.0.pop();
    }
}

#[derive(Component)]
#[component(queries(dyn Enemy, Orc))]
struct Camp;

#[test]
fn children_are_listed_by_type_or_trait_in_child_order_whether_registered_or_not() -> Test {
    for registered in [true, false] {
        let (mut world, root) = start();
        let camp = world.spawn(root, ())?;
        if registered {
            world.insert(camp, Camp)?;
        }
        let check = |world: &mut World, enemies: &[u32], orcs: usize| {
            // The second round reads what the first had the settle cache.
            (0..2).try_for_each(|_| {
                settled(world)?;
                let found = world.children_as::<dyn Enemy>(camp);
                assert_eq!(
                    Vec::from_iter(found.map(|(_, enemy)| enemy.health())),
                    enemies
                );
                assert_eq!(world.children_with::<Orc>(camp).count(), orcs);
                Test::Ok(())
            })
        };
        let first = world.spawn(camp, (Orc(1), children![Orc(99)]))?;
        let bystander = world.spawn(camp, Tag)?;
        let troll = world.spawn(camp, Troll(vec![1, 2]))?;
        world.spawn(camp, (Orc(4), Tag))?;
        check(&mut world, &[1, 3, 4], 2)?;
        world.insert(bystander, Orc(2))?;
        check(&mut world, &[1, 2, 3, 4], 3)?;
        world.despawn(first);
        check(&mut world, &[2, 3, 4], 2)?;
        world.set_priority(troll, -1)?;
        check(&mut world, &[3, 2, 4], 2)?;
        world
            .children_as_mut::<dyn Enemy>(camp)
            .for_each(|(_, enemy)| enemy.hurt());
        world.remove::<Orc>(bystander)?;
        check(&mut world, &[1, 3], 1)?;
    }
    Ok(())
}

#[test]
fn a_registered_query_forgets_a_child_that_left_from_among_its_like() -> Test {
    let (mut world, root) = start();
    let camp = world.spawn(root, Camp)?;
    let orcs: Vec<_> = world.spawn_batch(camp, (0..8).map(Orc))?.collect();
    settled(&mut world)?;
    // Too few leave for the list to be compacted.
    world.despawn(orcs[2]);
    world.detach(orcs[4])?;
    settled(&mut world)?;
    world.spawn(root, Orc(99))?;
    let left = world.children_with::<Orc>(camp).map(|(_, orc)| orc.0);
    assert_eq!(Vec::from_iter(left), [0, 1, 3, 5, 6, 7]);
    Ok(())
}

#[test]
fn one_entity_is_found_by_type_and_borrowed_by_trait() -> Test {
    let (mut world, root) = start();
    assert_says(&refusal(world.single::<Orc>()), &["Orc", "found 0"]);
    let orc = world.spawn(root, Orc(2))?;
    let sword = world.spawn(orc, ())?;
    world.get_as_mut::<dyn Enemy>(orc)?.hurt();
    assert_eq!(world.get_as::<dyn Enemy>(orc)?.health(), 1);
    assert_says(&refusal(world.get_as::<dyn Enemy>(sword)), &["dyn Enemy"]);
    assert!(world.has_as::<dyn Enemy>(orc) && !world.has_as::<dyn Enemy>(sword));
    assert_eq!(world.ancestor_with::<Orc>(sword), Some(orc));
    assert_eq!(world.single::<Orc>()?, orc);

    let other = world.spawn(root, Orc(3))?;
    assert_says(&refusal(world.single::<Orc>()), &["found 2"]);
    world.despawn(orc);
    assert_eq!(world.single::<Orc>()?, other);
    Ok(())
}
