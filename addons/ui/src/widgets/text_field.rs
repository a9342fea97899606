//! A line of text that the player types.

use std::cell::{Ref, RefCell};
use std::ops::Range;

use pleach::Result;
use pleach::{DoubleTap, TextComposition, prelude::*};

use super::click_away::ClickAway;
use super::grip::Grip;
use super::line_editor::LineEditor;
use super::row::Row;
use crate::focus::menu_of;
use crate::layout::{Content, Measure};
use crate::menu::is_shift_held;
use crate::number::within;
use crate::ticks::{Tick, request_tick};
use crate::{
    Edges, Focus, FocusEnter, FocusLeave, Focusable, Layout, LayoutBox, MenuAction, MenuInput,
    Theme,
};

/// How long the caret takes to blink once.
const BLINK_SECONDS: f32 = 1.0;

/// A label and a line of text to type in. It bubbles [`TextChanged`], and [`TextSubmitted`] on Enter.
///
/// While it has the focus, the keys that type or edit reach nothing else. Shift, a drag and Control+A select. Outside
/// a [`Menu`](crate::Menu) it takes the focus from a click, and gives it up on Enter, Escape or a click elsewhere.
/// What an input method is [composing](TextComposition) is shown underlined, and is not yet part of the text.
///
/// ```
/// use pleach::prelude::*;
/// use pleach_ui::{Menu, TextField};
///
/// let mut world = World::new();
/// let menu = world.spawn(world.root(), Menu::new())?;
/// let name = world.spawn(menu, TextField::new("Name").placeholder("Your hero").max_length(3))?;
/// "Zoë!".chars().try_for_each(|character| world.input(Input::Text(character)))?;
/// assert_eq!(world.get::<TextField>(name)?.text(), "Zoë");
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Component, Clone, Debug)]
#[component(tracked, requires(Layout, Focusable), implements(dyn Measure))]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default),
    component(save = "pleach-ui:text_field")
)]
pub struct TextField {
    /// The words beside it.
    pub label: String,
    /// What it shows, faintly, while it is empty.
    pub placeholder: String,
    /// How many characters the player may type. It is 256 by default.
    pub max_length: usize,
    text: String,
    #[cfg_attr(feature = "serde", serde(skip))]
    editing: Editing,
}

#[derive(Clone, Debug, Default)]
struct Editing {
    editor: LineEditor,
    /// The text in the theme's style, which is kept for its memory.
    shown: RefCell<Text>,
    composition: TextComposition,
    /// How far a long text is scrolled.
    shift: f32,
    /// The seconds since the caret last moved.
    idle: f32,
    grip: Grip,
    /// The key that brought the focus here, whose character is still to come and should not be typed.
    opened_by: Option<Key>,
}

/// A text as it is drawn, and offsets in it.
struct Appearance<'a> {
    text: Ref<'a, Text>,
    /// The place that is kept in view.
    caret: usize,
    /// With `None`, no caret is drawn either.
    selection: Option<Range<usize>>,
    underlined: Range<usize>,
}

/// Bubbles up from a [`TextField`] each time that the player changes its text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextChanged {
    /// The field's node.
    pub source: Entity,
    /// Its text.
    pub text: String,
}

/// Bubbles up from a [`TextField`] on Enter or [`MenuAction::Accept`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextSubmitted {
    /// The field's node.
    pub source: Entity,
    /// Its text.
    pub text: String,
}

impl TextChanged {
    /// Makes the event, for a test to hand to a handler.
    pub fn new(source: Entity, text: impl Into<String>) -> Self {
        Self {
            source,
            text: text.into(),
        }
    }
}

impl TextSubmitted {
    /// Makes the event, for a test to hand to a handler.
    pub fn new(source: Entity, text: impl Into<String>) -> Self {
        Self {
            source,
            text: text.into(),
        }
    }
}

impl Default for TextField {
    fn default() -> Self {
        Self::new("")
    }
}

impl TextField {
    /// Makes an empty field. With an empty label, it takes the whole of its box.
    pub fn new(label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            placeholder: String::new(),
            max_length: 256,
            text: String::new(),
            editing: Editing::default(),
        }
    }

    /// Sets the text that it starts with.
    #[must_use]
    pub fn with_text(mut self, text: &str) -> Self {
        self.set_text(text);
        self
    }

    /// Sets what it shows while it is empty.
    #[must_use]
    pub fn placeholder(self, placeholder: impl Into<String>) -> Self {
        Self {
            placeholder: placeholder.into(),
            ..self
        }
    }

    /// Sets how many characters the player may type.
    #[must_use]
    pub fn max_length(self, max_length: usize) -> Self {
        Self { max_length, ..self }
    }

    /// What has been typed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Replaces the text, and sends no event. Line breaks and other control characters become spaces.
    pub fn set_text(&mut self, text: &str) {
        let line = || {
            text.chars().map(|character| {
                if character.is_control() {
                    ' '
                } else {
                    character
                }
            })
        };
        if !self.text.chars().eq(line()) {
            self.text.clear();
            self.text.extend(line());
            self.editing.editor.move_to(self.text.len(), false);
        }
    }

    fn shown(&self, theme: &Theme) -> Ref<'_, Text> {
        let mut shown = self.editing.shown.borrow_mut();
        shown.text.clone_from(&self.text);
        shown.style = theme.text_style();
        drop(shown);
        self.editing.shown.borrow()
    }

    /// What is drawn: the text, with any composition in place of the selection.
    fn appearance(&self, theme: &Theme) -> Appearance<'_> {
        let Editing {
            editor,
            composition,
            shown,
            ..
        } = &self.editing;
        let selection = editor.selection();
        if composition.text.is_empty() {
            return Appearance {
                text: self.shown(theme),
                caret: editor.caret,
                selection: Some(selection),
                underlined: 0..0,
            };
        }
        drop(self.shown(theme));
        let start = selection.start;
        shown
            .borrow_mut()
            .text
            .replace_range(selection, &composition.text);
        let underlined = start..start + composition.text.len();
        let selection = (composition.selection.clone())
            .filter(|range| composition.text.get(range.clone()).is_some())
            .map(|range| start + range.start..start + range.end);
        Appearance {
            text: shown.borrow(),
            caret: selection.as_ref().unwrap_or(&underlined).end,
            selection,
            underlined,
        }
    }

    /// The box through which the text is seen.
    fn window(&self, place: &LayoutBox, theme: &Theme) -> Rect {
        Edges::from((theme.spacing, 0.0)).inset(Row::new(&self.label, theme).control(place, theme))
    }

    /// How far the text must be scrolled for the caret to be seen.
    fn shift(&self, shown: &Text, caret: usize, window: Rect) -> f32 {
        let caret = shown.caret(caret).min.x;
        let shift = within(self.editing.shift, caret - window.width(), caret);
        within(shift, 0.0, shown.bounds().width() - window.width())
    }

    fn put_caret_at(&mut self, point: Vec2, selects: bool, place: &LayoutBox, theme: &Theme) {
        let window = self.window(place, theme);
        let shown = self.shown(theme);
        let shift = self.shift(&shown, self.editing.editor.caret, window);
        let offset = shown.offset_at(Vec2::new(point.x - window.min.x + shift, 0.0));
        drop(shown);
        self.editing.editor.move_to(offset, selects);
        (self.editing.shift, self.editing.idle) = (shift, 0.0);
    }

    fn replace_selection(&mut self, character: Option<char>, ctx: &Ctx) -> Result<()> {
        self.editing.idle = 0.0;
        if self.editing.editor.replace(&mut self.text, character) {
            ctx.bubble(ctx.entity(), TextChanged::new(ctx.entity(), &self.text))?;
        }
        Ok(())
    }

    fn edit(&mut self, key: Key, place: &LayoutBox, ctx: &Ctx) -> Result<()> {
        let (theme, keys) = (ctx.resource::<Theme>()?, ctx.resource::<Keys>()?);
        let is_command = |key| {
            matches!(
                key,
                Key::LeftControl | Key::RightControl | Key::LeftSuper | Key::RightSuper
            )
        };
        let shown = self.shown(theme);
        let (shift, mut editor) = (
            self.shift(&shown, self.editing.editor.caret, self.window(place, theme)),
            self.editing.editor.clone(),
        );
        let deletes = editor.press(key, &shown, is_shift_held(ctx));
        drop(shown);
        // Windows reports the AltGr key as Control and Alt.
        if key == Key::A && keys.held().any(is_command) && !keys.is_held(Key::RightAlt) {
            editor.select_all(&self.text);
        }
        (self.editing.editor, self.editing.shift, self.editing.idle) = (editor, shift, 0.0);
        if deletes {
            self.replace_selection(None, ctx)?;
        }
        Ok(())
    }

    fn submit(&self, ctx: &Ctx) -> Result<()> {
        ctx.bubble(ctx.entity(), TextSubmitted::new(ctx.entity(), &self.text))
    }
}

/// Whether a key has no use in a line of text, and is left to the menu or the game.
fn is_left_alone(key: Key) -> bool {
    use Key::*;
    matches!(
        key,
        Up | Down | Tab | PageUp | PageDown | Escape | Back | Pause
    ) || matches!(
        key,
        F1 | F2 | F3 | F4 | F5 | F6 | F7 | F8 | F9 | F10 | F11 | F12
    )
}

/// Whether a key is one that games use to open a chat line or a console, and that types a character too.
fn also_types(key: Key) -> bool {
    matches!(key, Key::Space | Key::Slash | Key::Backquote) || key.name().len() == 1
}

impl Measure for TextField {
    fn content(&self, theme: &Theme) -> Content<'_> {
        Row::new(&self.label, theme).content(theme)
    }
}

#[behavior]
impl TextField {
    fn on_mount(&mut self) {
        self.editing.composition = TextComposition::default();
        self.editing.editor.move_to(self.text.len(), false);
    }

    fn render(
        &self,
        canvas: &mut dyn Canvas,
        place: &LayoutBox,
        focusable: &Focusable,
        theme: Res<Theme>,
    ) {
        let control = Row::new(&self.label, &theme).draw(canvas, place, focusable, &theme);
        theme.field.draw(canvas, control);
        let Appearance {
            text: shown,
            caret,
            selection,
            underlined,
        } = self.appearance(&theme);
        let window = self.window(place, &theme);
        let shift = if focusable.is_focused() {
            self.shift(&shown, caret, window)
        } else {
            0.0
        };
        let origin = window.point(Anchor::CENTER_LEFT) - Vec2::X * shift;
        let selection = selection.filter(|_| focusable.is_focused());
        canvas.with_clip(window.expanded(1.0), |canvas| {
            if shown.text.is_empty() {
                canvas.draw_text(
                    &self.placeholder,
                    origin,
                    &theme.text_style().color(theme.note_color),
                );
            }
            if let Some(selection) = selection.clone() {
                let color = theme.accent_color.with_alpha(0.4);
                shown.selection(selection, |rect| {
                    canvas.fill_rect(rect.translated(origin), color)
                });
            }
            canvas.draw_text(&shown.text, origin, &shown.style);
            if !underlined.is_empty() {
                shown.selection(underlined, |mut rect| {
                    rect.min.y = rect.max.y - 1.0;
                    canvas.fill_rect(rect.translated(origin), theme.text_color)
                });
            }
            if selection.is_some() && self.editing.idle % BLINK_SECONDS < 0.6 * BLINK_SECONDS {
                let mut caret = shown.caret(caret).translated(origin);
                caret.max.x += 1.0;
                canvas.fill_rect(caret, theme.text_color);
            }
        });
    }

    #[on]
    fn typed(&mut self, input: &TextInput, focusable: &Focusable, ctx: &mut Ctx) -> Result<()> {
        if !focusable.is_focused() {
            return Ok(());
        }
        ctx.stop_propagation();
        let keys = ctx.resource::<Keys>()?;
        let is_stray = self
            .editing
            .opened_by
            .take()
            .is_some_and(|key| keys.is_held(key));
        let kept =
            self.text.chars().count() - self.text[self.editing.editor.selection()].chars().count();
        if is_stray || input.character.is_control() || kept >= self.max_length {
            return Ok(());
        }
        self.replace_selection(Some(input.character), ctx)
    }

    #[on]
    fn composed(&mut self, composition: &TextComposition, focusable: &Focusable) {
        if focusable.is_focused() {
            (self.editing.composition, self.editing.idle) = (composition.clone(), 0.0);
        }
    }

    #[on]
    fn key_down(
        &mut self,
        event: &KeyDown,
        focusable: &Focusable,
        place: &LayoutBox,
        ctx: &mut Ctx,
    ) -> Result<()> {
        if !focusable.is_focused() {
            return Ok(());
        }
        self.editing.opened_by = None;
        let submits = matches!(event.key, Key::Enter | Key::NumpadEnter);
        if menu_of(ctx, ctx.entity()).is_none()
            && (submits || matches!(event.key, Key::Escape | Key::Back))
        {
            ctx.resource_or_default::<Focus>().clear();
        } else if is_left_alone(event.key) {
            return Ok(());
        }
        ctx.stop_propagation();
        if submits {
            self.submit(ctx)
        } else {
            self.edit(event.key, place, ctx)
        }
    }

    #[on]
    fn key_repeated(
        &mut self,
        event: &KeyRepeat,
        focusable: &Focusable,
        place: &LayoutBox,
        ctx: &mut Ctx,
    ) -> Result<()> {
        if !focusable.is_focused() || is_left_alone(event.key) {
            return Ok(());
        }
        ctx.stop_propagation();
        self.edit(event.key, place, ctx)
    }

    #[on]
    fn accepted(&self, input: &MenuInput, ctx: &mut Ctx) -> Result<()> {
        if input.action != MenuAction::Accept {
            return Ok(());
        }
        ctx.stop_propagation();
        self.submit(ctx)
    }

    #[on]
    fn pressed(
        &mut self,
        press: &Press,
        focusable: &Focusable,
        place: &LayoutBox,
        theme: Res<Theme>,
        ctx: &Ctx,
    ) {
        self.editing.grip = Grip::of(press, Row::new(&self.label, &theme).control(place, &theme));
        if matches!(self.editing.grip, Grip::Control | Grip::Undecided) {
            if !focusable.is_focused() {
                // It is drawn from its start.
                self.editing.editor.move_to(0, false);
            }
            self.put_caret_at(
                press.local,
                focusable.is_focused() && is_shift_held(ctx),
                place,
                &theme,
            );
        }
    }

    #[on]
    fn dragged(
        &mut self,
        drag: &Drag,
        place: &LayoutBox,
        theme: Res<Theme>,
        ctx: &Ctx,
    ) -> Result<()> {
        if self.editing.grip.keeps(drag, ctx)? {
            self.put_caret_at(drag.local, true, place, &theme);
        }
        Ok(())
    }

    #[on]
    fn double_tapped(&mut self, _: &DoubleTap) {
        self.editing.editor.select_all(&self.text);
    }

    #[on]
    fn released(&mut self, _: &PressEnd, ctx: &Ctx) -> Result<()> {
        self.editing.grip.release(ctx)
    }

    #[on]
    fn entered(&mut self, _: &FocusEnter, node: Entity, ctx: &mut Ctx) -> Result<()> {
        self.editing.opened_by = ctx
            .resource::<Keys>()?
            .held()
            .next_back()
            .filter(|&key| also_types(key));
        self.editing.idle = 0.0;
        request_tick(ctx);
        if menu_of(ctx, node).is_none() {
            ctx.spawn(node, ClickAway)?;
        }
        Ok(())
    }

    #[on]
    fn left(&mut self, _: &FocusLeave, node: Entity, ctx: &Ctx) {
        self.editing.composition = TextComposition::default();
        ctx.children_with::<ClickAway>(node)
            .for_each(|(child, _)| _ = ctx.despawn(child));
    }

    #[on]
    fn blink(&mut self, &Tick(dt): &Tick, focusable: &Focusable, ctx: &mut Ctx) {
        if focusable.is_focused() {
            self.editing.idle = (self.editing.idle + dt) % BLINK_SECONDS;
            request_tick(ctx);
        }
    }
}
