//! A polygon against a polygon, by separating axes.

use glam::{Vec2, Vec4};

use super::{Contact, outward};
use crate::collision::CollisionShape;
use crate::collision::aabb::{Aabb, ROUNDING};
use crate::collision::shape::Outline;

/// Tests two polygons whose bounding boxes overlap. Gives no answer for a flattened one.
#[inline]
pub(super) fn overlap(a: &CollisionShape, b: &CollisionShape) -> Option<bool> {
    if let (Outline::Square, Outline::Square) = (&a.outline, &b.outline) {
        return Some(parallelograms_overlap(a, b));
    }
    outlines_overlap(a, b)
}

#[inline(never)]
fn outlines_overlap(a: &CollisionShape, b: &CollisionShape) -> Option<bool> {
    let separates = |a, b| overlaps_by_edge(a, b).any(|(_, overlap)| overlap < 0.0);
    (a.is_solid_polygon() && b.is_solid_polygon()).then(|| !separates(a, b) && !separates(b, a))
}

#[inline]
fn parallelograms_overlap(a: &CollisionShape, b: &CollisionShape) -> bool {
    let axes = [a.x_axis, a.y_axis, b.x_axis, b.y_axis];
    let xs = Vec4::from(axes.map(|axis| axis.x));
    let ys = Vec4::from(axes.map(|axis| axis.y));
    let across_each_axis = |vector: Vec2| (xs * vector.y - ys * vector.x).abs();
    let [p, q, r, s] = axes.map(across_each_axis);
    let reach = (p + q) + (r + s);
    across_each_axis(b.origin - a.origin).cmple(reach).all()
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
    let (normal, depth) = overlaps_by_edge(a, b)
        .map(|(normal, overlap)| (-normal, overlap))
        .chain(overlaps_by_edge(b, a))
        .map(|(normal, overlap)| (normal / normal.length(), overlap / normal.length()))
        .filter(|(normal, _)| normal.is_finite())
        .min_by(|a, b| a.1.total_cmp(&b.1))?;

    let reach = a.aabb().union(b.aabb()).translated(-a.origin);
    let slack = reach.min.abs().max(reach.max.abs()).max_element() * ROUNDING;
    let tangent = normal.perp();
    let (mut left, mut right) = (End::NONE, End::NONE);
    for (cut, knife) in [(a, b), (b, a)] {
        let (to_knife, to_a) = (cut.origin - knife.origin, knife.origin - a.origin);
        let parts = cut.edges();
        let parts = parts.filter_map(|(p, q)| clip(p + to_knife, q + to_knife, knife, slack));
        for point in parts.flatten().map(|point| point + to_a) {
            left.offer(point, -tangent, slack);
            right.offer(point, tangent, slack);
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

/// Returns the part of a segment that lies in a polygon, in offsets from the polygon's origin.
fn clip(mut p: Vec2, mut q: Vec2, polygon: &CollisionShape, slack: f32) -> Option<[Vec2; 2]> {
    for (from, to) in polygon.edges() {
        let normal = outward(from, to);
        let slack = slack * normal.abs().max_element();
        let (p_height, q_height) = (normal.dot(p - from), normal.dot(q - from));
        let crossing = || p + (q - p) * (p_height / (p_height - q_height)).clamp(0.0, 1.0);
        match (p_height > slack, q_height > slack) {
            (true, true) => return None,
            (true, false) => p = crossing(),
            (false, true) => q = crossing(),
            (false, false) => {}
        }
    }
    Some([p, q])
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
