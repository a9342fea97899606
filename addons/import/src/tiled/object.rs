//! Tiled's objects, and the templates that they inherit from.

use super::element::{Attribute, Document, Element};
use super::geometry::{FLAGS, FLIP_X, FLIP_Y};
use super::properties::Place;
use super::tileset::{self, Tileset, Tilesets};
use super::{Reader, class};
use crate::model::{Look, Object, Outline, Picture};
use crate::properties::Properties;
use crate::shapes;
use pleach::glam::{Mat2, Vec2};
use pleach::{Anchor, Color, Font, HookResult, OrFail, Rect, Text};
use serde::Deserialize;
use std::sync::Arc;

/// What an object or a template says. What an object leaves out, its template may give.
#[derive(Clone)]
pub struct Fields {
    id: u32,
    position: Vec2,
    name: Option<Arc<str>>,
    class: Option<Arc<str>>,
    width: Option<f32>,
    height: Option<f32>,
    degrees: Option<f32>,
    is_visible: Option<bool>,
    opacity: Option<f32>,
    form: Option<Form>,
    properties: Properties,
}

#[derive(Clone)]
enum Form {
    Point,
    Capsule,
    Outline(Outline),
    Text {
        text: Arc<Text>,
        wraps: bool,
        is_decorated: bool,
    },
    Tile {
        tileset: Arc<Tileset>,
        index: u32,
        flip: [bool; 2],
    },
}

impl Fields {
    pub fn read(element: &Element, place: Place, tilesets: &Tilesets) -> HookResult<Self> {
        Ok(Self {
            id: element.or("id", 0)?,
            position: element.vector("x", "y", 0.0)?,
            name: element.text("name")?.map(Arc::from),
            class: class(element)?.map(Arc::from),
            width: element.get("width")?,
            height: element.get("height")?,
            degrees: element.get("rotation")?,
            is_visible: element.get("visible")?,
            opacity: element.get("opacity")?,
            form: form(element, tilesets)?,
            properties: place.properties(element)?,
        })
    }

    fn inherit(&mut self, template: &Self) {
        self.name = self.name.take().or_else(|| template.name.clone());
        self.class = self.class.take().or_else(|| template.class.clone());
        self.width = self.width.or(template.width);
        self.height = self.height.or(template.height);
        self.degrees = self.degrees.or(template.degrees);
        self.is_visible = self.is_visible.or(template.is_visible);
        self.opacity = self.opacity.or(template.opacity);
        self.form = self.form.take().or_else(|| template.form.clone());
        self.properties.inherit(&template.properties);
    }

    /// How many corners and letters it has. Many objects can each inherit a great many.
    fn weight(&self) -> usize {
        let of_form = match &self.form {
            Some(Form::Outline(Outline::Polygon(points) | Outline::Polyline(points))) => {
                points.len()
            }
            Some(Form::Text { text, .. }) => text.text.len(),
            _ => 0,
        };
        of_form
            + [&self.name, &self.class]
                .into_iter()
                .flatten()
                .map(|word| word.len())
                .sum::<usize>()
    }

    /// The object as it is on an orthogonal map, without the picture of its tile.
    pub fn into_object(self) -> Object {
        let size = Vec2::new(self.width.unwrap_or(0.0), self.height.unwrap_or(0.0));
        let mut object = Object {
            id: self.id.to_string(),
            name: self.name.unwrap_or_default(),
            class: self.class.unwrap_or_default(),
            position: self.position,
            rotation: self.degrees.unwrap_or(0.0).to_radians(),
            bounds: Rect::from_corners(Vec2::ZERO, size),
            is_visible: self.is_visible.unwrap_or(true),
            opacity: self.opacity.unwrap_or(1.0),
            properties: self.properties,
            ..Object::default()
        };
        match self.form {
            None | Some(Form::Tile { .. }) => {}
            Some(Form::Point) => object.bounds = Rect::default(),
            Some(Form::Capsule) => {
                object.outline = Outline::Polygon(shapes::capsule(object.bounds).collect())
            }
            Some(Form::Outline(outline)) => {
                if let Outline::Polygon(points) | Outline::Polyline(points) = &outline {
                    object.bounds = shapes::bounds(points);
                }
                object.outline = outline;
            }
            Some(Form::Text { text, wraps, .. }) => {
                object.look = Look::Text(if wraps {
                    Arc::new(Text::clone(&text).wrap(size.x))
                } else {
                    text
                });
            }
        }
        object
    }
}

fn form(element: &Element, tilesets: &Tilesets) -> HookResult<Option<Form>> {
    let is = |name| match element.is_xml() {
        true => element.child(name).map(|child| child.is_some()),
        false => element.or(name, false),
    };
    let gid = element.or("gid", 0_u32)?;
    Ok(Some(if gid != 0 {
        let (tileset, index) =
            tileset::find(tilesets, gid & !FLAGS).map_err(|error| element.error(error))?;
        Form::Tile {
            tileset: tileset.clone(),
            index,
            flip: [gid & FLIP_X != 0, gid & FLIP_Y != 0],
        }
    } else if let Some(points) = points(element, "polygon")? {
        Form::Outline(Outline::Polygon(points))
    } else if let Some(points) = points(element, "polyline")? {
        Form::Outline(Outline::Polyline(points))
    } else if let Some(element) = element.child("text")? {
        text(&element)?
    } else if is("ellipse")? {
        Form::Outline(Outline::Ellipse)
    } else if is("capsule")? {
        Form::Capsule
    } else if is("point")? {
        Form::Point
    } else {
        return Ok(None);
    }))
}

fn points(element: &Element, name: &str) -> HookResult<Option<Arc<[Vec2]>>> {
    #[derive(Deserialize)]
    struct Point {
        x: f32,
        y: f32,
    }

    if !element.is_xml() {
        let points: Option<Vec<Point>> = element.json(name)?;
        return Ok(points.map(|points| {
            points
                .iter()
                .map(|point| Vec2::new(point.x, point.y))
                .collect()
        }));
    }
    let Some(child) = element.child(name)? else {
        return Ok(None);
    };
    let point = |pair: &str| {
        let point = pair
            .split_once(',')
            .and_then(|(x, y)| Some(Vec2::new(f32::parse(x)?, f32::parse(y)?)));
        point.ok_or_else(|| child.error(format_args!("`{pair:.40}` is not a point")))
    };
    child
        .require::<String>("points")?
        .split_whitespace()
        .map(point)
        .collect::<HookResult<_>>()
        .map(Some)
}

fn text(element: &Element) -> HookResult<Form> {
    let alignment = Vec2::new(
        element.choice(
            "halign",
            &[
                ("left", 0.0),
                ("center", 0.5),
                ("right", 1.0),
                ("justify", 0.0),
            ],
        )?,
        element.choice("valign", &[("top", 0.0), ("center", 0.5), ("bottom", 1.0)])?,
    );
    let text = Text::new(element.content("text")?)
        .size(element.or("pixelsize", 16.0)?)
        .color(element.or("color", Color::BLACK)?)
        .font(if element.or("bold", false)? {
            Font::bold()
        } else {
            Font::default()
        })
        .anchor(Anchor(alignment));
    let wraps = element.or("wrap", false)?;
    let is_justified = wraps && element.or("halign", String::new())? == "justify";
    Ok(Form::Text {
        text: Arc::new(text),
        wraps,
        is_decorated: is_justified
            || element.or("italic", false)?
            || element.or("underline", false)?
            || element.or("strikeout", false)?,
    })
}

impl Reader<'_> {
    pub async fn object(&mut self, element: &Element<'_>) -> HookResult<Object> {
        self.budgets.objects.spend(1)?;
        let mut fields = Fields::read(
            element,
            Place {
                file: self.file,
                level: &self.name,
            },
            &self.tilesets,
        )?;
        if let Some(path) = element.get::<String>("template")? {
            if !self.templates.contains_key(&path) {
                let template = self.template(&path).await;
                let template = template
                    .map_err(|error| element.error(format_args!("template `{path}`: {error}")))?;
                self.templates.insert(path.clone(), template);
            }
            fields.inherit(&self.templates[&path]);
        }
        self.budgets
            .points
            .spend(fields.weight() as u64)
            .map_err(|error| element.error(error))?;
        let form = fields.form.clone();
        let mut object = fields.into_object();
        match form {
            Some(Form::Tile {
                tileset,
                index,
                flip,
            }) => self.show_tile(&mut object, &tileset, index, flip)?,
            Some(Form::Text {
                is_decorated: true, ..
            }) => {
                self.report(format!(
                    "object {}: its text is drawn without italics, lines and justification",
                    object.id
                ));
            }
            Some(Form::Text { .. }) => {}
            _ if self.geometry.projection.matrix2 != Mat2::IDENTITY => {
                let points = shapes::corners(&object);
                let points: Arc<[_]> = points
                    .iter()
                    .map(|&point| self.geometry.projection.matrix2 * point)
                    .collect();
                object.bounds = shapes::bounds(&points);
                object.outline = match object.outline {
                    _ if points.len() == 1 => Outline::Box,
                    Outline::Polyline(_) => Outline::Polyline(points),
                    _ => Outline::Polygon(points),
                };
            }
            _ => {}
        }
        object.position = self.geometry.projection.transform_point2(object.position);
        Ok(object)
    }

    async fn template(&mut self, path: &str) -> HookResult<Fields> {
        let file = self.file.read(path).await?;
        let document = Document::parse(file.text()?)?;
        let root = document.root("template")?;
        let tilesets = self
            .tilesets(&file, root.child("tileset")?.into_iter().collect())
            .await?;
        let object = root.child("object")?.or_fail("it has no object")?;
        if object.text("template")?.is_some() {
            return Err(object.error("a template cannot have a template"));
        }
        Fields::read(
            &object,
            Place {
                file: &file,
                level: &self.name,
            },
            &tilesets,
        )
    }

    fn show_tile(
        &mut self,
        object: &mut Object,
        tileset: &Tileset,
        index: u32,
        flip: [bool; 2],
    ) -> HookResult {
        let animation = self.animation(index)?;
        let tile = &self.palette.tiles[index as usize];
        let shown = tile.picture.as_ref().or_fail("a tile has no image")?;
        let size = object.bounds.size();
        let size = Vec2::select(size.cmpgt(Vec2::ZERO), size, shown.source.size());
        object.bounds = tileset
            .alignment
            .unwrap_or(self.geometry.object_alignment)
            .rect(size);
        if object.class.is_empty() {
            object.class = tile.info.class.as_str().into();
        }
        object.properties.inherit(&tile.info.properties);
        let dest = tileset.fit(shown.source, object.bounds);
        let picture = Picture {
            flip,
            ..Picture::new(shown.image.clone(), shown.source, dest)
        };
        object.look = Look::Picture {
            picture,
            animation,
            tile: tile.info.clone(),
        };
        Ok(())
    }
}
