//! Something to click.

use crate::{
    AutoHitArea, Color, Component, Ctx, Error, HitArea, HoverEnter, HoverLeave, Key, KeyDown,
    Pointer, PointerButton, Press, PressCancel, PressEnd, RenderPass, Result, Shape, Sprite,
    SpriteAnimation, Tap, Text, behavior,
};
use std::any::Any;
use std::fmt;
use std::rc::Rc;

/// Bubbles an event of your own up the tree when it is clicked or tapped.
///
/// Its look is whatever else the node draws, shaded to show its [state](ButtonState). Unless the node
/// has a [`HitArea`], it gets an [`AutoHitArea`] when it mounts, which follows its [`Shape`], [`Sprite`]
/// or [`Text`]. Only the primary button clicks it, and no press reaches the nodes behind it.
///
/// Like any node, it still answers while it is paused, but not while it is hidden or its input is
/// blocked, as under a [`Route`](crate::Route) or with the [layer](crate::InLayer) that it draws in.
///
/// ```
/// use pleach::prelude::*;
///
/// #[derive(Clone)]
/// struct Start;
///
/// #[derive(Component)]
/// struct Menu;
///
/// #[behavior]
/// impl Menu {
///     #[on]
///     fn start(&mut self, _: &Start, ctx: &mut Ctx) {
///         ctx.despawn(ctx.entity());
///     }
/// }
///
/// let button = (
///     Button::new(Start).key(Key::Enter),
///     Shape::rounded_rect(120.0, 40.0, 8.0).fill(Color::BLUE),
///     Text::new("Start"),
///     Transform::at(200.0, 100.0),
/// );
/// let mut world = World::new();
/// let menu = world.spawn(world.root(), (Menu, children![button]))?;
/// world.settle()?;
/// world.tap(Vec2::new(210.0, 105.0))?;
/// assert!(!world.contains(menu));
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Component, Clone)]
pub struct Button {
    /// Whether it can be clicked.
    pub enabled: bool,
    /// A key that clicks it too.
    pub key: Option<Key>,
    /// Whether it tints its node and subtree to show its state.
    pub shaded: bool,
    click: Rc<dyn Click>,
    hovered: bool,
    /// The pointers that hold it down.
    presses: Vec<Pointer>,
}

/// The event that a button bubbles.
pub(crate) trait Click: Any {
    fn bubble(&self, ctx: &Ctx) -> Result<()>;

    #[cfg(feature = "serde")]
    fn type_name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }
}

impl<E: Clone + 'static> Click for E {
    fn bubble(&self, ctx: &Ctx) -> Result<()> {
        ctx.bubble(ctx.entity(), self.clone())
    }
}

/// What a [`Button`] should look like now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum ButtonState {
    /// Nothing is on it.
    Idle,
    /// The mouse is over it.
    Hovered,
    /// It is held down.
    Pressed,
    /// It cannot be clicked.
    Disabled,
}

impl Button {
    /// A button that [bubbles](crate::World::bubble) a copy of `event` from its node at each click.
    pub fn new<E: Clone + 'static>(event: E) -> Self {
        Self {
            enabled: true,
            key: None,
            shaded: true,
            click: Rc::new(event),
            hovered: false,
            presses: Vec::new(),
        }
    }

    /// Sets a key that clicks it too. Holding the key down clicks once.
    #[must_use]
    pub fn key(mut self, key: Key) -> Self {
        self.key = Some(key);
        self
    }

    /// Sets whether it can be clicked.
    #[must_use]
    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// Sets whether it tints its node. Turn that off to draw each [state](Self::state) yourself.
    #[must_use]
    pub fn shaded(self, shaded: bool) -> Self {
        Self { shaded, ..self }
    }

    /// What it should look like now.
    pub fn state(&self) -> ButtonState {
        if !self.enabled {
            ButtonState::Disabled
        } else if !self.presses.is_empty() {
            ButtonState::Pressed
        } else if self.hovered {
            ButtonState::Hovered
        } else {
            ButtonState::Idle
        }
    }

    /// Bubbles its event from the running node, as a click does, unless it is disabled.
    ///
    /// # Errors
    /// As for [`bubble`](crate::World::bubble).
    pub fn click(&self, ctx: &Ctx) -> Result<()> {
        if self.enabled {
            self.event().bubble(ctx)?;
        }
        Ok(())
    }

    pub(crate) fn event(&self) -> &dyn Click {
        &*self.click
    }

    /// Ends a press, and says whether it was one that counts.
    fn release(&mut self, pointer: Pointer, button: PointerButton) -> bool {
        let counts = button == PointerButton::Primary && self.presses.contains(&pointer);
        if counts {
            self.presses.retain(|&other| other != pointer);
        }
        counts
    }
}

#[behavior]
impl Button {
    /// A button that was cloned or taken from another node will not hear the end of what began there.
    fn on_load(&mut self) {
        self.hovered = false;
        self.presses.clear();
    }

    fn on_mount(&mut self, ctx: &mut Ctx) -> Result<()> {
        ensure_hit_area(ctx)
    }

    fn render_subtree(&self, pass: &mut RenderPass) {
        let tint = if self.shaded {
            shade(self.state())
        } else {
            Color::WHITE
        };
        pass.with_tint(tint, RenderPass::draw);
    }

    #[on]
    fn pressed(&mut self, press: &Press, ctx: &mut Ctx) {
        ctx.stop_propagation();
        if self.enabled && press.button == PointerButton::Primary {
            self.presses.push(press.pointer);
        }
    }

    #[on]
    fn tapped(&mut self, tap: &Tap, ctx: &mut Ctx) -> Result<()> {
        if self.release(tap.pointer, tap.button) {
            self.click(ctx)?;
        }
        Ok(())
    }

    #[on]
    fn cancelled(&mut self, cancel: &PressCancel) {
        self.release(cancel.pointer, cancel.button);
    }

    /// Another component of the node may have made the press a drag.
    #[on]
    fn ended(&mut self, end: &PressEnd) {
        self.release(end.pointer, end.button);
    }

    #[on]
    fn entered(&mut self, _: &HoverEnter) {
        self.hovered = true;
    }

    #[on]
    fn left(&mut self, _: &HoverLeave) {
        self.hovered = false;
    }

    #[on]
    fn key_pressed(&mut self, event: &KeyDown, ctx: &mut Ctx) -> Result<()> {
        if !self.enabled || self.key != Some(event.key) {
            return Ok(());
        }
        if !ctx.is_visible_in_tree(ctx.entity()) {
            return Ok(());
        }
        ctx.stop_propagation();
        self.event().bubble(ctx)
    }
}

/// Gives the running node an area that follows its look, unless it has one.
pub(super) fn ensure_hit_area(ctx: &mut Ctx) -> Result<()> {
    let node = ctx.entity();
    if ctx.has::<HitArea>(node) {
        Ok(())
    } else if ctx.has::<Shape>(node) || ctx.has::<Sprite>(node) || ctx.has::<Text>(node) {
        ctx.insert(node, AutoHitArea::new())
    } else if let Ok(animation) = ctx.get::<SpriteAnimation>(node) {
        // The animation mounts later, so the sprite that it adds would come after the area.
        let sprite = animation.new_sprite()?;
        ctx.insert(node, (sprite, AutoHitArea::new()))
    } else {
        Err(Error::other(
            "a button needs a `HitArea`, `Shape`, `Sprite` or `Text`",
        ))
    }
}

/// The tint that shows a state.
pub(super) fn shade(state: ButtonState) -> Color {
    let gray = |level| Color::rgb(level, level, level);
    match state {
        ButtonState::Idle => gray(0.88),
        ButtonState::Hovered => Color::WHITE,
        ButtonState::Pressed => gray(0.7),
        ButtonState::Disabled => gray(0.88).with_alpha(0.4),
    }
}

impl fmt::Debug for Button {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Button")
            .field("state", &self.state())
            .field("key", &self.key)
            .finish_non_exhaustive()
    }
}
