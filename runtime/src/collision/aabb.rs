//! Closed bounding boxes.

use glam::{Vec2, Vec4, Vec4Swizzles};

/// An axis-aligned box that includes all four of its edges, so that boxes which touch overlap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Aabb {
    pub min: Vec2,
    pub max: Vec2,
}

impl Aabb {
    /// The box that overlaps no finite box and adds nothing to a union.
    pub const EMPTY: Self = Self {
        min: Vec2::INFINITY,
        max: Vec2::NEG_INFINITY,
    };

    #[inline]
    pub fn around(center: Vec2, half_size: Vec2) -> Self {
        Self {
            min: center - half_size,
            max: center + half_size,
        }
    }

    #[inline]
    pub fn from_edges(edges: Vec4) -> Self {
        Self {
            min: edges.xy(),
            max: edges.zw(),
        }
    }

    /// Returns the left, top, right and bottom.
    #[inline]
    pub fn edges(self) -> Vec4 {
        Vec4::from((self.min, self.max))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.min.y > self.max.y
    }

    #[inline]
    pub fn is_finite(self) -> bool {
        self.edges().is_finite()
    }

    #[inline]
    pub fn center(self) -> Vec2 {
        self.min * 0.5 + self.max * 0.5
    }

    #[inline]
    pub fn half_size(self) -> Vec2 {
        self.max * 0.5 - self.min * 0.5
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self {
            min: self.min.max(other.min),
            max: self.max.min(other.max),
        }
    }

    #[inline]
    pub fn translated(self, offset: Vec2) -> Self {
        Self {
            min: self.min + offset,
            max: self.max + offset,
        }
    }

    /// Returns the box grown by a few rounding errors, so that a cull never loses a hit.
    pub fn padded(self) -> Self {
        let margin = self.min.abs().max(self.max.abs()) * ROUNDING;
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    /// Returns the first and last distance, up to `limit`, at which this box overlaps `other`
    /// as it moves along `direction`. The range errs on the wide side.
    pub fn passage(self, direction: Vec2, limit: f32, other: Self) -> Option<(f32, f32)> {
        let (near, far) = (other.min - self.max, other.max - self.min);
        let (mut enter, mut leave) = (0.0_f32, limit);
        for axis in 0..2 {
            let (near, far, speed) = (near[axis], far[axis], direction[axis]);
            if speed != 0.0 {
                let (a, b) = (near / speed, far / speed);
                enter = enter.max(a.min(b) * (1.0 - ROUNDING));
                leave = leave.min(a.max(b) * (1.0 + ROUNDING));
            } else if near > 0.0 || far < 0.0 {
                return None;
            }
        }
        (enter <= leave).then_some((enter, leave))
    }

    /// Returns all that the box covers between two distances along `direction`.
    /// The second distance may be infinite.
    pub fn swept(self, direction: Vec2, from: f32, to: f32) -> Self {
        let moving = direction.cmpne(Vec2::ZERO);
        let at = |distance| self.translated(Vec2::select(moving, direction * distance, Vec2::ZERO));
        at(from).union(at(to))
    }
}

/// The relative error that a handful of `f32` operations can add up to.
pub(super) const ROUNDING: f32 = 4.0 * f32::EPSILON;
