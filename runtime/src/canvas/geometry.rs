//! The shapes that a canvas fills and strokes.

use glam::Vec2;

use super::{Path, Rect, Segment};

/// How far along a tangent the control points of a quarter circle lie.
const KAPPA: f32 = 0.552_284_8;

/// The most lines that one curve is flattened into.
const MAX_STEPS: f32 = 256.0;

/// A shape to fill or stroke. It borrows its points, so making one allocates nothing.
///
/// A back end matches the kinds that it has a fast way to draw, and hands the rest to
/// [`trace`](Self::trace) or [`flatten`](Self::flatten).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Geometry<'a> {
    /// A rectangle.
    Rect(Rect),
    /// A rectangle and the radius of its corners.
    RoundedRect(Rect, f32),
    /// The ellipse that fits a rectangle.
    Ellipse(Rect),
    /// A closed outline through some points. It may be concave.
    Polygon(&'a [Vec2]),
    /// An open line through some points.
    Polyline(&'a [Vec2]),
    /// Any outline.
    Path(&'a Path),
}

impl Geometry<'_> {
    /// Makes a circle.
    #[inline]
    pub fn circle(center: Vec2, radius: f32) -> Self {
        Self::Ellipse(Rect {
            min: center - radius,
            max: center + radius,
        })
    }

    /// Calls `step` with each line and curve of the outline.
    ///
    /// A rectangle or an ellipse of negative size has no outline.
    pub fn trace(self, mut step: impl FnMut(Segment)) {
        match self {
            Self::Rect(rect) | Self::RoundedRect(rect, _) | Self::Ellipse(rect)
                if !rect.min.cmple(rect.max).all() => {}
            Self::Rect(rect) => trace_points(&rect.corners(), true, step),
            Self::RoundedRect(rect, radius) => {
                let radius = radius.max(0.0).min(rect.size().min_element() * 0.5);
                trace_rounded(rect, Vec2::splat(radius), step);
            }
            Self::Ellipse(rect) => trace_rounded(rect, rect.size() * 0.5, step),
            Self::Polygon(points) => trace_points(points, true, step),
            Self::Polyline(points) => trace_points(points, false, step),
            Self::Path(path) => path.segments().iter().for_each(|&segment| step(segment)),
        }
    }

    /// Like [`trace`](Self::trace), with each curve replaced by lines that stray from it by at
    /// most `tolerance`.
    pub fn flatten(self, tolerance: f32, mut step: impl FnMut(Segment)) {
        let mut pen = Vec2::ZERO;
        self.trace(|segment| match segment {
            Segment::MoveTo(point) | Segment::LineTo(point) => {
                pen = point;
                step(segment);
            }
            Segment::QuadTo(control, end) => {
                let inner = |point: Vec2| point.lerp(control, 2.0 / 3.0);
                flatten_cubic([pen, inner(pen), inner(end), end], tolerance, &mut step);
                pen = end;
            }
            Segment::CubicTo(first, second, end) => {
                flatten_cubic([pen, first, second, end], tolerance, &mut step);
                pen = end;
            }
            Segment::Close => step(segment),
        });
    }

    /// Returns a box around the shape, control points included, or `None` if the shape has no
    /// outline or has a coordinate that is not finite.
    pub fn bounds(self) -> Option<Rect> {
        if let Self::Rect(rect) | Self::RoundedRect(rect, _) | Self::Ellipse(rect) = self {
            return (rect.size().is_finite() && rect.min.cmple(rect.max).all()).then_some(rect);
        }
        let mut bounds: Option<Rect> = None;
        let mut finite = true;
        let mut add = |point: Vec2| {
            let dot = Rect::from_corners(point, point);
            bounds = Some(bounds.map_or(dot, |bounds| bounds.union(dot)));
            finite &= point.is_finite();
        };
        self.trace(|segment| match segment {
            Segment::MoveTo(a) | Segment::LineTo(a) => add(a),
            Segment::QuadTo(a, b) => [a, b].into_iter().for_each(&mut add),
            Segment::CubicTo(a, b, c) => [a, b, c].into_iter().for_each(&mut add),
            Segment::Close => {}
        });
        bounds.filter(|_| finite)
    }

    /// Tells whether filling the shape would cover `point`.
    pub fn contains(self, point: Vec2) -> bool {
        match self {
            Self::Rect(rect) => rect.contains(point),
            Self::Ellipse(rect) => {
                let offset = (point - rect.center()) / (rect.size() * 0.5);
                !rect.is_empty() && offset.length_squared() <= 1.0
            }
            _ => self.bounds().is_some_and(|bounds| {
                bounds.contains(point) && self.winding(point, bounds.size().length() * 1e-4) != 0
            }),
        }
    }

    /// Counts how many times the outline goes round `point`.
    fn winding(self, point: Vec2, tolerance: f32) -> i32 {
        let crossing = |from: Vec2, to: Vec2| {
            let side = (to - from).perp_dot(point - from);
            match (from.y <= point.y, to.y <= point.y) {
                (true, false) if side > 0.0 => 1,
                (false, true) if side < 0.0 => -1,
                _ => 0,
            }
        };
        let (mut start, mut pen, mut winding) = (Vec2::ZERO, Vec2::ZERO, 0);
        self.flatten(tolerance, |segment| match segment {
            Segment::MoveTo(next) => {
                winding += crossing(pen, start);
                (start, pen) = (next, next);
            }
            Segment::LineTo(next) => {
                winding += crossing(pen, next);
                pen = next;
            }
            _ => {}
        });
        winding + crossing(pen, start)
    }
}

fn trace_points(points: &[Vec2], closed: bool, mut step: impl FnMut(Segment)) {
    let Some((&first, rest)) = points.split_first() else {
        return;
    };
    step(Segment::MoveTo(first));
    rest.iter().for_each(|&point| step(Segment::LineTo(point)));
    if closed {
        step(Segment::Close);
    }
}

/// Goes clockwise round a rectangle whose corners are quarter ellipses.
fn trace_rounded(rect: Rect, radii: Vec2, mut step: impl FnMut(Segment)) {
    let mut heading = Vec2::NEG_Y;
    let mut pen = None;
    for corner in rect.corners() {
        let from = corner - heading * radii;
        heading = heading.perp();
        let to = corner + heading * radii;
        match pen {
            None => step(Segment::MoveTo(from)),
            Some(pen) if pen != from => step(Segment::LineTo(from)),
            Some(_) => {}
        }
        let control = |point: Vec2| point.lerp(corner, KAPPA);
        step(Segment::CubicTo(control(from), control(to), to));
        pen = Some(to);
    }
    step(Segment::Close);
}

fn flatten_cubic([a, b, c, d]: [Vec2; 4], tolerance: f32, step: &mut impl FnMut(Segment)) {
    // Wang's bound on the number of even steps that stay within the tolerance.
    let bend = (a - 2.0 * b + c).length().max((b - 2.0 * c + d).length());
    let steps = (0.75 * bend / tolerance).sqrt().ceil();
    let steps = steps.clamp(1.0, MAX_STEPS) as u32;
    for index in 1..steps {
        let t = index as f32 / steps as f32;
        let s = 1.0 - t;
        let point = a * (s * s * s) + (b * s + c * t) * (3.0 * s * t) + d * (t * t * t);
        step(Segment::LineTo(point));
    }
    step(Segment::LineTo(d));
}
