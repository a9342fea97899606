//! Reads the bundled font. `fonts/bake.py` writes it and describes the format, which is our own so
//! that text can be measured and drawn without a TrueType parser.

use glam::Vec2;

use super::font::{Glyph, LineMetrics};
use super::{Font, Path};

struct Words<'a> {
    bytes: &'a [u8],
    units_per_em: f32,
}

impl Words<'_> {
    fn next(&mut self) -> i16 {
        let (word, rest) = self.bytes.split_at(2);
        self.bytes = rest;
        i16::from_le_bytes([word[0], word[1]])
    }

    fn length(&mut self) -> f32 {
        f32::from(self.next()) / self.units_per_em
    }

    fn point(&mut self) -> Vec2 {
        Vec2::new(self.length(), -self.length())
    }

    fn glyph(&mut self) -> (char, Glyph) {
        let index = self.next() as u32;
        let advance = self.length();
        let mut path = Path::new();
        loop {
            match self.next() {
                1 => path.move_to(self.point()),
                2 => path.line_to(self.point()),
                3 => path.quad_to(self.point(), self.point()),
                4 => path.close(),
                _ => break,
            };
        }
        let glyph = Glyph {
            index,
            advance,
            outline: path.into(),
        };
        (char::from_u32(index).unwrap_or_default(), glyph)
    }
}

pub(super) fn read(bytes: &[u8]) -> Font {
    let mut words = Words {
        bytes,
        units_per_em: 1.0,
    };
    words.units_per_em = words.length();
    let ascent = words.length();
    let height = ascent + words.length();
    let (_, missing) = words.glyph();
    let mut glyphs = Vec::new();
    while !words.bytes.is_empty() {
        glyphs.push(words.glyph());
    }
    Font::new(LineMetrics { ascent, height }, missing, glyphs, |_| {
        Path::new()
    })
}
