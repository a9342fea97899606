//! A row on which the player changes what presses an action.

use pleach::Result;
use pleach::{ActionSet, Binding, BindingCaptured, InputDevice, prelude::*};

use super::row::{Row, fill_bar};
use crate::layout::{Content, Measure};
use crate::ticks::{Tick, request_tick};
use crate::{FocusLeave, Focusable, Layout, LayoutBox, MenuAction, MenuInput, Theme};

/// How long it waits for a key or a button. A gamepad or a mouse has no other way to cancel.
const WAIT_SECONDS: f32 = 5.0;

/// For this long after it starts to wait, a click is taken for the second half of a double click.
const DOUBLE_CLICK_SECONDS: f32 = 0.4;

/// An action's name, and what presses it on the device that the player is using. It bubbles [`BindingChanged`].
///
/// After a click or [`MenuAction::Accept`], the next key, mouse button or gamepad button takes the place of the
/// action's first binding on that device. If another action had it, the two swap. The row stops waiting after five
/// seconds, when a finger taps it, or on Escape, unless that is one of the action's default bindings. The second
/// click of a double click binds nothing.
///
/// It is generic, so a save that includes one needs a name for it: `#[saved(component = "row")] type Row = RebindRow<Action>;`.
///
/// ```
/// use pleach::{ActionSet, prelude::*};
/// use pleach_ui::{Menu, RebindRow};
///
/// #[derive(ActionSet, Clone, Copy)]
/// enum Action {
///     #[bind(Key::Space)]
///     Jump,
/// }
///
/// let mut world = World::new();
/// world.spawn(world.root(), (Menu::new(), RebindRow::<Action>::all()))?;
/// world.input(Input::KeyDown(Key::Enter))?;
/// world.input(Input::KeyDown(Key::Z))?;
/// assert_eq!(world.bindings().of(Action::Jump), [Key::Z.into()]);
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Component, Clone, Debug)]
#[component(behavior, tracked, requires(Layout, Focusable), implements(dyn Measure))]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "")
)]
pub struct RebindRow<A: ActionSet> {
    /// The action.
    #[cfg_attr(feature = "serde", serde(with = "by_name"))]
    pub action: A,
    /// The words beside it. They are the action's name by default.
    pub label: String,
    /// What it shows while it waits.
    pub prompt: String,
    #[cfg_attr(feature = "serde", serde(skip))]
    seconds_left: f32,
}

/// Bubbles up from a [`RebindRow`] once it has changed the bindings, which is the time to save them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BindingChanged<A: ActionSet> {
    /// The row's node.
    pub source: Entity,
    /// Its action.
    pub action: A,
    /// What the player pressed.
    pub binding: Binding,
    /// The action that had this binding, and now has the one that it replaced.
    pub swapped_with: Option<A>,
}

impl<A: ActionSet> BindingChanged<A> {
    /// Makes the event, for a test to hand to a handler.
    pub fn new(source: Entity, action: A, binding: impl Into<Binding>) -> Self {
        Self {
            source,
            action,
            binding: binding.into(),
            swapped_with: None,
        }
    }
}

impl<A: ActionSet> RebindRow<A> {
    /// Makes a row for an action.
    pub fn new(action: A) -> Self {
        Self {
            action,
            label: action.name().into(),
            prompt: "Press…".into(),
            seconds_left: 0.0,
        }
    }

    /// Makes a child for each action of the set.
    pub fn all() -> impl Bundle {
        Children::new(A::ALL.iter().copied().map(Self::new))
    }

    /// Sets the words beside it.
    #[must_use]
    pub fn label(self, label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            ..self
        }
    }

    /// Sets what it shows while it waits.
    #[must_use]
    pub fn prompt(self, prompt: impl Into<String>) -> Self {
        Self {
            prompt: prompt.into(),
            ..self
        }
    }

    fn listen(&mut self, ctx: &mut Ctx) -> Result<()> {
        self.seconds_left = WAIT_SECONDS;
        request_tick(ctx);
        ctx.capture_binding(ctx.entity())
    }

    fn stop_listening(&mut self, ctx: &mut Ctx) {
        self.seconds_left = 0.0;
        if ctx.is_capturing_binding(ctx.entity()) {
            ctx.cancel_binding_capture();
        }
    }

    fn binding_name(&self, world: &WorldView) -> &'static str {
        let device = world
            .last_input_device()
            .filter(|&device| device != InputDevice::Touch);
        let binding = world
            .bindings()
            .first(self.action, device.unwrap_or(InputDevice::KeyboardAndMouse));
        binding.map_or("-", Binding::name)
    }
}

impl<A: ActionSet> Measure for RebindRow<A> {
    fn content(&self, theme: &Theme) -> Content<'_> {
        Row::new(&self.label, theme).content(theme)
    }
}

#[behavior]
impl<A: ActionSet> RebindRow<A> {
    fn render(
        &self,
        canvas: &mut dyn Canvas,
        node: Entity,
        place: &LayoutBox,
        focusable: &Focusable,
        theme: Res<Theme>,
        world: &WorldView,
    ) {
        let control = Row::new(&self.label, &theme).draw(canvas, place, focusable, &theme);
        theme.field.draw(canvas, control);
        let mut style = theme.text_style().anchor(Anchor::CENTER);
        let text = if world.is_capturing_binding(node) {
            let room = control.expanded(-theme.field.radius.max(2.0) / 2.0);
            let bar = Rect::new(
                room.min.x,
                room.max.y - 1.0,
                room.width() * self.seconds_left / WAIT_SECONDS,
                2.0,
            );
            fill_bar(canvas, bar, theme.accent_color, &theme);
            style.color = theme.accent_color;
            &self.prompt
        } else {
            self.binding_name(world)
        };
        style.size *= ((control.width() - theme.spacing) / style.measure(text).x).min(1.0);
        canvas.draw_text(text, control.center(), &style);
    }

    #[on]
    fn tapped(&mut self, _: &Tap, node: Entity, ctx: &mut Ctx) -> Result<()> {
        if ctx.is_capturing_binding(node) {
            self.stop_listening(ctx);
            return Ok(());
        }
        self.listen(ctx)
    }

    #[on]
    fn accepted(&mut self, input: &MenuInput, ctx: &mut Ctx) -> Result<()> {
        if input.action != MenuAction::Accept {
            return Ok(());
        }
        ctx.stop_propagation();
        self.listen(ctx)
    }

    #[on]
    fn captured(
        &mut self,
        &BindingCaptured { binding, .. }: &BindingCaptured,
        node: Entity,
        ctx: &mut Ctx,
    ) -> Result<()> {
        if binding == PointerButton::Primary.into()
            && WAIT_SECONDS - self.seconds_left < DOUBLE_CLICK_SECONDS
        {
            return ctx.capture_binding(node);
        }
        self.seconds_left = 0.0;
        let cancels = matches!(binding, Binding::Key(Key::Escape | Key::Back));
        if cancels && !self.action.default_bindings().contains(&binding) {
            return Ok(());
        }
        let bindings = ctx.bindings_mut::<A>();
        let swapped_with = bindings
            .rebind(self.action, binding)
            .err()
            .map(|conflict| conflict.other);
        bindings.swap(self.action, binding);
        ctx.bubble(
            node,
            BindingChanged {
                swapped_with,
                ..BindingChanged::new(node, self.action, binding)
            },
        )
    }

    #[on]
    fn wait(&mut self, &Tick(dt): &Tick, node: Entity, ctx: &mut Ctx) {
        self.seconds_left -= dt;
        if self.seconds_left > 0.0 && ctx.is_visible_in_tree(node) {
            request_tick(ctx);
        } else {
            self.stop_listening(ctx);
        }
    }

    #[on]
    fn left(&mut self, _: &FocusLeave, ctx: &mut Ctx) {
        self.stop_listening(ctx);
    }
}

/// Saves an action under its name, as bindings are, so that the set needs no serde.
#[cfg(feature = "serde")]
mod by_name {
    use pleach::ActionSet;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<A: ActionSet, S: Serializer>(
        action: &A,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(action.name())
    }

    pub fn deserialize<'de, A: ActionSet, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<A, D::Error> {
        let name = String::deserialize(deserializer)?;
        let action = A::ALL.iter().copied().find(|action| action.name() == name);
        action.ok_or_else(|| D::Error::custom(format_args!("there is no action named {name:?}")))
    }
}
