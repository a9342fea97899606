//! Showing a subtree through a viewport.

use glam::{Affine2, Vec2};

use super::camera_focus::{FocusState, Limits};
use super::camera_shake::Shakes;
use super::camera_tracking::Tracking;
use super::fixed_resolution::{RoomSize, room_size};
use super::pixel_grid::PixelGrid;
use super::{FixedResolution, RenderPass, Viewport};
use crate::base::{Entity, Error, HookError, HookResult, Result};
use crate::canvas::{Anchor, Color, Rect};
use crate::engine::Core;
use crate::{Component, behavior};
use crate::{Ctx, WorldView};

/// Shows a subtree, its scene, through a viewport. The camera's own children are its HUD: they draw
/// over the scene, from the viewport's top left corner, and do not move with the view.
///
/// The camera goes beside its scene in the tree, not inside it. Several cameras can show one scene,
/// and one can be in the HUD of another, as a minimap is.
///
/// With a resolution that is not positive, or a NaN in its zoom, position or bounds, it shows no scene. That is not an
/// error, but [`dump`](crate::WorldView::dump) warns of it.
///
/// ```
/// use pleach::prelude::*;
///
/// let mut world = World::new();
/// let level = world.spawn(world.root(), Scene)?;
/// let hero = world.spawn(level, (Shape::circle(8.0), Transform::at(500.0, 300.0)))?;
///
/// let camera = Camera::new(level).resolution(320.0, 180.0).follow(hero);
/// let camera = world.spawn(world.root(), camera)?;
/// world.spawn(camera, Text::new("Score: 0").anchor(Anchor::TOP_LEFT))?;
///
/// world.input(Input::resize(Vec2::new(640.0, 480.0)))?;
/// let view = world.camera_view(camera)?;
/// assert_eq!(view.world_to_screen(Vec2::new(510.0, 300.0)), Vec2::new(340.0, 240.0));
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
// It follows after the node's other components have moved, and draws inside their decorators.
#[component(order = Self::ORDER)]
#[non_exhaustive]
pub struct Camera {
    /// The node at the top of what it shows. It is given a [`Scene`] when the camera mounts; one that
    /// you put here later needs its own, or it is also drawn in its place in the tree.
    pub scene: Entity,
    /// The point that it looks at, in the coordinates of the scene's parent. Each frame's `late_update`
    /// brings it within the bounds, so a later change starts from the point that is really in view.
    pub position: Vec2,
    /// The point of the viewport at which `position` appears.
    pub anchor: Anchor,
    /// How much it magnifies. At zero it shows nothing.
    pub zoom: f32,
    /// How far it is turned clockwise, in radians.
    pub rotation: f32,
    /// The node that it looks at. If that is despawned, the camera stays where it was. When you assign
    /// another, a camera with smoothing eases to it from `position`.
    pub follow: Option<Entity>,
    /// The time in seconds in which it covers half the distance to the node that it follows. At zero, that node
    /// is exactly in place in every frame.
    pub smoothing: f32,
    /// The width and height of a box in the scene, within which the node that it follows can move without moving
    /// the view. At the box's edge, the node pushes it along.
    pub dead_zone: Vec2,
    /// How far ahead of that node it looks on each axis, in the scene's units. The lead builds up as the node
    /// travels that far, and stays when it stops.
    pub look_ahead: Vec2,
    /// A rectangle that the view stays inside. A view that is too large for that is centred on it.
    pub bounds: Option<Rect>,
    /// Added to the position after following and bounds, as for a recoil.
    pub offset: Vec2,
    /// Where it draws.
    pub viewport: Viewport,
    /// A fixed size for the view and the HUD. They are scaled to fit the viewport and centred, and
    /// the bars that remain are left undrawn.
    pub resolution: Option<Vec2>,
    /// Whether its resolution is scaled only by a whole number of physical pixels, with bars on all sides if need
    /// be. A viewport that is smaller than the resolution still shows all of it.
    pub integer_scaling: bool,
    /// Whether the view scrolls by whole physical pixels, and the edges of the scene's upright
    /// [`Sprite`](crate::Sprite)s are drawn on them. No position changes.
    pub pixel_snapping: bool,
    /// The colour behind the scene.
    pub background: Color,
    focus: FocusState,
    tracking: Option<Tracking>,
    shakes: Shakes,
}

/// Marks a node whose subtree is drawn only through cameras, not at its place in the tree.
///
/// A [`Camera`] adds it to its scene when it mounts.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Scene;

/// The render context of a scene: the camera that is showing it.
#[derive(Clone, Copy)]
pub(crate) struct SeenThrough {
    pub camera: Entity,
    /// The centre of its view, on the screen.
    pub center: Vec2,
}

/// Where a camera puts things.
pub(super) struct Layout {
    /// The HUD, in its own coordinates.
    pub hud: Rect,
    /// From the HUD to the camera's node.
    pub hud_to_node: Affine2,
    /// From the scene's parent to the HUD.
    pub scene_to_hud: Affine2,
}

impl Camera {
    /// Makes a camera that fills the screen, with the origin of `scene` in the middle.
    pub fn new(scene: Entity) -> Self {
        Self {
            scene,
            position: Vec2::ZERO,
            anchor: Anchor::CENTER,
            zoom: 1.0,
            rotation: 0.0,
            follow: None,
            smoothing: 0.0,
            bounds: None,
            offset: Vec2::ZERO,
            viewport: Viewport::Full,
            resolution: None,
            background: Color::TRANSPARENT,
            dead_zone: Vec2::ZERO,
            look_ahead: Vec2::ZERO,
            integer_scaling: false,
            pixel_snapping: false,
            focus: FocusState::default(),
            tracking: None,
            shakes: Shakes::default(),
        }
    }

    /// Sets the point that it looks at.
    #[must_use]
    pub fn position(self, position: Vec2) -> Self {
        let focus = FocusState::placed();
        Self {
            position,
            focus,
            ..self
        }
    }

    /// Sets the point of the viewport at which the position appears.
    #[must_use]
    pub fn anchor(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    /// Sets how much it magnifies.
    #[must_use]
    pub fn zoom(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }

    /// Sets how far it is turned clockwise, in radians.
    #[must_use]
    pub fn rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// Makes it look at a node. Unless it is given a position, it starts there, even with smoothing.
    #[must_use]
    pub fn follow(self, target: Entity) -> Self {
        Self {
            follow: Some(target),
            focus: self.focus.following(),
            ..self
        }
    }

    /// Makes it ease after the node that it follows, halving the distance every `seconds`.
    #[must_use]
    pub fn smoothing(self, seconds: f32) -> Self {
        Self {
            smoothing: seconds,
            ..self
        }
    }

    /// Lets the node that it follows move within a box of this size before the view moves.
    #[must_use]
    pub fn dead_zone(self, width: f32, height: f32) -> Self {
        Self {
            dead_zone: Vec2::new(width, height),
            ..self
        }
    }

    /// Makes it look up to this far ahead of the node that it follows, on each axis.
    #[must_use]
    pub fn look_ahead(self, x: f32, y: f32) -> Self {
        Self {
            look_ahead: Vec2::new(x, y),
            ..self
        }
    }

    /// Keeps the view inside a rectangle.
    #[must_use]
    pub fn bounds(self, bounds: Rect) -> Self {
        Self {
            bounds: Some(bounds),
            ..self
        }
    }

    /// Sets where it draws.
    #[must_use]
    pub fn viewport(self, viewport: Viewport) -> Self {
        Self { viewport, ..self }
    }

    /// Gives the view and the HUD a fixed size, with letterboxing.
    #[must_use]
    pub fn resolution(self, width: f32, height: f32) -> Self {
        Self {
            resolution: Some(Vec2::new(width, height)),
            ..self
        }
    }

    /// Sets whether its resolution is scaled only by whole numbers, as pixel art wants.
    #[must_use]
    pub fn integer_scaling(self, integer_scaling: bool) -> Self {
        Self {
            integer_scaling,
            ..self
        }
    }

    /// Sets whether the view and the scene's sprites keep to whole physical pixels.
    #[must_use]
    pub fn pixel_snapping(self, pixel_snapping: bool) -> Self {
        Self {
            pixel_snapping,
            ..self
        }
    }

    /// Sets the colour behind the scene.
    #[must_use]
    pub fn background(self, background: Color) -> Self {
        Self { background, ..self }
    }

    /// Makes it jump to the node that it follows, with no easing and no lead, as after a respawn. The node can be
    /// moved before or after this call, in the same frame.
    pub fn snap_to_target(&mut self) {
        self.focus.cut();
    }

    /// Shakes the scene by up to `distance`, in the units of the HUD, fading out over `seconds`. The HUD
    /// stays still. When shakes overlap the strongest applies, so a call in every update is a steady rumble.
    ///
    /// # Errors
    /// If a number is negative or not finite.
    pub fn shake(&mut self, distance: f32, seconds: f32) -> Result<()> {
        self.shakes.add(
            Error::check_amount("the distance of a shake", distance)?,
            Error::check_amount("the duration of a shake", seconds)?,
        );
        Ok(())
    }

    /// Ends every shake at once.
    pub fn stop_shaking(&mut self) {
        self.shakes.stop();
    }

    /// Where the followed node is now, if it is anywhere.
    fn target(&self, core: &Core) -> Option<Vec2> {
        let target = core.world_transform(self.follow?).ok()?.translation;
        let target = core
            .parent_transform(self.scene)
            .ok()?
            .inverse()
            .transform_point2(target);
        target.is_finite().then_some(target)
    }

    pub(super) fn hud(&self, room: Vec2) -> Rect {
        Rect::from_size(self.resolution.unwrap_or(self.viewport.within(room).size()))
    }

    /// From the scene, with the point that is looked at as its origin, to the HUD.
    fn lens(&self, hud: Rect) -> Affine2 {
        let zoom = Vec2::splat(self.zoom);
        Affine2::from_scale_angle_translation(zoom, -self.rotation, hud.point(self.anchor))
    }

    fn limits(&self, hud: Rect) -> Option<Limits> {
        let bounds = self.bounds?;
        Some(Limits::new(
            bounds,
            hud.transformed(self.lens(hud).inverse()),
        ))
    }

    /// Whether it is exactly on the node that it follows, with no easing.
    fn is_locked_on(&self) -> bool {
        let is_smooth = self.smoothing > 0.0;
        !is_smooth || self.focus.starts_on_target(self.position)
    }

    /// Its dead zone and lead, if it has either, once the node that it follows has come to `point`.
    fn tracking_to(&self, point: Vec2) -> Option<Tracking> {
        let is_wanted = self.dead_zone != Vec2::ZERO || self.look_ahead != Vec2::ZERO;
        let target = self.follow.filter(|_| is_wanted)?;
        let is_new_target = self.tracking.is_some_and(|old| old.target != target);
        if is_new_target || self.focus.starts_on_target(self.position) || !self.position.is_finite()
        {
            return Some(Tracking::new(target, point));
        }
        Some(
            match self.tracking.filter(|old| old.position == self.position) {
                Some(old) => old.pushed(point, self.dead_zone, self.look_ahead),
                None => {
                    Tracking::new(target, self.position).pushed(point, self.dead_zone, Vec2::ZERO)
                }
            },
        )
    }

    /// The point that it is locked on, if any.
    ///
    /// Reading the target here, and not in a hook, leaves no order of updates in which it lags.
    fn locked_focus(&self, core: &Core) -> Option<Vec2> {
        let target = self.is_locked_on().then(|| self.target(core))??;
        let Some(tracking) = self.tracking_to(target) else {
            return Some(target);
        };
        // A loop with a fixed step puts the camera between two updates, where the lead is not known.
        let is_assigned = (self.tracking).is_some_and(|old| old.position != self.position);
        (!is_assigned || self.focus.starts_on_target(self.position)).then(|| tracking.focus())
    }

    /// From the HUD to the camera's node.
    fn fit(&self, core: &Core, room: Vec2, to_screen: Affine2) -> Affine2 {
        let viewport = self.viewport.within(room);
        let Some(size) = self.resolution else {
            return Affine2::from_translation(viewport.min);
        };
        let fixed = FixedResolution::new(size.x, size.y).integer_scaling(self.integer_scaling);
        fixed.fit(core, viewport, to_screen)
    }

    /// `to_screen` is from the camera's node.
    pub(super) fn layout(&self, core: &Core, room: Vec2, to_screen: Affine2) -> Layout {
        let (hud, hud_to_node) = (self.hud(room), self.fit(core, room, to_screen));
        let wanted = self.locked_focus(core);
        let wanted = wanted.unwrap_or(self.focus.wanted(self.position, hud.size()));
        let focus = self
            .limits(hud)
            .map_or(wanted, |limits| limits.clamp(wanted));

        let (mut lens, mut focus) = (self.lens(hud), focus + self.offset);
        lens.translation += self.shakes.offset().unwrap_or_default();
        if self.pixel_snapping {
            // The focus is rounded by itself, as the sprite of a node there will be, so that the node stands still.
            let (grid, hud_to_screen) = (PixelGrid::of(core), to_screen * hud_to_node);
            lens.translation += grid.correction(lens.translation, hud_to_screen);
            focus = grid.whole_vector(focus, hud_to_screen.matrix2 * lens.matrix2);
        }
        Layout {
            hud,
            hud_to_node,
            scene_to_hud: lens * Affine2::from_translation(-focus),
        }
    }

    fn draw_scene(&self, pass: &mut RenderPass<'_>) -> Result<()> {
        if !self.pixel_snapping {
            return pass.draw_node(self.scene);
        }
        let outer = (pass.output).replace_pixel_grid(Some(PixelGrid::of(pass.core)));
        let shown = pass.draw_node(self.scene);
        pass.output.replace_pixel_grid(outer);
        shown
    }
}

#[behavior]
impl Camera {
    fn on_mount(&self, node: Entity, ctx: &mut Ctx) -> HookResult {
        if node == self.scene
            || ctx
                .core
                .ancestors(node)
                .any(|ancestor| ancestor == self.scene)
        {
            let advice = "the camera is inside the scene that it shows; spawn it beside the scene, and use `follow`";
            return Err(HookError::new(advice));
        }
        if !ctx.core.has::<Scene>(self.scene) {
            ctx.core.queue_insert(self.scene, Scene)?;
        }
        Ok(())
    }

    fn late_update(&mut self, dt: f32, node: Entity, ctx: &mut Ctx) {
        self.shakes.advance(dt);
        let hud = self.hud(room_size(ctx.core, node));
        // A zoom of zero has no limits, and must not cost the camera its place.
        let limits = self.limits(hud).filter(Limits::are_finite);
        let clamp = |point: Vec2| limits.map_or(point, |limits| limits.clamp(point));

        let start = self.focus.wanted(self.position, hud.size());
        let target = self.target(ctx.core);
        let mut tracking = target.and_then(|target| self.tracking_to(target));
        let wanted = tracking.map(|new| new.focus()).or(target).unwrap_or(start);
        if !wanted.is_finite() {
            return;
        }
        let reachable = clamp(wanted);
        let lag = (tracking.as_mut()).map_or(Vec2::ZERO, |new| {
            new.steady_lag(reachable, dt, self.smoothing)
        });
        self.position = if target.is_some() && start.is_finite() && !self.is_locked_on() {
            reachable + (clamp(start) - reachable) * (-dt / self.smoothing).exp2() + lag
        } else {
            reachable
        };
        if let Some(tracking) = &mut tracking {
            tracking.position = self.position;
        }
        self.tracking = tracking;
        // A cut with nothing to cut to must not wait for the next node that is followed.
        if target.is_some() || self.focus.is_cut() {
            self.focus.mark_placed();
        }
        if self.position == reachable && reachable != wanted {
            self.focus.note_clamp(wanted, reachable, hud.size());
        } else if self.position != start {
            self.focus.forget_clamp();
        }
    }

    fn render_subtree(&self, pass: &mut RenderPass, node: Entity, world: &WorldView) -> HookResult {
        let Layout {
            hud,
            hud_to_node,
            scene_to_hud,
        } = self.layout(&world.core, pass.room_size(), pass.state.transform);
        // On the call stack, this hook is as large as two of the others.
        pass.nesting += 1;
        let shown = pass.with_transform(hud_to_node, |pass| {
            pass.with_clip(hud, |pass| {
                if self.background.a > 0.0 {
                    pass.paint(|canvas| canvas.fill_rect(hud, self.background));
                }
                let seen = SeenThrough {
                    camera: node,
                    center: pass.state.transform.transform_point2(hud.center()),
                };
                let shown = pass.with_transform(scene_to_hud, |pass| {
                    pass.with_context(seen, |pass| self.draw_scene(pass))
                });
                pass.with_context(RoomSize(hud.size()), RenderPass::draw);
                shown
            })
        });
        pass.nesting -= 1;
        Ok(shown?)
    }
}

#[cfg(feature = "serde")]
crate::base::serde_fields! {
    Camera {
        scene: Entity,
        position: Vec2 = Vec2::ZERO,
        anchor: Anchor = Anchor::CENTER,
        zoom: f32 = 1.0,
        rotation: f32 = 0.0,
        follow: Option<Entity> = None,
        smoothing: f32 = 0.0,
        bounds: Option<Rect> = None,
        offset: Vec2 = Vec2::ZERO,
        viewport: Viewport = Viewport::Full,
        resolution: Option<Vec2> = None,
        background: Color = Color::TRANSPARENT,
        focus: FocusState = FocusState::initial(follow.is_some()) => FocusState::is_same,
        dead_zone: Vec2 = Vec2::ZERO,
        look_ahead: Vec2 = Vec2::ZERO,
        integer_scaling: bool = false,
        pixel_snapping: bool = false,
        tracking: Option<Tracking> = None,
        shakes: Shakes = Shakes::default(),
    }
}
