//! Keeps hooks and layers that run inside one another from overflowing the call stack.

use super::RenderPass;
use crate::base::HookError;
use crate::engine::Limits;

/// The bytes of stack that [`Limits::depth`] asks users to allow for each level.
const STACK_PER_LEVEL: usize = 2 << 10;

/// The bytes of that which are left for the walk's callers, and for drawing the innermost node.
const STACK_RESERVE: usize = 192 << 10;

/// The stack is measured only beyond this many hooks, so that a few may have locals of any size.
const UNMEASURED: usize = 16;

impl RenderPass<'_> {
    /// Counts one more running hook or layer, unless the call stack might not hold it.
    pub(super) fn nest(&mut self) -> bool {
        self.output.flush_hooks();
        if self.nesting == 0 {
            self.stack_start = stack_position();
        }
        let has_room = self.is_within_count() && (self.nesting < UNMEASURED || self.has_stack());
        if has_room {
            self.nesting += 1;
        } else {
            let node = self.core.entity(self.state.current.node);
            let reason = "too many decorators, cameras and layers are nested, so this subtree is left \
                out; use fewer, or raise `Limits::depth`";
            self.core
                .report(node, "World", "render", || HookError::new(reason));
        }
        has_room
    }

    /// The limit that is the same in every build. It also guards WebAssembly's call stack, which has no addresses.
    #[inline]
    fn is_within_count(&self) -> bool {
        // In an unoptimised build a small hook takes about as much stack as three scopes. The allowance is
        // a little more than one built-in decorator on every level.
        let depth = usize::from(self.core.budget.limits.depth);
        3 * self.nesting + self.scratch.open_scopes() <= 5 * depth + 64
    }

    /// The limit for larger hooks, whether they are the library's or a game's.
    #[cold]
    fn has_stack(&self) -> bool {
        // Lowering the limit does not make the stack smaller.
        let depth = self.core.budget.limits.depth.max(Limits::default().depth);
        let used = self.stack_start.abs_diff(stack_position());
        used + STACK_RESERVE <= usize::from(depth) * STACK_PER_LEVEL
    }
}

/// An address in the caller's part of the call stack.
#[inline(always)]
fn stack_position() -> usize {
    let local = 0_u8;
    (&raw const local).addr()
}
