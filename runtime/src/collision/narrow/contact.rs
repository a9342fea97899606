//! What the narrow phase says about an overlap.

use glam::Vec2;

/// Where and how deeply one shape overlaps another.
///
/// Moving the first shape by `normal * depth` is the shortest way to leave the two just touching.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// The unit vector that points out of the other shape, towards this one.
    pub normal: Vec2,
    /// How far the shapes overlap along the normal. It is zero if they only touch.
    pub depth: f32,
    points: [Vec2; 2],
}

impl Contact {
    /// Makes a contact with one point, for a test to hand to a handler.
    pub fn new(point: Vec2, normal: Vec2, depth: f32) -> Self {
        Self::between(point, point, normal, depth)
    }

    pub(super) fn between(a: Vec2, b: Vec2, normal: Vec2, depth: f32) -> Self {
        let in_order = (a.x, a.y) <= (b.x, b.y);
        Self {
            normal,
            depth: depth.max(0.0),
            points: if in_order { [a, b] } else { [b, a] },
        }
    }

    /// Returns one or two points that lie in both shapes, ordered by x and then y.
    ///
    /// Rectangles and polygons give the two ends of their overlap, measured across the normal,
    /// or one point if a corner only touches. A circle gives one point.
    pub fn points(&self) -> &[Vec2] {
        let [a, b] = self.points;
        &self.points[..if a == b { 1 } else { 2 }]
    }

    /// Returns the point midway between the [`points`](Self::points).
    pub fn point(&self) -> Vec2 {
        self.points[0].midpoint(self.points[1])
    }

    /// Returns the same contact as the other shape sees it.
    #[must_use]
    pub(crate) fn reversed(self) -> Self {
        Self {
            normal: Vec2::ZERO - self.normal,
            ..self
        }
    }
}
