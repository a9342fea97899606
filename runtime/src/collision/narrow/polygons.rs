//! A polygon against a polygon, by separating axes.

use glam::{Vec2, Vec4, Vec4Swizzles};

use super::{Contact, outward};
use crate::collision::CollisionShape;
use crate::collision::aabb::{Aabb, ROUNDING};

/// Tests two polygons whose bounding boxes overlap. Gives no answer for a flattened one.
#[inline(never)]
pub(super) fn overlap(a: &CollisionShape, b: &CollisionShape) -> Option<bool> {
    let separates = |a, b| overlaps_by_edge(a, b).any(|(_, overlap)| overlap < 0.0);
    (a.is_solid_polygon() && b.is_solid_polygon()).then(|| !separates(a, b) && !separates(b, a))
}

/// Tests two placed squares whose bounding boxes overlap, across their four axes at once.
#[inline(always)]
pub(super) fn parallelograms_overlap(a: &CollisionShape, b: &CollisionShape) -> bool {
    let (p, q) = (a.axes(), b.axes());
    let (xs, ys) = (Vec4::new(p.x, p.z, q.x, q.z), Vec4::new(p.y, p.w, q.y, q.w));
    // Two upright boxes are their bounding boxes, however the sums below would round.
    let upright = (ys.cmpeq(Vec4::ZERO) & xs.yxwz().cmpeq(Vec4::ZERO)).bitmask();
    if upright & 0b0011 != 0 && upright & 0b1100 != 0 {
        return true;
    }
    let across = |x: Vec4, y: Vec4| (xs * y - ys * x).abs();
    let own = across(xs.yxwz(), ys.yxwz());
    let other = across(xs.zwxy(), ys.zwxy()) + across(xs.wzyx(), ys.wzyx());
    let offset = b.origin - a.origin;
    let distance = across(Vec4::splat(offset.x), Vec4::splat(offset.y));
    distance.cmple(own + other).all()
}

/// Yields the normal of each edge of `a`, and how far `b` reaches behind that edge.
/// Both are multiplied by the edge's length, which keeps the sign exact for whole numbers.
fn overlaps_by_edge(a: &CollisionShape, b: &CollisionShape) -> impl Iterator<Item = (Vec2, f32)> {
    let offset = b.origin - a.origin;
    a.edges().map(move |(from, to)| {
        let normal = outward(from, to);
        (normal, normal.dot(from - offset - b.furthest(-normal)))
    })
}

pub(super) fn box_contact(a: Aabb, b: Aabb) -> Contact {
    let (back, forth) = (a.max - b.min, b.max - a.min);
    let depth = back.min(forth);
    let sign = Vec2::select(back.cmple(forth), Vec2::NEG_ONE, Vec2::ONE);
    let shared = a.intersection(b);
    let (min, mid, max) = (shared.min, shared.center(), shared.max);
    if depth.x <= depth.y {
        let normal = Vec2::new(sign.x, 0.0);
        Contact::between(mid.with_y(min.y), mid.with_y(max.y), normal, depth.x)
    } else {
        let normal = Vec2::new(0.0, sign.y);
        Contact::between(mid.with_x(min.x), mid.with_x(max.x), normal, depth.y)
    }
}

/// Describes the overlap of two solid polygons, unless rounding has left nothing of it.
pub(super) fn contact(a: &CollisionShape, b: &CollisionShape) -> Option<Contact> {
    let (mut normal, mut depth) = (Vec2::NAN, f32::INFINITY);
    for (own, other, sign) in [(a, b, -1.0), (b, a, 1.0)] {
        for (outward, overlap) in overlaps_by_edge(own, other) {
            let length = outward.length();
            let (unit, overlap) = (outward * sign / length, overlap / length);
            if overlap < depth && unit.is_finite() {
                (normal, depth) = (unit, overlap);
            }
        }
    }
    if normal.is_nan() {
        return None;
    }

    let reach = a.aabb().union(b.aabb()).translated(-a.origin);
    let slack = reach.min.abs().max(reach.max.abs()).max_element() * ROUNDING;
    let tangent = normal.perp();
    let (mut left, mut right) = (End::NONE, End::NONE);
    for (cut, knife) in [(a, b), (b, a)] {
        let (to_knife, to_a) = (cut.origin - knife.origin, knife.origin - a.origin);
        let mut edges = cut.edges().map(|(p, q)| [p + to_knife, q + to_knife]);
        for _ in 0..cut.corners().len().div_ceil(4) {
            for part in Segments::take(&mut edges).clip(knife, slack) {
                for point in part.map(|point| point + to_a) {
                    left.offer(point, -tangent, slack);
                    right.offer(point, tangent, slack);
                }
            }
        }
    }
    let (left, right) = (left.point()?, right.point()?);
    let is_one_point = left.distance(right) <= slack;
    let right = if is_one_point { left } else { right };
    Some(Contact::between(
        a.origin + left,
        a.origin + right,
        normal,
        depth,
    ))
}

/// Up to four segments, one to a lane.
struct Segments {
    /// The x and the y of each end.
    ends: [[Vec4; 2]; 2],
    /// A bit for each lane that holds one.
    present: u32,
}

impl Segments {
    #[inline]
    fn take(segments: &mut impl Iterator<Item = [Vec2; 2]>) -> Self {
        let (mut lanes, mut present) = ([[Vec2::ZERO; 2]; 4], 0);
        for (lane, segment) in lanes.iter_mut().zip(segments) {
            (*lane, present) = (segment, present << 1 | 1);
        }
        let gather = |end: usize, axis: usize| Vec4::from(lanes.map(|lane| lane[end][axis]));
        let ends = [[gather(0, 0), gather(0, 1)], [gather(1, 0), gather(1, 1)]];
        Self { ends, present }
    }

    /// Yields the parts that lie in a polygon. All points are offsets from the polygon's origin.
    #[inline]
    fn clip(self, polygon: &CollisionShape, slack: f32) -> impl Iterator<Item = [Vec2; 2]> {
        let ([mut p, mut q], mut present) = (self.ends, self.present);
        for (from, to) in polygon.edges() {
            let normal = outward(from, to);
            let slack = Vec4::splat(slack * normal.abs().max_element());
            let height = |[x, y]: [Vec4; 2]| (x - from.x) * normal.x + (y - from.y) * normal.y;
            let (p_height, q_height) = (height(p), height(q));
            let (p_is_out, q_is_out) = (p_height.cmpgt(slack), q_height.cmpgt(slack));
            present &= !(p_is_out & q_is_out).bitmask();
            let share = (p_height / (p_height - q_height)).clamp(Vec4::ZERO, Vec4::ONE);
            for (p, q) in p.iter_mut().zip(&mut q) {
                let crossing = *p + (*q - *p) * share;
                *p = Vec4::select(p_is_out, crossing, *p);
                *q = Vec4::select(q_is_out, crossing, *q);
            }
        }
        std::iter::from_fn(move || {
            let lane = (present != 0).then(|| present.trailing_zeros() as usize)?;
            present &= present - 1;
            Some([p, q].map(|[x, y]| Vec2::new(x[lane], y[lane])))
        })
    }
}

/// The corner or side of an overlap that lies furthest in one direction.
struct End {
    reach: f32,
    side: [Vec2; 2],
}

impl End {
    const NONE: Self = Self {
        reach: f32::NEG_INFINITY,
        side: [Vec2::NAN; 2],
    };

    fn offer(&mut self, point: Vec2, direction: Vec2, slack: f32) {
        let reach = point.dot(direction);
        if reach > self.reach + slack {
            (self.reach, self.side) = (reach, [point; 2]);
        } else if reach >= self.reach - slack {
            let across = |point: Vec2| direction.perp_dot(point);
            if across(point) < across(self.side[0]) {
                self.side[0] = point;
            } else if across(point) > across(self.side[1]) {
                self.side[1] = point;
            }
        }
    }

    fn point(&self) -> Option<Vec2> {
        Some(self.side[0].midpoint(self.side[1])).filter(|point| point.is_finite())
    }
}
