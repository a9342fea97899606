//! How a game wants its levels spawned.

use crate::model;
use crate::object::Style;
use crate::spawn::{Boxed, boxed};
use crate::{LevelLayer, LevelObject, LevelTile};
use pleach::{Anchor, Bundle, HookResult, TileDef, TileShape};
use std::collections::BTreeMap;
use std::fmt;

type MakeObject<'a> = Box<dyn Fn(&LevelObject) -> HookResult<Boxed> + 'a>;
type MakeLayer<'a> = Box<dyn Fn(&LevelLayer) -> HookResult<Boxed> + 'a>;
type LayerTest<'a> = Box<dyn Fn(&LevelLayer) -> bool + 'a>;
type SetData<'a> = Box<dyn Fn(&LevelTile, &mut TileDef) -> HookResult + 'a>;

pub enum ObjectRule<'a> {
    Make(MakeObject<'a>),
    Show,
    Ignore,
}

/// What the objects of a level become, and which of its tiles collide. One set of rules serves all of a game's
/// levels, from either editor.
///
/// An object's *class* picks its rule. An object with no class takes the rule that is named after its layer's class
/// or name. One that still has no rule is an error, unless it has no class and is a tile, a text, or what another
/// refers to: that is [shown](Self::show).
///
/// A tile's *tags* pick its rules. In Tiled those are its class and the names of its properties, but for those that are
/// false. In LDtk they are its enum values. A value of an IntGrid has its identifier, or else its number, and its
/// group's identifier.
///
/// ```
/// use pleach::{TileShape, prelude::*};
/// use pleach_import::LevelRules;
/// use serde::Deserialize;
///
/// #[derive(Component, Deserialize)]
/// struct Lever {
///     opens: Entity,
/// }
///
/// let rules = LevelRules::new()
///     .solid("rock")
///     .tile_shape("ramp", TileShape::slope(0.0, 1.0)?)
///     .object("Lever", |lever| Ok((lever.read::<Lever>()?, lever.sprite()?, lever.hitbox()?)))
///     .ignore("Note");
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct LevelRules<'a> {
    pub(crate) objects: BTreeMap<String, ObjectRule<'a>>,
    pub(crate) otherwise: Option<ObjectRule<'a>>,
    pub(crate) layers: Vec<(String, MakeLayer<'a>)>,
    pub(crate) skips: Vec<LayerTest<'a>>,
    pub(crate) shapes: Vec<(String, TileShape)>,
    pub(crate) one_way: Vec<String>,
    pub(crate) data: Vec<(String, SetData<'a>)>,
    pub(crate) solid_layers: Vec<String>,
    pub(crate) style: Style,
    pub(crate) allows_unsupported: bool,
}

impl<'a> LevelRules<'a> {
    /// Makes rules that spawn a level's layers, and know no class.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives each object of a class a bundle. Its node also has the object's [`Transform`](pleach::Transform), and a
    /// [`Name`](pleach::Name). It draws nothing unless the bundle does, so add the object's
    /// [`sprite`](LevelObject::sprite) for what the editor shows.
    pub fn object<B: Bundle>(
        mut self,
        class: &str,
        make: impl Fn(&LevelObject) -> HookResult<B> + 'a,
    ) -> Self {
        self.objects.insert(
            class.into(),
            ObjectRule::Make(Box::new(move |object| make(object).map(boxed))),
        );
        self
    }

    /// Spawns the objects of a class as the editor shows them: with their tile, animated if it is, or their text.
    /// One that has neither only marks a place.
    pub fn show(mut self, class: &str) -> Self {
        self.objects.insert(class.into(), ObjectRule::Show);
        self
    }

    /// Leaves the objects of a class out.
    pub fn ignore(mut self, class: &str) -> Self {
        self.objects.insert(class.into(), ObjectRule::Ignore);
        self
    }

    /// Gives a bundle to each object that would be an error for having no rule.
    pub fn otherwise<B: Bundle>(
        mut self,
        make: impl Fn(&LevelObject) -> HookResult<B> + 'a,
    ) -> Self {
        self.otherwise = Some(ObjectRule::Make(Box::new(move |object| {
            make(object).map(boxed)
        })));
        self
    }

    /// Puts the origin of each object's node at one point of its box, such as [`Anchor::BOTTOM_CENTER`] for things
    /// that stand on the ground. By default it is the point that the editor shows, which differs from one kind of
    /// object to another.
    pub fn origin(mut self, anchor: Anchor) -> Self {
        self.style.origin = Some(anchor);
        self
    }

    /// Adds a bundle to the node of each layer that has this name or class. It replaces what the node would
    /// otherwise have of the same types.
    pub fn layer<B: Bundle>(
        mut self,
        name: &str,
        make: impl Fn(&LevelLayer) -> HookResult<B> + 'a,
    ) -> Self {
        self.layers
            .push((name.into(), Box::new(move |layer| make(layer).map(boxed))));
        self
    }

    /// Leaves out the layers that pass a test, with all that is in them.
    pub fn skip_layers(mut self, test: impl Fn(&LevelLayer) -> bool + 'a) -> Self {
        self.skips.push(Box::new(test));
        self
    }

    /// Has the tiles with a tag fill their cells.
    pub fn solid(self, tag: &str) -> Self {
        self.tile_shape(tag, TileShape::full())
    }

    /// Gives the tiles with a tag a collision shape, in place of any that they have in Tiled. Of two rules for one
    /// tile, the later counts.
    pub fn tile_shape(mut self, tag: &str, shape: TileShape) -> Self {
        self.shapes.push((tag.into(), shape));
        self
    }

    /// Makes the tiles with a tag one-way platforms. One that has no shape fills its cell. In Tiled, this also holds
    /// for each of a tile's collision shapes that has the tag as its class.
    pub fn one_way(mut self, tag: &str) -> Self {
        self.one_way.push(tag.into());
        self
    }

    /// Has each tile that has no other shape fill its cell, in the layers that have this name or class or are in
    /// a group that has. In an IntGrid that means its values.
    pub fn solid_layer(mut self, name: &str) -> Self {
        self.solid_layers.push(name.into());
        self
    }

    /// Gives the tiles with a tag a value, which [`TileMap::data`](pleach::TileMap::data) finds.
    pub fn tile_data<T: Send + Sync + 'static>(
        mut self,
        tag: &str,
        make: impl Fn(&LevelTile) -> HookResult<T> + 'a,
    ) -> Self {
        self.data.push((
            tag.into(),
            Box::new(move |tile, definition| make(tile).map(|data| definition.set_data(data))),
        ));
        self
    }

    /// Smooths the level's images when they are scaled, as suits painted art. By default they are
    /// [pixelated](pleach::Image::pixelated).
    pub fn smooth(mut self) -> Self {
        self.style.is_smooth = true;
        self
    }

    /// Spawns a level in spite of what it has that is [not supported](crate::Level::unsupported).
    pub fn allow_unsupported(mut self) -> Self {
        self.allows_unsupported = true;
        self
    }

    pub(crate) fn rule_for(
        &self,
        object: &model::Object,
        layer: &model::Layer,
    ) -> Option<&ObjectRule<'a>> {
        match object.class.is_empty() {
            true => [&layer.class, &layer.name]
                .into_iter()
                .filter(|name| !name.is_empty())
                .find_map(|name| self.objects.get(name)),
            false => self.objects.get(&*object.class),
        }
    }
}

impl fmt::Debug for LevelRules<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LevelRules")
            .field("classes", &self.objects.keys())
            .finish_non_exhaustive()
    }
}
