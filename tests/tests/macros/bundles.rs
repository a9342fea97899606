//! `#[derive(Bundle)]`.

use pleach::prelude::*;

use crate::after_a_frame;

#[derive(Component, Default)]
struct N<const I: usize>(usize);

#[test]
fn bundles_nest_and_carry_priority_and_children() {
    #[derive(Bundle)]
    struct Nothing;
    #[derive(Bundle)]
    struct Pair(N<1>, (N<2>, Nothing));
    #[derive(Bundle)]
    struct Prefab<C = ()>
    where
        C: Sized,
    {
        r#type: Pair,
        #[cfg(not(test))]
        missing: Missing,
        priority: Priority,
        children: C,
    }

    let (world, node) = after_a_frame(Prefab {
        r#type: Pair(N(10), (N(20), Nothing)),
        priority: Priority(4),
        children: children![N::<3>(30), Nothing],
    });
    assert_eq!(world.get::<N<1>>(node).unwrap().0, 10);
    assert_eq!(world.get::<N<2>>(node).unwrap().0, 20);
    assert_eq!(world.priority(node), Some(4));
    assert_eq!(world.child_count(node), 2);
}

#[test]
fn a_bundle_may_be_longer_than_a_tuple() {
    macro_rules! check {
        ($($index:literal)*) => {
            #[derive(Bundle)]
            struct Long($(N<$index>),*);

            let (world, node) = after_a_frame(Long($(N($index)),*));
            $(assert_eq!(world.get::<N<$index>>(node).unwrap().0, $index);)*
        };
    }
    check!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17);
}

#[test]
fn a_component_in_two_fields_is_refused_by_name() {
    #[derive(Bundle, Default)]
    struct Twice(Transform, (N<1>, Transform));

    let error = World::new().spawn_detached(Twice::default()).unwrap_err();
    assert!(error.to_string().contains("Transform"), "{error}");
}
