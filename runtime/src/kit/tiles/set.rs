//! The tiles that a map can hold.

use std::fmt;
use std::sync::Arc;

use super::definition::Frame;
use super::tile::PackedTile;
use super::{TileDef, TileShape};
use crate::kit::clock;
use crate::{AnimationClip, Error, Image, Result, SpriteSheet};

/// The tiles that a [`TileMap`](crate::TileMap) can hold, numbered from 0. They may come from any number of
/// images.
///
/// Clones share their tiles until one is changed, so many maps can have one set.
///
/// ```
/// use pleach::{TileSet, prelude::*};
///
/// struct Damage(u32);
/// const LAVA: usize = 4;
///
/// let sheet = SpriteSheet::new(Image::from_fn(64, 32, |_, _| Color::RED)?, 4, 2)?;
/// let mut tiles = TileSet::from_sheet(&sheet)?;
/// tiles.animate(LAVA, [(4, 0.2), (5, 0.2), (6, 0.4)])?;
/// tiles.get_mut(LAVA)?.set_data(Damage(10));
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Clone, Default, PartialEq)]
pub struct TileSet {
    pub(super) tiles: Arc<Vec<TileDef>>,
}

impl TileSet {
    /// The most tiles that a set can have.
    pub const MAX_TILES: usize = PackedTile::INDICES;

    /// Makes a set with no tiles.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes a set of a sheet's frames, which keep their numbers.
    ///
    /// # Errors
    /// If they are more than [`MAX_TILES`](Self::MAX_TILES).
    pub fn from_sheet(sheet: &SpriteSheet) -> Result<Self> {
        let mut set = Self::new();
        set.add_sheet(sheet)?;
        Ok(set)
    }

    /// Adds a tile, and returns its number.
    ///
    /// # Errors
    /// If the set has [`MAX_TILES`](Self::MAX_TILES) already.
    pub fn add(&mut self, tile: TileDef) -> Result<usize> {
        let index = self.check_room(1)?;
        Arc::make_mut(&mut self.tiles).push(tile);
        Ok(index)
    }

    /// Adds a tile for each frame of a sheet, and returns the number of the first.
    ///
    /// # Errors
    /// If the set would have more than [`MAX_TILES`](Self::MAX_TILES). It then stays as it was.
    pub fn add_sheet(&mut self, sheet: &SpriteSheet) -> Result<usize> {
        let first = self.check_room(sheet.frame_count())?;
        let sources = (0..sheet.frame_count()).filter_map(|index| sheet.frame(index));
        let tiles = sources.map(|source| TileDef::from_region(sheet.image().clone(), source));
        Arc::make_mut(&mut self.tiles).extend(tiles);
        Ok(first)
    }

    pub(super) fn check_room(&self, count: usize) -> Result<usize> {
        let (len, most) = (self.len(), Self::MAX_TILES);
        if count > most - len {
            return Err(Error::other(format!(
                "a tile set holds at most {most} tiles, so {count} cannot be added to its {len}"
            )));
        }
        Ok(len)
    }

    /// Returns how many tiles it has.
    #[inline]
    pub fn len(&self) -> usize {
        self.tiles.len()
    }

    /// Tells whether it has no tiles.
    pub fn is_empty(&self) -> bool {
        self.tiles.is_empty()
    }

    /// Returns a tile.
    ///
    /// # Errors
    /// If there is none of that number.
    #[inline]
    pub fn get(&self, index: usize) -> Result<&TileDef> {
        self.tiles.get(index).ok_or_else(|| self.missing(index))
    }

    /// Returns a tile, to change it. Maps that have the set already keep the old one, until they are
    /// [given](crate::TileMap::set_tile_set) this.
    ///
    /// # Errors
    /// If there is none of that number.
    pub fn get_mut(&mut self, index: usize) -> Result<&mut TileDef> {
        self.get(index)?;
        Ok(&mut Arc::make_mut(&mut self.tiles)[index])
    }

    #[cold]
    fn missing(&self, index: usize) -> Error {
        Error::other(match self.len().checked_sub(1) {
            Some(last) => format!("the tile set has tiles 0 to {last}, not {index}"),
            None => format!("the tile set is empty, so it has no tile {index}"),
        })
    }

    /// Gives some tiles a shape to collide with.
    ///
    /// # Errors
    /// If one is not in the set. Those before it have the shape by then.
    pub fn set_shape(
        &mut self,
        tiles: impl IntoIterator<Item = usize>,
        shape: TileShape,
    ) -> Result<()> {
        for index in tiles {
            self.get_mut(index)?.shape = Some(shape.clone());
        }
        Ok(())
    }

    /// Makes a tile show the pictures of others in a loop. Each frame is a tile's number and the seconds for
    /// which it is shown. The tile keeps its own size, offset and data. With no frames, it is still again.
    ///
    /// # Errors
    /// If a tile is not in the set, a time is not finite and more than zero, or there are more than
    /// [`AnimationClip::MAX_FRAMES`] frames. The tile then stays as it was.
    pub fn animate(
        &mut self,
        index: usize,
        frames: impl IntoIterator<Item = (usize, f32)>,
    ) -> Result<()> {
        let mut end = 0.0;
        let frames = frames
            .into_iter()
            .enumerate()
            .map(|(count, (shown, seconds))| {
                if count == AnimationClip::MAX_FRAMES {
                    return Err(Error::other(format!(
                        "a tile can have at most {count} frames"
                    )));
                }
                clock::check_period("the time of a tile's frame", seconds)?;
                let TileDef { image, source, .. } = self.get(shown)?;
                end += f64::from(seconds);
                Ok(Frame {
                    image: image.clone(),
                    source: *source,
                    end,
                })
            });
        let frames = frames.collect::<Result<_>>()?;
        self.get_mut(index)?.frames = frames;
        Ok(())
    }

    /// Replaces each image for which `successor` gives another.
    pub(super) fn replace_images(&mut self, successor: impl Fn(&Image) -> Option<Image>) {
        let changes = |image: &Option<Image>| image.as_ref().and_then(&successor).is_some();
        let is_changed = |tile: &TileDef| {
            changes(&tile.image) || tile.frames.iter().any(|frame| changes(&frame.image))
        };
        if !self.tiles.iter().any(is_changed) {
            return;
        }
        for tile in Arc::make_mut(&mut self.tiles) {
            let frames = tile.frames.iter_mut().map(|frame| &mut frame.image);
            for image in frames.chain([&mut tile.image]).flatten() {
                if let Some(new) = successor(image) {
                    *image = new;
                }
            }
        }
    }
}

impl fmt::Debug for TileSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TileSet({} tiles)", self.len())
    }
}
