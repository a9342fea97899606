//! Any convex shape against any other, by growing a polygon inside their difference.
//!
//! The difference is the set of moves that make `a` overlap `b`. The shapes overlap if it holds
//! the origin, and the nearest point of its edge is the shortest way apart.

use glam::Vec2;

use super::{Contact, outward};
use crate::collision::CollisionShape;
use crate::collision::aabb::ROUNDING;

/// The most corners that the polygon grows to. Only near-concentric curves use them all, and
/// for those every direction is about as good as the best.
const MAX_CORNERS: usize = 48;

/// A point on the edge of the difference, and the points of the two shapes that it brings together.
#[derive(Clone, Copy, Default)]
pub(super) struct Corner {
    pub at: Vec2,
    /// An offset from the origin of `a`.
    pub on_a: Vec2,
    /// An offset from the origin of `b`.
    pub on_b: Vec2,
}

impl Corner {
    pub fn furthest(a: &CollisionShape, b: &CollisionShape, direction: Vec2) -> Self {
        let (on_a, on_b) = (a.furthest(-direction), b.furthest(direction));
        let at = (b.origin - a.origin) + (on_b - on_a);
        Self { at, on_a, on_b }
    }

    /// Returns the point between two corners at which a quantity, given for each, is zero.
    pub fn crossing(self, mine: f32, other: Self, theirs: f32) -> Self {
        if theirs.abs() < mine.abs() {
            return other.crossing(theirs, self, mine);
        }
        let share = if mine == theirs {
            0.0
        } else {
            (mine / (mine - theirs)).clamp(0.0, 1.0)
        };
        let mix = |from: Vec2, to: Vec2| from + (to - from) * share;
        Self {
            at: mix(self.at, other.at),
            on_a: mix(self.on_a, other.on_a),
            on_b: mix(self.on_b, other.on_b),
        }
    }
}

/// A direction, and how far the difference or the polygon reaches in it.
#[derive(Clone, Copy)]
struct Reach {
    normal: Vec2,
    distance: f32,
}

/// The polygon. Side `i` runs from corner `i` to the next.
struct Hull<'a> {
    a: &'a CollisionShape,
    b: &'a CollisionShape,
    corners: [Corner; MAX_CORNERS],
    sides: [Reach; MAX_CORNERS],
    len: usize,
    /// The least reach of the difference that has been seen.
    shortest: Reach,
}

/// The side between two corners that are the same, which bounds nothing.
const NO_SIDE: Reach = Reach {
    normal: Vec2::X,
    distance: f32::INFINITY,
};

impl<'a> Hull<'a> {
    fn new(a: &'a CollisionShape, b: &'a CollisionShape) -> Self {
        let mut hull = Self {
            a,
            b,
            corners: [Corner::default(); MAX_CORNERS],
            sides: [NO_SIDE; MAX_CORNERS],
            len: 4,
            shortest: NO_SIDE,
        };
        for (i, normal) in [Vec2::NEG_X, Vec2::NEG_Y, Vec2::X, Vec2::Y]
            .into_iter()
            .enumerate()
        {
            hull.corners[i] = hull.probe(normal);
        }
        (0..4).for_each(|side| hull.measure(side));
        hull
    }

    fn probe(&mut self, normal: Vec2) -> Corner {
        let corner = Corner::furthest(self.a, self.b, normal);
        let distance = corner.at.dot(normal);
        if distance < self.shortest.distance {
            self.shortest = Reach { normal, distance };
        }
        corner
    }

    fn ends(&self, side: usize) -> (Corner, Corner) {
        (self.corners[side], self.corners[(side + 1) % self.len])
    }

    fn measure(&mut self, side: usize) {
        let (from, to) = self.ends(side);
        let (from, to) = (from.at, to.at);
        self.sides[side] = match outward(from, to).try_normalize() {
            Some(normal) if from.distance(to) > from.length() * ROUNDING => Reach {
                normal,
                distance: normal.dot(from),
            },
            _ => NO_SIDE,
        };
    }

    fn nearest_side(&self) -> usize {
        let distance = |&side: &usize| self.sides[side].distance;
        (0..self.len)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .unwrap_or(0)
    }

    /// Pushes a side out to the edge of the difference. Returns false if it is there already.
    fn grow(&mut self, side: usize) -> bool {
        let Reach { normal, distance } = self.sides[side];
        let corner = self.probe(normal);
        let size = corner.on_a.length() + corner.on_b.length();
        let gains = corner.at.dot(normal) - distance > size * f32::EPSILON;
        if !gains || self.len == MAX_CORNERS {
            return false;
        }
        self.corners.copy_within(side + 1..self.len, side + 2);
        self.sides.copy_within(side + 1..self.len, side + 2);
        self.corners[side + 1] = corner;
        self.len += 1;
        self.measure(side);
        self.measure(side + 1);
        true
    }

    /// Returns a point that lies in both shapes, from where the line through the origin along
    /// `normal` enters and leaves the polygon.
    fn shared_point(&self, normal: Vec2) -> Vec2 {
        let height = |corner: &Corner| corner.at.dot(normal);
        let aside = |corner: Corner| normal.perp_dot(corner.at);
        let crossings = || {
            (0..self.len)
                .map(|side| self.ends(side))
                .filter(|&(from, to)| aside(from) * aside(to) <= 0.0)
                .map(|(from, to)| from.crossing(aside(from), to, aside(to)))
        };
        let by_height = |a: &Corner, b: &Corner| height(a).total_cmp(&height(b));
        let shared = match (crossings().min_by(by_height), crossings().max_by(by_height)) {
            (Some(low), Some(high)) => low.crossing(height(&low), high, height(&high)),
            _ => Corner::furthest(self.a, self.b, normal),
        };
        self.a.origin + shared.on_a
    }
}

pub(super) fn overlap(a: &CollisionShape, b: &CollisionShape) -> bool {
    let mut hull = Hull::new(a, b);
    while hull.shortest.distance >= 0.0 {
        let side = hull.nearest_side();
        if hull.sides[side].distance >= 0.0 || !hull.grow(side) {
            break;
        }
    }
    hull.shortest.distance >= 0.0
}

pub(super) fn contact(a: &CollisionShape, b: &CollisionShape) -> Contact {
    let mut hull = Hull::new(a, b);
    while hull.grow(hull.nearest_side()) {}
    let Reach { normal, distance } = hull.shortest;
    Contact::new(hull.shared_point(normal), normal, distance)
}
