//! Tells the formats of font files apart.

use super::Font;
use crate::canvas::AssetError;

pub(super) const LOAD: &str = "load font";

impl Font {
    /// Reads a TrueType or OpenType file, the first font of a collection, or a BMFont file in the text format
    /// with its pages. The font's [name](Self::name) is `file:` and the path.
    ///
    /// It blocks, and a browser has no files. [`Assets`](crate::Assets) load in the background, on any platform.
    ///
    /// # Errors
    /// If a file cannot be read, or as for [`from_bytes`](Self::from_bytes) and
    /// [`from_bmfont`](Self::from_bmfont). The error names the file.
    #[cfg(feature = "ttf")]
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self, AssetError> {
        use crate::canvas::Image;

        let path = path.as_ref();
        let font = AssetError::read(LOAD, path, |bytes| {
            let Some(description) = super::BmFont::detect(&bytes)? else {
                return Self::from_bytes(bytes);
            };
            let read_page = |file: &str| {
                let page = path.parent().unwrap_or(path).join(file);
                AssetError::read("load page", &page, |bytes| Image::from_bytes(&bytes))
                    .map_err(|cause| AssetError::new(LOAD, cause))
            };
            let pages: Result<Vec<_>, _> = description.page_files().map(read_page).collect();
            description.into_font(&pages?)
        })?;
        Ok(font.named(format!("file:{}", path.display())))
    }

    /// Reads a TrueType or OpenType font from memory, such as from `include_bytes!`.
    ///
    /// # Errors
    /// If the bytes are not a font with outlines, or are cut short or damaged. The error names the format of a
    /// WOFF file, and of a colour font that has no plain outlines.
    #[cfg(feature = "ttf")]
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self, AssetError> {
        Self::from_outline_file(bytes.into())
    }

    /// Reads any file that needs no other.
    pub(crate) fn from_outline_file(bytes: Vec<u8>) -> Result<Self, AssetError> {
        let cause = match bytes.first_chunk().unwrap_or(&[0xff; 4]) {
            b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf" => {
                #[cfg(feature = "ttf")]
                return super::opentype::read(bytes).map_err(|cause| AssetError::new(LOAD, cause));
                #[cfg(not(feature = "ttf"))]
                "a TrueType or OpenType font needs the feature `ttf`"
            }
            b"wOFF" => "it is a WOFF font, which is not read; use the font's .ttf or .otf file",
            b"wOF2" => "it is a WOFF2 font, which is not read; use the font's .ttf or .otf file",
            _ if super::BmFont::detect(&bytes)?.is_some() => {
                "it is a BMFont file, which needs its pages; use `Assets` or `Font::from_bmfont`"
            }
            _ if bytes.is_empty() => "it is empty",
            _ => "not a TrueType or OpenType font, nor a BMFont file in UTF-8 text",
        };
        Err(AssetError::new(LOAD, cause))
    }
}
