//! What a window tells a game besides its input. Each is broadcast, so paused nodes get it too.

/// The window has got the keyboard's focus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FocusGained;

/// The window has lost the keyboard's focus. Every press has been cancelled, and every key released.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FocusLost;
