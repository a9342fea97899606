//! Getting out of solids.

use glam::DVec2;

use super::character::Character;
use super::hull::Bounds;
use super::surroundings::{Contact, PieceFilter};

/// A push that would move a character more than this many times as far, to slip out of a wedge, crushes it.
const MOST_SLIP: f64 = 4.0;

/// A way out of the rock is looked for within this many times the character's size.
const FURTHEST_ESCAPE: f64 = 4.0;

/// Whether a way out may lead through solids that the character is not in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Escape {
    Open,
    ThroughAnything,
}

impl Character<'_> {
    /// Is pushed by some distance, along any surface that is in the way. Returns how far it fell short.
    pub fn shove(&mut self, push: DVec2, among: PieceFilter) -> f64 {
        let Some(direction) = push.try_normalize() else {
            return 0.0;
        };
        let (mut motion, mut depth) = (push, push.length());
        for _ in 0..4 {
            let Some((contact, left)) = self.go(motion, among) else {
                return 0.0;
            };
            depth *= left;
            let along = direction.reject_from_normalized(contact.normal);
            if along.length() * MOST_SLIP < 1.0 {
                break;
            }
            motion = along * (depth / along.length_squared());
        }
        depth
    }

    /// Is pushed out by what it overlaps, without passing through anything else. If there is no room,
    /// it stays, and returns the overlap.
    pub fn squeeze_out(&mut self, among: PieceFilter) -> Option<Contact> {
        let (start, tolerance) = (self.position, self.near.tolerance);
        let first = self.near.deepest(start, tolerance / 2.0, among)?;
        let mut overlap = first;
        for _ in 0..4 {
            self.shove(overlap.normal * -overlap.gap, among);
            overlap = self.near.deepest(self.position, tolerance / 2.0, among)?;
        }
        if overlap.gap >= -tolerance {
            return None;
        }
        self.position = start;
        Some(first)
    }

    /// Moves to the nearest free place, if it is inside a solid. One that finds none is crushed.
    pub fn leave_overlaps(&mut self) {
        let (start, tolerance) = (self.position, self.near.tolerance);
        if self.mover.crushed_by.is_some() {
            return;
        }
        let Some(overlap) = self.near.deepest(start, tolerance / 2.0, PieceFilter::All) else {
            return;
        };
        let is_free = self.squeeze_out(PieceFilter::All).is_none();
        let distance = self.position.distance(start);
        if is_free && distance <= tolerance - overlap.gap {
            return;
        }
        // The shortest way out of one piece led into the next, as it does among tiles.
        let limit = if is_free {
            distance
        } else {
            FURTHEST_ESCAPE * self.near.size
        };
        let mut escape = self.shortest_escape(start, limit, Escape::Open);
        if escape.is_none() && !is_free {
            escape = self.shortest_escape(start, limit, Escape::ThroughAnything);
        }
        match escape {
            Some(escape) => self.position = start + escape,
            None if is_free => {}
            None => self.crush(&overlap),
        }
    }

    /// Goes back on top of the one-way floor that it stood on, if it has sunk in by no more than its size,
    /// as by growing or tilting, and there is room.
    pub fn climb_out_of_floor(&mut self) {
        let floor = self.mover.floor.filter(|floor| floor.hit.is_one_way);
        let (Some(floor), Some(upright)) = (floor, self.upright) else {
            return;
        };
        let start = self.position;
        if let Some(depth) = self.near.depth_in_floor(start, &floor, upright.up)
            && depth <= self.near.size
            && self
                .go(upright.up * depth, PieceFilter::AllButOneWay)
                .is_some()
        {
            self.position = start;
        }
    }

    pub fn crush(&mut self, contact: &Contact) {
        self.mover.crushed_by = Some(self.describe(contact, self.kind_of(contact)));
    }

    /// Returns the shortest straight way out of every solid that is shorter than `limit`.
    fn shortest_escape(&mut self, start: DVec2, mut limit: f64, way: Escape) -> Option<DVec2> {
        self.near
            .cover(Bounds::between(start, start).grown(limit), 0.0);
        let up = self.upright.map_or(DVec2::NEG_Y, |upright| upright.up);
        let near = &self.near;
        let sides = near.around(start).flat_map(|obstacle| obstacle.normals());
        let eight_ways = [up, up.perp(), -up.perp(), -up]
            .into_iter()
            .flat_map(|axis| [axis, (axis + axis.perp()).normalize()]);
        let mut best = None;
        for direction in eight_ways.chain(sides) {
            let mut distance = 0.0;
            while distance < limit {
                let place = start + direction * distance;
                let Some(obstacle) = near.around(place).next() else {
                    if way == Escape::ThroughAnything
                        || !near.enters_another(start, direction, distance)
                    {
                        (best, limit) = (Some(direction * distance), distance - near.tolerance);
                    }
                    break;
                };
                distance += obstacle.exit(place, direction).max(near.tolerance / 2.0);
            }
        }
        best
    }
}
