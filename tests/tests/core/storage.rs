//! Inserting, removing and batches, with components of any size.

use crate::support::*;
use pleach::prelude::*;

#[test]
fn inserting_over_a_component_drops_the_old_value_and_removing_hands_it_back() -> Test {
    let (mut world, _) = start();
    let entity = world.spawn_detached(owned("first"))?;
    let neighbour = world.spawn_detached(owned("neighbour"))?;
    world.insert(entity, owned("second"))?;
    world.insert(entity, (Number(1), owned("third"), Tag))?;
    assert_eq!(notes(), "drop first, drop second");
    let (value, Tag) = world.remove::<(Owned, Tag)>(entity)?;
    assert_eq!((value.0.as_str(), notes().as_str()), ("third", ""));
    assert_eq!(world.get::<Number>(entity)?.0, 1);
    assert_eq!(world.get::<Owned>(neighbour)?.0, "neighbour");
    Ok(())
}

#[test]
fn removing_several_components_takes_all_or_none() -> Test {
    let (mut world, root) = start();
    let entity = world.spawn(root, (Number(1), Life("a")))?;
    settled(&mut world)?;
    assert_says(&refusal(world.remove::<(Life, Tag)>(entity)), &["no `Tag`"]);
    assert!(world.has::<Life>(entity));
    assert_eq!(notes(), "");
    Ok(())
}

#[test]
fn the_order_in_which_components_arrive_makes_no_new_archetype() -> Test {
    let (mut world, _) = start();
    world.spawn_detached((Number(1), Tag))?;
    let archetypes = world.stats().archetypes;
    world.spawn_detached((Tag, Number(2)))?;
    let late = world.spawn_detached(())?;
    world.insert(late, ((Tag,), Number(3)))?;
    assert_eq!(world.stats().archetypes, archetypes);
    assert_eq!(world.query::<&Number>().slices().count(), 1);
    Ok(())
}

#[derive(Component)]
struct Bytes<const N: usize>([u8; N]);

/// Moves rows of one component type in every way, and checks each value and its address.
fn survives_moves<T: Component>(make: fn(u8) -> T, holds: fn(&T, u8) -> bool) -> Test {
    let (mut world, _) = start();
    let mut entities = Vec::new();
    for seed in 0..20 {
        entities.push((world.spawn_detached(make(seed))?, seed));
    }
    world.insert(entities[3].0, Number(0))?;
    assert!(holds(&world.remove::<T>(entities.remove(5).0)?, 5));
    world.despawn(entities.remove(0).0);
    world.shrink_to_fit()?;
    // The table is full and pinned, so this row goes by way of its twin.
    let spilled = world.with_ctx(entities[0].0, |ctx| ctx.spawn_detached(make(99)))??;
    entities.push((spilled, 99));
    for (entity, seed) in entities {
        let value = world.get::<T>(entity)?;
        assert!(holds(value, seed) && std::ptr::from_ref(value).is_aligned());
    }
    Ok(())
}

#[test]
fn components_of_any_size_survive_moves() -> Test {
    fn bytes<const N: usize>(seed: u8) -> [u8; N] {
        std::array::from_fn(|index| seed.wrapping_mul(41).wrapping_add(index as u8))
    }
    macro_rules! sizes {
        ($($n:literal)*) => {
            $(survives_moves::<Bytes<$n>>(|seed| Bytes(bytes(seed)), |value, seed| value.0 == bytes(seed))?;)*
        };
    }
    sizes!(0 1 3 4 7 8 15 16 17 32 33 5000);
    Ok(())
}

#[test]
fn components_of_any_alignment_survive_moves() -> Test {
    #[derive(Component)]
    #[repr(align(4096))]
    struct Page(u8);

    #[derive(Component)]
    #[repr(align(256))]
    struct AlignedNothing;

    survives_moves(Page, |page, seed| page.0 == seed)?;
    survives_moves(|_| AlignedNothing, |_, _| true)
}

#[test]
fn a_zero_sized_component_is_dropped_once() -> Test {
    #[derive(Component)]
    struct Nothing;

    impl Drop for Nothing {
        fn drop(&mut self) {
            note("drop");
        }
    }

    let (mut world, _) = start();
    let entities: Vec<_> = world
        .spawn_batch_detached([Nothing, Nothing, Nothing])?
        .collect();
    world.insert(entities[0], Number(0))?;
    assert_eq!(notes(), "");
    world.insert(entities[0], Nothing)?;
    world.despawn(entities[1]);
    assert_eq!(frame(&mut world)?, "drop, drop");
    drop(world);
    assert_eq!(notes(), "drop, drop");
    Ok(())
}

#[test]
fn a_tag_takes_no_memory() -> Test {
    let [mut plain, mut tagged] = [World::new(), World::new()];
    plain.spawn_batch_detached((0..1000).map(Number))?;
    tagged.spawn_batch_detached((0..1000).map(|n| (Number(n), Tag)))?;
    assert_eq!(plain.stats().bytes, tagged.stats().bytes);
    Ok(())
}

#[test]
fn a_batch_returns_its_handles_in_order_wherever_it_is_spawned() -> Test {
    let (mut world, root) = start();
    let host = world.spawn(root, Number(99))?;
    let numbers = || (0..40).filter(|_| true).map(Number);
    let batches: [Vec<Entity>; 4] = [
        world.spawn_batch_detached(numbers())?.collect(),
        world.spawn_batch(root, numbers())?.collect(),
        world
            .spawn_batch(root, numbers().map(|n| (n, children![Number(99)])))?
            .collect(),
        world.with_ctx(host, |ctx| {
            ctx.spawn_batch(root, numbers()).map(Vec::from_iter)
        })??,
    ];
    for batch in batches {
        assert!(
            batch
                .iter()
                .map(|&entity| *world.get::<Number>(entity).unwrap())
                .eq(numbers())
        );
    }
    Ok(())
}

#[test]
fn a_batch_does_not_trust_its_iterators_size_hint() -> Test {
    struct Liar(std::ops::Range<u32>, usize);

    impl Iterator for Liar {
        type Item = Number;

        fn next(&mut self) -> Option<Number> {
            self.0.next().map(Number)
        }

        fn size_hint(&self) -> (usize, Option<usize>) {
            (self.1, Some(self.1))
        }
    }

    for claim in [0, 2, 1000] {
        let (mut world, root) = start();
        assert_eq!(world.spawn_batch_detached(Liar(0..50, claim))?.len(), 50);
        assert_eq!(world.spawn_batch(root, Liar(50..100, claim))?.len(), 50);
        assert!(world.query::<&Number>().map(|number| number.0).eq(0..100));
    }
    Ok(())
}

#[test]
fn statistics_count_archetypes_rows_and_cache_hits() -> Test {
    let (mut world, _) = start();
    for n in 0..98 {
        world.spawn_detached(Number(n))?;
    }
    world.spawn_detached(Tag)?;
    let stats = world.stats();
    assert_eq!(
        (stats.archetypes, stats.rows, stats.cache_misses),
        (3, 100, 3)
    );
    assert_eq!(
        stats.to_string(),
        format!(
            "3 archetypes, 100 rows, {} bytes, 97.0% cache hits",
            stats.bytes
        )
    );
    Ok(())
}

#[test]
fn a_component_need_not_be_send() -> Test {
    #[derive(Component)]
    struct Shared(std::rc::Rc<u8>);

    let value = std::rc::Rc::new(1);
    let (mut world, _) = start();
    let entity = world.spawn_detached(Shared(value.clone()))?;
    assert_eq!(*world.get::<Shared>(entity)?.0, 1);
    drop(world);
    assert_eq!(std::rc::Rc::strong_count(&value), 1);
    Ok(())
}

#[test]
fn removing_what_may_be_absent_fails_only_for_a_stale_handle() -> Test {
    let (mut world, root) = start();
    let node = world.spawn(root, (Number(7), Tag))?;
    assert_eq!(world.component_count(node), 2);
    assert_eq!(world.remove_if_present(node)?, Some(Number(7)));
    assert_eq!(world.remove_if_present::<Number>(node)?, None);
    assert_eq!(world.component_count(node), 1);
    world.clear()?;
    assert_says(&refusal(world.remove_if_present::<Tag>(node)), &["stale"]);
    assert_eq!(world.component_count(node), 0);
    Ok(())
}
