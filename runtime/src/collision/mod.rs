//! Collision detection.

mod aabb;
mod broad;
mod narrow;
mod shape;
mod shape_error;

pub use self::narrow::{Contact, Impact};
pub use self::shape::CollisionShape;
pub use self::shape_error::ShapeError;
