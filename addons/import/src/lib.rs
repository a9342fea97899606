//! Levels from [Tiled](https://www.mapeditor.org) and [LDtk](https://ldtk.io), and sprites from
//! [Aseprite](https://www.aseprite.org), for [Pleach](pleach) games.
//!
//! Each file loads as an [asset](pleach::Assets), with the tilesets, templates and images that it refers to. A level's
//! layers become tile maps and sprites. [`LevelRules`] say what its objects become, and which tiles collide.
//!
//! ```
//! use pleach::prelude::*;
//! use pleach_import::{Level, LevelRules, SpawnLevel};
//! use serde::Deserialize;
//!
//! #[derive(Component, Deserialize)]
//! struct Coin {
//!     value: u32,
//! }
//!
//! let mut world = World::new();
//! # world.assets().embed("cave.tmx", br#"<map width="4" height="4" tilewidth="8" tileheight="8"><objectgroup>
//! #     <object id="1" type="Coin" width="8" height="8"><properties><property name="value" type="int" value="5"/>
//! #     </properties></object></objectgroup></map>"#);
//! let cave = world.assets().load::<Level>("cave.tmx").wait()?;
//! let rules = LevelRules::new()
//!     .solid_layer("Ground")
//!     .object("Coin", |coin| Ok((coin.read::<Coin>()?, coin.hitbox()?.passive())));
//! let spawned = world.spawn_level(world.root(), &cave, &rules)?;
//! assert_eq!(world.get::<Coin>(spawned.object("Coin")?)?.value, 5);
//! # Ok::<(), pleach::Error>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | A Tiled map | [`Level`] |
//! | An LDtk project, or a Tiled world | [`LevelSet`] |
//! | Spawning a level | [`SpawnLevel`], [`LevelRules`], [`SpawnedLevel`] |
//! | What a rule can read | [`LevelObject`], [`LevelLayer`], [`LevelTile`], [`ObjectRef`] |
//! | An Aseprite file | [`Aseprite`] |
//!
//! The book's page on levels lists what each format supports, and the limits.

#![forbid(unsafe_code)]

/// Returns an error that is only a message.
macro_rules! bail {
    ($($message:tt)*) => {
        return Err(pleach::HookError::new(format_args!($($message)*)))
    };
}

mod aseprite;
mod color;
mod images;
mod inflate;
mod json;
mod layer;
mod ldtk;
mod level;
mod limits;
mod model;
mod object;
mod palette;
mod plane;
mod properties;
mod rules;
mod shapes;
mod spawn;
mod tiled;

pub use aseprite::{Aseprite, Slice};
pub use layer::{LayerKind, LevelLayer, LevelTile};
pub use level::{Level, LevelSet};
pub use object::LevelObject;
pub use properties::ObjectRef;
pub use rules::LevelRules;
pub use spawn::{SpawnLevel, SpawnedLevel};
