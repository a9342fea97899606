//! A canvas that only counts.

use pleach::prelude::*;
use pleach::{CanvasState, Geometry, Image, Paint};
use pleach_harness::Checksum;

/// Bumps a checksum for each circle, and spoils it if asked for anything else.
#[derive(Default)]
pub(super) struct CountingCanvas {
    pub drawn: Checksum,
    pub state: CanvasState,
}

impl Canvas for CountingCanvas {
    fn fill_circle(&mut self, _: Vec2, radius: f32, _: Color) {
        self.drawn.bump(radius.to_bits());
    }

    fn size(&self) -> Vec2 {
        Vec2::new(800.0, 600.0)
    }

    fn state(&mut self) -> &mut CanvasState {
        &mut self.state
    }

    fn fill(&mut self, _: Geometry<'_>, _: Paint) {
        self.drawn.bump(0);
    }

    fn draw_image(&mut self, _: &Image, _: Rect, _: Rect) {
        self.drawn.bump(0);
    }

    fn push_clip(&mut self, _: Rect) {
        self.drawn.bump(0);
    }

    fn pop_clip(&mut self) {}
}
