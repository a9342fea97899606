//! The entity stores of other libraries.

pleach_harness::table_components!(#[derive(bevy_ecs::component::Component)]);

mod bevy;
mod hecs;
mod sparsey;

pub use self::bevy::Bevy;
pub use self::hecs::Hecs;
pub use self::sparsey::Sparsey;
