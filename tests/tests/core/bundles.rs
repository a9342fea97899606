//! Bundles, prefabs and required components.

use crate::support::*;
use pleach::Error;
use pleach::prelude::*;

#[derive(Component, Default)]
#[component(requires(Number = Number(1), Transform))]
struct Engine;

#[derive(Component)]
#[component(requires(Engine))]
struct Car;

#[derive(Component)]
#[component(requires(Engine, Number = Number(2)))]
struct Racer;

#[test]
fn requirements_are_transitive_and_the_nearest_value_wins() -> Test {
    let (mut world, root) = start();
    let car = world.spawn(root, Car)?;
    let racer = world.spawn(root, Racer)?;
    let given = world.spawn(root, (Racer, Number(3)))?;
    let earlier = world.spawn(root, Number(4))?;
    world.insert(earlier, Racer)?;
    for (entity, number) in [car, racer, given, earlier].into_iter().zip(1..) {
        assert_eq!(world.get::<Number>(entity)?.0, number);
        assert_eq!(world.get::<Transform>(entity)?, &Transform::IDENTITY);
    }
    Ok(())
}

#[test]
fn components_may_require_each_other() -> Test {
    #[derive(Component, Default)]
    #[component(requires(Egg))]
    struct Hen(u8);

    #[derive(Component, Default)]
    #[component(requires(Hen))]
    struct Egg;

    let (mut world, _) = start();
    let hen = world.spawn_detached(Hen(3))?;
    assert_eq!(world.query_one::<(&Hen, &Egg)>(hen)?.0.0, 3);
    Ok(())
}

#[test]
fn a_required_value_is_made_anew_for_each_entity_and_mounts_like_any_other() -> Test {
    #[derive(Component)]
    #[component(requires(Owned = owned("made"), Life = Life("made")))]
    struct Host;

    let (mut world, root) = start();
    let nodes: Vec<_> = world.spawn_batch(root, [(), ()])?.collect();
    settled(&mut world)?;
    nodes
        .iter()
        .try_for_each(|&node| world.insert(node, Host))?;
    assert_eq!(notes(), "load made, mount made, load made, mount made");
    drop(world);
    assert_eq!(notes(), "drop made, drop made");
    Ok(())
}

#[test]
fn a_component_given_twice_is_refused_and_each_value_is_dropped_once() -> Test {
    let (mut world, root) = start();
    let node = world.spawn(root, owned("kept"))?;
    settled(&mut world)?;
    let before = world.dump(root).to_string();
    let twice = || (owned("a"), Number(0), (owned("b"),));
    let attempts: [&dyn Fn(&mut World) -> Error; 7] = [
        &|world| refusal(world.spawn(root, twice())),
        &|world| refusal(world.spawn_detached(twice())),
        &|world| refusal(world.spawn_batch(root, [twice()])),
        &|world| refusal(world.spawn_batch_detached([twice()])),
        &|world| refusal(world.insert(node, twice())),
        &|world| {
            refusal(
                world
                    .with_ctx(root, |ctx| ctx.insert(node, twice()))
                    .unwrap(),
            )
        },
        &|world| refusal(world.spawn(root, (Tag, children![Tag, children![twice()]]))),
    ];
    for attempt in attempts {
        assert_says(&attempt(&mut world), &["`Owned", "twice"]);
        assert_eq!(world.entity_count(), 1);
        assert_eq!(frame(&mut world)?, "drop a, drop b");
        assert_eq!(world.dump(root).to_string(), before);
    }
    let error = refusal(world.remove::<(Owned, Owned)>(node));
    assert!(matches!(error, Error::DuplicateComponent { .. }));
    assert_eq!(world.get::<Owned>(node)?.0, "kept");
    Ok(())
}

#[test]
fn a_batch_of_empty_bundles_makes_that_many_bare_entities() -> Test {
    let (mut world, root) = start();
    let mut all: Vec<_> = world.spawn_batch_detached([(); 3])?.collect();
    all.extend(world.spawn_batch(root, [(); 2])?);
    all.sort();
    all.dedup();
    assert_eq!((all.len(), world.entity_count()), (5, 5));
    assert!(
        all.iter()
            .all(|&entity| entity != root && world.contains(entity))
    );
    Ok(())
}

#[test]
fn a_function_can_return_a_whole_subtree() -> Test {
    #[derive(Bundle)]
    struct Part {
        tick: Tick,
        rest: (Priority, Tag),
    }

    fn part(name: &'static str, priority: i32) -> Part {
        Part {
            tick: Tick(name),
            rest: (Priority(priority), Tag),
        }
    }

    fn tank() -> impl Bundle {
        let wheels = Children::new(["left", "right"].map(Tick));
        let turret = (part("turret", 1), children![Tick("barrel")]);
        (Tick("tank"), children![turret, part("shadow", -1)], wheels)
    }

    let (mut world, root) = start();
    let tank = world.spawn(root, tank())?;
    assert_eq!(
        frame(&mut world)?,
        "tank, shadow, left, right, turret, barrel"
    );
    world.insert(tank, children![part("flag", 2)])?;
    assert!(frame(&mut world)?.ends_with("barrel, flag"));
    Ok(())
}

#[test]
fn a_list_of_children_can_be_longer_than_a_tuple() -> Test {
    macro_rules! numbers {
        ($($n:literal)*) => { children![$(Number($n)),*] };
    }
    let (mut world, _) = start();
    let parent = world.spawn_detached(numbers!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18))?;
    assert!(
        world
            .children_with::<Number>(parent)
            .map(|(_, number)| number.0)
            .eq(0..19)
    );
    Ok(())
}

#[test]
fn a_tuple_of_sixteen_goes_in_and_comes_out() -> Test {
    macro_rules! sixteen {
        ($($n:literal)*) => {{
            let (mut world, _) = start();
            let entity = world.spawn_detached(($(Owned::<$n>($n.to_string()),)*))?;
            $(assert_eq!(world.get::<Owned<$n>>(entity)?.0, $n.to_string());)*
            let values = world.remove::<($(Owned<$n>,)*)>(entity)?;
            assert_eq!((values.0.0.as_str(), values.15.0.as_str()), ("0", "15"));
        }};
    }
    sixteen!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    assert_eq!(notes().matches("drop").count(), 16);
    Ok(())
}
