//! Keeping each body's box in the right tree of the index, as it moves, wakes and comes to rest.

use std::borrow::Cow;

use glam::{Affine2, Vec2};

use super::aabb::Aabb;
use super::body::{Activity, Body, Lost};
use super::detector::Detector;
use super::placement::Rows;
use super::pose::Pose;
use super::{Hitbox, HitboxKind, count_steps};
use crate::base::recycle;
use crate::tree::NodeId;

/// A still body counts as moving once it changes in two phases that are no further apart than this.
const WAKE_WITHIN: u32 = 4;

/// A moving body counts as still once it has rested for this many phases. Each is checked as often.
const SLEEP_AFTER: u32 = 32;

impl Detector {
    /// Puts an absent body in the index, where queries find it at once.
    pub(super) fn enter(&mut self, slot: usize, bounds: Aabb) {
        let group = self.index.group_for(self.bodies[slot].filter());
        self.index.forest.insert(group.still, slot as u32, bounds);
        self.mark_changed(slot);
    }

    /// Takes a body out of the index. The next phase ends its pairs, unless it is back by then.
    pub(super) fn withdraw(&mut self, slot: usize) {
        if let Cow::Owned(shape) = self.shape_of(&self.bodies[slot]) {
            self.bodies[slot].shape = shape;
        }
        self.bodies[slot].activity = Activity::Absent;
        self.index.forest.remove(slot as u32);
        self.pairs.watch_all_of(slot);
    }

    /// Has the next phase look for the pairs of a body that is in a tree of still ones.
    pub(super) fn mark_changed(&mut self, slot: usize) {
        let body = &mut self.bodies[slot];
        body.activity = Activity::Changed;
        if !std::mem::replace(&mut body.listed.changed, true) {
            self.changed.push(slot as u32);
        }
    }

    /// Has the next phase look for a body's pairs, wherever it is.
    pub(super) fn search_again(&mut self, slot: usize) {
        if let Some(id) = self.carrier_of(&self.bodies[slot]) {
            self.carriers.change(id);
        } else if self.bodies[slot].activity == Activity::Still {
            self.mark_changed(slot);
            self.pairs.watch_all_of(slot);
        }
    }

    /// Copies a hitbox that is not carried into the world. The index needs a commit afterwards.
    #[inline(always)]
    pub(super) fn place(&mut self, slot: usize, hitbox: &Hitbox, pose: &Pose) {
        count_steps(1);
        let body = &mut self.bodies[slot];
        if body.is_tiles | hitbox.tiles {
            return self.place_tiles(slot, hitbox, pose);
        }
        let is_plain = body.has_filter_of(hitbox) && !hitbox.swept && body.swept_from.is_none();
        let (bounds, has_moved) = body.shape.place(&hitbox.shape, pose);
        if is_plain && !has_moved {
            return;
        }
        if is_plain && body.activity == Activity::Moving && bounds.is_finite() {
            body.moved_at = self.phase;
            self.index.forest.set(slot as u32, bounds);
        } else {
            self.update_index(slot, hitbox, has_moved);
        }
    }

    /// Goes on from `row` through a table in which only the transforms have been written, for as long
    /// as the rows are the common sort: unswept boxes or circles under one parent, which are still or
    /// were moving already. Returns the first row that is not.
    #[inline(never)]
    pub(super) fn place_siblings(
        &mut self,
        rows: Rows<'_>,
        mut row: usize,
        parent: NodeId,
        above: &Affine2,
    ) -> usize {
        let len = rows.entities.len();
        let (transforms, hitboxes) = (&rows.transforms[..len], &rows.hitboxes[..len]);
        let (slots, bodies) = (&self.slots[..], &mut self.bodies[..]);
        let (above, phase, mut leaves) = (*above, self.phase, self.index.forest.leaves());
        // After some churn the bodies are in no particular order, so those of a long table are asked
        // for ahead of time.
        let (first_body, lead) = (bodies.as_ptr(), if len > 1024 { 8 } else { len });
        while row < len
            && let Some(&slot) = slots.get(rows.entities[row].get())
            && let Some(body) = bodies.get_mut(slot as usize)
            && body.parent == parent
            && body.swept_from.is_none()
            && body.shape.is_box_or_round()
        {
            count_steps(1);
            let ahead = rows
                .entities
                .get(row + lead)
                .and_then(|entity| slots.get(entity.get()));
            if let Some(&ahead) = ahead {
                Body::prefetch(first_body, ahead);
            }
            let pose = transforms[row].under(&above).into();
            let placement = hitboxes[row].shape.placement(&pose);
            if !body.shape.is_at(&placement) {
                let bounds = placement.bounds(body.shape.is_round());
                if body.activity != Activity::Moving || !bounds.is_finite() {
                    break;
                }
                body.shape.move_to(&placement);
                body.moved_at = phase;
                leaves.set(slot, bounds);
            } else if body.activity == Activity::Carried {
                break;
            }
            row += 1;
        }
        row
    }

    #[inline(never)]
    pub(super) fn update_index(&mut self, slot: usize, hitbox: &Hitbox, has_moved: bool) {
        if !self.bodies[slot].has_filter_of(hitbox) {
            self.withdraw(slot);
            self.bodies[slot].take_filter_of(hitbox);
        }
        let Some(bounds) = self.reach(slot, hitbox, self.bodies[slot].shape.aabb()) else {
            return self.withdraw(slot);
        };
        let (body, forest) = (&mut self.bodies[slot], &self.index.forest);
        let is_absent = body.activity == Activity::Absent;
        let is_sweeping = body.motion(&body.shape) != Vec2::ZERO;
        if !(is_absent || has_moved || is_sweeping || forest.bounds(slot as u32) != bounds) {
            return;
        }
        let rest = (self.phase).wrapping_sub(std::mem::replace(&mut body.moved_at, self.phase));
        if body.activity == Activity::Moving {
            return self.index.forest.set(slot as u32, bounds);
        }
        if body.activity == Activity::Still {
            self.pairs.watch_all_of(slot);
        }
        if is_absent {
            let group = self.index.group_for(body.filter());
            (self.index.forest).insert_later(group.still, slot as u32, bounds);
            self.mark_changed(slot);
        } else if (1..=WAKE_WITHIN).contains(&rest) {
            body.activity = Activity::Moving;
            if !std::mem::replace(&mut body.listed.moving, true) {
                self.moving.push(slot as u32);
            }
            let group = self.index.group_for(body.filter());
            self.index.forest.remove(slot as u32);
            (self.index.forest).insert_later(group.moving, slot as u32, bounds);
        } else {
            self.index.forest.set(slot as u32, bounds);
            self.mark_changed(slot);
        }
    }

    /// Returns the box round all that a body could collide with, given that of its shape.
    pub(super) fn reach(&mut self, slot: usize, hitbox: &Hitbox, bounds: Aabb) -> Option<Aabb> {
        let body = &mut self.bodies[slot];
        let (motion, from) = (body.motion(&body.shape), body.swept_from.take());
        if hitbox.kind == HitboxKind::Disabled {
            self.solid_moves.forget(slot);
            return None;
        }
        if !bounds.is_finite() {
            if body.lost == Lost::No {
                body.lost = Lost::Unreported;
                self.lost.push(slot as u32);
            }
            return None;
        }
        body.lost = Lost::No;
        if !hitbox.swept || hitbox.tiles {
            return Some(bounds);
        }
        let swept = bounds.union(bounds.translated(-motion));
        let jumped = std::mem::replace(&mut body.jumps, hitbox.jumps) != hitbox.jumps;
        let from = from.filter(|_| !jumped && swept.is_finite());
        body.swept_from = from.or(Some(body.shape.origin));
        self.list_if_swept(slot);
        Some(if from.is_some() { swept } else { bounds })
    }

    #[inline]
    pub(super) fn list_if_swept(&mut self, slot: usize) {
        let body = &mut self.bodies[slot];
        if body.swept_from.is_some() && !std::mem::replace(&mut body.listed.swept, true) {
            self.swept.push(slot as u32);
        }
    }

    #[inline]
    pub(super) fn commit(&mut self) {
        self.index.forest.commit();
        self.carriers.commit(&self.index.forest);
    }

    /// Notes that every pair has been found, and moves some bodies at rest to the still trees.
    pub(super) fn finish_search(&mut self) {
        for slot in self.changed.drain(..) {
            let body = &mut self.bodies[slot as usize];
            body.listed.changed = false;
            if body.activity == Activity::Changed {
                body.activity = Activity::Still;
            }
        }
        recycle(&mut self.changed);
        self.carriers.forget_changes();
        for _ in 0..self.moving.len().div_ceil(SLEEP_AFTER as usize) {
            if self.next_to_sleep >= self.moving.len() {
                self.next_to_sleep = 0;
            }
            let slot = self.moving[self.next_to_sleep];
            let body = &mut self.bodies[slot as usize];
            if body.activity == Activity::Moving {
                if self.phase.wrapping_sub(body.moved_at) < SLEEP_AFTER {
                    self.next_to_sleep += 1;
                    continue;
                }
                body.activity = Activity::Still;
                let (group, forest) = (self.index.group_for(body.filter()), &mut self.index.forest);
                let bounds = forest.bounds(slot);
                forest.remove(slot);
                forest.insert_later(group.still, slot, bounds);
            }
            body.listed.moving = false;
            self.moving.swap_remove(self.next_to_sleep);
        }
        self.index.forest.commit();
        self.phase = self.phase.wrapping_add(1);
    }
}
