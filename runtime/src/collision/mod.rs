//! Collision detection.
//!
//! `shape` and `narrow` are geometry, and `broad` and `pairs` know only boxes and slots. `detector`
//! keeps a body for each hitbox, in the tree of the `index` that its `activity` calls for, or with one
//! of the `carriers`. `follow` learns what has moved, and `placement` copies that from the tree along
//! its `branches`. `search` finds the pairs, and `phase` turns them into events. `lifecycle` ends the
//! pairs of hitboxes that leave. `tiles` adds the cells of tile maps to all of these.
//! `solids` and `solid_moves` tell characters what is in their way.

mod aabb;
mod activity;
mod body;
mod branches;
mod broad;
mod carriers;
mod carry;
#[cfg(test)]
mod cost_tests;
mod decompose;
mod detector;
mod events;
mod follow;
mod hitbox;
mod index;
mod lifecycle;
mod narrow;
mod overlay;
mod pairs;
mod pending_ends;
mod phase;
mod placement;
mod pose;
mod query;
#[cfg(feature = "serde")]
mod saved_shape;
mod search;
mod shape;
mod shape_error;
mod solid_moves;
mod solids;
mod tiles;
mod verify;

use crate::base::reserve_total;

pub use self::events::{CollisionEnd, CollisionStart, CollisionStay};
pub(crate) use self::follow::follow;
pub use self::hitbox::{Hitbox, HitboxKind, Solidity};
pub(crate) use self::lifecycle::{has_hitboxes, install, refresh_hitboxes, shrink_to_fit};
pub use self::narrow::{Contact, Impact};
pub(crate) use self::overlay::annotate_hitbox;
pub(crate) use self::phase::detect_and_deliver;
pub(crate) use self::placement::owner_of;
pub use self::query::{Hit, HitboxQuery, RayHit};
pub(crate) use self::query::{hitboxes, touching};
pub use self::shape::CollisionShape;
pub use self::shape_error::ShapeError;
pub(crate) use self::solid_moves::{SolidMove, forget_solid_moves, solid_moves, track_solids};
pub(crate) use self::solids::{SolidPiece, for_each_solid};
pub(crate) use self::tiles::{CellRange, Piece, Tiles, read_tiles_with};
pub(crate) use self::verify::verify;

/// Counts steps of work, so that tests can tell how a cost grows without a clock.
#[inline(always)]
fn count_steps(_steps: usize) {
    #[cfg(test)]
    cost_tests::STEPS.set(cost_tests::STEPS.get() + _steps);
}
