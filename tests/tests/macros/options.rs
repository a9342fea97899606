//! The options of `#[derive(Component)]`.

use std::fmt::Display;
use std::marker::PhantomData;

use pleach::prelude::*;

use crate::{after_a_frame, log, logged};

#[derive(Component, Default, Debug, PartialEq)]
struct Health(u32);

#[derive(Component, Debug, PartialEq)]
enum Team {
    Red,
}

#[derive(Component, Debug, PartialEq)]
struct Speed {
    top: u32,
}

#[test]
fn a_requirement_is_a_type_an_assignment_or_an_expression() {
    #[derive(Component)]
    #[component(requires(Health, Team = Team::Red), requires(Speed { top: Self::TOP },))]
    #[component(requires(Transform::at(1.0, 2.0), Name = Name::new("runner")))]
    struct Runner;
    impl Runner {
        const TOP: u32 = 8;
    }

    let (world, node) = after_a_frame(Runner);
    assert_eq!(world.get::<Health>(node).unwrap(), &Health(0));
    assert_eq!(world.get::<Team>(node).unwrap(), &Team::Red);
    assert_eq!(world.get::<Speed>(node).unwrap(), &Speed { top: 8 });
    assert_eq!(world.get::<Transform>(node).unwrap().position.y, 2.0);
    assert_eq!(world.get::<Name>(node).unwrap().as_str(), "runner");
}

#[test]
fn requirements_are_transitive_and_an_explicit_value_wins() {
    #[derive(Component, Default)]
    #[component(requires(Health(3)))]
    struct Animal;
    #[derive(Component)]
    #[component(requires(Animal))]
    struct Sheep;

    let (world, node) = after_a_frame(Sheep);
    assert_eq!(world.get::<Health>(node).unwrap(), &Health(3));
    let (world, node) = after_a_frame((Sheep, Health(7)));
    assert_eq!(world.get::<Health>(node).unwrap(), &Health(7));
}

#[test]
fn generic_types_may_require_each_other() {
    #[derive(Component, Default)]
    #[component(requires(Egg<T>))]
    struct Hen<T: Default>(T);
    #[derive(Component, Default)]
    #[component(requires(Hen<T>))]
    struct Egg<T: Default>(T);

    let (world, node) = after_a_frame(Hen(4_u8));
    assert_eq!(world.get::<Hen<u8>>(node).unwrap().0, 4);
    assert_eq!(world.get::<Egg<u8>>(node).unwrap().0, 0);
}

#[test]
fn a_type_parameter_may_be_required_and_queried() {
    #[derive(Component)]
    #[component(requires(T), queries(T))]
    struct Needs<T>(PhantomData<T>);

    let (world, node) = after_a_frame((Needs::<Health>(PhantomData), children![Health(1), ()]));
    assert!(world.has::<Health>(node));
    assert_eq!(world.children_with::<Health>(node).count(), 1);
}

#[test]
fn order_ranks_the_components_of_a_node() {
    #[derive(Component)]
    #[component(behavior, order = -N)]
    struct Step<const N: i32>;
    #[behavior]
    impl<const N: i32> Step<N> {
        fn update(&mut self) {
            log(N);
        }
    }

    after_a_frame((Step::<1>, Step::<3>, Step::<2>));
    assert_eq!(logged(), ["3", "2", "1"]);
}

#[test]
fn children_are_found_by_the_traits_they_implement() {
    trait Enemy {
        fn describe(&self) -> String;
        fn hurt(&mut self);
    }
    type AnyEnemy = dyn Enemy;

    #[derive(Component)]
    #[component(implements(AnyEnemy))]
    struct Wolf(u32);
    impl Enemy for Wolf {
        fn describe(&self) -> String {
            format!("wolf {}", self.0)
        }
        fn hurt(&mut self) {
            self.0 -= 1;
        }
    }

    #[derive(Component)]
    #[component(implements(dyn Enemy, dyn std::any::Any + Send))]
    struct Ghost<T>(T);
    impl<T: Display> Enemy for Ghost<T> {
        fn describe(&self) -> String {
            format!("ghost {}", self.0)
        }
        fn hurt(&mut self) {}
    }

    #[derive(Component)]
    #[component(queries(AnyEnemy, Wolf, dyn std::any::Any + Send))]
    struct Forest;

    let (mut world, forest) = after_a_frame((Forest, children![Ghost('g'), Health(1), Wolf(2)]));
    world
        .children_as_mut::<dyn Enemy>(forest)
        .for_each(|(_, enemy)| enemy.hurt());
    let enemies = world.children_as::<dyn Enemy>(forest);
    let enemies: Vec<String> = enemies.map(|(_, enemy)| enemy.describe()).collect();
    assert_eq!(enemies, ["ghost g", "wolf 1"]);
    assert_eq!(
        world
            .children_as::<dyn std::any::Any + Send>(forest)
            .count(),
        1
    );
}

#[test]
fn batch_children_groups_updates_by_archetype() {
    #[derive(Component)]
    #[component(batch_children)]
    struct Swarm;
    #[derive(Component)]
    struct Bee(u8);
    #[behavior]
    impl Bee {
        fn update(&mut self) {
            log(self.0);
        }
    }

    after_a_frame((Swarm, children![Bee(1), (Bee(2), Health(0)), Bee(3)]));
    let order = logged().concat();
    assert!(["132", "213"].contains(&&*order), "{order}");
}
