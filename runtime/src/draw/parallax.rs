//! Scenery that scrolls more slowly or more quickly than the view, and repeats.

use glam::{Affine2, BVec2, Vec2};

use super::{RenderPass, SeenThrough, Sprite, render_context};
use crate::base::{Error, Result, Transform};
use crate::canvas::Rect;
use crate::{Component, behavior};

/// Scrolls a node and its subtree at a multiple of the speed of the scene, so that they seem further away or
/// nearer. It can also repeat them without end.
///
/// It goes on any node in a camera's scene, and works for each camera that shows it. Outside a scene it only
/// repeats. One inside another multiplies their factors. It moves the picture, and picking follows, but transforms
/// and hitboxes stay where they are.
///
/// Those that repeat multiply their copies, so at most four may be nested. Drawing and picking report an error
/// for a fifth, and leave its subtree out.
///
/// ```
/// use pleach::{Parallax, RecordingCanvas, prelude::*};
///
/// let mut world = World::new();
/// let level = world.spawn(world.root(), Scene)?;
/// let hills = Sprite::new(Image::from_fn(200, 50, |_, _| Color::GREEN)?);
/// world.spawn(level, (hills, Parallax::new(0.25, 1.0).repeat_x()))?;
/// world.spawn(world.root(), Camera::new(level).position(Vec2::new(9000.0, 0.0)))?;
///
/// world.update(0.0)?;
/// let mut canvas = RecordingCanvas::new(Vec2::new(640.0, 360.0));
/// world.render(&mut canvas)?;
/// assert!((0..640).all(|x| canvas.top_at(Vec2::new(x as f32 + 0.5, 180.0)).is_some()));
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(order = Self::ORDER)]
#[non_exhaustive]
pub struct Parallax {
    /// How fast it scrolls on each axis. At 1 it moves with the scene, at 0 it stays in place on the screen, and
    /// above 1 it is in the foreground.
    pub factor: Vec2,
    /// Where the centre of the view is when the node appears at its own position, in its parent's coordinates.
    pub origin: Vec2,
    /// The axes of the node along which it repeats.
    pub repeat: BVec2,
    /// The rectangle that is repeated, in the node's coordinates. Without one, it is that of the node's [`Sprite`].
    /// What is drawn may reach up to one more tile beyond it.
    pub tile: Option<Rect>,
}

/// How many nodes that repeat may be inside one another.
const MAX_NESTED: u32 = 4;

/// The render context of what is being repeated.
#[derive(Clone, Copy)]
struct Repetition {
    /// How many nodes repeat it.
    depth: u32,
    /// The product of their numbers of copies.
    copies: f32,
}

impl Repetition {
    const NONE: Self = Self {
        depth: 0,
        copies: 1.0,
    };
}

impl Parallax {
    /// The most copies that may be in view at once, counting those that an outer `Parallax` makes of them. With
    /// more, drawing reports an error and draws one.
    pub const MAX_COPIES: u32 = 1 << 20;

    /// Makes one with a factor for each axis.
    pub const fn new(x: f32, y: f32) -> Self {
        Self {
            factor: Vec2::new(x, y),
            origin: Vec2::ZERO,
            repeat: BVec2::FALSE,
            tile: None,
        }
    }

    /// Sets where the centre of the view is when the node appears at its own position.
    #[must_use]
    pub const fn origin(self, origin: Vec2) -> Self {
        Self { origin, ..self }
    }

    /// Repeats it to the left and right.
    #[must_use]
    pub const fn repeat_x(mut self) -> Self {
        self.repeat.x = true;
        self
    }

    /// Repeats it up and down.
    #[must_use]
    pub const fn repeat_y(mut self) -> Self {
        self.repeat.y = true;
        self
    }

    /// Sets the rectangle that is repeated, for a group or a tile map.
    #[must_use]
    pub const fn tile(mut self, tile: Rect) -> Self {
        self.tile = Some(tile);
        self
    }

    /// How far the node is drawn from its position, in its own coordinates.
    fn shift(&self, pass: &RenderPass<'_>, own: Option<&Transform>) -> Vec2 {
        let Some(view) = render_context::<SeenThrough>(pass.core) else {
            return Vec2::ZERO;
        };
        let to_screen = pass.state.transform;
        let to_parent = own.map_or(Affine2::IDENTITY, Transform::to_affine);
        let center = to_parent.transform_point2(to_screen.inverse().transform_point2(view.center));
        let shift = to_parent.matrix2.inverse() * ((center - self.origin) * (1.0 - self.factor));
        (pass.output.pixel_grid).map_or(shift, |grid| grid.whole_vector(shift, to_screen.matrix2))
    }

    fn checked_tile(&self, sprite: Option<&Sprite>) -> Result<Rect> {
        let Some(Rect { min, max }) = self.tile.or(sprite.map(Sprite::bounds)) else {
            let advice =
                "nothing says what to repeat; give the node a `Sprite`, or the `Parallax` a `tile`";
            return Err(Error::other(advice));
        };
        let size = (max - min).abs();
        if (self.repeat & !(size.is_finite_mask() & size.cmpgt(Vec2::ZERO))).any() {
            return Err(Error::other(format!(
                "a tile that repeats must be finite and not empty, but its size is {size}"
            )));
        }
        Ok(Rect::from_corners(min, max))
    }

    fn draw_repeated(&self, pass: &mut RenderPass<'_>, sprite: Option<&Sprite>) -> Result<()> {
        let outer = render_context(pass.core).unwrap_or(Repetition::NONE);
        if outer.depth == MAX_NESTED {
            return Err(Error::other(format!(
                "more than {MAX_NESTED} nodes that repeat are nested, so this subtree is left out; \
                 put them side by side"
            )));
        }
        (self.draw_copies(pass, sprite, outer)).inspect_err(|_| pass.draw())
    }

    fn draw_copies(
        &self,
        pass: &mut RenderPass<'_>,
        sprite: Option<&Sprite>,
        outer: Repetition,
    ) -> Result<()> {
        let tile = self.checked_tile(sprite)?;
        let on_screen =
            (pass.point).map_or(pass.state.visible, |point| Rect::from_corners(point, point));
        let view = on_screen.transformed(pass.state.transform.inverse());
        if pass.state.visible.is_empty() || !view.size().is_finite() {
            return Ok(());
        }
        let on_axes = |value: Vec2| Vec2::select(self.repeat, value, Vec2::ZERO);
        let step = on_axes(tile.size());
        let first = on_axes(((view.min - tile.max) / step).floor());
        let counts = on_axes(((view.max - tile.min) / step).ceil()) - first + 1.0;
        let inner = Repetition {
            depth: outer.depth + 1,
            copies: outer.copies * counts.element_product(),
        };
        if inner.copies > Self::MAX_COPIES as f32 {
            let counting = match outer.depth {
                0 => "",
                _ => ", counting the copies of the nodes that repeat it",
            };
            return Err(Error::other(format!(
                "a tile of {} fits the view more than {} times{counting}; make it larger",
                tile.size(),
                Self::MAX_COPIES
            )));
        }
        pass.with_context(inner, |pass| {
            for row in 0..counts.y as u32 {
                for column in 0..counts.x as u32 {
                    let copy = first + Vec2::new(column as f32, row as f32);
                    pass.with_transform(Affine2::from_translation(copy * step), RenderPass::draw);
                }
            }
        });
        Ok(())
    }
}

#[behavior]
impl Parallax {
    fn render_subtree(
        &self,
        pass: &mut RenderPass,
        transform: Option<&Transform>,
        sprite: Option<&Sprite>,
    ) -> Result<()> {
        if !(self.factor.is_finite() && self.origin.is_finite()) {
            pass.draw();
            return Err(Error::other(format!(
                "the factor and origin of a parallax must be finite, but are {} and {}",
                self.factor, self.origin
            )));
        }
        let shift = Some(self.shift(pass, transform)).filter(|shift| shift.is_finite());
        // On the call stack, this hook is as large as two of the others.
        pass.nesting += 1;
        let drawn = pass.with_transform(
            Affine2::from_translation(shift.unwrap_or_default()),
            |pass| {
                if self.repeat.any() {
                    return self.draw_repeated(pass, sprite);
                }
                pass.draw();
                Ok(())
            },
        );
        pass.nesting -= 1;
        drawn
    }
}

#[cfg(feature = "serde")]
crate::base::serde_fields! {
    Parallax {
        factor: Vec2 = Vec2::ONE,
        origin: Vec2 = Vec2::ZERO,
        repeat: BVec2 = BVec2::FALSE,
        tile: Option<Rect> = None,
    }
}
