//! The entity stores of other libraries.

pleach_harness::table_components!(#[derive(bevy_ecs::component::Component)]);

mod bevy;
mod hecs;
mod sparsey;

pub use self::bevy::Bevy;
pub use self::hecs::Hecs;
pub use self::sparsey::Sparsey;

#[inline]
fn eight(i: u32) -> (A, B, C, D, E, F, G, H) {
    (
        A::of(i),
        B::of(i),
        C::of(i),
        D::of(i),
        E::of(i),
        F::of(i),
        G::of(i),
        H::of(i),
    )
}
