//! `#[behavior]` gives each hook what it asks for.

use pleach::prelude::*;

use crate::{after_a_frame, log, logged};

#[derive(Component, Debug, PartialEq)]
struct Health(u32);

struct Poke(u32);

fn report_of_a_frame(bundle: impl Bundle) -> String {
    let mut world = World::new();
    world.spawn(world.root(), bundle).unwrap();
    world.update(1.0).unwrap_err().to_string()
}

#[test]
fn each_name_runs_at_its_own_time() {
    #[derive(Component)]
    struct Everything;
    #[behavior]
    impl Everything {
        fn on_unmount(&mut self) {
            log("on_unmount");
        }

        fn late_update(&mut self, dt: f32) {
            log(format!("late_update {dt}"));
        }

        fn update(&self, _dt: f32) {
            log("update");
        }

        fn on_mount(&mut self) {
            log("on_mount");
        }

        fn on_load(&mut self) {
            log("on_load");
        }
    }

    let (mut world, node) = after_a_frame(Everything);
    world.despawn(node);
    world.settle().unwrap();
    assert_eq!(
        logged(),
        [
            "on_load",
            "on_mount",
            "update",
            "late_update 0.5",
            "on_unmount"
        ]
    );
}

#[test]
fn parameters_come_in_any_order() {
    #[derive(Component)]
    struct Asks;
    #[behavior]
    impl Asks {
        fn update(
            &mut self,
            ctx: &mut Ctx,
            absent: Option<&mut Transform>,
            me: Entity,
            dt: f32,
            health: Option<&Health>,
        ) {
            assert_eq!(me, ctx.entity());
            log(format!("{absent:?} {dt} {health:?}"));
        }
    }

    after_a_frame((Asks, Health(2)));
    assert_eq!(logged(), ["None 0.5 Some(Health(2))"]);
}

#[test]
fn a_hook_may_take_sixteen_parameters() {
    #[derive(Component)]
    struct N<const I: u8>(u8);
    macro_rules! greedy {
        ($($name:ident $index:literal)*) => {
            #[derive(Component)]
            #[component($(requires(N::<$index>($index))),*)]
            struct Greedy;
            #[behavior]
            impl Greedy {
                fn on_load(&mut self, $($name: &mut N<$index>),*) {
                    log(format!("{:?}", [$($name.0),*]));
                }
            }
        };
    }
    greedy!(a 1 b 2 c 3 d 4 e 5 f 6 g 7 h 8 i 9 j 10 k 11 l 12 m 13 n 14 o 15);

    after_a_frame(Greedy);
    assert_eq!(logged(), [format!("{:?}", Vec::from_iter(1..=15))]);
}

#[test]
fn a_component_may_be_called_dt() {
    #[derive(Component)]
    struct DayTime(u8);
    #[derive(Component)]
    struct Clock;
    #[behavior]
    impl Clock {
        fn update(&mut self, dt: &DayTime) {
            log(dt.0);
        }
    }

    after_a_frame((Clock, DayTime(9)));
    assert_eq!(logged(), ["9"]);
}

#[test]
fn the_event_is_the_first_shared_reference_and_each_handler_gets_it() {
    #[derive(Component)]
    struct Target;
    #[behavior]
    impl Target {
        fn on_mount(&mut self, ctx: &Ctx) -> pleach::Result<()> {
            ctx.send(ctx.entity(), Poke(2))
        }

        #[on]
        fn hurt(&mut self, _: &Ctx, _: Entity, health: &mut Health, poke: &Poke) {
            health.0 -= poke.0;
        }

        #[pleach::on]
        fn update(&self, _: &Poke, health: &Health) {
            log(health.0);
        }
    }

    after_a_frame((Target, Health(5)));
    assert_eq!(logged(), ["3"]);
}

#[test]
fn any_error_is_reported_with_the_name_of_its_hook() {
    #[derive(Component)]
    struct Clumsy;
    #[behavior]
    impl Clumsy {
        fn on_load(&mut self) -> Result<(), &'static str> {
            Err("a string")
        }

        fn on_mount(&mut self, ctx: &Ctx) -> Result<(), Box<dyn std::error::Error>> {
            ctx.send(ctx.entity(), Poke(0))?;
            Err("a box".into())
        }

        fn update(&mut self) -> Result<(), impl std::error::Error + use<>> {
            "x".parse::<u8>().map(drop)
        }

        #[on]
        fn r#try(&mut self, _: &Poke) -> HookResult {
            Err(HookError::new("a message"))
        }
    }

    let report = report_of_a_frame(Clumsy);
    for (hook, error) in [
        ("on_load", "a string"),
        ("on_mount", "a box"),
        ("update", "invalid digit"),
        ("::try", "a message"),
    ] {
        let names_both = |line: &str| line.contains(hook) && line.contains(error);
        assert!(report.lines().any(names_both), "{report}");
    }
}

#[test]
fn a_double_borrow_behind_an_alias_is_an_error_and_the_hook_does_not_run() {
    type Life = Health;
    type Context<'w> = Ctx<'w>;
    type Me = Twice;
    #[derive(Component)]
    struct Twice;
    #[behavior]
    impl Twice {
        fn on_load(&mut self, _: &Me) {
            log("on_load");
        }

        fn on_mount(&mut self, _: &mut Ctx, _: &Context) {
            log("on_mount");
        }

        fn update(&mut self, _: &mut Health, _: Option<&Life>) {
            log("update");
        }
    }

    let report = report_of_a_frame((Twice, Health(1)));
    assert!(logged().is_empty());
    for hook in ["on_load", "on_mount", "update"] {
        assert!(report.contains(hook), "{report}");
    }
}

#[test]
fn a_hook_is_still_a_method() {
    #[derive(Component)]
    struct Poison(u32);
    #[behavior]
    impl Poison {
        fn update(&mut self, health: &mut Health) {
            health.0 -= self.0;
        }

        #[on]
        fn poked(&mut self, poke: &Poke) {
            self.0 += poke.0;
        }
    }

    let (mut poison, mut health) = (Poison(1), Health(9));
    poison.poked(&Poke(2));
    poison.update(&mut health);
    assert_eq!(health, Health(6));
}
