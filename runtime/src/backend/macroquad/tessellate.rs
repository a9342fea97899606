//! Cuts fills and strokes into convex pieces.

use glam::{Affine2, Vec2};
use lyon_tessellation::geometry_builder::{BuffersBuilder, Positions, VertexBuffers};
use lyon_tessellation::math::{Point, point};
use lyon_tessellation::path::builder::PathBuilder;
use lyon_tessellation::{
    FillOptions, FillTessellator, LineCap, LineJoin, StrokeOptions, StrokeTessellator,
};

use super::batch::{Batch, Shading};
use crate::canvas::{Geometry, Segment};

/// Works in a space scaled to pixels, where lyon's fixed thresholds make sense.
#[derive(Default)]
pub(super) struct Tessellator {
    fill: FillTessellator,
    stroke: StrokeTessellator,
    triangles: VertexBuffers<Point, u32>,
    convex: Vec<Vec2>,
}

/// A shape, and how it comes to the screen.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub geometry: Geometry<'a>,
    pub transform: Affine2,
    /// Pixels to one unit of the geometry.
    pub scale: f32,
}

/// How far, in pixels, an edge may stray. Multisampling resolves no finer.
const TOLERANCE: f32 = crate::canvas::TOLERANCE * 1.5;

impl Tessellator {
    pub fn fill(&mut self, shape: Placed<'_>, shading: &Shading, batch: &mut Batch) {
        if let Geometry::Rect(_)
        | Geometry::RoundedRect(..)
        | Geometry::Ellipse(_)
        | Geometry::Polygon([_, _, _]) = shape.geometry
        {
            self.convex.clear();
            shape.geometry.flatten(TOLERANCE / shape.scale, |segment| {
                if let Segment::MoveTo(at) | Segment::LineTo(at) = segment {
                    self.convex.push(shape.transform.transform_point2(at));
                }
            });
            return batch.add(self.convex.iter().copied(), shading);
        }
        let options = FillOptions::non_zero().with_tolerance(TOLERANCE);
        let mut output = BuffersBuilder::new(&mut self.triangles, Positions);
        let mut builder = self.fill.builder(&options, &mut output).into_inner();
        trace(shape, &mut builder);
        // On failure lyon takes back its triangles, and there is no better picture to draw.
        let _ = builder.build();
        self.emit(shape, shading, batch);
    }

    pub fn stroke(&mut self, shape: Placed<'_>, width: f32, shading: &Shading, batch: &mut Batch) {
        let width = width * shape.scale;
        let options = StrokeOptions::tolerance(TOLERANCE.max(width * 1e-4))
            .with_line_width(width)
            .with_line_cap(LineCap::Round)
            .with_line_join(match shape.geometry {
                Geometry::Rect(_) => LineJoin::Miter,
                _ => LineJoin::Round,
            });
        let mut output = BuffersBuilder::new(&mut self.triangles, Positions);
        let mut builder = self.stroke.builder(&options, &mut output);
        trace(shape, &mut builder);
        let _ = builder.build();
        self.emit(shape, shading, batch);
    }

    fn emit(&mut self, shape: Placed<'_>, shading: &Shading, batch: &mut Batch) {
        let VertexBuffers { vertices, indices } = &mut self.triangles;
        let on_canvas = |index: u32| {
            let at = Vec2::from(vertices[index as usize].to_array()) / shape.scale;
            shape.transform.transform_point2(at)
        };
        for triangle in indices.as_chunks::<3>().0 {
            batch.add(triangle.map(on_canvas), shading);
        }
        vertices.clear();
        indices.clear();
    }
}

fn trace(shape: Placed<'_>, builder: &mut impl PathBuilder) {
    let scaled = |at: Vec2| point(at.x * shape.scale, at.y * shape.scale);
    let mut open = false;
    shape.geometry.flatten(TOLERANCE / shape.scale, |segment| {
        if let Segment::LineTo(at) = segment {
            builder.line_to(scaled(at), &[]);
            return;
        }
        if std::mem::take(&mut open) {
            builder.end(segment == Segment::Close);
        }
        if let Segment::MoveTo(at) = segment {
            builder.begin(scaled(at), &[]);
            open = true;
        }
    });
    if open {
        builder.end(false);
    }
}
