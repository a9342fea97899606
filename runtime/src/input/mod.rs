//! Turns raw input into events for the nodes that it concerns.

mod dispatch;
mod events;
mod hover;
mod key;
mod keyboard;
mod press;
mod raw;
mod target;

pub(crate) use dispatch::Pointers;
pub use dispatch::{Quit, Resize};
pub use events::{
    Drag, DragEnd, DragStart, Hover, HoverEnter, HoverLeave, Press, PressCancel, Scroll, Tap,
};
pub use key::Key;
pub use keyboard::{KeyDown, KeyUp, Keys, TextInput};
pub use raw::{Input, Pointer, PointerButton};
