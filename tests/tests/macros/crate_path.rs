//! `crate = path`, for a renamed dependency or a facade.
//!
//! In this test crate the runtime is also there under its own name. The example in the docs of
//! `#[derive(Component)]` takes that name away.

use crate::{after_a_frame, logged};

pub mod facade {
    pub use pleach as engine;
}

macro_rules! library_component {
    ($name:ident) => {
        #[$crate::crate_path::facade::engine::y_sort]
        #[derive($crate::crate_path::facade::engine::Component)]
        #[component(crate = $crate::crate_path::facade::engine)]
        struct $name;

        #[$crate::crate_path::facade::engine::behavior(crate = $crate::crate_path::facade::engine)]
        impl $name {
            fn update(&mut self, dt: f32) {
                $crate::log(dt);
            }
        }
    };
}

#[test]
fn a_facades_own_macro_may_pass_its_crate() {
    library_component!(Sheep);

    #[derive(facade::engine::Bundle)]
    #[bundle(crate = self::facade::engine)]
    struct Flock(Sheep);

    after_a_frame(Flock(Sheep));
    assert_eq!(logged(), ["0.5"]);
}
