//! Finds the bounding boxes that overlap, without trying every pair.
//!
//! The plane is cut into horizontal bands, and each band is swept along x. A box is entered in
//! the one or two bands that it lies across; one that is too tall for that goes to a tier of
//! taller bands. The entries stay sorted from one update to the next, so that keeping them in
//! order is close to linear work.

mod bands;
mod columns;
mod order;
mod ring;
mod search;
mod sweep;
#[cfg(test)]
mod tests;

use self::bands::{FEW_BOXES, Spacing};
use self::columns::Columns;
use self::order::Order;
use self::sweep::Queues;
use super::aabb::Aabb;

/// How many updates may pass before the band height is checked against the boxes again.
const REVIEW_EVERY: u32 = 16;

/// A set of boxes, each known by its index in the slice given to [`update`](Self::update).
#[derive(Default)]
pub(super) struct Broadphase {
    spacing: Spacing,
    order: Order,
    columns: Columns,
    queues: Queues,
    updates_since_review: u32,
}

impl Broadphase {
    /// Takes in where the boxes are now. Each is finite or empty, and the slice never shrinks.
    pub fn update(&mut self, boxes: &[Aabb]) {
        if !(boxes.len() <= FEW_BOXES && self.order.repair_few(boxes)) {
            self.reorder(boxes);
        }
        self.columns.fill(self.order.entries(), boxes);
    }

    fn reorder(&mut self, boxes: &[Aabb]) {
        self.order.assign_bands(boxes, self.spacing);
        self.updates_since_review += 1;
        if self.order.arrivals() > boxes.len() / 8 || self.updates_since_review >= REVIEW_EVERY {
            self.updates_since_review = 0;
            if let Some(spacing) = self.spacing.review(boxes) {
                self.spacing = spacing;
                self.order.clear();
                self.order.assign_bands(boxes, spacing);
            }
        }
        self.order.repair(boxes);
    }
}

/// Counts steps of work, so that tests can hold a layout to near-linear cost without a clock.
#[inline(always)]
fn count_steps(_steps: usize) {
    #[cfg(test)]
    tests::STEPS.set(tests::STEPS.get() + _steps);
}
