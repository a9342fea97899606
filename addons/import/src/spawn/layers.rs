//! The nodes of layers.

use super::target::{Boxed, Target, boxed};
use super::tiles::TileSets;
use crate::model::{Content, Layer};
use pleach::glam::Vec2;
use pleach::{
    Blend, BlendMode, Clip, Color, Entity, Hitbox, HookResult, Name, Opacity, Parallax, Tint,
    Transform,
};
use std::iter::successors;

/// Spawns a layer without its objects. What its node may or may not have is added to `bundles`.
pub fn spawn(
    world: &mut impl Target,
    parent: Entity,
    layer: &Layer,
    tile_sets: &mut TileSets,
    bundles: &mut Vec<(Entity, Boxed)>,
) -> HookResult<Entity> {
    let transform = Transform::from(layer.offset).scaled(layer.scale);
    let node = world.spawn(parent, (Name::new(layer.name.clone()), transform))?;
    if !layer.is_visible {
        world.set_hidden(node, true)?;
    }
    let is_smooth = tile_sets.rules.style.is_smooth;
    let mut parallax =
        Parallax::new(layer.parallax.x, layer.parallax.y).origin(layer.parallax_origin);
    match &layer.content {
        Content::Group | Content::Objects(_) | Content::Image { picture: None, .. } => {}
        Content::Image {
            picture: Some(picture),
            repeat,
        } => {
            parallax.repeat = (*repeat).into();
            bundles.push((node, boxed(picture.sprite(Vec2::ZERO, is_smooth))));
        }
        Content::Background {
            picture: Err(error),
            ..
        } => bail!("{error}"),
        Content::Background {
            picture: Ok(picture),
            repeats: false,
        } => bundles.push((node, boxed(picture.sprite(Vec2::ZERO, is_smooth)))),
        Content::Background {
            picture: Ok(picture),
            repeats: true,
        } => {
            world.spawn(
                node,
                (
                    picture.sprite(Vec2::ZERO, is_smooth),
                    Parallax::new(1.0, 1.0).repeat_x().repeat_y(),
                ),
            )?;
            bundles.push((node, boxed(Clip(tile_sets.level.bounds()))));
        }
        Content::Tiles(planes) => {
            let all = &tile_sets.level.data.layers;
            let is_solid =
                successors(Some(layer), |inner| Some(&all[inner.parent?])).any(|layer| {
                    (tile_sets.rules.solid_layers.iter()).any(|name| layer.is_called(name))
                });
            for (index, plane) in planes.iter().enumerate() {
                // The tiles over an IntGrid are only its picture.
                let (map, collides) =
                    tile_sets.map(plane, is_solid && plane.palette == planes[0].palette)?;
                let node = if index == 0 {
                    node
                } else {
                    world.spawn(node, Transform::IDENTITY)?
                };
                bundles.push((
                    node,
                    if collides {
                        boxed((map, Hitbox::tiles()))
                    } else {
                        boxed(map)
                    },
                ));
            }
        }
    }
    let effects = [
        (layer.opacity != 1.0).then(|| boxed(Opacity(layer.opacity))),
        (layer.tint != Color::WHITE).then(|| boxed(Tint(layer.tint))),
        (layer.blend != BlendMode::Normal).then(|| boxed(Blend(layer.blend))),
        (parallax.factor != Vec2::ONE || parallax.repeat.any()).then(|| boxed(parallax)),
    ];
    bundles.extend(effects.into_iter().flatten().map(|effect| (node, effect)));
    Ok(node)
}
