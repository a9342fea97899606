//! LDtk's layers, with their tiles and entities.

use super::Reader;
use super::schema::{self, LayerDefinition, RenderMode, TileRenderMode};
use super::stack::Stack;
use crate::model::{Content, Layer, Look, Object, Outline, Picture};
use crate::plane::Plane;
use pleach::glam::{BVec2, IVec2, Vec2};
use pleach::{Anchor, HookResult, OrFail, Rect, Tile, TileGrid, TileMap};
use std::collections::HashSet;

/// A tile of the file, as a tile map takes it.
struct Placement {
    cell: IVec2,
    tile: Tile,
    area: Rect,
}

impl schema::Layer {
    fn side(&self) -> f32 {
        self.grid_size.get().into()
    }

    fn offset(&self) -> Vec2 {
        IVec2::new(self.offset_x, self.offset_y).as_vec2()
    }

    fn tiles(&self) -> impl Iterator<Item = &schema::Tile> {
        self.auto_layer_tiles.iter().chain(&self.grid_tiles)
    }

    /// The uid of its tileset, if it has any tiles.
    fn tileset_in_use(&self) -> HookResult<Option<i64>> {
        let uid = || {
            self.override_tileset_uid
                .or(self.tileset)
                .or_fail("it has tiles, but no tileset")
        };
        self.tiles().next().map(|_| uid()).transpose()
    }
}

impl<'a> Reader<'a> {
    fn definition(&self, layer: &schema::Layer) -> HookResult<&'a LayerDefinition> {
        let uid = layer.layer_def_uid;
        self.layers
            .get(&uid)
            .copied()
            .or_fail(format_args!("no layer is defined with the uid {uid}"))
    }

    /// Loads the images that a layer needs, and adds its tiles to the palettes.
    pub async fn prepare(&mut self, layer: &schema::Layer) -> HookResult {
        self.budgets.layers.spend(1)?;
        self.budgets.cells.spend(layer.tiles().count() as u64)?;
        if layer.kind == "IntGrid" {
            self.budgets
                .cells
                .spend(u64::from(layer.columns) * u64::from(layer.rows))?;
            self.tiles
                .int_grid(self.definition(layer)?, &layer.identifier, layer.side())?;
        }
        if let Some(uid) = layer.tileset_in_use()? {
            self.tiles.load(uid).await?;
            if self.tiles.image(uid).is_some() {
                layer
                    .tiles()
                    .try_for_each(|tile| self.place(layer, uid, tile).map(drop))?;
            }
        }
        for entity in &layer.entity_instances {
            // The tile may be only an icon for the editor, so its lack is an error for the rule that asks for it.
            if let Some(uid) = entity.tile.as_ref().map(|tile| tile.tileset_uid)
                && !self.missing_icons.contains_key(&uid)
                && let Err(error) = self.tiles.load(uid).await
            {
                self.missing_icons.insert(uid, error.to_string().into());
            }
        }
        Ok(())
    }

    pub fn layer(&mut self, layer: &schema::Layer, level: &schema::Level) -> HookResult<Layer> {
        let definition = self.definition(layer)?;
        let (content, offset) = match layer.kind.as_str() {
            "Entities" => {
                let read = |entity: &schema::Entity| {
                    (self.entity(entity, layer)).or_fail(format_args!(
                        "entity `{}` ({})",
                        entity.identifier, entity.iid
                    ))
                };
                (
                    Content::Objects(
                        layer
                            .entity_instances
                            .iter()
                            .map(read)
                            .collect::<HookResult<_>>()?,
                    ),
                    Vec2::ZERO,
                )
            }
            "IntGrid" => {
                let planes = [self.int_grid(layer)?]
                    .into_iter()
                    .chain(self.planes(layer)?);
                (Content::Tiles(planes.collect()), layer.offset())
            }
            "Tiles" | "AutoLayer" => (Content::Tiles(self.planes(layer)?), layer.offset()),
            other => bail!("it is of the unknown type `{other:.40}`"),
        };
        // LDtk's factor is how much a layer lags. One that shrinks with distance does so about the level's corner.
        let parallax = 1.0 - Vec2::new(definition.parallax_factor_x, definition.parallax_factor_y);
        let (scale, parallax_origin) = match definition.parallax_scaling {
            true => (parallax.x.max(0.01), Vec2::ZERO),
            false => (
                1.0,
                Vec2::new(level.px_wid as f32, level.px_hei as f32) / 2.0,
            ),
        };
        Ok(Layer {
            is_visible: layer.visible.unwrap_or(true),
            offset: offset * scale,
            scale,
            opacity: layer.opacity,
            parallax,
            parallax_origin,
            ..Layer::new(layer.identifier.clone(), content)
        })
    }

    fn empty_plane(&self, layer: &schema::Layer, palette: usize) -> HookResult<Plane> {
        Ok(Plane::new(
            TileMap::new(&self.tiles.sets[palette], TileGrid::square(layer.side())?),
            palette,
        ))
    }

    fn int_grid(&mut self, layer: &schema::Layer) -> HookResult<Plane> {
        let (count, found) = (
            u64::from(layer.columns) * u64::from(layer.rows),
            layer.int_grid_csv.len(),
        );
        if found as u64 != count {
            bail!("it has {found} values where its size calls for {count}");
        }
        let definition = self.definition(layer)?;
        let defined: HashSet<_> = (definition.int_grid_values.iter())
            .map(|defined| defined.value)
            .collect();
        let palette = self
            .tiles
            .int_grid(definition, &layer.identifier, layer.side())?;
        let mut plane = self.empty_plane(layer, palette)?;
        for (index, &value) in (0..)
            .zip(&layer.int_grid_csv)
            .filter(|(_, value)| **value != 0)
        {
            let (x, y) = (index % layer.columns as i32, index / layer.columns as i32);
            if !defined.contains(&value) {
                bail!("cell ({x}, {y}): the layer defines no value {value}");
            }
            plane
                .set(
                    IVec2::new(x, y),
                    Tile::new(value as usize),
                    &mut self.budgets.chunks,
                )
                .or_fail(format_args!("cell ({x}, {y})"))?;
        }
        Ok(plane)
    }

    fn planes(&mut self, layer: &schema::Layer) -> HookResult<Vec<Plane>> {
        let Some(uid) = layer.tileset_in_use()? else {
            return Ok(Vec::new());
        };
        let tileset = self.tiles.definition(uid)?;
        if self.tiles.image(uid).is_none() {
            let (layer, tileset) = (&layer.identifier, &tileset.identifier);
            self.unsupported.push(format!(
                "layer `{layer}`: its tiles are left out, since `{tileset}` has no image file"
            ));
            return Ok(Vec::new());
        }
        let (palette, mut planes) = (self.tiles.tileset(uid)?, Vec::new());
        let mut stack = Stack::new(layer.side().max(tileset.tile_grid_size.into()));
        for tile in layer.tiles() {
            let Placement { cell, tile, area } = self.place(layer, uid, tile)?;
            let plane = stack
                .lay(cell, area)
                .or_fail(format_args!("cell ({}, {})", cell.x, cell.y))?;
            if plane == planes.len() {
                planes.push(self.empty_plane(layer, palette)?);
            }
            planes[plane]
                .set(cell, tile, &mut self.budgets.chunks)
                .or_fail(format_args!("cell ({}, {})", cell.x, cell.y))?;
        }
        Ok(planes)
    }

    fn place(
        &mut self,
        layer: &schema::Layer,
        uid: i64,
        tile: &schema::Tile,
    ) -> HookResult<Placement> {
        let definition = self.definition(layer)?;
        let (side, size) = (
            layer.side(),
            f32::from(self.tiles.definition(uid)?.tile_grid_size),
        );
        let (position, grid) = (
            IVec2::from(tile.position),
            IVec2::splat(layer.grid_size.get().into()),
        );
        // The pivot is the point at which a tile and its cell meet, if they differ in size.
        let shift = Vec2::new(definition.tile_pivot_x, definition.tile_pivot_y) * (side - size);
        let offset = position.rem_euclid(grid).as_vec2() + shift + Vec2::new(0.0, size - side);
        // Where the image's edge cuts a tile off, a flip takes what is left of it to the other side.
        let (corner, flips) = (
            IVec2::from(tile.source),
            BVec2::new(tile.flips & 1 != 0, tile.flips & 2 != 0),
        );
        let image = self.tiles.image(uid).or_fail("its tileset has no image")?;
        let cut = (corner.as_vec2() + size - image.size.as_vec2()).max(Vec2::ZERO);
        let number = self
            .tiles
            .number(uid, corner, offset + Vec2::select(flips, cut, Vec2::ZERO));
        let mut placed = Tile::new(number.or_fail(format_args!("the tile at {position}"))?)
            .with_opacity(tile.opacity);
        if flips.x {
            placed = placed.flip_x();
        }
        if flips.y {
            placed = placed.flip_y();
        }
        let area = Rect::from_size(Vec2::splat(size)).translated(position.as_vec2() + shift);
        Ok(Placement {
            cell: position.div_euclid(grid),
            tile: placed,
            area,
        })
    }

    fn entity(&mut self, entity: &schema::Entity, layer: &schema::Layer) -> HookResult<Object> {
        self.budgets.objects.spend(1)?;
        let definition = self.entities.get(&entity.def_uid);
        let is_ellipse =
            definition.is_some_and(|known| known.render_mode == Some(RenderMode::Ellipse));
        let mode = definition.and_then(|known| known.tile_render_mode);
        let (pivot, size) = (
            Anchor(entity.pivot),
            Vec2::new(entity.width as f32, entity.height as f32),
        );
        let look = match &entity.tile {
            None => Look::Nothing,
            Some(tile) => match self.tiles.image(tile.tileset_uid) {
                None => {
                    let missing = self.missing_icons.get(&tile.tileset_uid).cloned();
                    Look::Unsupported(
                        missing
                            .unwrap_or_else(|| "its tile is one of the editor's own icons".into()),
                    )
                }
                Some(source) => match source
                    .part(tile.rect().intersection(source.rect()))
                    .map(|part| fit(part, size, pivot, mode))
                {
                    Ok(Some((part, dest))) => {
                        let picture = Picture::new(source.image.clone(), part, dest);
                        Look::Picture {
                            picture,
                            animation: None,
                            tile: Default::default(),
                        }
                    }
                    Ok(None) => Look::Unsupported("its tile is repeated or cut in nine".into()),
                    Err(_) => Look::Unsupported("its tile is outside its tileset's image".into()),
                },
            },
        };
        Ok(Object {
            id: entity.iid.clone(),
            name: Default::default(),
            class: entity.identifier.as_str().into(),
            tags: entity.tags.clone(),
            position: IVec2::from(entity.position).as_vec2() + layer.offset(),
            rotation: 0.0,
            bounds: pivot.rect(size),
            outline: if is_ellipse {
                Outline::Ellipse
            } else {
                Outline::Box
            },
            look,
            is_visible: true,
            opacity: 1.0,
            properties: self
                .fields(layer.offset(), layer.side())
                .read(&entity.field_instances)?,
        })
    }
}

/// The part of its tile that an entity shows, and where, if one sprite can do that.
fn fit(
    tile: Rect,
    size: Vec2,
    pivot: Anchor,
    mode: Option<TileRenderMode>,
) -> Option<(Rect, Rect)> {
    use TileRenderMode::*;
    let ratio = size / tile.size();
    let (scale, is_cropped) = match mode.unwrap_or(Stretch) {
        FitInside => (Vec2::splat(ratio.min_element()), false),
        Cover => (Vec2::splat(ratio.max_element()), true),
        FullSizeCropped => (Vec2::ONE, true),
        FullSizeUncropped => (Vec2::ONE, false),
        Repeat | NineSlice if ratio != Vec2::ONE => return None,
        Repeat | NineSlice | Stretch => (ratio, false),
    };
    let shown = if is_cropped {
        tile.size().min(size / scale)
    } else {
        tile.size()
    };
    let part = Rect::from_size(shown).translated(tile.min + (tile.size() - shown) * pivot.0);
    Some((part, pivot.rect(shown * scale)))
}
