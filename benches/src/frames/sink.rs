//! The vertex buffer that every side draws into.

use pleach::CanvasState;
use pleach::PlacedSprite;
use pleach::prelude::*;

use crate::frames::art::Picture;
use crate::frames::rules::SCREEN;

struct Quad {
    corners: [Vec2; 4],
    source: Rect,
    tint: Color,
    texture: u64,
}

/// The least that a GPU back end does: it transforms each quad and appends it to a reused buffer.
#[derive(Default)]
pub(crate) struct Sink {
    state: CanvasState,
    quads: Vec<Quad>,
}

impl Sink {
    #[inline(always)]
    pub fn push(&mut self, at: &Affine2, texture: u64, source: Rect, dest: Rect, tint: Color) {
        let (origin, size) = (at.transform_point2(dest.min), dest.max - dest.min);
        let (across, down) = (at.matrix2.x_axis * size.x, at.matrix2.y_axis * size.y);
        let corners = [
            origin,
            origin + across,
            origin + across + down,
            origin + down,
        ];
        self.quads.push(Quad {
            corners,
            source,
            tint,
            texture,
        });
    }

    /// The rivals' way in.
    #[inline(never)]
    pub fn picture(&mut self, at: &Affine2, picture: &Picture) {
        self.push(
            at,
            picture.texture,
            picture.source,
            picture.dest,
            picture.tint,
        );
    }

    /// Writes `quads` blank quads, so that their room is resident before any memory is counted.
    pub fn make_room(&mut self, quads: u32) {
        self.quads.resize_with(quads as usize, || Quad {
            corners: [Vec2::ONE; 4],
            source: Rect::from_size(Vec2::ONE),
            tint: Color::WHITE,
            texture: 1,
        });
        self.clear();
    }

    /// Leaves room for the view to fill up, so that the sink's growth is not counted as a side's allocation.
    pub fn make_spare_room(&mut self) {
        self.quads.reserve(self.quads.len());
    }

    /// Forgets the last frame's quads, and keeps their room.
    pub fn clear(&mut self) {
        self.quads.clear();
    }

    /// Sums over the quads on screen, starting with their number. The length of the path through
    /// them depends on their order.
    pub fn digest(&self, texture: u64) -> [f64; 7] {
        let (mut sums, mut last) = ([0.0; 7], Vec2::ZERO);
        for quad in &self.quads {
            assert_eq!(quad.texture, texture);
            let [a, b, c, d] = quad.corners;
            if a.max(b).max(c).max(d).min_element() <= 0.0
                || a.min(b).min(c).min(d).cmpge(SCREEN).any()
            {
                continue;
            }
            let Color {
                r,
                g,
                b: blue,
                a: alpha,
            } = quad.tint;
            let parts = [
                1.0,
                a.x.abs(),
                a.y.abs(),
                (c.x - a.x).max(0.0) + (c.y - a.y).abs(),
                a.distance(last),
                quad.source.min.x + 2.0 * quad.source.min.y,
                4.0 - r - g - blue - alpha,
            ];
            sums.iter_mut()
                .zip(parts)
                .for_each(|(sum, part)| *sum += f64::from(part));
            last = a;
        }
        sums
    }
}

/// Pleach's way in.
impl Canvas for Sink {
    fn size(&self) -> Vec2 {
        SCREEN
    }
    fn state(&mut self) -> &mut CanvasState {
        &mut self.state
    }
    fn draw_image(&mut self, image: &Image, source: Rect, dest: Rect) {
        self.push(
            &self.state.transform(),
            image.id(),
            source,
            dest,
            self.state.tint(),
        );
    }
    fn draw_sprites(&mut self, sprites: &[PlacedSprite<'_>]) {
        for sprite in sprites {
            self.push(
                &sprite.transform,
                sprite.image.id(),
                sprite.source,
                sprite.dest,
                sprite.tint,
            );
        }
    }
    fn fill(&mut self, _: Geometry<'_>, _: Paint) {
        unreachable!("every scene is made of sprites");
    }
    // The only clips are the cameras', which a GPU would apply.
    fn push_clip(&mut self, _: Rect) {}
    fn pop_clip(&mut self) {}
}
