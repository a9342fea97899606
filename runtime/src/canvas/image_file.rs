//! Reads an image in any of the formats.

use super::{AssetError, Image};

pub(super) const LOAD: &str = "load image";

/// Reads with a decoder, or says which feature has it.
macro_rules! read_with {
    ($feature:literal, $read:expr) => {{
        #[cfg(feature = $feature)]
        let result = $read;
        #[cfg(not(feature = $feature))]
        let result = Err(AssetError::new(
            LOAD,
            concat!("its format needs the feature `", $feature, "`"),
        ));
        result
    }};
}

impl Image {
    /// Reads a PNG, JPEG or WebP file, each with the feature of its name. The image's
    /// [name](Self::name) is `file:` and the path.
    ///
    /// It blocks, and a browser has no files. [`Assets`](crate::Assets) load in the background, on any platform.
    ///
    /// # Errors
    /// If the file cannot be read, or as for [`from_bytes`](Self::from_bytes). The error names the file.
    #[cfg(any(feature = "png", feature = "jpeg", feature = "webp"))]
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self, AssetError> {
        let path = path.as_ref();
        let image = AssetError::read(LOAD, path, |bytes| Self::from_bytes(&bytes))?;
        Ok(image.named(format!("file:{}", path.display())))
    }

    /// Reads a PNG, JPEG or WebP from memory, each with the feature of its name. A photograph is turned
    /// upright, as its Exif data say, and an animation gives its first frame.
    ///
    /// # Errors
    /// If the bytes are not a whole image, its format's feature is off, or it has a side above
    /// [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, AssetError> {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => read_with!("png", Self::from_png(bytes)),
            [0xff, 0xd8, ..] => read_with!("jpeg", super::jpeg_webp::read_jpeg(bytes)),
            [
                b'R',
                b'I',
                b'F',
                b'F',
                _,
                _,
                _,
                _,
                b'W',
                b'E',
                b'B',
                b'P',
                ..,
            ] => {
                read_with!("webp", super::jpeg_webp::read_webp(bytes))
            }
            _ => Err(AssetError::new(LOAD, "not a valid PNG, JPEG or WebP")),
        }
    }
}
