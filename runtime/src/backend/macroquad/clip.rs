//! Clips convex polygons. macroquad's scissor cannot rotate, and is reached only through `unsafe`.

use glam::{Affine2, Vec2};

use crate::backend::placement::has_area;
use crate::canvas::Rect;

/// The points `p` for which `normal.dot(p) <= offset`.
#[derive(Clone, Copy)]
struct HalfPlane {
    normal: Vec2,
    offset: f32,
}

impl HalfPlane {
    const NOWHERE: Self = Self {
        normal: Vec2::ZERO,
        offset: -1.0,
    };

    fn excess(self, point: Vec2) -> f32 {
        self.normal.dot(point) - self.offset
    }

    /// Moves a point onto the edge, undoing the rounding of a cut through a very long line.
    fn project(self, point: Vec2) -> Vec2 {
        point - self.normal * (self.excess(point) / self.normal.length_squared())
    }
}

/// The clips in force, in the canvas's coordinates.
#[derive(Default)]
pub(super) struct ClipStack {
    clips: Vec<[HalfPlane; 4]>,
    scratch: Vec<Vec2>,
}

impl ClipStack {
    pub fn push(&mut self, rect: Rect, transform: Affine2) {
        if rect.is_empty() || !has_area(transform) {
            return self.clips.push([HalfPlane::NOWHERE; 4]);
        }
        let inverse = transform.inverse();
        let (x, y) = (inverse.matrix2.row(0), inverse.matrix2.row(1));
        let (min, max) = (
            rect.min - inverse.translation,
            rect.max - inverse.translation,
        );
        let sides = [(-x, -min.x), (x, max.x), (-y, -min.y), (y, max.y)];
        (self.clips).push(sides.map(|(normal, offset)| HalfPlane { normal, offset }));
    }

    pub fn pop(&mut self) {
        self.clips.pop();
    }

    pub fn clear(&mut self) {
        self.clips.clear();
    }

    /// Cuts away the parts of a convex polygon that lie outside any clip.
    pub fn apply(&mut self, polygon: &mut Vec<Vec2>) {
        for plane in self.clips.as_flattened() {
            if polygon.iter().all(|&point| plane.excess(point) <= 0.0) {
                continue;
            }
            self.scratch.clear();
            let mut from = polygon[polygon.len() - 1];
            for &to in polygon.iter() {
                let (before, after) = (plane.excess(from), plane.excess(to));
                if (before <= 0.0) != (after <= 0.0) {
                    let crossing = from.lerp(to, before / (before - after));
                    self.scratch.push(plane.project(crossing));
                }
                if after <= 0.0 {
                    self.scratch.push(to);
                }
                from = to;
            }
            std::mem::swap(polygon, &mut self.scratch);
        }
    }
}
