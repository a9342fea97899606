//! What a rule sees of an object.

use crate::images::filtered;
use crate::model::{self, Look, Picture};
use crate::properties::Value;
use crate::{Level, shapes};
use pleach::glam::{Affine2, Vec2};
use pleach::{
    Anchor, AnimationClip, AnimationClips, CollisionShape, Hitbox, HookResult, OrFail, Rect,
    Sprite, SpriteAnimation, SpriteSheet, Text, Transform,
};
use serde::de::DeserializeOwned;
use std::fmt;

/// An object of a Tiled map, or an entity of an LDtk level.
///
/// Its *own coordinates* are those of its node. They start at its [`position`](Self::position), and turn with it.
#[derive(Clone, Copy)]
pub struct LevelObject<'a> {
    level: &'a Level,
    data: &'a model::Object,
    style: Style,
}

/// What a level's rules change about its objects.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub origin: Option<Anchor>,
    pub is_smooth: bool,
}

impl<'a> LevelObject<'a> {
    pub(crate) fn new(level: &'a Level, data: &'a model::Object) -> Self {
        Self {
            level,
            data,
            style: Style::default(),
        }
    }

    pub(crate) fn styled(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// Returns its id in Tiled, or its iid in LDtk.
    pub fn id(&self) -> &'a str {
        &self.data.id
    }

    /// Returns its name in Tiled. It is empty if there is none.
    pub fn name(&self) -> &'a str {
        &self.data.name
    }

    /// Returns its class in Tiled, which may be its template's or its tile's, or its identifier in LDtk. It is
    /// empty if there is none.
    pub fn class(&self) -> &'a str {
        &self.data.class
    }

    /// Lists its tags in LDtk.
    pub fn tags(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.data.tags.iter().map(String::as_str)
    }

    /// Reads its properties into a type with serde, a field for each.
    ///
    /// Names match whatever their case and their underscores, hyphens and spaces, so `maxSpeed` fills `max_speed`.
    /// A property that is not set counts as missing.
    ///
    /// | A property that is | Is read as |
    /// |---|---|
    /// | A number, a flag or a text | A number, `bool` or `String` |
    /// | An enum | An enum or a `String`, or a `Vec` of them if it allows several values |
    /// | A colour | A [`Color`](pleach::Color) |
    /// | A file | A `String`, which is its name as an asset |
    /// | A reference | An [`Entity`](pleach::Entity) in a rule, or anywhere an [`ObjectRef`](crate::ObjectRef) |
    /// | A point | A `Vec2`, which is the centre of its cell in the level |
    /// | A class | A struct, or a `Vec2` if its members are `x` and `y` |
    /// | An LDtk tile | A struct with `image`, `x`, `y`, `w` and `h` |
    /// | An array or a list | A `Vec` |
    ///
    /// # Errors
    /// If they do not fit the type. The error names the property.
    pub fn read<T: DeserializeOwned>(&self) -> HookResult<T> {
        self.data.properties.read()
    }

    /// Reads one property, as [`read`](Self::read) does.
    ///
    /// # Errors
    /// If it does not fit the type, or is missing and the type is not an `Option`.
    pub fn property<T: DeserializeOwned>(&self, name: &str) -> HookResult<T> {
        self.data.properties.read_one(name)
    }

    /// Returns the object that a property refers to, such as the line along which a platform moves.
    ///
    /// # Errors
    /// If the property is not set, or does not refer to an object of this level.
    pub fn follow(&self, property: &str) -> HookResult<Self> {
        let id = match self.data.properties.get(property) {
            Some(Value::Object { id, .. }) => id,
            None | Some(Value::Null) => bail!("it has no property `{property}`"),
            Some(_) => bail!("the property `{property}` is not a reference to an object"),
        };
        let found = self.level.object(&id).map(|other| other.styled(self.style));
        found.or_fail(format_args!(
            "property `{property}`: this level has no object {id}"
        ))
    }

    /// Where its origin is, from the point at which the editor has it.
    fn shift(&self) -> Vec2 {
        self.style
            .origin
            .map_or(Vec2::ZERO, |anchor| self.data.bounds.point(anchor))
    }

    /// Returns where it is in the level. That is the point that the editor shows, unless the rules choose another
    /// [origin](crate::LevelRules::origin).
    pub fn position(&self) -> Vec2 {
        shapes::placement(self.data).transform_point2(self.shift())
    }

    /// Returns its position and its rotation, which its node has.
    pub fn transform(&self) -> Transform {
        Transform::from(self.position()).rotated(self.data.rotation)
    }

    /// Returns its box, in its own coordinates. That of a point is empty.
    pub fn bounds(&self) -> Rect {
        self.data.bounds.translated(-self.shift())
    }

    /// Returns the corners of its outline in the level, as for a path to move along. An ellipse has sixteen.
    pub fn points(&self) -> Vec<Vec2> {
        let placement = shapes::placement(self.data);
        shapes::corners(self.data)
            .into_iter()
            .map(|point| placement.transform_point2(point))
            .collect()
    }

    /// Returns its outline as convex parts, in its own coordinates. A line has a part for each segment. An object
    /// whose tile has collision shapes has those.
    ///
    /// # Errors
    /// If a polygon crosses itself or has no area.
    pub fn shapes(&self) -> HookResult<Vec<CollisionShape>> {
        let to_own = Affine2::from_translation(-self.shift());
        let (sources, to_own): (&[_], _) = match &self.data.look {
            Look::Picture { picture, tile, .. } if !tile.shapes.is_empty() => {
                (&tile.shapes, to_own * picture.transform())
            }
            _ => {
                return Ok(shapes::convex_parts(self.data)?
                    .iter()
                    .map(|part| part.transformed(to_own))
                    .collect());
            }
        };
        let mut parts = Vec::new();
        for source in sources {
            let to_own = to_own * shapes::placement(source);
            parts.extend(
                shapes::convex_parts(source)?
                    .iter()
                    .map(|part| part.transformed(to_own)),
            );
        }
        Ok(parts)
    }

    /// Makes a hitbox of its [shape](Self::shapes).
    ///
    /// # Errors
    /// If that is not one convex part.
    pub fn hitbox(&self) -> HookResult<Hitbox> {
        match &self.shapes()?[..] {
            [only] => Ok(Hitbox::new(only.clone())),
            parts => bail!(
                "its shape has {} convex parts; make a child for each of its `shapes()`",
                parts.len()
            ),
        }
    }

    /// Makes a sprite of its tile, as the editor shows it.
    ///
    /// # Errors
    /// If it has no tile, or one sprite cannot show that.
    pub fn sprite(&self) -> HookResult<Sprite> {
        match &self.data.look {
            Look::Picture { picture, .. } => Ok(picture.sprite(self.shift(), self.style.is_smooth)),
            Look::Unsupported(reason) => bail!("it cannot have a sprite: {reason}"),
            _ => bail!("it has no tile to make a sprite of"),
        }
    }

    /// Makes the animation of its tile. Give its node the [`sprite`](Self::sprite) too, for the size and the place.
    ///
    /// # Errors
    /// If it has no animated tile.
    pub fn animation(&self) -> HookResult<SpriteAnimation> {
        let Look::Picture {
            animation: Some(animation),
            ..
        } = &self.data.look
        else {
            bail!("it has no animated tile");
        };
        let frames = (0..animation.seconds.len()).filter_map(|index| animation.sheet.frame(index));
        let sheet = SpriteSheet::from_regions(
            filtered(animation.sheet.image(), self.style.is_smooth),
            frames,
        )?;
        let clip = AnimationClip::timed(animation.seconds.iter().copied().enumerate());
        Ok(SpriteAnimation::from_clips(
            &AnimationClips::new(&sheet, [("", clip)])?,
            "",
        ))
    }

    /// Makes the text of a text object, in the bundled font.
    ///
    /// # Errors
    /// If it is not a text object.
    pub fn text(&self) -> HookResult<Text> {
        let Look::Text(text) = &self.data.look else {
            bail!("it is not a text");
        };
        // The text's anchor aligns it within the object's box, wherever the node's origin is.
        let (point, size) = (self.bounds().point(text.style.anchor), text.bounds().size());
        let anchor =
            text.style.anchor.0 - Vec2::select(size.cmpgt(Vec2::ZERO), point / size, Vec2::ZERO);
        Ok(Text::clone(text).anchor(Anchor(anchor)))
    }
}

impl fmt::Debug for LevelObject<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Vec2 { x, y } = self.data.position;
        write!(f, "object {}", self.id())?;
        if !self.name().is_empty() {
            write!(f, " `{}`", self.name())?;
        }
        write!(f, " at ({x}, {y})")
    }
}

impl Picture {
    /// A sprite for a node whose origin is at a point.
    pub fn sprite(&self, origin: Vec2, is_smooth: bool) -> Sprite {
        let size = self.dest.size();
        let anchor = Vec2::select(
            size.cmpgt(Vec2::ZERO),
            (origin - self.dest.min) / size,
            Vec2::ZERO,
        );
        let mut sprite = Sprite::from_region(filtered(&self.image, is_smooth), self.source)
            .size(size.x, size.y)
            .anchor(Anchor(anchor));
        [sprite.flip_x, sprite.flip_y] = self.flip;
        sprite
    }

    /// From the pixels of its source to where they are drawn.
    fn transform(&self) -> Affine2 {
        let signs = Vec2::from(self.flip.map(|flip| if flip { -1.0 } else { 1.0 }));
        let scale = signs * self.dest.size() / self.source.size();
        Affine2::from_scale_angle_translation(scale, 0.0, self.dest.center())
            * Affine2::from_translation(self.source.size() / -2.0)
    }
}
