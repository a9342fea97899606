//! What allocates, and how much memory a world holds.

use crate::support::*;
use pleach::prelude::*;
use pleach_tests::heap;

/// The allocations of 200 rounds of work, after as many to warm up.
fn warm_allocations(mut work: impl FnMut() -> Test) -> usize {
    let mut rounds = || (0..200).for_each(|_| work().unwrap());
    rounds();
    heap::allocations(rounds)
}

#[y_sort]
#[derive(Component)]
#[component(queries(Lamb))]
struct Meadow;

#[derive(Component)]
#[component(requires(Transform, Hitbox = Hitbox::circle(2.0).unwrap()))]
struct Lamb {
    age: usize,
    seed: usize,
}

struct Bleat;

#[behavior]
impl Lamb {
    fn on_mount(&self, ctx: &mut Ctx) {
        ctx.resource_or_default::<Number>().0 += 1;
    }

    fn update(&mut self, transform: &mut Transform) {
        self.seed += 1000;
        transform.position.y = (scramble(self.seed) % 500) as f32;
    }

    fn late_update(&mut self) {
        self.age += 1;
    }

    #[on]
    fn bumped(&self, _: &CollisionStart, ctx: &mut Ctx) {
        *ctx.resource_or_default::<usize>() += 1;
    }

    #[on]
    fn called(&mut self, _: &Ping, ctx: &mut Ctx) -> HookResult {
        let me = ctx.entity();
        match self.age {
            3 => ctx.insert(me, Tag)?,
            6 if ctx.has::<Tag>(me) => ctx.remove::<Tag>(me)?,
            20 => {
                ctx.bubble(me, Bleat)?;
                ctx.despawn(me);
            }
            _ => {}
        }
        Ok(())
    }
}

#[behavior]
impl Meadow {
    #[on]
    fn replace(&self, _: &Bleat, ctx: &mut Ctx) -> HookResult {
        let seed =
            ctx.resource::<Number>()?.0 as usize + ctx.children_with::<Lamb>(ctx.entity()).count();
        ctx.spawn(
            ctx.entity(),
            (Lamb { age: 0, seed }, children![Transform::IDENTITY]),
        )?;
        Ok(())
    }
}

fn meadow() -> pleach::Result<World> {
    let (mut world, root) = start();
    let meadow = world.spawn(root, (Meadow, TimeScale::new(0.5)?))?;
    world.spawn_batch(
        meadow,
        (0..200).map(|seed| Lamb {
            age: seed % 20,
            seed,
        }),
    )?;
    Ok(world)
}

#[test]
fn a_still_frame_allocates_nothing_from_the_second_on() -> Test {
    let (mut world, root) = start();
    let idle = |n| (on(When::Update, |_| Ok(())), Transform::at(0.0, n as f32));
    world.spawn(
        root,
        (
            Meadow,
            TimeScale::new(0.5)?,
            Children::new((0..500).map(idle)),
        ),
    )?;
    world.update(0.1)?;
    assert_eq!(
        heap::allocations(|| (0..100).for_each(|_| world.update(0.1).unwrap())),
        0
    );
    Ok(())
}

#[test]
fn a_warm_frame_with_churn_sorting_events_and_collisions_allocates_nothing() -> Test {
    let mut world = meadow()?;
    let frame = || {
        world.broadcast(Ping(0));
        world.update(0.1)
    };
    assert_eq!(warm_allocations(frame), 0);
    assert!(world.resource::<Number>()?.0 > 3000);
    assert!(*world.resource::<usize>()? > 3000);
    Ok(())
}

#[test]
fn warm_spawns_insertions_removals_and_queries_allocate_nothing() -> Test {
    let (mut world, root) = start();
    let round = || {
        let node = world.spawn(root, (Number(0), Priority(1), children![Tag]))?;
        let loose = world.spawn_detached(Number(1))?;
        world.spawn_batch_detached([Number(2); 10])?;
        world.settle()?;
        for entity in [node, loose] {
            world.insert(entity, (Tag, Transform::IDENTITY))?;
            world.remove::<Tag>(entity)?;
            assert!(world.remove::<Tag>(entity).is_err() && world.get::<Tag>(entity).is_err());
        }
        world
            .query_mut::<&mut Number>()?
            .for_each(|number| number.0 += 1);
        world.for_each_child(node, |world, child| world.bring_to_front(child))?;
        world.single::<Tag>()?;
        world.clear()
    };
    assert_eq!(warm_allocations(round), 0);
    Ok(())
}

#[test]
fn spawns_allocate_nothing_after_a_reserve() -> Test {
    let (mut world, _) = start();
    world.spawn_batch_detached([Tag; 5000])?;
    world.reserve::<(Number, Tag)>(1000)?;
    let spawn = |n| _ = world.spawn_detached((Number(n), Tag)).unwrap();
    assert_eq!(heap::allocations(|| (0..1000).for_each(spawn)), 0);
    Ok(())
}

#[derive(Component, Clone, Copy)]
struct Payload(#[expect(dead_code, reason = "only its size matters")] [u64; 3]);

#[test]
fn a_detached_entity_with_a_24_byte_component_takes_at_most_48_bytes() -> Test {
    const COUNT: isize = 1_000_000;
    let before = heap::held();
    let mut world = World::new();
    for _ in 0..COUNT {
        world.spawn_detached(Payload([0; 3]))?;
    }
    let held = heap::held() - before;
    assert!(held <= 48 * COUNT, "{held}");
    assert!(world.stats().bytes.abs_diff(held as usize) < 50_000);
    Ok(())
}

#[test]
fn a_level_gives_its_memory_back_but_for_the_generations() -> Test {
    const COUNT: usize = 50_000;
    let empty = heap::held();
    let mut world = meadow()?;
    let level = (0..COUNT / 2).map(|_| (on(When::Update, |_| Ok(())), children![Payload([0; 3])]));
    let old = world.spawn_batch(world.root(), level)?.next().unwrap();
    world.update(0.1)?;
    world.clear()?;
    world.shrink_to_fit()?;
    let held = heap::held() - empty;
    assert!(held < 16 * COUNT as isize + 100_000, "{held}");

    world.spawn_batch(world.root(), vec![Tag; COUNT])?;
    assert!(!world.contains(old));
    settled(&mut world)?;
    drop(world);
    assert_eq!(heap::held(), empty);
    Ok(())
}

#[test]
fn a_loop_without_a_late_pass_forgets_the_traversals_that_have_gone() -> Test {
    let (mut world, root) = start();
    let mut held_after = |frames| -> pleach::Result<isize> {
        for _ in 0..frames {
            let node = world.spawn(root, TimeScale::new(0.5)?)?;
            world.settle()?;
            world.update_pass(1.0)?;
            world.despawn(node);
        }
        Ok(heap::held())
    };
    assert_eq!(held_after(10_000)?, held_after(30_000)?);
    Ok(())
}
