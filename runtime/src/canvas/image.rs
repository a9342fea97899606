//! Pictures in memory.

use std::fmt;
use std::sync::Arc;

use glam::Vec2;

use super::{AssetError, Color, Rect, next_id};

/// A picture that never changes. Cloning one shares its pixels.
///
/// With the feature `png`, `jpeg` or `webp`, [`Assets`](crate::Assets) load one from a file.
///
/// ```
/// # use pleach::{Color, Image};
/// let board = Image::from_fn(8, 8, |x, y| {
///     if (x + y) % 2 == 0 { Color::WHITE } else { Color::BLACK }
/// })?;
/// assert_eq!(board.pixel(1, 0), Some(Color::BLACK));
/// # Ok::<(), pleach::AssetError>(())
/// ```
#[derive(Clone)]
pub struct Image {
    pixels: Arc<Pixels>,
    pub(super) pixelated: bool,
}

#[derive(Clone)]
struct Pixels {
    id: u64,
    name: Option<Box<str>>,
    width: u32,
    height: u32,
    /// The same as floats, which every sprite needs when it is drawn.
    size: Vec2,
    rgba: Vec<u8>,
}

impl Image {
    /// The greatest width or height of an image.
    pub const MAX_SIDE: u32 = 16_384;

    /// Makes an image from rows of red, green, blue and straight alpha bytes, top row first.
    ///
    /// # Errors
    /// If a side is 0 or above [`MAX_SIDE`](Self::MAX_SIDE), or `rgba` has the wrong length.
    pub fn from_rgba(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self, AssetError> {
        let expected = Self::byte_count("make image", width, height)?;
        if rgba.len() != expected {
            let given = rgba.len();
            let cause = format!("{width} by {height} pixels take {expected} bytes, not {given}");
            return Err(AssetError::new("make image", cause));
        }
        let pixels = Pixels {
            id: next_id(),
            name: None,
            width,
            height,
            size: Vec2::new(width as f32, height as f32),
            rgba,
        };
        Ok(Self {
            pixels: Arc::new(pixels),
            pixelated: false,
        })
    }

    /// Makes an image by asking `color` for the pixel at each `(x, y)`.
    ///
    /// # Errors
    /// If a side is 0 or above [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn from_fn(
        width: u32,
        height: u32,
        mut color: impl FnMut(u32, u32) -> Color,
    ) -> Result<Self, AssetError> {
        let mut rgba = Vec::with_capacity(Self::byte_count("make image", width, height)?);
        for y in 0..height {
            rgba.extend((0..width).flat_map(|x| color(x, y).to_rgba8()));
        }
        Self::from_rgba(width, height, rgba)
    }

    /// Returns this image, set to show hard-edged pixels when scaled. By default they are smoothed,
    /// and averaged where several fall on one pixel of the canvas.
    #[must_use]
    pub fn pixelated(mut self) -> Self {
        self.pixelated = true;
        self
    }

    /// Returns this image under a name, which is how a save refers to it. Clones made earlier stay as they
    /// are, and are another image from then on.
    ///
    /// ```
    /// # use pleach::{Color, Image};
    /// let grass = Image::from_fn(8, 8, |_, _| Color::GREEN)?.named("grass");
    /// assert_eq!(grass.pixelated().name(), Some("grass"));
    /// # Ok::<(), pleach::AssetError>(())
    /// ```
    #[must_use]
    pub fn named(mut self, name: impl Into<String>) -> Self {
        let pixels = Arc::make_mut(&mut self.pixels);
        (pixels.id, pixels.name) = (next_id(), Some(name.into().into()));
        self
    }

    /// Returns its name among the assets, or the name that it was [given](Self::named). One that was read from a
    /// path has `file:` and that path.
    pub fn name(&self) -> Option<&str> {
        self.pixels.name.as_deref()
    }

    /// Tells whether the image is drawn with hard-edged pixels.
    pub fn is_pixelated(&self) -> bool {
        self.pixelated
    }

    /// Returns the width in pixels.
    pub fn width(&self) -> u32 {
        self.pixels.width
    }

    /// Returns the height in pixels.
    pub fn height(&self) -> u32 {
        self.pixels.height
    }

    /// Returns the width and height in pixels.
    pub fn size(&self) -> Vec2 {
        self.pixels.size
    }

    /// Returns the source rectangle that covers the whole image.
    pub fn rect(&self) -> Rect {
        Rect::from_size(self.size())
    }

    /// Returns the bytes, laid out as for [`from_rgba`](Self::from_rgba).
    pub fn rgba(&self) -> &[u8] {
        &self.pixels.rgba
    }

    /// Returns the colour of one pixel, or `None` outside the image.
    pub fn pixel(&self, x: u32, y: u32) -> Option<Color> {
        (x < self.width() && y < self.height()).then(|| {
            let bytes = &self.rgba()[(y * self.width() + x) as usize * 4..];
            Color::rgba8(bytes[0], bytes[1], bytes[2], bytes[3])
        })
    }

    /// Returns a number that only this image and its clones have: a key for a back end's textures.
    pub fn id(&self) -> u64 {
        self.pixels.id
    }

    /// Returns a handle whose strong count falls to 0 when the image's last clone is dropped.
    #[cfg(feature = "gpu")]
    pub(crate) fn watch(&self) -> std::sync::Weak<dyn Send + Sync> {
        Arc::<Pixels>::downgrade(&self.pixels)
    }

    /// Checks a size, and returns how many bytes its pixels take.
    pub(crate) fn byte_count(
        action: &'static str,
        width: u32,
        height: u32,
    ) -> Result<usize, AssetError> {
        let sides = 1..=Self::MAX_SIDE;
        if sides.contains(&width) && sides.contains(&height) {
            return Ok(width as usize * height as usize * 4);
        }
        let most = Self::MAX_SIDE;
        let cause = format!("it is {width} by {height} pixels, and a side must be 1 to {most}");
        Err(AssetError::new(action, cause))
    }
}

/// Two images are equal if one is a clone of the other and they are smoothed alike.
impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id() && self.pixelated == other.pixelated
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({} by {})", self.width(), self.height())
    }
}
