//! The order of siblings, and of one node's components.

use crate::support::*;
use pleach::prelude::*;
use std::cmp::Ordering;

#[y_sort]
#[derive(Component)]
struct Field;

#[y_sort(descending)]
#[derive(Component)]
struct Mirror;

#[order_by(key = |transform: &Transform| f64::from(transform.position.y))]
#[derive(Component)]
struct WideKey;

#[order_by(key = |transform: &Transform| f64::from(transform.position.y), descending)]
#[derive(Component)]
struct WideMirror;

#[order_by(cmp = |a: &Transform, b: &Transform| a.position.y.total_cmp(&b.position.y))]
#[derive(Component)]
struct Compared;

fn at(name: &'static str, y: f32) -> impl Bundle {
    (Tick(name), Transform::at(0.0, y))
}

/// The order in which these children update under a parent.
fn order_under(parent: impl Bundle, children: impl Bundle) -> pleach::Result<String> {
    let (mut world, root) = start();
    world.spawn(root, (parent, children))?;
    let first = frame(&mut world)?;
    assert_eq!(frame(&mut world)?, first);
    Ok(first)
}

#[test]
fn a_batch_at_equal_priority_keeps_its_order() -> Test {
    let (mut world, root) = start();
    let batch: Vec<_> = world
        .spawn_batch(root, ["a", "b", "c"].map(Tick))?
        .collect();
    assert_eq!(frame(&mut world)?, "a, b, c");
    assert_eq!(children(&world, root), batch);
    Ok(())
}

#[test]
fn priorities_sort_stably_over_their_whole_range() -> Test {
    let priorities = [
        ("d", i32::MAX),
        ("b", 0),
        ("a", i32::MIN),
        ("c", 0),
        ("e", i32::MAX),
    ];
    let children = Children::new(priorities.map(|(name, n)| (Tick(name), Priority(n))));
    assert_eq!(order_under((), children)?, "a, b, c, d, e");
    Ok(())
}

#[test]
fn every_kind_of_ordering_keeps_ties_and_puts_a_child_without_a_key_first() -> Test {
    let children = || children![at("c", 9.0), at("a", -1.0), Tick("none"), at("b", -1.0)];
    assert_eq!(order_under(Field, children())?, "none, a, b, c");
    assert_eq!(order_under(WideKey, children())?, "none, a, b, c");
    assert_eq!(order_under(Compared, children())?, "none, a, b, c");
    assert_eq!(order_under(Mirror, children())?, "none, c, a, b");
    assert_eq!(order_under(WideMirror, children())?, "none, c, a, b");
    Ok(())
}

#[test]
fn a_nan_goes_first_and_does_not_disturb_its_siblings() -> Test {
    let ys = [
        ("max", f32::INFINITY),
        ("nan", f32::NAN),
        ("zero", 0.0),
        ("-nan", -f32::NAN),
        ("-zero", -0.0),
        ("min", f32::NEG_INFINITY),
    ];
    let children = || Children::new(ys.map(|(name, y)| at(name, y)));
    assert_eq!(
        order_under(Field, children())?,
        "nan, -nan, min, zero, -zero, max"
    );
    assert_eq!(
        order_under(WideKey, children())?,
        "nan, -nan, min, zero, -zero, max"
    );
    assert_eq!(
        order_under(Mirror, children())?,
        "nan, -nan, max, zero, -zero, min"
    );
    Ok(())
}

#[test]
fn priority_comes_before_the_ordering() -> Test {
    let bird = (at("bird", -5.0), Priority(1));
    let shadow = (at("shadow", 9.0), Priority(-1));
    let children = children![bird, at("near", 2.0), shadow, at("far", 1.0)];
    assert_eq!(order_under(Field, children)?, "shadow, far, near, bird");
    Ok(())
}

#[test]
fn a_sort_origin_is_scaled_with_its_node() -> Test {
    let tree = (
        Tick("tree"),
        Transform::IDENTITY.scaled(2.0),
        SortOrigin(10.0),
    );
    let children = children![tree, at("before", 21.0), at("behind", 19.0)];
    assert_eq!(order_under(Field, children)?, "behind, tree, before");
    Ok(())
}

#[test]
fn a_key_can_read_several_components() -> Test {
    #[order_by(key = |number: &Number, name: Option<&Name>| (number.0, name.map(Name::to_string)))]
    #[derive(Component)]
    struct Hand;

    let card = |rank, suit| (Tick(suit), Number(rank), Name::new(suit));
    let plain = (Tick("plain"), Number(2));
    let children = children![
        card(2, "spades"),
        card(2, "clubs"),
        plain,
        card(1, "hearts")
    ];
    assert_eq!(order_under(Hand, children)?, "hearts, plain, clubs, spades");
    Ok(())
}

#[test]
fn a_sort_keeps_no_key_alive() -> Test {
    use std::rc::Rc;

    #[derive(Component)]
    struct Rank(Rc<u8>);

    #[order_by(key = |rank: &Rank| Rc::clone(&rank.0))]
    #[derive(Component)]
    struct Ranked;

    let (mut world, root) = start();
    let rank = Rc::new(1);
    world.spawn(
        root,
        (Ranked, children![Rank(rank.clone()), Rank(rank.clone())]),
    )?;
    world.settle()?;
    world.clear()?;
    assert_eq!(Rc::strong_count(&rank), 1);
    Ok(())
}

#[test]
fn children_that_share_a_y_keep_their_order_while_others_move_and_archetypes_change() -> Test {
    let (mut world, root) = start();
    let field = world.spawn(root, Field)?;
    let crowd: Vec<_> = world
        .spawn_batch(field, [Transform::IDENTITY; 200])?
        .collect();
    let (tied, moving): (Vec<_>, Vec<_>) = (0..200).partition(|index| index % 4 == 0);
    for round in 0..20 {
        for &index in &moving {
            let y = (scramble(round * 200 + index) % 100) as f32 - 49.5;
            world.get_mut::<Transform>(crowd[index])?.position.y = y;
        }
        insert_bits(&mut world, crowd[tied[round]], round)?;
        frame(&mut world)?;
        let y = |&child: &Entity| world.get::<Transform>(child).unwrap().position.y;
        assert!(children(&world, field).is_sorted_by_key(y));
        let still = world.children(field).filter(|child| y(child) == 0.0);
        assert!(still.eq(tied.iter().map(|&index| crowd[index])));
    }
    Ok(())
}

#[test]
fn an_ordering_can_be_switched_off_and_on() -> Test {
    let (mut world, root) = start();
    let field = world.spawn(root, Field)?;
    let a = world.spawn(field, at("a", 1.0))?;
    world.spawn(field, at("b", 2.0))?;
    world.settle()?;
    world.set_ordering_enabled(field, false)?;
    world.get_mut::<Transform>(a)?.position.y = 3.0;
    world.settle()?;
    assert_eq!(frame(&mut world)?, "a, b");
    world.set_ordering_enabled(field, true)?;
    assert_eq!(frame(&mut world)?, "b, a");
    world.remove::<Field>(field)?;
    world.insert(field, Mirror)?;
    assert_eq!(frame(&mut world)?, "a, b");
    Ok(())
}

#[test]
fn a_changed_key_is_sorted_by_the_end_of_the_frame() -> Test {
    let (mut world, root) = start();
    let field = world.spawn(root, (Field, children![at("a", 1.0), at("b", 2.0)]))?;
    frame(&mut world)?;
    let [a, b] = children(&world, field)[..] else {
        unreachable!()
    };
    world.get_mut::<Transform>(a)?.position.y = 3.0;
    assert_eq!(frame(&mut world)?, "a, b");
    assert_eq!(children(&world, field), [b, a]);
    assert_eq!(frame(&mut world)?, "b, a");
    Ok(())
}

#[test]
fn two_orderings_on_one_node_are_reported() -> Test {
    let error = refusal(order_under((Field, Mirror), ()));
    assert_says(&error, &["Field", "Mirror", "not used"]);
    Ok(())
}

#[test]
fn an_inconsistent_comparator_loses_no_child() -> Test {
    #[order_by(cmp = |a: &Number, b: &Number| {
        [Ordering::Less, Ordering::Equal, Ordering::Greater][scramble((a.0 * 500 + b.0) as usize) % 3]
    })]
    #[derive(Component)]
    struct Chaos;

    let (mut world, root) = start();
    let parent = world.spawn(root, Chaos)?;
    let all: Vec<_> = world
        .spawn_batch(parent, (0..500).map(|n| (Number(n), Tick("x"))))?
        .collect();
    for _ in 0..5 {
        assert_eq!(frame(&mut world)?.matches('x').count(), 500);
        let mut now = children(&world, parent);
        now.sort();
        assert_eq!(now, all);
    }
    Ok(())
}

#[test]
fn reordering_stays_within_a_priority_and_runs_no_hook() -> Test {
    let (mut world, root) = start();
    world.spawn(root, (Tick("sky"), Priority(-1)))?;
    world.spawn(root, (Tick("hud"), Priority(1)))?;
    let cards = ["a", "b", "c"].map(|name| (Tick(name), Life(name)));
    let cards: Vec<_> = world.spawn_batch(root, cards)?.collect();
    settled(&mut world)?;
    world.bring_to_front(cards[0])?;
    assert_eq!(frame(&mut world)?, "sky, b, c, a, hud");
    world.send_to_back(cards[2])?;
    assert_eq!(frame(&mut world)?, "sky, c, b, a, hud");
    world.move_to_index(cards[0], 2)?;
    assert_eq!(frame(&mut world)?, "sky, c, a, b, hud");
    world.move_to_index(cards[2], usize::MAX)?;
    assert_eq!(frame(&mut world)?, "sky, a, b, c, hud");

    let new = world.spawn(root, Tick("new"))?;
    world.send_to_back(new)?;
    assert_eq!(frame(&mut world)?, "sky, new, a, b, c, hud");
    Ok(())
}

#[test]
fn priorities_hold_while_one_child_comes_and_goes_many_times_in_a_settle() -> Test {
    let (mut world, root) = start();
    world.spawn(root, (Tick("c"), Priority(2)))?;
    world.spawn(root, (Tick("a"), Priority(-2)))?;
    let mut turns = 0;
    let restless = on(When::Mount, move |ctx| {
        turns += 1;
        assert_eq!(ctx.children(ctx.root()).count(), 4);
        if turns < 1000 {
            ctx.attach(ctx.root(), ctx.entity())?;
        }
        Ok(())
    });
    world.spawn(root, (Tick("d"), Priority(2)))?;
    world.spawn(root, (Tick("b"), restless))?;
    assert_eq!(frame(&mut world)?, "a, b, c, d");
    Ok(())
}

#[test]
fn components_run_by_order_then_name_whatever_their_history() -> Test {
    macro_rules! noting {
        ($($name:ident $order:literal)*) => {$(
            #[derive(Component)]
            #[component(order = $order)]
            struct $name;

            #[behavior]
            impl $name {
                fn update(&self) {
                    note(stringify!($name));
                }
            }
        )*};
    }
    noting!(A 1 B 0 C 0);

    let (mut world, root) = start();
    let pieced = world.spawn(root, C)?;
    world.insert(pieced, A)?;
    world.insert(pieced, B)?;
    world.spawn(root, (A, B, C))?;
    assert_eq!(frame(&mut world)?, "B, C, A, B, C, A");
    Ok(())
}

#[test]
fn a_batching_parent_updates_its_children_by_archetype_and_keeps_their_order() -> Test {
    #[derive(Component)]
    #[component(batch_children)]
    struct Swarm;

    let (mut world, root) = start();
    let members = children![Tick("a"), (Tick("b"), Tag), Tick("c"), (Tick("d"), Tag)];
    let swarm = world.spawn(root, (Swarm, members))?;
    assert_eq!(frame(&mut world)?, "a, c, b, d");
    let names = world.children_with::<Tick>(swarm).map(|(_, tick)| tick.0);
    assert_eq!(String::from_iter(names), "abcd");
    Ok(())
}

#[test]
fn reordering_a_node_whose_new_parent_has_just_gone_is_harmless() -> Test {
    #[derive(Component)]
    struct Raises(Entity);

    #[behavior]
    impl Raises {
        fn on_mount(&self, ctx: &mut Ctx) -> pleach::Result<()> {
            ctx.bring_to_front(self.0)
        }
    }

    let (mut world, root) = start();
    let parent = world.spawn(root, ())?;
    world.settle()?;
    world.despawn(parent);
    let raiser = world.spawn(root, ())?;
    let orphan = world.spawn(parent, ())?;
    world.insert(raiser, Raises(orphan))?;
    world.settle()?;
    assert!(!world.contains(orphan));
    Ok(())
}

#[test]
fn reading_a_registered_query_sorts_nothing() -> Test {
    #[y_sort]
    #[derive(Component)]
    #[component(queries(Transform))]
    struct Pen;

    let mut world = World::new();
    let pen = world.spawn_detached(Pen)?;
    for y in [1.0, 2.0] {
        // The second child comes to a cache that nobody has read, and is left out of it.
        world.spawn(pen, Transform::at(0.0, y))?;
        world.settle()?;
    }
    let before: Vec<Entity> = world.children(pen).collect();
    world.get_mut::<Transform>(before[0])?.position.y = 3.0;
    assert_eq!(world.children_with::<Transform>(pen).count(), 2);
    world.settle()?;
    assert!(world.children(pen).eq(before));
    Ok(())
}
