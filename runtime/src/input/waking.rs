//! Keeps the press that unpauses or unblocks a subtree from also acting on it.

use super::state::state_mut;
use crate::base::Entity;
use crate::engine::Core;

/// The subtrees that the handlers of one piece of input have woken.
#[derive(Default)]
pub(super) struct Woken {
    is_dispatching: bool,
    tops: Vec<Entity>,
}

/// Keeps the presses so far from a subtree's actions, including one that is being delivered.
pub(crate) fn wake(core: &mut Core, top: Entity) {
    core.hide_earlier_input(top);
    let woken = &mut state_mut(core).woken;
    if woken.is_dispatching {
        woken.tops.push(top);
    }
}

/// Runs the delivery of one piece of input. A press feeds actions only after the handlers of its `KeyDown`,
/// `GamepadDown` or `Press` have run, so it is hidden afterwards from what they woke.
pub(super) fn hiding_from_woken(core: &mut Core, deliver: impl FnOnce(&mut Core)) {
    state_mut(core).woken.is_dispatching = true;
    deliver(core);
    state_mut(core).woken.is_dispatching = false;
    while let Some(top) = state_mut(core).woken.tops.pop() {
        core.hide_earlier_input(top);
    }
}
