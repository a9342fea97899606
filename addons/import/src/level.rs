//! The assets for one level and for several.

use crate::model::{self, Content};
use crate::{LevelLayer, LevelObject, ldtk, tiled};
use pleach::glam::Vec2;
use pleach::{Asset, AssetFile, Color, HookResult, OrFail, Rect};
use serde::de::DeserializeOwned;
use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

/// A Tiled map, or one level of an LDtk project. Clones share it.
///
/// Load a `.tmx` or `.tmj` file as this, or take one from a [`LevelSet`]. Then [spawn](crate::SpawnLevel) it as
/// often as you like. It is measured in the editor's pixels, with y pointing down.
#[derive(Clone)]
pub struct Level {
    pub(crate) data: Arc<model::Level>,
    /// For each object's id, the index of its layer and its index there.
    places: Arc<HashMap<String, (usize, usize)>>,
    position: Vec2,
}

impl Level {
    pub(crate) fn new(data: model::Level) -> Self {
        let mut places = HashMap::new();
        for (layer_index, layer) in data.layers.iter().enumerate() {
            for (index, object) in layer.objects().iter().enumerate() {
                places
                    .entry(object.id.clone())
                    .or_insert((layer_index, index));
            }
        }
        Self {
            data: Arc::new(data),
            places: Arc::new(places),
            position: Vec2::ZERO,
        }
    }

    pub(crate) fn placed_at(self, position: Vec2) -> Self {
        Self { position, ..self }
    }

    /// Returns its identifier in LDtk, or the asset name of a Tiled map.
    pub fn name(&self) -> &str {
        &self.data.name
    }

    /// Returns the class of a Tiled map. It is empty if there is none.
    pub fn class(&self) -> &str {
        &self.data.class
    }

    /// Returns the identifier of its world, in an LDtk project that has several. It is otherwise empty.
    pub fn world(&self) -> &str {
        &self.data.world
    }

    /// Returns where its origin lies among the others of its [`LevelSet`]. Spawning does not move it there.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// Returns its area, as for a camera's bounds. That of an infinite map is the box around its cells that have
    /// tiles.
    pub fn bounds(&self) -> Rect {
        self.data.bounds
    }

    /// Returns the colour that the editor shows behind it, as for a camera's background. It is not spawned.
    pub fn background(&self) -> Option<Color> {
        self.data.background
    }

    /// Reads its properties, as [`LevelObject::read`] does.
    ///
    /// # Errors
    /// If they do not fit the type. Read a reference as an [`ObjectRef`](crate::ObjectRef).
    pub fn read<T: DeserializeOwned>(&self) -> HookResult<T> {
        self.data.properties.read().or_fail(self.place())
    }

    /// Reads one property, as [`LevelObject::property`] does.
    ///
    /// # Errors
    /// If it does not fit the type, or is missing and the type is not an `Option`.
    pub fn property<T: DeserializeOwned>(&self, name: &str) -> HookResult<T> {
        self.data.properties.read_one(name).or_fail(self.place())
    }

    /// Lists its layers from the back to the front. A group comes before its layers.
    pub fn layers(&self) -> impl Iterator<Item = LevelLayer<'_>> {
        self.data.layers.iter().map(LevelLayer::new)
    }

    /// Lists its objects, or entities, from the back to the front.
    pub fn objects(&self) -> impl Iterator<Item = LevelObject<'_>> {
        self.data
            .layers
            .iter()
            .flat_map(model::Layer::objects)
            .map(|object| LevelObject::new(self, object))
    }

    /// Finds an object by its [id](LevelObject::id).
    pub fn object(&self, id: &str) -> Option<LevelObject<'_>> {
        let &(layer, index) = self.places.get(id)?;
        Some(LevelObject::new(
            self,
            &self.data.layers[layer].objects()[index],
        ))
    }

    /// Lists what it has that cannot be spawned as the editor shows it. Unless its rules
    /// [allow](crate::LevelRules::allow_unsupported) that, it does not spawn.
    pub fn unsupported(&self) -> impl Iterator<Item = &str> {
        self.data.unsupported.iter().map(String::as_str)
    }

    /// How an error names it.
    pub(crate) fn place(&self) -> String {
        match &*self.data {
            model::Level { file, name, .. } if file == name => format!("`{file}`"),
            model::Level { file, name, .. } => format!("level `{name}` of `{file}`"),
        }
    }
}

impl model::Layer {
    pub fn objects(&self) -> &[model::Object] {
        match &self.content {
            Content::Objects(objects) => objects,
            _ => &[],
        }
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Level").field(&self.name()).finish()
    }
}

enum Format {
    TiledMap,
    TiledWorld,
    Ldtk,
}

impl Format {
    fn of(file: &AssetFile) -> HookResult<Self> {
        Ok(
            match file
                .name()
                .rsplit('.')
                .next()
                .unwrap_or_default()
                .to_ascii_lowercase()
                .as_str()
            {
                "ldtk" => Self::Ldtk,
                "world" => Self::TiledWorld,
                "tmx" | "tmj" | "xml" | "json" => Self::TiledMap,
                "ldtkl" => bail!(
                    "a level's file lacks the project's definitions; load the `.ldtk` file as a `LevelSet`"
                ),
                _ => bail!(
                    "the name of a level's file must end in .tmx, .tmj, .xml, .json, .world or .ldtk"
                ),
            },
        )
    }
}

/// A Tiled map, or an LDtk project that has one level.
impl Asset for Level {
    async fn load(file: AssetFile) -> HookResult<Self> {
        match Format::of(&file)? {
            Format::TiledMap => tiled::read_map(&file).await.map(Self::new),
            Format::TiledWorld => bail!("it is a world; load it as a `LevelSet`"),
            Format::Ldtk => match &ldtk::read_project(&file).await?[..] {
                [only] => Ok(only.clone()),
                all => bail!("it has {} levels; load it as a `LevelSet`", all.len()),
            },
        }
    }
}

/// The levels of an LDtk project or of a Tiled world, in the file's order. Clones share them.
///
/// Load an `.ldtk` or a `.world` file as this. A Tiled map gives a set of one.
#[derive(Clone, Debug)]
pub struct LevelSet {
    name: Arc<str>,
    levels: Arc<[Level]>,
}

impl LevelSet {
    /// Returns the levels. Those of several LDtk worlds follow one another.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// Finds the first level of a [name](Level::name).
    ///
    /// # Errors
    /// If there is none. The error lists those that there are.
    pub fn level(&self, name: &str) -> HookResult<&Level> {
        match self.levels.iter().find(|level| level.name() == name) {
            Some(level) => Ok(level),
            None => bail!(
                "`{}` has no level {name:?}; it has {:?}",
                self.name,
                Vec::from_iter(self.levels.iter().map(Level::name))
            ),
        }
    }
}

impl Asset for LevelSet {
    async fn load(file: AssetFile) -> HookResult<Self> {
        let levels = match Format::of(&file)? {
            Format::TiledMap => vec![Level::new(tiled::read_map(&file).await?)],
            Format::TiledWorld => tiled::read_world(&file).await?,
            Format::Ldtk => ldtk::read_project(&file).await?,
        };
        Ok(Self {
            name: file.name().into(),
            levels: levels.into(),
        })
    }
}
