//! Fonts: the public handle, the faces behind it, and the files that they come from.

#[cfg(not(feature = "shaping"))]
mod baked;
mod bitmap;
mod bmfont;
mod bundled;
mod face;
mod file;
mod grid;
#[cfg(feature = "ttf")]
mod opentype;
mod picture;
#[cfg(feature = "shaping")]
mod shaper;

use std::fmt;
use std::hash::{DefaultHasher, Hasher};
use std::sync::Arc;

use super::{AssetError, next_id};
use face::Variant;

pub(crate) use bmfont::BmFont;
pub(crate) use face::{Face, GlyphShape};
#[cfg(feature = "shaping")]
pub(super) use shaper::Shaper;

/// A typeface, with any fonts that stand in for the characters that it lacks. Cloning one shares its glyphs.
///
/// The default is a bundled subset of DejaVu Sans: the Latin letters and the punctuation of European
/// languages, arrows, card suits and a few stars and ticks. [`Assets`](crate::Assets) load TrueType and OpenType
/// files with the feature `ttf`, and BMFont files with `png`. A character that a font lacks is drawn as an empty box.
///
/// ```
/// # use pleach::Font;
/// let font = Font::pixel().fallback(Font::default());
/// assert!(font.has_glyph('♠') && !Font::pixel().has_glyph('♠'));
/// ```
#[derive(Clone)]
pub struct Font(Arc<Parts>);

struct Parts {
    base: Base,
    changes: Changes,
    /// Those of the base and the fallbacks, with the changes made, in the order in which they are tried.
    faces: Vec<Arc<Face>>,
    /// A hash of the faces' ids.
    faces_id: u64,
}

/// A font as it was loaded or named.
#[derive(Clone)]
struct Base {
    id: u64,
    name: Option<Box<str>>,
    faces: Vec<Arc<Face>>,
}

/// What has been done to a font since it was loaded or named. A save and a reload do it again.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Changes {
    pub weight: Option<f32>,
    pub pixelated: Option<u32>,
    pub fallbacks: Vec<Font>,
}

impl Font {
    /// Returns this font with `other` to draw the characters that it lacks. Fallbacks are tried in the order in
    /// which they were added. The first font alone gives the height of a line.
    #[must_use]
    pub fn fallback(self, other: Font) -> Self {
        let mut changes = self.0.changes.clone();
        changes.fallbacks.push(other);
        self.with_changes(changes)
    }

    /// Returns a variable font at another weight: 400 is regular and 700 is bold. A weight beyond the font's
    /// range gives the nearest that it has. Fallbacks that are variable follow it.
    ///
    /// Each weight has glyphs of its own, so make the font once and keep it.
    ///
    /// # Errors
    /// If neither the font nor a fallback has a weight that varies, or `weight` is not finite.
    pub fn weight(&self, weight: f32) -> Result<Self, AssetError> {
        let cause = if !weight.is_finite() {
            format!("{weight} is not a weight; 400 is regular and 700 is bold")
        } else if !self.faces().iter().any(|face| face.varies_in_weight()) {
            "it is not a variable font with a weight axis; load the file of that weight".into()
        } else {
            return Ok(self.with_changes(Changes {
                weight: Some(weight),
                ..self.0.changes.clone()
            }));
        };
        let error = AssetError::new("change the weight of font", cause);
        Err(match self.name() {
            Some(name) => error.in_file(name.as_ref()),
            None => error,
        })
    }

    /// Returns this font with its outlines turned into hard-edged pixels, `size` of them to the em, which is clamped
    /// between 1 and 64. For a TrueType pixel font, give the size that its author recommends. Fallbacks follow it.
    ///
    /// A bitmap font has its pixels already, and stays as it is.
    #[must_use]
    pub fn pixelated(self, size: u32) -> Self {
        self.with_changes(Changes {
            pixelated: Some(size),
            ..self.0.changes.clone()
        })
    }

    /// Returns the text size at which one pixel of a bitmap or [pixelated](Self::pixelated) font is one unit.
    /// Its pixels are even at that size and at whole multiples of it.
    pub fn pixel_size(&self) -> Option<f32> {
        self.first_face().pixels_per_em()
    }

    /// Returns this font under a name, which is how a save refers to it. Clones made earlier stay as they
    /// are, and are another font from then on.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        let base = Base {
            id: next_id(),
            name: Some(name.into().into()),
            faces: self.0.faces.clone(),
        };
        Self::assemble(base, Changes::default())
    }

    /// Returns its name among the assets, or the name that it was [given](Self::named). One that was read from a
    /// path has `file:` and that path.
    /// The bundled fonts are `pleach:regular`, `pleach:bold` and `pleach:pixel`.
    pub fn name(&self) -> Option<&str> {
        self.0.base.name.as_deref()
    }

    /// Tells whether the font, or one of its fallbacks, has a glyph for `character`.
    pub fn has_glyph(&self, character: char) -> bool {
        self.faces().iter().any(|face| face.has(character))
    }

    /// Returns this font with `new` in the place of each font in it that has the same name, if it has any.
    pub(crate) fn reloaded(&self, new: &Self) -> Option<Self> {
        let is_replaced = new.name().is_some() && new.name() == self.name();
        let mut changes = self.0.changes.clone();
        for fallback in &mut changes.fallbacks {
            if let Some(reloaded) = fallback.reloaded(new) {
                *fallback = reloaded;
            }
        }
        let base = if is_replaced { new } else { self };
        (is_replaced || changes != self.0.changes).then(|| base.with_changes(changes))
    }

    /// There is at least one.
    pub(super) fn faces(&self) -> &[Arc<Face>] {
        &self.0.faces
    }

    pub(super) fn first_face(&self) -> &Face {
        &self.0.faces[0]
    }

    /// A number that fonts share only if they lay text out alike: a key for caches.
    pub(super) fn faces_id(&self) -> u64 {
        self.0.faces_id
    }

    #[cfg(feature = "serde")]
    pub(super) fn changes(&self) -> &Changes {
        &self.0.changes
    }

    pub(super) fn with_changes(&self, changes: Changes) -> Self {
        match changes == self.0.changes {
            true => self.clone(),
            false => Self::assemble(self.0.base.clone(), changes),
        }
    }

    fn from_face(face: Arc<Face>) -> Self {
        let base = Base {
            id: next_id(),
            name: None,
            faces: vec![face],
        };
        Self::assemble(base, Changes::default())
    }

    fn assemble(base: Base, changes: Changes) -> Self {
        let variant = Variant {
            weight: changes.weight,
            pixelated: changes.pixelated,
        };
        let fallbacks = changes.fallbacks.iter().flat_map(Self::faces);
        let faces: Vec<_> = (base.faces.iter().chain(fallbacks))
            .map(|face| face.varied(variant))
            .collect();
        let mut hasher = DefaultHasher::new();
        faces.iter().for_each(|face| hasher.write_u64(face.id()));
        Self(Arc::new(Parts {
            base,
            changes,
            faces,
            faces_id: hasher.finish(),
        }))
    }
}

/// Two fonts are equal if one is a clone of the other, or they were made from such fonts in the same way.
impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        self.0.base.id == other.0.base.id && self.0.changes == other.0.changes
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let characters = self.first_face().character_count();
        write!(f, "Font({characters} characters)")
    }
}
