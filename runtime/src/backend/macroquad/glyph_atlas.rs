//! Keeps small glyphs in a texture, because multisampled triangles make small text ragged.

use std::collections::HashMap;

use ab_glyph_rasterizer::{Rasterizer, point};
use glam::{Affine2, Vec2};
use macroquad::texture::{FilterMode, Image, Texture2D};

use crate::canvas::{Font, Geometry, Glyph, Rect, Segment, TOLERANCE};

/// The width and height of the texture.
pub(super) const SIDE: u16 = 1024;

/// Text with a larger em than this, in pixels, is drawn as triangles.
pub(super) const LARGEST_TEXT: f32 = 56.0;

/// Where a glyph is in the texture.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub pixels: Rect,
    /// From the texture's pixels to the glyph's outline.
    pub to_outline: Affine2,
}

pub(super) struct GlyphAtlas {
    pub texture: Texture2D,
    /// By font, glyph and pixels to the em. A blank glyph has no slot.
    slots: HashMap<(u64, u32, u32), Option<Slot>>,
    /// Where the next glyph goes on the shelf being filled.
    cursor: Vec2,
    shelf_height: f32,
}

impl GlyphAtlas {
    pub fn new() -> Self {
        let texture = Texture2D::from_rgba8(SIDE, SIDE, &vec![0; usize::from(SIDE).pow(2) * 4]);
        texture.set_filter(FilterMode::Linear);
        Self {
            texture,
            slots: HashMap::new(),
            cursor: Vec2::ZERO,
            shelf_height: 0.0,
        }
    }

    /// Returns the resolution at which to keep text of `size` pixels to the em. It is finer than
    /// the screen, so that text is sharp at any position, and comes in steps, so that a zoom does
    /// not rasterise on every frame.
    pub fn resolution(size: f32) -> u32 {
        let steps = ((size.max(2.0) * 1.7).log2() * 4.0).ceil();
        (steps / 4.0).exp2().round() as u32
    }

    /// Finds or adds a glyph. Adding one may replace the texture.
    pub fn slot(&mut self, font: &Font, glyph: &Glyph, resolution: u32) -> Option<Slot> {
        let key = (font.id(), glyph.index, resolution);
        if let Some(&slot) = self.slots.get(&key) {
            return slot;
        }
        let slot = self.add(Geometry::Path(font.outline(glyph)), resolution as f32);
        self.slots.insert(key, slot);
        slot
    }

    fn add(&mut self, outline: Geometry<'_>, resolution: f32) -> Option<Slot> {
        let bounds = outline.bounds()?;
        // A glyph many ems wide gives up resolution in order to fit.
        let scale = resolution.min(f32::from(SIDE / 2) / bounds.size().max_element());
        let corner = (bounds.min * scale).floor() - 1.0;
        let size = (bounds.max * scale).ceil() + 1.0 - corner;
        let image = rasterize(outline, scale, corner, size);
        let at = self.reserve(size);
        let [x, y, width, height] = [at.x, at.y, size.x, size.y].map(|length| length as i32);
        self.texture.update_part(&image, x, y, width, height);
        Some(Slot {
            pixels: Rect::from_size(size).translated(at),
            to_outline: Affine2::from_scale(Vec2::splat(scale.recip()))
                * Affine2::from_translation(corner - at),
        })
    }

    fn reserve(&mut self, size: Vec2) -> Vec2 {
        if self.cursor.x + size.x > f32::from(SIDE) {
            self.cursor = Vec2::new(0.0, self.cursor.y + self.shelf_height);
            self.shelf_height = 0.0;
        }
        if self.cursor.y + size.y > f32::from(SIDE) {
            // macroquad keeps a dropped texture until the frame that uses it has been drawn.
            *self = Self::new();
        }
        let at = self.cursor;
        self.cursor.x += size.x;
        self.shelf_height = self.shelf_height.max(size.y);
        at
    }
}

/// Returns the outline's coverage as premultiplied white.
fn rasterize(outline: Geometry<'_>, scale: f32, corner: Vec2, size: Vec2) -> Image {
    let mut rasterizer = Rasterizer::new(size.x as usize, size.y as usize);
    let pixel = |at: Vec2| point(at.x * scale - corner.x, at.y * scale - corner.y);
    let (mut start, mut pen) = (Vec2::ZERO, Vec2::ZERO);
    outline.flatten(TOLERANCE / scale, |segment| {
        let to = match segment {
            Segment::MoveTo(at) => return (start, pen) = (at, at),
            Segment::LineTo(at) => at,
            _ => start,
        };
        rasterizer.draw_line(pixel(pen), pixel(to));
        pen = to;
    });
    let mut bytes = Vec::new();
    rasterizer.for_each_pixel(|_, coverage| bytes.extend([(coverage * 255.0 + 0.5) as u8; 4]));
    Image {
        bytes,
        width: size.x as u16,
        height: size.y as u16,
    }
}
