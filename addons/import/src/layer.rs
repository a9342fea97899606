//! What a rule sees of a layer and of a tile.

use crate::model::{Content, Layer};
use crate::palette::TileInfo;
use pleach::HookResult;
use serde::de::DeserializeOwned;
use std::fmt;

/// A layer of a [`Level`](crate::Level).
#[derive(Clone, Copy)]
pub struct LevelLayer<'a>(&'a Layer);

/// What a [`LevelLayer`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LayerKind {
    /// Other layers.
    Group,
    /// Tiles, or the values of an IntGrid.
    Tiles,
    /// One image.
    Image,
    /// The background image of an LDtk level.
    Background,
    /// Objects, or entities.
    Objects,
}

impl<'a> LevelLayer<'a> {
    pub(crate) fn new(layer: &'a Layer) -> Self {
        Self(layer)
    }

    /// Returns its name.
    pub fn name(&self) -> &'a str {
        &self.0.name
    }

    /// Returns its class. It is empty if there is none.
    pub fn class(&self) -> &'a str {
        &self.0.class
    }

    /// Returns what it holds.
    pub fn kind(&self) -> LayerKind {
        match self.0.content {
            Content::Group => LayerKind::Group,
            Content::Tiles(_) => LayerKind::Tiles,
            Content::Image { .. } => LayerKind::Image,
            Content::Background { .. } => LayerKind::Background,
            Content::Objects(_) => LayerKind::Objects,
        }
    }

    /// Reads its properties, as [`LevelObject::read`](crate::LevelObject::read) does.
    ///
    /// # Errors
    /// If they do not fit the type.
    pub fn read<T: DeserializeOwned>(&self) -> HookResult<T> {
        self.0.properties.read()
    }

    /// Reads one property, as [`LevelObject::property`](crate::LevelObject::property) does.
    ///
    /// # Errors
    /// If it does not fit the type, or is missing and the type is not an `Option`.
    pub fn property<T: DeserializeOwned>(&self, name: &str) -> HookResult<T> {
        self.0.properties.read_one(name)
    }
}

impl fmt::Debug for LevelLayer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("LevelLayer").field(&self.name()).finish()
    }
}

/// A tile of a tileset, or a value of an IntGrid, for [`LevelRules::tile_data`](crate::LevelRules::tile_data).
#[derive(Clone, Copy)]
pub struct LevelTile<'a>(&'a TileInfo);

impl<'a> LevelTile<'a> {
    pub(crate) fn new(info: &'a TileInfo) -> Self {
        Self(info)
    }

    /// Returns its id in its tileset, or its value in its IntGrid.
    pub fn id(&self) -> u32 {
        self.0.id
    }

    /// Returns its class in Tiled, or the identifier of an IntGrid's value. It is empty if there is none.
    pub fn class(&self) -> &'a str {
        &self.0.class
    }

    /// Reads its properties, as [`LevelObject::read`](crate::LevelObject::read) does. The custom data of an LDtk tile is the
    /// property `data`.
    ///
    /// # Errors
    /// If they do not fit the type.
    pub fn read<T: DeserializeOwned>(&self) -> HookResult<T> {
        self.0.properties.read()
    }

    /// Reads one property, as [`LevelObject::property`](crate::LevelObject::property) does.
    ///
    /// # Errors
    /// If it does not fit the type, or is missing and the type is not an `Option`.
    pub fn property<T: DeserializeOwned>(&self, name: &str) -> HookResult<T> {
        self.0.properties.read_one(name)
    }
}

impl fmt::Debug for LevelTile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tile {} of `{}`", self.0.id, self.0.tileset)
    }
}
