//! Turns raw input into events for the nodes that it concerns.

mod actions;
mod analog;
mod auto_area;
mod dispatch;
mod drag;
mod events;
mod gamepad;
mod gestures;
mod held;
mod hover;
mod key;
mod key_delivery;
mod keyboard;
mod leavers;
mod names;
mod pinch;
mod press;
mod raw;
mod state;
mod switches;
mod target;
mod waking;
mod window_events;

#[cfg(feature = "serde")]
pub(crate) use actions::action_name;
pub use actions::{
    ActionDown, ActionSet, ActionUp, Actions, Binding, BindingCaptured, BindingConflict, Bindings,
    InputDevice,
};
pub(crate) use actions::{
    bindings, bindings_mut, capturing_node, check_is_sent, feed, set_capture, start_sending,
};
pub(crate) use analog::past_dead_zone;
pub use auto_area::AutoHitArea;
pub(crate) use auto_area::fit_areas;
pub(crate) use dispatch::{dispatch, install, refresh_pointers};
pub use events::{
    DoubleTap, Drag, DragEnd, DragStart, DragTo, Hover, HoverEnter, HoverLeave, HoverWithinEnter,
    HoverWithinLeave, LongPress, Pinch, Press, PressCancel, PressEnd, Scroll, Tap,
};
pub use gamepad::{
    Gamepad, GamepadButton, GamepadConnected, GamepadDisconnected, GamepadDown, GamepadStick,
    GamepadUp, Gamepads, Rumble,
};
pub use key::Key;
pub use keyboard::{KeyDown, KeyRepeat, KeyUp, Keys, TextComposition, TextInput};
pub use names::ParseInputError;
pub use press::{AnyButton, PressWithin};
pub use raw::{Input, Pointer, PointerButton};
pub(crate) use state::last_device;
pub(crate) use switches::is_switched;
pub(crate) use target::handles_any;
pub(crate) use waking::wake;
pub use window_events::{Quit, Resize, Resumed, Suspended};
