use pleach::glam::{Affine2, Vec2};
use pleach::{Anchor, Canvas, CanvasState, Color, Geometry, Image, Paint, Path, Rect, Segment};

use crate::v;

#[test]
fn a_rect_holds_its_top_and_left_edges_only() {
    let rect = Rect::new(0.0, 0.0, 10.0, 10.0);
    assert!(rect.contains(v(0.0, 0.0)));
    assert!(!rect.contains(v(10.0, 5.0)));
    assert!(!rect.contains(v(5.0, 10.0)));
    assert!(!rect.contains(Vec2::NAN));
}

#[test]
fn an_anchor_puts_its_point_at_the_origin() {
    let rect = Anchor::BOTTOM_CENTER.rect(v(10.0, 20.0));
    assert_eq!(rect, Rect::new(-5.0, -20.0, 10.0, 20.0));
    assert_eq!(rect.point(Anchor::BOTTOM_CENTER), Vec2::ZERO);
}

#[test]
fn a_transformed_rect_bounds_its_corners() {
    let turn = Affine2::from_scale_angle_translation(v(-2.0, 1.0), 0.7, v(3.0, 4.0));
    let rect = Rect::new(1.0, 2.0, 3.0, 4.0);
    let corners = rect.corners().map(|corner| turn.transform_point2(corner));
    let expected = Geometry::Polygon(&corners).bounds().unwrap();
    assert!(rect.transformed(turn).min.abs_diff_eq(expected.min, 1e-4));
    assert!(rect.transformed(turn).max.abs_diff_eq(expected.max, 1e-4));
}

#[test]
fn a_concave_polygon_does_not_contain_its_notch() {
    let arrow = [v(0.0, 0.0), v(10.0, 5.0), v(0.0, 10.0), v(4.0, 5.0)];
    assert!(Geometry::Polygon(&arrow).contains(v(6.0, 5.0)));
    assert!(!Geometry::Polygon(&arrow).contains(v(2.0, 5.0)));
}

#[test]
fn a_flattened_circle_stays_within_the_tolerance() {
    let mut pen = None::<Vec2>;
    let mut lines = 0;
    Geometry::circle(Vec2::ZERO, 100.0).flatten(0.25, |segment| {
        if let Segment::MoveTo(point) | Segment::LineTo(point) = segment
            && let Some(from) = pen.replace(point)
        {
            assert!((from.midpoint(point).length() - 100.0).abs() <= 0.25);
            lines += 1;
        }
    });
    assert!((40..80).contains(&lines), "{lines}");
}

#[test]
fn a_line_after_a_close_starts_where_the_contour_did() {
    let mut path = Path::new();
    path.close().move_to(Vec2::ONE).line_to(Vec2::X).close();
    path.line_to(Vec2::Y);
    assert_eq!(path.segments()[0], Segment::MoveTo(Vec2::ONE));
    assert_eq!(path.segments()[3], Segment::MoveTo(Vec2::ONE));
}

#[test]
fn a_fade_to_transparent_keeps_its_colour() {
    let fade = Paint::linear(Vec2::ZERO, Vec2::X, Color::RED, Color::TRANSPARENT);
    assert_eq!(fade.color_at(v(0.5, 9.0)), Color::RED.with_alpha(0.5));
    assert_eq!(fade.color_at(v(-3.0, 0.0)), Color::RED);
}

/// A back end with only the required methods, which notes whether anything covered one point.
#[derive(Default)]
struct Probe {
    state: CanvasState,
    point: Vec2,
    covered: bool,
}

impl Canvas for Probe {
    fn size(&self) -> Vec2 {
        Vec2::splat(100.0)
    }
    fn state(&mut self) -> &mut CanvasState {
        &mut self.state
    }
    fn fill(&mut self, geometry: Geometry<'_>, _: Paint) {
        self.covered |= geometry.contains(self.point);
    }
    fn draw_image(&mut self, _: &Image, _: Rect, _: Rect) {}
    fn push_clip(&mut self, _: Rect) {}
    fn pop_clip(&mut self) {}
}

#[test]
fn a_back_end_that_only_fills_can_stroke() {
    let covers = |geometry, point| {
        let mut probe = Probe {
            point,
            ..Probe::default()
        };
        probe.stroke(geometry, 4.0, Color::WHITE.into());
        probe.covered
    };
    let frame = Geometry::Rect(Rect::new(0.0, 0.0, 20.0, 20.0));
    assert!(covers(frame, v(-1.9, -1.9)));
    assert!(!covers(frame, v(10.0, 10.0)));

    let points = [v(0.0, 0.0), v(20.0, 0.0), v(0.0, 1.0)];
    let hairpin = Geometry::Polyline(&points);
    for inside in [v(-1.5, 0.0), v(1.0, 0.5), v(10.0, 0.2), v(21.5, 0.0)] {
        assert!(covers(hairpin, inside), "{inside}");
    }
    assert!(!covers(hairpin, v(21.8, 1.8)));
}

#[test]
fn shapes_added_to_a_path_overlap_without_a_hole() {
    let mut path = pleach::Path::new();
    path.add_geometry(Geometry::circle(Vec2::ZERO, 2.0))
        .add_geometry(Geometry::Rect(Rect::new(0.0, -1.0, 4.0, 2.0)));
    let inside = [-1.0, 1.0, 3.0, 5.0].map(|x| Geometry::Path(&path).contains(Vec2::new(x, 0.1)));
    assert_eq!(inside, [true, true, true, false]);
}
