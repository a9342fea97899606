//! Colours.

use std::ops::Mul;

/// An sRGB colour with straight (not premultiplied) alpha. Each channel runs from 0 to 1.
///
/// ```
/// # use pleach::Color;
/// let sky = Color::hex(0x87ceeb).with_alpha(0.2);
/// assert_eq!(sky.to_rgba8(), [0x87, 0xce, 0xeb, 51]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Alpha: 0 is invisible, 1 is opaque.
    pub a: f32,
}

impl Color {
    /// Opaque white. As a tint, it changes nothing.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// Opaque middle gray.
    pub const GRAY: Self = Self::hex(0x808080);
    /// Opaque red.
    pub const RED: Self = Self::hex(0xff0000);
    /// Opaque green.
    pub const GREEN: Self = Self::hex(0x00ff00);
    /// Opaque blue.
    pub const BLUE: Self = Self::hex(0x0000ff);
    /// Opaque yellow.
    pub const YELLOW: Self = Self::hex(0xffff00);
    /// No colour at all.
    pub const TRANSPARENT: Self = Self::rgba(0.0, 0.0, 0.0, 0.0);

    /// Makes an opaque colour from channels between 0 and 1.
    pub const fn rgb(r: f32, g: f32, b: f32) -> Self {
        Self::rgba(r, g, b, 1.0)
    }

    /// Makes a colour from channels between 0 and 1.
    pub const fn rgba(r: f32, g: f32, b: f32, a: f32) -> Self {
        Self { r, g, b, a }
    }

    /// Makes a colour from channels between 0 and 255.
    pub const fn rgba8(r: u8, g: u8, b: u8, a: u8) -> Self {
        const fn unit(byte: u8) -> f32 {
            byte as f32 / 255.0
        }
        Self::rgba(unit(r), unit(g), unit(b), unit(a))
    }

    /// Makes an opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::rgba8((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8, 255)
    }

    /// Returns this colour with another alpha.
    #[must_use]
    pub const fn with_alpha(self, a: f32) -> Self {
        Self { a, ..self }
    }

    /// Blends each channel towards `other`: a `t` of 0 gives `self`, and 1 gives `other`.
    #[must_use]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        let mix = |from: f32, to: f32| from * (1.0 - t) + to * t;
        Self::rgba(
            mix(self.r, other.r),
            mix(self.g, other.g),
            mix(self.b, other.b),
            mix(self.a, other.a),
        )
    }

    /// Returns the channels as bytes. Values out of range are clamped, and a NaN becomes 0.
    #[inline]
    pub fn to_rgba8(self) -> [u8; 4] {
        let byte = |channel: f32| (channel * 255.0 + 0.5) as u8;
        [byte(self.r), byte(self.g), byte(self.b), byte(self.a)]
    }
}

impl Default for Color {
    /// White.
    fn default() -> Self {
        Self::WHITE
    }
}

/// Multiplies channel by channel, which is how a tint is applied.
impl Mul for Color {
    type Output = Self;

    #[inline]
    fn mul(self, tint: Self) -> Self {
        Self::rgba(
            self.r * tint.r,
            self.g * tint.g,
            self.b * tint.b,
            self.a * tint.a,
        )
    }
}
