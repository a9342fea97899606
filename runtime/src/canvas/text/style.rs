//! How text looks.

use std::ops::Range;

use glam::Vec2;

use super::cache::with_layout;
use super::layout::Wrap;
use crate::canvas::{Anchor, Color, Font, Rect};

/// The font, size, colour and placing of some text.
///
/// Lines break at `\n`, and line up with the anchor, unless they are [aligned](Self::align) otherwise. Characters
/// that Unicode calls invisible take no room. Nothing in a text is read as markup.
///
/// By default text runs left to right, one glyph a character. The feature `shaping` adds kerning, ligatures,
/// complex scripts and right-to-left text. It changes widths a little, also in the bundled font, so
/// [measure](Self::measure) a text instead of writing its width into your game.
///
/// ```
/// # use pleach::{Anchor, Color, TextStyle};
/// let style = TextStyle::new(20.0).color(Color::YELLOW).anchor(Anchor::TOP_LEFT);
/// assert!(style.measure("Score: 100").x > style.measure("Score: 1").x);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextStyle {
    /// The typeface.
    pub font: Font,
    /// The font size: the length of an em. A line is a little taller.
    pub size: f32,
    /// The colour.
    pub color: Color,
    /// The point of the text's box that goes at the position where it is drawn.
    pub anchor: Anchor,
    /// The width beyond which a line breaks, between words if it can.
    pub wrap: Option<f32>,
    /// The distance between lines, as a multiple of the size. `None` is the font's own.
    pub line_height: Option<f32>,
    /// How the lines line up. `None` follows the anchor.
    pub align: Option<TextAlign>,
    /// A border round each glyph.
    pub outline: Option<TextOutline>,
    /// A copy of the text, and of its outline, behind it.
    pub shadow: Option<TextShadow>,
    /// The parts that have colours of their own. Where two overlap, the later wins.
    pub spans: Vec<TextSpan>,
    /// How many [characters](crate::Text::character_count) are drawn. `None` is all of them.
    pub reveal: Option<usize>,
}

/// How the lines of a text line up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum TextAlign {
    /// At the left.
    Left,
    /// In the middle.
    Center,
    /// At the right.
    Right,
    /// At the side where each paragraph starts: the right for Arabic and Hebrew, with the feature `shaping`.
    Start,
    /// At the side where each paragraph ends.
    End,
}

/// A border round the glyphs of a text, which [`TextStyle::outline`] makes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextOutline {
    /// How far it reaches beyond a glyph. In a bitmap or pixel font it is 1 to 8 of the font's pixels.
    pub width: f32,
    /// Its colour.
    pub color: Color,
}

/// A shadow behind a text, which [`TextStyle::shadow`] makes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextShadow {
    /// How far it is from the text.
    pub offset: Vec2,
    /// Its colour.
    pub color: Color,
}

/// A part of a text with a colour of its own, which [`TextStyle::span`] makes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextSpan {
    /// Its bytes in the text. A character or a ligature belongs to it if its first byte does.
    pub range: Range<usize>,
    /// Its colour.
    pub color: Color,
}

impl TextStyle {
    /// Makes a style of white, centred text in the bundled font.
    pub fn new(size: f32) -> Self {
        Self {
            font: Font::default(),
            size,
            color: Color::WHITE,
            anchor: Anchor::CENTER,
            wrap: None,
            line_height: None,
            align: None,
            outline: None,
            shadow: None,
            spans: Vec::new(),
            reveal: None,
        }
    }

    /// Sets the typeface.
    #[must_use]
    pub fn font(self, font: Font) -> Self {
        Self { font, ..self }
    }

    /// Sets the colour.
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets the anchor.
    #[must_use]
    pub fn anchor(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    /// Breaks lines that are wider than `width`.
    #[must_use]
    pub fn wrap(self, width: f32) -> Self {
        let wrap = Some(width);
        Self { wrap, ..self }
    }

    /// Sets the distance between lines, as a multiple of the size.
    #[must_use]
    pub fn line_height(mut self, multiple: f32) -> Self {
        self.line_height = Some(multiple);
        self
    }

    /// Sets how the lines line up. With [`wrap`](Self::wrap) they do so in a column of that width, which is then
    /// what the anchor places. Without it, the column is as wide as the widest line.
    #[must_use]
    pub fn align(mut self, align: TextAlign) -> Self {
        self.align = Some(align);
        self
    }

    /// Draws a border of this width round the glyphs, and under them. It adds nothing to the text's measure.
    #[must_use]
    pub fn outline(mut self, width: f32, color: Color) -> Self {
        self.outline = Some(TextOutline { width, color });
        self
    }

    /// Draws a shadow at an offset. It adds nothing to the text's measure.
    #[must_use]
    pub fn shadow(mut self, offset: Vec2, color: Color) -> Self {
        self.shadow = Some(TextShadow { offset, color });
        self
    }

    /// Gives a range of the text's bytes another colour. [`Text::colored`](crate::Text::colored) counts them for you.
    #[must_use]
    pub fn span(mut self, range: Range<usize>, color: Color) -> Self {
        self.spans.push(TextSpan { range, color });
        self
    }

    /// Draws only the first `count` characters, each where it is in the whole text. With the feature `shaping`, a
    /// ligature such as "fi" appears whole with its first character.
    #[must_use]
    pub fn reveal(mut self, count: usize) -> Self {
        self.reveal = Some(count);
        self
    }

    /// Returns the width and height of `text`. Empty text has no width, and the height of a line.
    pub fn measure(&self, text: &str) -> Vec2 {
        self.measure_within(text, self.wrap)
    }

    /// Returns the box that `text` takes up when it is drawn at the origin.
    pub fn bounds(&self, text: &str) -> Rect {
        self.with_placement(text, |placement| placement.bounds())
    }

    pub(crate) fn measure_within(&self, text: &str, wrap: Option<f32>) -> Vec2 {
        let wrap = Wrap::new(wrap, self.size);
        with_layout(text, &self.font, wrap, |layout| self.size_of(layout))
    }

    pub(crate) fn widest_word(&self, text: &str) -> f32 {
        with_layout(text, &self.font, Wrap::EveryWord, |layout| {
            self.size_of(layout).x
        })
    }

    /// How far what is drawn may reach beyond the text's box. Accents and flourishes do, as well as effects.
    pub(crate) fn overhang(&self) -> f32 {
        let outline = self.outline.map_or(0.0, |outline| outline.width.max(0.0));
        let shadow = self
            .shadow
            .map_or(0.0, |shadow| shadow.offset.length().max(0.0));
        2.0 * self.size.abs() + outline + shadow
    }
}

impl Default for TextStyle {
    /// White, centred text of size 16.
    fn default() -> Self {
        Self::new(16.0)
    }
}

#[cfg(feature = "serde")]
crate::base::serde_fields! {
    TextStyle {
        font: Font = Font::default(),
        size: f32 = 16.0,
        color: Color = Color::WHITE,
        anchor: Anchor = Anchor::CENTER,
        wrap: Option<f32> = None,
        line_height: Option<f32> = None,
        align: Option<TextAlign> = None,
        outline: Option<TextOutline> = None,
        shadow: Option<TextShadow> = None,
        spans: Vec<TextSpan> = Vec::<TextSpan>::new(),
        reveal: Option<usize> = None,
    }
}

#[cfg(feature = "serde")]
crate::base::serde_fields! { TextOutline { width: f32, color: Color } }

#[cfg(feature = "serde")]
crate::base::serde_fields! { TextShadow { offset: Vec2, color: Color } }

#[cfg(feature = "serde")]
crate::base::serde_fields! { TextSpan { range: Range<usize>, color: Color } }
