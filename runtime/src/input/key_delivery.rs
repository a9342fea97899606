//! Hands out the events of keys, of gamepads' buttons and of actions, and sees that each node which is told of
//! a press is told of its release.

use std::any::TypeId;

use super::actions::{
    ActionId, Control, capture, capturing_node, notify_up, release_controls, set_control,
};
use super::state::{state, state_mut};
use super::switches::is_switched;
use super::target::notify;
use super::{
    Gamepad, GamepadButton, GamepadUp, InputDevice, Key, KeyDown, KeyRepeat, KeyUp, Keys, TextInput,
};
use crate::base::Entity;
use crate::engine::Core;
use crate::tree::{Flag, NodeId};

/// Something that goes down and comes up as a key does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pressed {
    Key(Key),
    Gamepad(Gamepad, GamepadButton),
    Action(ActionId, InputDevice),
}

/// A press that a node has been told of.
#[derive(Clone, Copy)]
pub(super) struct HeldKey {
    pressed: Pressed,
    /// Whether the node has had the release early, because it left the tree. If it comes back, it gets
    /// no second one.
    is_released: bool,
}

pub(super) fn key_down(core: &mut Core, key: Key) {
    state_mut(core).muted_key = None;
    if keys(core).is_held(key) {
        if capturing_node(core).is_some() || state(core).captured_keys.contains(&key) {
            state_mut(core).muted_key = Some(key);
        } else {
            deliver_typed(core, &KeyRepeat { key });
        }
        return;
    }
    // Nodes still hold the key only if the game has replaced the resource.
    key_up(core, key);
    keys(core).press(key);
    let control = Control::keyboard_or_mouse(key);
    state_mut(core).last_device = Some(control.device);
    if capture(core, control.device, key.into()) {
        state_mut(core).captured_keys.push(key);
        state_mut(core).muted_key = Some(key);
    } else if !deliver_down(core, Pressed::Key(key), &KeyDown { key }) {
        set_control(core, control, 1.0);
    }
}

pub(super) fn key_up(core: &mut Core, key: Key) {
    let (was_held, pressed) = (keys(core).release(key), Pressed::Key(key));
    let was_captured = state(core).captured_keys.contains(&key);
    state_mut(core).captured_keys.retain(|&other| other != key);
    state_mut(core).muted_key.take_if(|&mut other| other == key);
    if was_held && !was_captured
        || state(core)
            .keys
            .find(|held| held.pressed == pressed)
            .is_some()
    {
        deliver_up(core, pressed, &KeyUp { key });
    }
    set_control(core, Control::keyboard_or_mouse(key), 0.0);
}

pub(super) fn type_character(core: &mut Core, character: char) {
    if state(core).muted_key.is_none() {
        deliver_typed(core, &TextInput { character });
    }
}

/// Delivers the event of a press, and returns whether a handler stopped it.
pub(super) fn deliver_down<E: 'static>(core: &mut Core, pressed: Pressed, event: &E) -> bool {
    deliver_until_stopped(core, event, |core, entity| {
        let is_released = false;
        (state_mut(core).keys).push(
            entity,
            HeldKey {
                pressed,
                is_released,
            },
        );
    })
}

/// Delivers the event of a release: to the nodes that were told of the press, and to others until one stops it.
pub(super) fn deliver_up<E: Copy + 'static>(core: &mut Core, pressed: Pressed, event: &E) {
    let mut stopped = false;
    let wanted = |core: &mut Core, node| {
        !is_blocked(core, node) || slot_of(core, core.entity(node), pressed).is_some()
    };
    visit_listeners::<E>(core, wanted, |core, node| {
        let entity = core.entity(node);
        let held = slot_of(core, entity, pressed).and_then(|slot| state_mut(core).keys.end(slot));
        let is_due = match held {
            Some(held) => !held.is_released,
            None => !stopped && takes_keys(core, node),
        };
        stopped |= is_due && notify(core, entity, |_| *event);
    });

    let keys = &mut state_mut(core).keys;
    for slot in keys.slots() {
        if keys.get(slot).is_some_and(|held| held.pressed == pressed) {
            keys.end(slot);
        }
    }
    keys.compact();
}

/// Releases every key of the keyboard, the latest first.
pub(super) fn release_keys(core: &mut Core) {
    loop {
        let held = &state(core).keys;
        let told = held.slots().find_map(|slot| match held.get(slot)?.pressed {
            Pressed::Key(key) => Some(key),
            _ => None,
        });
        let Some(key) = keys(core).held().next_back().or(told) else {
            break;
        };
        key_up(core, key);
    }
    release_controls(core, |_, control| {
        control.device == InputDevice::KeyboardAndMouse
    });
}

/// Gives a node that is leaving the release of each press that it holds, and returns whether there was any.
pub(super) fn release_keys_of(core: &mut Core, entity: Entity) -> bool {
    let (mut start, mut any) = (0, false);
    while let Some(slot) = state_mut(core).keys.next_slot_of(entity, start) {
        start = slot + 1;
        let keys = &mut state_mut(core).keys;
        if let Some(held) = keys.get(slot).filter(|held| !held.is_released) {
            keys.change(slot, |held| held.is_released = true);
            match held.pressed {
                Pressed::Key(key) => _ = notify(core, entity, |_| KeyUp { key }),
                Pressed::Gamepad(gamepad, button) => {
                    _ = notify(core, entity, |_| GamepadUp { gamepad, button })
                }
                Pressed::Action(action, device) => notify_up(core, entity, action, device),
            }
            any = true;
        }
    }
    any
}

/// Delivers an event of the keyboard that has no end.
fn deliver_typed<E: 'static>(core: &mut Core, event: &E) {
    deliver_until_stopped(core, event, |_, _| {});
}

/// Delivers an event to the nodes that take input both beforehand and when their turn comes, and
/// calls `record` with each. Returns whether a handler stopped it.
fn deliver_until_stopped<E: 'static>(
    core: &mut Core,
    event: &E,
    record: impl Fn(&mut Core, Entity),
) -> bool {
    let mut stopped = false;
    let wanted = |core: &mut Core, node| !is_blocked(core, node);
    visit_listeners::<E>(core, wanted, |core, node| {
        if !stopped && takes_keys(core, node) {
            record(core, core.entity(node));
            stopped = core.deliver(node, event).is_break();
        }
    });
    stopped
}

/// Visits the mounted nodes that handle `E`, in reverse tree order. It asks which are wanted before the
/// first visit, so a node that a handler unblocks does not get the same event.
fn visit_listeners<E: 'static>(
    core: &mut Core,
    wanted: impl Fn(&mut Core, NodeId) -> bool,
    mut visit: impl FnMut(&mut Core, NodeId),
) {
    if !core.plans.anyone_handles::<E>() {
        return;
    }
    state_mut(core).ran_handlers = true;
    let mut nodes = std::mem::take(&mut state_mut(core).recipients);
    core.push_listeners(TypeId::of::<E>(), &mut nodes);
    nodes.retain(|&node| wanted(core, node));
    nodes.drain(..).rev().for_each(|node| visit(core, node));
    state_mut(core).recipients = nodes;
}

fn slot_of(core: &mut Core, entity: Entity, pressed: Pressed) -> Option<usize> {
    let (keys, mut start) = (&mut state_mut(core).keys, 0);
    loop {
        let slot = keys.next_slot_of(entity, start)?;
        if keys.get(slot)?.pressed == pressed {
            return Some(slot);
        }
        start = slot + 1;
    }
}

fn is_blocked(core: &Core, node: NodeId) -> bool {
    is_switched(core, node, Flag::InputBlocked)
}

fn takes_keys(core: &Core, node: NodeId) -> bool {
    core.is_staying(node) && !is_blocked(core, node)
}

fn keys(core: &mut Core) -> &mut Keys {
    core.resource_or_default::<Keys>()
}
