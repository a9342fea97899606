//! An on-screen stick that presses four actions.

use crate::input::past_dead_zone;
use crate::{
    ActionSet, Canvas, Color, Component, Ctx, Drag, Entity, Error, HitArea, Pointer, PointerButton,
    Press, PressEnd, Result, Transform, behavior,
};
use glam::Vec2;

/// The share of the radius that counts as rest.
const DEAD_ZONE: f32 = 0.15;

/// A stick for a thumb on the screen, which feeds four actions as a gamepad's stick would.
///
/// It draws a ring and a knob around its node's origin. Unless the node has a [`HitArea`], it gets one a little
/// larger than the ring. It follows the first finger that lands there, and no press reaches the nodes behind
/// it. The mouse works it too.
///
/// ```
/// use pleach::{ActionSet, TouchStick, prelude::*};
///
/// #[derive(ActionSet, Clone, Copy)]
/// enum Walk {
///     Left,
///     Right,
///     Up,
///     Down,
/// }
///
/// let mut world = World::new();
/// let stick = TouchStick::new(Walk::Left, Walk::Right, Walk::Up, Walk::Down);
/// world.spawn(world.root(), (stick, Transform::at(100.0, 500.0)))?;
///
/// let thumb = Pointer::Touch(0);
/// world.input(Input::PointerDown(thumb, PointerButton::Primary, Vec2::new(100.0, 500.0)))?;
/// world.input(Input::PointerMove(thumb, Vec2::new(300.0, 500.0)))?;
/// assert_eq!(world.actions().axis(Walk::Left, Walk::Right), 1.0);
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Component, Clone, Debug)]
#[component(behavior, requires(Transform))]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "", deny_unknown_fields)
)]
pub struct TouchStick<A: ActionSet> {
    #[cfg_attr(feature = "serde", serde(with = "crate::input::action_name"))]
    left: A,
    #[cfg_attr(feature = "serde", serde(with = "crate::input::action_name"))]
    right: A,
    #[cfg_attr(feature = "serde", serde(with = "crate::input::action_name::optional"))]
    up: Option<A>,
    #[cfg_attr(feature = "serde", serde(with = "crate::input::action_name::optional"))]
    down: Option<A>,
    radius: f32,
    color: Color,
    floating: bool,
    #[cfg_attr(feature = "serde", serde(skip))]
    grip: Option<Grip>,
}

/// The finger on a stick, in the node's coordinates.
#[derive(Clone, Copy, Debug)]
struct Grip {
    pointer: Pointer,
    center: Vec2,
    position: Vec2,
}

impl<A: ActionSet> TouchStick<A> {
    /// A stick for four actions, with a radius of 60.
    pub fn new(left: A, right: A, up: A, down: A) -> Self {
        Self {
            up: Some(up),
            down: Some(down),
            ..Self::horizontal(left, right)
        }
    }

    /// A stick that goes only left and right, for a game that is seen from the side.
    pub fn horizontal(left: A, right: A) -> Self {
        Self {
            left,
            right,
            up: None,
            down: None,
            radius: 60.0,
            color: Color::WHITE.with_alpha(0.5),
            floating: false,
            grip: None,
        }
    }

    /// Sets how far the finger goes for full strength. Unless that is above 0, mounting reports an error.
    #[must_use]
    pub fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// Sets the colour of the ring and the knob. Make it transparent to draw the stick yourself.
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Makes it move its centre to wherever the finger lands. It suits a large [`HitArea`], such as half of the
    /// screen.
    #[must_use]
    pub fn floating(self) -> Self {
        Self {
            floating: true,
            ..self
        }
    }

    /// Where the ring's centre is, in the node's coordinates.
    pub fn center(&self) -> Vec2 {
        self.grip.map_or(Vec2::ZERO, |grip| grip.center)
    }

    /// Where the knob is, in the node's coordinates.
    pub fn knob(&self) -> Vec2 {
        let (way, travel) = self.push();
        self.center() + way * travel * self.radius
    }

    /// The way that it is pushed, and how far as a share of the radius.
    fn push(&self) -> (Vec2, f32) {
        let mut offset = self
            .grip
            .map_or(Vec2::ZERO, |grip| grip.position - grip.center);
        if self.up.or(self.down).is_none() {
            offset.y = 0.0;
        }
        let (way, length) = offset.normalize_and_length();
        (
            way,
            if length > 0.0 && self.radius > 0.0 {
                (length / self.radius).min(1.0)
            } else {
                0.0
            },
        )
    }

    fn is_held_by(&self, pointer: Pointer, button: PointerButton) -> bool {
        button == PointerButton::Primary && self.grip.is_some_and(|grip| grip.pointer == pointer)
    }

    fn feed(&self, ctx: &mut Ctx) -> Result<()> {
        let (way, travel) = self.push();
        let Vec2 { x, y } = way * past_dead_zone(travel, DEAD_ZONE);
        // Releases go first, so that opposite actions are never down together.
        for is_pushed in [false, true] {
            for (action, strength) in [
                (Some(self.left), -x),
                (Some(self.right), x),
                (self.up, -y),
                (self.down, y),
            ] {
                if let Some(action) = action
                    && (strength > 0.0) == is_pushed
                {
                    ctx.feed_action(action, if is_pushed { strength } else { 0.0 })?;
                }
            }
        }
        Ok(())
    }
}

#[behavior]
impl<A: ActionSet> TouchStick<A> {
    fn on_mount(&mut self, node: Entity, ctx: &mut Ctx) -> Result<()> {
        self.grip = None;
        if !(self.radius > 0.0 && self.radius.is_finite()) {
            return Err(Error::other(format!(
                "a stick's radius must be finite and above 0, but is {}",
                self.radius
            )));
        }
        if !ctx.has::<HitArea>(node) {
            ctx.insert(node, HitArea::circle(1.25 * self.radius))?;
        }
        Ok(())
    }

    fn on_unmount(&mut self, ctx: &mut Ctx) -> Result<()> {
        self.grip = None;
        self.feed(ctx)
    }

    fn render(&self, canvas: &mut dyn Canvas) {
        let faint = self.color.with_alpha(0.25 * self.color.a);
        canvas.fill_circle(self.center(), self.radius, faint);
        canvas.stroke_circle(self.center(), self.radius, self.radius / 30.0, self.color);
        canvas.fill_circle(self.knob(), 0.4 * self.radius, self.color);
    }

    #[on]
    fn pressed(&mut self, press: &Press, ctx: &mut Ctx) -> Result<()> {
        ctx.stop_propagation();
        if press.button == PointerButton::Primary && self.grip.is_none() {
            let center = if self.floating {
                press.local
            } else {
                Vec2::ZERO
            };
            self.grip = Some(Grip {
                pointer: press.pointer,
                center,
                position: press.local,
            });
        }
        self.feed(ctx)
    }

    #[on]
    fn dragged(&mut self, drag: &Drag, ctx: &mut Ctx) -> Result<()> {
        if self.is_held_by(drag.pointer, drag.button) {
            self.grip = self.grip.map(|grip| Grip {
                position: drag.local,
                ..grip
            });
        }
        self.feed(ctx)
    }

    #[on]
    fn ended(&mut self, end: &PressEnd, ctx: &mut Ctx) -> Result<()> {
        if self.is_held_by(end.pointer, end.button) {
            self.grip = None;
        }
        self.feed(ctx)
    }
}
