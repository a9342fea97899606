//! Calling `render` hooks.

use super::bind::{Binding, Code};
use super::call::conjure;
use super::param::{Args, RenderParams};
use crate::canvas::Canvas;
use crate::error::HookOutput;
use crate::storage::{EntityIndex, Location};
use crate::world::WorldView;
use std::ptr;

/// Runs a hook on a row of the table that it is bound to. No row may be on loan.
#[derive(Clone, Copy)]
#[allow(dead_code)]
pub(super) struct Draw(unsafe fn(&WorldView, &Binding, Location, &mut dyn Canvas));

impl Draw {
    pub fn new<Ps: RenderParams, R: HookOutput, F>(_hook: F) -> Self
    where
        F: for<'a> Fn(Ps::Item<'a>) -> R + Copy + 'static,
    {
        Self(|view, binding, location, mut canvas| {
            let (table, row) = (location.table(), location.row());
            let args = Args {
                view,
                table,
                row,
                dt: 0.0,
                ctx: ptr::null_mut(),
                extra: (&raw mut canvas).cast(),
            };
            // SAFETY: `_hook` exists. Render parameters only read components, and the view is shared
            // with nothing on loan, so nothing writes them.
            let output = unsafe { conjure::<F>()(Ps::fetch(Ps::bases(&binding.columns), &args)) };
            if let Some(error) = output.into_failure() {
                binding.report_failure(view, location, error);
            }
        })
    }
}

impl Code for Draw {
    const FAULTY: Self = Self(|view, binding, location, _| binding.report_fault(view, location));
}

#[allow(dead_code)]
impl WorldView {
    /// Runs an entity's `render` hooks.
    #[inline]
    pub(crate) fn run_render(&self, entity: EntityIndex, canvas: &mut dyn Canvas) {
        assert!(!self.storage.is_lending());
        let location = self.storage.location_of(entity);
        for hook in &self.plans.get(location.table()).render {
            // SAFETY: the hook is from the plan of the row's table.
            unsafe { (hook.code.0)(self, &hook.binding, location, canvas) };
        }
    }
}
