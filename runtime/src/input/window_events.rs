//! What happens to the window, or to the game as a whole.

use glam::Vec2;

/// The screen has a new size, or its first. It goes to every node that handles it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Resize {
    /// The width and height, in logical pixels.
    pub size: Vec2,
    /// Physical pixels to one logical pixel.
    pub scale: f32,
}

impl Resize {
    /// Makes the event, for a test to hand to a handler.
    pub fn new(size: Vec2) -> Self {
        Self { size, scale: 1.0 }
    }
}

/// The resource that asks the game's loop to end: `ctx.insert_resource(Quit)`. Closing the window adds
/// it too.
///
/// The window then broadcasts it as an event, which even paused nodes get. A handler can save the game, or
/// remove the resource to keep the window open. No `on_unmount` hook runs at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Quit;

/// The game is out of sight, as in a minimised window or a hidden tab, and gets no update until [`Resumed`]. It is
/// broadcast, so paused nodes get it too.
///
/// A browser may close a hidden tab with no further event, so this is the moment to save.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suspended;

/// The game is back after [`Suspended`]. The time between the two is not part of any `dt`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resumed;
