//! What the rasterising back ends agree on: what is worth drawing, and where an image goes.

use glam::{Affine2, Vec2};

use crate::canvas::{CanvasState, Geometry, Image, Rect};

/// The widest shape that is drawn. The time to stroke a curve grows with its size, seen or not.
const LARGEST: f32 = 1e10;

/// Tells whether `transform` is finite and does not flatten everything to a line.
pub(super) fn has_area(transform: Affine2) -> bool {
    transform.is_finite() && transform.matrix2.determinant().is_normal()
}

/// Tells whether a shape, grown by `margin`, might colour a pixel of a canvas of the given size.
/// It keeps every NaN and infinity away from the rasterisers.
pub(super) fn shows(state: &CanvasState, size: Vec2, geometry: Geometry<'_>, margin: f32) -> bool {
    let transform = state.transform();
    state.tint().a > 0.0
        && has_area(transform)
        && geometry.bounds().is_some_and(|bounds| {
            let bounds = bounds.expanded(margin).transformed(transform);
            bounds.size().cmple(Vec2::splat(LARGEST)).all()
                && bounds.intersects(Rect::from_size(size))
        })
}

/// The part of a `draw_image` call that lies within the image.
pub(super) struct ImagePlacement {
    /// The whole pixels that may be sampled, so that a sheet's frames never bleed into each other.
    pub pixels: Rect,
    pub dest: Rect,
    /// From the image's pixels to the caller's coordinates.
    pub transform: Affine2,
}

impl ImagePlacement {
    pub fn new(image: &Image, source: Rect, dest: Rect) -> Option<Self> {
        let scale = dest.size() / source.size();
        let transform =
            Affine2::from_translation(dest.min - source.min * scale) * Affine2::from_scale(scale);
        let inside = source.intersection(image.rect());
        let drawable = !inside.is_empty() && !dest.is_empty() && has_area(transform);
        drawable.then(|| Self {
            pixels: Rect::from_corners(inside.min.floor(), inside.max.ceil()),
            dest: if inside == source {
                dest
            } else {
                inside.transformed(transform)
            },
            transform,
        })
    }
}
