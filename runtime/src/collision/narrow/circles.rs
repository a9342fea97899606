//! A circle against a circle or a polygon.

use glam::Vec2;

use super::polygons::box_contact;
use super::{Contact, outward, split};
use crate::collision::CollisionShape;
use crate::collision::aabb::Aabb;

pub(super) fn contact(a: Vec2, a_radius: f32, b: Vec2, b_radius: f32) -> Contact {
    let (normal, distance) = match split(a - b) {
        Some((normal, distance)) if distance > 0.0 => (normal, distance),
        _ => (Vec2::NEG_X, 0.0),
    };
    let near = (distance - a_radius).max(-b_radius);
    let far = (distance + a_radius).min(b_radius);
    let point = b + normal * near.midpoint(far);
    Contact::new(point, normal, a_radius + b_radius - distance)
}

/// Returns the offset of `point` from the nearest point of the polygon, which is zero inside it.
pub(super) fn gap(point: Vec2, polygon: &CollisionShape) -> Vec2 {
    if polygon.is_upright_box() {
        let bounds = polygon.aabb();
        return point - point.max(bounds.min).min(bounds.max);
    }
    let point = point - polygon.origin;
    let mut nearest = None::<Vec2>;
    for (from, to) in polygon.edges() {
        let (normal, offset) = (outward(from, to), point - from);
        let height = normal.dot(offset);
        if height <= 0.0 {
            continue;
        }
        let gap = if offset.dot(to - from) <= 0.0 {
            offset
        } else if (point - to).dot(to - from) >= 0.0 {
            point - to
        } else {
            normal * height / normal.length_squared()
        };
        if nearest.is_none_or(|nearest| gap.length_squared() < nearest.length_squared()) {
            nearest = Some(gap);
        }
    }
    nearest.unwrap_or(Vec2::ZERO)
}

pub(super) fn polygon_contact(center: Vec2, radius: f32, polygon: &CollisionShape) -> Contact {
    let gap = gap(center, polygon);
    if let Some((normal, distance)) = split(gap)
        && distance > 0.0
    {
        return Contact::new(center - gap, normal, radius - distance);
    }
    // The centre is inside, so the way out is through the nearest edge.
    if polygon.is_upright_box() {
        let boxed = box_contact(Aabb::around(center, Vec2::splat(radius)), polygon.aabb());
        return Contact::new(center, boxed.normal, boxed.depth);
    }
    let (mut normal, mut depth) = (Vec2::NEG_X, f32::MAX);
    for (from, to) in polygon.edges() {
        if let Some(unit) = outward(from, to).try_normalize() {
            let below = unit.dot(from - (center - polygon.origin));
            if below < depth {
                (normal, depth) = (unit, below);
            }
        }
    }
    Contact::new(center, normal, depth + radius)
}
