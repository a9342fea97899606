//! Two fingers on one node.

use std::any::TypeId;

use glam::Vec2;

use super::press::{HeldPress, cancel_presses};
use super::state::{state, state_mut};
use super::target::{Target, handles_any, notify};
use super::{Pinch, Pointer};
use crate::engine::Core;

/// Fingers that are closer than this many pixels give no scale and no angle.
const LEAST_GAP: f32 = 1.0;

#[derive(Clone, Copy)]
pub(super) struct HeldPinch {
    target: Target,
    /// One that has lifted leaves its place for the next finger that lands on the node.
    pointers: [Option<Pointer>; 2],
    /// Where each last was.
    positions: [Vec2; 2],
}

impl HeldPinch {
    fn has(&self, pointer: Pointer) -> bool {
        self.pointers.contains(&Some(pointer))
    }

    /// The finger that has stayed down after the other lifted, and where it is.
    fn lone_finger(&self) -> Option<(Pointer, Vec2)> {
        match self.pointers {
            [Some(pointer), None] => Some((pointer, self.positions[0])),
            [None, Some(pointer)] => Some((pointer, self.positions[1])),
            _ => None,
        }
    }
}

/// If a finger has joined another on a node that handles pinches, takes both presses for the front such node.
pub(super) fn begin_pinch(core: &mut Core, pointer: Pointer) {
    if pointer == Pointer::Mouse || !core.plans.anyone_handles::<Pinch>() {
        return;
    }
    let (presses, pinches) = (&state(core).presses, &state(core).pinches);
    let pair = |second: HeldPress| {
        let node = second.target.entity;
        if second.target.pointer != pointer || !handles_any(core, node, &[TypeId::of::<Pinch>()]) {
            return None;
        }
        let pressing = presses.find(|first| {
            first.target.entity == node
                && ![pointer, Pointer::Mouse].contains(&first.target.pointer)
        });
        let (first, first_position) = (pinches.iter())
            .filter(|pinch| pinch.target.entity == node)
            .find_map(HeldPinch::lone_finger)
            .or(pressing.map(|(_, first)| (first.target.pointer, first.last)))?;
        Some(HeldPinch {
            target: second.target,
            pointers: [Some(first), Some(pointer)],
            positions: [first_position, second.last],
        })
    };
    if let Some(pinch) = presses.slots().find_map(|slot| pair(presses.get(slot)?)) {
        end_pinches(core, |other| pinch.has(other));
        state_mut(core).pinches.push(pinch);
        cancel_presses(core, |press, _| pinch.has(press.target.pointer));
    }
}

pub(super) fn move_pinch(core: &mut Core, pointer: Pointer, at: Vec2) {
    let found = (state(core).pinches.iter().enumerate()).find_map(|(index, pinch)| {
        Some((
            index,
            pinch
                .pointers
                .iter()
                .position(|&other| other == Some(pointer))?,
        ))
    });
    let Some((index, finger)) = found else {
        return;
    };
    let pinch = state(core).pinches[index];
    let (target, before) = (pinch.target, pinch.positions);
    if !core.is_mounted(target.entity) || !target.takes_input(core) {
        return end_pinches(core, |other| pinch.has(other));
    }
    let mut now = before;
    now[finger] = at;
    if pinch.lone_finger().is_some() {
        state_mut(core).pinches[index].positions = now;
        return;
    }
    let (old_gap, gap) = (before[1] - before[0], now[1] - now[0]);
    // A move that brings the fingers together is put off, so that the scales still multiply up.
    if now == before || !(LEAST_GAP..f32::INFINITY).contains(&gap.length()) {
        return;
    }
    state_mut(core).pinches[index].positions = now;
    let had_gap = (LEAST_GAP..f32::INFINITY).contains(&old_gap.length());
    let old_gap = if had_gap { old_gap } else { gap };
    let middle = now[0].midpoint(now[1]);
    let screen_delta = middle - before[0].midpoint(before[1]);
    notify(core, target.entity, |core| Pinch {
        scale: gap.length() / old_gap.length(),
        rotation: old_gap.perp_dot(gap).atan2(old_gap.dot(gap)),
        world_delta: target.screen_to_world(core).transform_vector2(screen_delta),
        screen_delta,
        ..target.event(core, middle)
    });
}

/// Takes fingers out of their pinches.
#[inline]
pub(super) fn end_pinches(core: &mut Core, is_lost: impl Fn(Pointer) -> bool) {
    state_mut(core).pinches.retain_mut(|pinch| {
        pinch.pointers = (pinch.pointers).map(|finger| finger.filter(|&finger| !is_lost(finger)));
        pinch.pointers != [None; 2]
    });
}
