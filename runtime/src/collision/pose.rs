//! A world transform, laid out for vector instructions.

use glam::{Affine2, Vec2, Vec4, Vec4Swizzles};

use crate::Transform;

/// An [`Affine2`] with each column held twice, so that it maps two vectors at once. It rounds as
/// `Affine2` does.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    x_axis: Vec4,
    y_axis: Vec4,
    origin: Vec4,
}

#[inline(always)]
fn twice(vector: Vec2) -> Vec4 {
    Vec4::new(vector.x, vector.y, vector.x, vector.y)
}

impl Pose {
    pub const IDENTITY: Self = Self {
        x_axis: Vec4::new(1.0, 0.0, 1.0, 0.0),
        y_axis: Vec4::new(0.0, 1.0, 0.0, 1.0),
        origin: Vec4::ZERO,
    };

    #[inline(always)]
    pub fn of(transform: &Transform) -> Self {
        let Self { x_axis, y_axis, .. } = match turn_of(transform) {
            None => Self::IDENTITY,
            Some(turn) => Self {
                x_axis: twice(turn),
                y_axis: twice(turn).yxwz() * Vec4::new(-1.0, 1.0, -1.0, 1.0),
                ..Self::IDENTITY
            },
        };
        Self {
            x_axis: x_axis * transform.scale.x,
            y_axis: y_axis * transform.scale.y,
            origin: twice(transform.position),
        }
    }

    /// Returns the pose of a child that has this transform.
    #[inline(always)]
    pub fn then(&self, own: &Transform) -> Self {
        let Vec2 { x, y } = own.scale;
        let (x_axis, y_axis) = match turn_of(own) {
            None => (self.x_axis * x, self.y_axis * y),
            Some(turn) => (self.vector(turn * x), self.vector(turn.perp() * y)),
        };
        Self {
            x_axis,
            y_axis,
            origin: self.point(own.position),
        }
    }

    #[inline(always)]
    fn vector(&self, vector: Vec2) -> Vec4 {
        self.x_axis * vector.x + self.y_axis * vector.y
    }

    /// Maps a point, and returns it twice.
    #[inline(always)]
    pub fn point(&self, point: Vec2) -> Vec4 {
        self.vector(point) + self.origin
    }

    /// Maps two vectors.
    #[inline(always)]
    pub fn vectors(&self, vectors: Vec4) -> Vec4 {
        self.x_axis * vectors.xxzz() + self.y_axis * vectors.yyww()
    }
}

/// Returns the cosine and sine of the rotation, if there is one.
#[inline(always)]
fn turn_of(transform: &Transform) -> Option<Vec2> {
    (transform.rotation.to_bits() != 0).then(|| Vec2::from_angle(transform.rotation))
}

impl From<Affine2> for Pose {
    #[inline]
    fn from(transform: Affine2) -> Self {
        Self {
            x_axis: twice(transform.matrix2.x_axis),
            y_axis: twice(transform.matrix2.y_axis),
            origin: twice(transform.translation),
        }
    }
}
