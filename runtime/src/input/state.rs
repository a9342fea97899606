//! What input keeps from one call to the next.

use std::rc::Rc;

use glam::Vec2;

use super::actions::{Controls, Senders};
use super::gestures::FirstTap;
use super::held::Held;
use super::key_delivery::HeldKey;
use super::pinch::HeldPinch;
use super::press::HeldPress;
use super::target::Target;
use super::waking::Woken;
use super::{InputDevice, Key};
use crate::base::Entity;
use crate::engine::Core;
use crate::tree::NodeId;

/// The presses, hovers and keys that are under way.
#[derive(Default)]
pub(super) struct InputState {
    /// One entry for each node that a press reached. The entries of a press are adjacent, front to back.
    pub presses: Held<HeldPress>,
    /// One entry for each node that was told of the press of a key, a gamepad's button or an action that is held.
    pub keys: Held<HeldKey>,
    pub first_tap: Option<FirstTap>,
    pub pinches: Vec<HeldPinch>,
    /// What is feeding actions.
    pub controls: Rc<Controls>,
    pub senders: Senders,
    /// Whether any node has ever fed an action.
    pub has_feeders: bool,
    /// The node that has asked for the next press.
    pub capture: Option<Entity>,
    /// The keys that such nodes have taken, until they come up.
    pub captured_keys: Vec<Key>,
    /// The last key to go down or repeat, if a capture kept that from the nodes. The text that follows is its own.
    pub muted_key: Option<Key>,
    pub woken: Woken,
    pub last_device: Option<InputDevice>,
    pub hovered: Option<Target>,
    /// The nodes that have had a `HoverWithinEnter` and no `HoverWithinLeave`, outermost first.
    pub hovered_within: Vec<Entity>,
    /// The nodes among all these that have unmounted in this settle, to change parent.
    pub moving: Vec<Entity>,
    /// Where the mouse is, if it is known.
    pub mouse: Option<Vec2>,
    /// Whether handlers may have queued changes, so that the world needs to settle.
    pub ran_handlers: bool,
    /// Room for the recipients of one event.
    pub recipients: Vec<NodeId>,
}

pub(crate) fn last_device(core: &Core) -> Option<InputDevice> {
    state(core).last_device
}

#[inline]
pub(super) fn state(core: &Core) -> &InputState {
    core.state()
}

#[inline]
pub(super) fn state_mut(core: &mut Core) -> &mut InputState {
    core.state_mut()
}
