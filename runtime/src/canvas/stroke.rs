//! Turns a stroke into an outline to fill, for back ends that cannot stroke.

use std::cell::Cell;

use glam::Vec2;

use super::{Geometry, Path, Rect, Segment};

thread_local! {
    static SCRATCH: Cell<Path> = const { Cell::new(Path::new()) };
}

/// Calls `fill` with a path that covers what a stroke of `geometry` covers.
pub(super) fn with_outline(
    geometry: Geometry<'_>,
    width: f32,
    tolerance: f32,
    fill: impl FnOnce(&Path),
) {
    if !(width > 0.0 && width.is_finite()) || geometry.bounds().is_none() {
        return;
    }
    let mut outline = SCRATCH.take();
    outline.clear();
    match geometry {
        Geometry::Rect(rect) => add_frame(&mut outline, rect, width * 0.5),
        _ => add_capsules(&mut outline, geometry, width * 0.5, tolerance),
    }
    fill(&outline);
    SCRATCH.set(outline);
}

fn add_frame(outline: &mut Path, rect: Rect, radius: f32) {
    let mut add = |segment| {
        outline.push(segment);
    };
    Geometry::Rect(rect.expanded(radius)).trace(&mut add);
    let hole = rect.expanded(-radius);
    if !hole.is_empty() {
        let mut corners = hole.corners();
        corners.reverse();
        Geometry::Polygon(&corners).trace(add);
    }
}

/// Adds a bar for each line and a disc for each point. All wind the same way, so the non-zero
/// rule paints their union once.
fn add_capsules(outline: &mut Path, geometry: Geometry<'_>, radius: f32, tolerance: f32) {
    let mut add = |segment| {
        outline.push(segment);
    };
    let (mut start, mut pen) = (Vec2::ZERO, Vec2::ZERO);
    geometry.flatten(tolerance, |segment| {
        let to = match segment {
            Segment::MoveTo(point) => {
                (start, pen) = (point, point);
                point
            }
            Segment::LineTo(point) => point,
            _ => start,
        };
        if let Some(along) = (to - pen).try_normalize() {
            let side = along.perp() * radius;
            Geometry::Polygon(&[pen - side, to - side, to + side, pen + side]).trace(&mut add);
        }
        Geometry::circle(to, radius).trace(&mut add);
        pen = to;
    });
}
