//! Key events, and the keys that are held.

use std::ops::Range;

use glam::Vec2;

use super::Key;

/// A key went down. Holding it sends no more of these, but [`KeyRepeat`].
///
/// It goes to every node that handles it and is not blocked from input, in reverse tree order,
/// until a handler calls [`stop_propagation`](crate::Ctx::stop_propagation).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeyDown {
    /// The key.
    pub key: Key,
}

/// The system repeated a key that is held, as it does for typing. It travels as [`KeyDown`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeyRepeat {
    /// The key.
    pub key: Key,
}

/// A key came up. It travels as [`KeyDown`] does.
///
/// A node that got the `KeyDown` always gets exactly one, even if it has been blocked since or another
/// node stops the event. If it leaves the tree first, it gets it just before it unmounts, while [`Keys`]
/// still has the key as held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeyUp {
    /// The key.
    pub key: Key,
}

/// A character was typed. It travels as [`KeyDown`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextInput {
    /// The character, after the keyboard's layout and Shift.
    pub character: char,
}

/// The text that the player is composing in an input method has changed. Show it at the caret.
///
/// A window that has an input method, as `pleach-app`'s does, broadcasts it. The finished text comes as [`TextInput`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextComposition {
    /// The unfinished text. It is empty when composing has ended.
    pub text: String,
    /// The bytes of `text` that are selected, or an empty range at the caret. With `None`, show no caret.
    pub selection: Option<Range<usize>>,
}

impl TextComposition {
    /// Makes the event, with no caret.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            selection: None,
        }
    }
}

impl KeyDown {
    /// Makes the event, for a test to hand to a handler.
    pub fn new(key: Key) -> Self {
        Self { key }
    }
}

impl KeyRepeat {
    /// Makes the event, for a test to hand to a handler.
    pub fn new(key: Key) -> Self {
        Self { key }
    }
}

impl KeyUp {
    /// Makes the event, for a test to hand to a handler.
    pub fn new(key: Key) -> Self {
        Self { key }
    }
}

impl TextInput {
    /// Makes the event, for a test to hand to a handler.
    pub fn new(character: char) -> Self {
        Self { character }
    }
}

/// The resource that tells which keys are held. Every world has it.
///
/// It is the same for every node, also for one that is blocked from input.
///
/// ```
/// use pleach::prelude::*;
///
/// let mut world = World::new();
/// world.input(Input::KeyDown(Key::Left))?;
/// assert_eq!(world.resource::<Keys>()?.axis(Key::Left, Key::Right), -1.0);
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keys(Vec<Key>);

impl Keys {
    /// Tells whether a key is down.
    pub fn is_held(&self, key: Key) -> bool {
        self.0.contains(&key)
    }

    /// Returns the keys that are down, in the order they were pressed.
    pub fn held(&self) -> impl DoubleEndedIterator<Item = Key> {
        self.0.iter().copied()
    }

    /// Returns -1 if only `negative` is down, 1 if only `positive` is, and otherwise 0.
    pub fn axis(&self, negative: Key, positive: Key) -> f32 {
        f32::from(self.is_held(positive)) - f32::from(self.is_held(negative))
    }

    /// Returns the direction that the arrows or W, A, S and D point in, of length 1 or 0.
    pub fn direction(&self) -> Vec2 {
        let arrows = Vec2::new(
            self.axis(Key::Left, Key::Right),
            self.axis(Key::Up, Key::Down),
        );
        let letters = Vec2::new(self.axis(Key::A, Key::D), self.axis(Key::W, Key::S));
        (arrows + letters)
            .clamp(Vec2::NEG_ONE, Vec2::ONE)
            .normalize_or_zero()
    }

    pub(super) fn press(&mut self, key: Key) {
        self.0.push(key);
    }

    /// Returns whether the key was held.
    pub(super) fn release(&mut self, key: Key) -> bool {
        let was_held = self.is_held(key);
        self.0.retain(|&held| held != key);
        was_held
    }
}
