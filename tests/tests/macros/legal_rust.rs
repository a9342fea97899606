//! However a type or a hook is legally written, the hook runs.

use std::fmt::{Debug, Display};
use std::marker::PhantomData;
use std::rc::Rc;

use pleach::prelude::*;

use crate::{after_a_frame, log, logged};

#[derive(Component, Default, Debug, PartialEq)]
struct Health(u32);

struct Poke(u32);

#[test]
fn every_shape_of_type_is_a_component() {
    #[derive(Component)]
    struct Unit;
    #[derive(Component)]
    struct Tuple(Rc<u8>);
    #[derive(Component)]
    #[repr(C, packed)]
    struct Named {
        count: u32,
    }
    #[derive(Component, Debug, PartialEq)]
    enum Mood {
        Calm,
        Cross { at: u8 },
    }
    #[behavior]
    impl Mood {
        fn update(&mut self, _: &Unit, tuple: &Tuple, named: &mut Named) {
            *self = Self::Cross { at: *tuple.0 };
            named.count += 1;
        }
    }

    let (world, node) = after_a_frame((Unit, Tuple(Rc::new(7)), Named { count: 1 }, Mood::Calm));
    assert_eq!(*world.get::<Mood>(node).unwrap(), Mood::Cross { at: 7 });
    assert_eq!({ world.get::<Named>(node).unwrap().count }, 2);
}

#[test]
fn generics_may_have_defaults_and_where_clauses() {
    #[derive(Component)]
    #[component(behavior)]
    struct Stack<T: Clone = u8, const N: usize = 2>([T; N])
    where
        T: Debug;
    #[behavior]
    impl<T: Clone, const N: usize> Stack<T, N>
    where
        T: Debug,
    {
        fn update(&mut self) {
            log(format!("{:?}", self.0));
        }
    }

    let by_default: Stack = Stack([1, 2]);
    after_a_frame(by_default);
    after_a_frame(Stack(["a"]));
    assert_eq!(logged(), ["[1, 2]", "[\"a\"]"]);
}

#[test]
fn a_generic_type_without_hooks_needs_no_option() {
    #[derive(Component)]
    struct Tag<T: ?Sized>(PhantomData<T>);

    let (world, node) = after_a_frame(Tag::<str>(PhantomData));
    assert!(world.get::<Tag<str>>(node).is_ok());
    assert!(world.get::<Tag<u8>>(node).is_err());
}

#[test]
fn a_block_may_have_narrower_bounds_than_its_type() {
    #[derive(Component)]
    #[component(behavior)]
    struct Echo<T>(PhantomData<T>);
    #[behavior]
    impl<T: Component + Debug> Echo<T> {
        fn update(&mut self, other: &T) {
            log(format!("{other:?}"));
        }
    }

    after_a_frame((Echo::<Health>(PhantomData), Health(3)));
    assert_eq!(logged(), ["Health(3)"]);
}

#[test]
fn each_argument_may_have_a_block_of_its_own() {
    #[derive(Component)]
    #[component(behavior)]
    struct Slot<T>(T);
    type Flag = Slot<bool>;
    #[behavior]
    impl Slot<u8> {
        fn update(&mut self) {
            log(self.0 + 1);
        }
    }
    #[behavior]
    impl Flag {
        fn update(&mut self) {
            log(!self.0);
        }
    }

    after_a_frame(Slot(1_u8));
    after_a_frame(Slot(true));
    assert_eq!(logged(), ["2", "false"]);
}

#[test]
fn a_type_with_a_lifetime_is_a_component_where_it_is_static() {
    #[derive(Component)]
    struct Caption<'a>(&'a str);
    #[behavior]
    impl Caption<'_> {
        fn update(&mut self) {
            log(self.0);
        }
    }

    after_a_frame(Caption("hello"));
    assert_eq!(logged(), ["hello"]);
}

#[test]
fn a_private_block_in_another_module_is_found() {
    #[derive(Component)]
    struct Here;
    mod elsewhere {
        #[derive(pleach::Component)]
        pub(super) struct There;
        mod deeper {
            #[pleach::behavior]
            impl super::There {
                fn update(&mut self) {
                    crate::log("there");
                }
            }
        }
    }

    after_a_frame((Here, elsewhere::There));
    assert_eq!(logged(), ["there"]);
}

#[test]
fn parameters_may_be_aliases() {
    type Seconds = f32;
    type Life = Health;
    type MaybeMoved<'a> = Option<&'a mut Transform>;
    type Context<'a, 'w> = &'a mut Ctx<'w>;
    type Poked<'a> = &'a Poke;
    type Outcome = pleach::Result<()>;

    #[derive(Component)]
    struct Aliased;
    #[behavior]
    impl Aliased {
        fn update(&mut self, dt: Seconds, life: &Life, moved: MaybeMoved, ctx: Context) -> Outcome {
            log(format!("{dt} {} {}", life.0, moved.is_some()));
            ctx.send(ctx.entity(), Poke(4)).unwrap();
            Ok(())
        }

        #[on]
        fn poked(&mut self, poke: Poked) {
            log(poke.0);
        }
    }

    after_a_frame((Aliased, Health(3)));
    assert_eq!(logged(), ["0.5 3 false", "4"]);
}

#[test]
fn names_may_be_raw() {
    #[derive(Component)]
    #[component(r#order = 1)]
    #[allow(non_camel_case_types)]
    struct r#struct;
    #[behavior]
    impl r#struct {
        fn r#update(&mut self, r#dt: f32, r#fn: &mut Ctx) {
            log(dt);
            r#fn.send(r#fn.entity(), Poke(1)).unwrap();
        }

        #[on]
        fn r#match(&mut self, r#type: &Poke) {
            log(r#type.0);
        }
    }

    after_a_frame(r#struct);
    assert_eq!(logged(), ["0.5", "1"]);
}

#[test]
fn parameters_may_be_patterns() {
    #[derive(Component)]
    struct Healer;
    #[behavior]
    impl Healer {
        fn update(&mut self, mut dt: f32, Health(points): &mut Health, ctx: &Ctx, _: Entity) {
            dt *= 4.0;
            *points += dt as u32;
            ctx.send(ctx.entity(), Poke(10)).unwrap();
        }

        #[on]
        fn poked(&mut self, &Poke(by): &Poke, whole @ &mut Health(_): &mut Health) {
            whole.0 += by;
        }
    }

    let (world, node) = after_a_frame((Healer, Health(1)));
    assert_eq!(world.get::<Health>(node).unwrap().0, 13);
}

#[test]
fn lifetimes_and_the_receiver_may_be_spelt_out() {
    #[derive(Component)]
    struct Formal;
    #[behavior]
    impl Formal {
        #![allow(clippy::needless_lifetimes, clippy::needless_arbitrary_self_type)]
        #![allow(clippy::unused_unit)]

        pub(crate) const fn late_update(self: &Self) -> () {}

        fn update<'a, 'w: 'a>(self: &'a mut Self, _: &'a mut Ctx<'w>, health: Option<&'a Health>)
        where
            Self: Sized,
        {
            log(health.unwrap().0);
        }
    }

    after_a_frame((Formal, Health(2)));
    assert_eq!(logged(), ["2"]);
}

#[test]
fn cfg_chooses_hooks_parameters_and_fields() {
    #[derive(Component)]
    #[cfg_attr(test, component(requires(Health)))]
    struct Chosen {
        #[cfg(not(test))]
        missing: Missing,
    }
    #[behavior]
    impl Chosen {
        #[cfg(not(test))]
        fn on_load(&mut self, _: &Missing) {}

        #[cfg(test)]
        fn on_load(&mut self) {
            log("load");
        }

        #[cfg_attr(test, cfg(not(test)))]
        fn on_mount(&mut self) {
            log("mount");
        }

        fn update(
            &mut self,
            #[cfg(not(test))] _: &Missing,
            #[cfg(test)] health: &Health,
            ctx: &Ctx,
        ) {
            log(health.0);
            ctx.send(ctx.entity(), Poke(5)).unwrap();
        }

        #[cfg_attr(test, on, inline)]
        fn poked(&mut self, poke: &Poke) {
            log(poke.0);
        }

        #[cfg(not(test))]
        fn not_a_hook() {}

        #[cfg(not(test))]
        fn update_subtree(_: &mut Subtree<Self>, _: f32) {}
    }

    after_a_frame(Chosen {});
    assert_eq!(logged(), ["load", "0", "5"]);
}

#[test]
fn macro_rules_may_write_every_part() {
    macro_rules! healer {
        ($(#[$attr:meta])* $vis:vis $name:ident, $hook:ident, $target:ty, $by:expr, $($item:item)*) => {
            $(#[$attr])*
            #[derive(Component)]
            #[component(requires($target), order = $by)]
            $vis struct $name;

            #[behavior]
            impl $name {
                $vis fn $hook(&mut self, target: &mut $target, dt: f32, ctx: &Ctx) {
                    target.0 += $by * 2 + dt as u32;
                    ctx.send(ctx.entity(), Poke(target.0)).unwrap();
                }

                $($item)*
            }
        };
    }
    healer! {
        #[y_sort]
        Healer, update, Health, 1 + 2,
        #[on]
        fn poked(&mut self, poke: &Poke) {
            log(poke.0);
        }
    }

    macro_rules! with_behavior {
        ($item:item) => {
            #[behavior]
            $item
        };
    }
    macro_rules! handler {
        ($ty:ty, #[$mark:meta] $event:ty, $body:block) => {
            with_behavior! {
                impl $ty {
                    #[$mark]
                    fn handle(&mut self, _: $event) $body
                }
            }
        };
    }
    #[derive(Component)]
    #[component(order = 9)]
    struct Witness;
    handler!(
        Witness,
        #[on]
        &Poke,
        { log("seen") }
    );

    after_a_frame((Healer, Witness));
    assert_eq!(logged(), ["6", "seen"]);
}

#[test]
fn a_generic_handler_takes_a_generic_event() {
    #[derive(Component)]
    #[component(behavior)]
    struct Relay<E>(E);
    #[behavior]
    impl<E: Display + Copy + 'static> Relay<E> {
        fn update(&mut self, ctx: &Ctx) {
            ctx.send(ctx.entity(), self.0).unwrap();
        }

        #[on]
        fn heard(&mut self, event: &E) {
            log(event);
        }
    }

    after_a_frame(Relay("word"));
    assert_eq!(logged(), ["word"]);
}
