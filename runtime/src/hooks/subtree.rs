//! Custom traversals, and the handle through which one drives its subtree.

use super::arguments::{Ctx, WorldView};
use super::bind::Binding;
use super::call::conjure;
use super::describe::Description;
use super::input_spans::Backlog;
use super::pass::RunningPass;
use crate::base::{Component, Entity, Error, HookError, HookOutput};
use crate::engine::Core;
use crate::storage::{Borrow, ColumnRef, Location};
use crate::tree::NodeId;
use crate::update_list::SegmentId;
use std::cell::Cell;
use std::fmt;
use std::marker::PhantomData;
use std::ptr::NonNull;

/// Calls `update_subtree` for the first traversal of a [`Turn`].
#[derive(Clone, Copy)]
pub(super) struct Traverse(unsafe fn(Turn<'_>, f32));

impl Traverse {
    pub fn new<T: Component, R: HookOutput, F>(_hook: F) -> Self
    where
        F: for<'a, 'w> Fn(&'a mut Subtree<'w, T>, f32) -> R + Copy + 'static,
    {
        Self(|turn, dt| {
            // SAFETY: `_hook` exists.
            let hook = unsafe { conjure::<F>() };
            if let Some(error) = hook(
                &mut Subtree {
                    turn,
                    component: PhantomData,
                },
                dt,
            )
            .into_failure()
            {
                turn.report(error);
            }
        })
    }
}

/// One component's traversal, bound to a table.
pub(super) struct Traversal {
    code: Traverse,
    column: ColumnRef,
    binding: Binding,
}

impl Traversal {
    /// `code` is that of the component, and `column` holds it.
    pub fn new(code: Traverse, component: &Description, column: ColumnRef) -> Self {
        let mut binding = Binding::new(component.type_id, component.name, "update_subtree");
        binding.borrows.components.push(Borrow {
            type_id: component.type_id,
            name: component.name,
            unique: true,
        });
        Self {
            code,
            column,
            binding,
        }
    }
}

/// How much of a barrier's subtree to run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part<C = NodeId> {
    All,
    Node,
    Children,
    Child(C),
}

impl Part {
    /// The same part, with its child named in another way.
    #[inline]
    pub fn map<C>(self, name: impl FnOnce(NodeId) -> C) -> Part<C> {
        match self {
            Self::All => Part::All,
            Self::Node => Part::Node,
            Self::Children => Part::Children,
            Self::Child(child) => Part::Child(name(child)),
        }
    }

    #[inline]
    fn intersect(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::All, part) | (part, Self::All) => Some(part),
            (Self::Children, Self::Child(child)) | (Self::Child(child), Self::Children) => {
                Some(Self::Child(child))
            }
            _ => (self == other).then_some(self),
        }
    }
}

/// A node with traversals, in the update pass.
pub(super) struct Barrier<'w> {
    pub pass: &'w RunningPass<'w>,
    pub segment: SegmentId,
    pub node: NodeId,
    pub location: Location,
    /// The changes of input that it has yet to hand on, if it had any when its turn began.
    pub backlog: Cell<Option<Backlog>>,
}

impl Barrier<'_> {
    /// Hands a part to the first of these traversals, which belong to the node's table, or runs it
    /// if there is none.
    #[inline]
    pub fn drive(&self, traversals: &[Traversal], part: Part, dt: f32) {
        match traversals.first() {
            // SAFETY: the traversal is bound to the node's table, and no hook is running.
            Some(first) => unsafe {
                (*self.pass.core).storage.suspend_loan();
                (first.code.0)(
                    Turn {
                        barrier: self,
                        traversals,
                        part,
                    },
                    dt,
                );
            },
            None => self.run(part, dt),
        }
    }

    fn run(&self, part: Part, dt: f32) {
        // SAFETY: the pass has the core to itself, and no hook is running.
        unsafe { &mut *self.pass.core }.note_time(self.node, part, dt);
        if let Part::All | Part::Node = part {
            self.hand_on_input(Some(Part::Node));
            self.pass.run_row(self.location, dt);
        }
        match part {
            Part::Node => {}
            Part::Child(child) => self.run_child(child, dt),
            _ if self.has_run_a_child() => self.run_each_child(dt),
            _ => {
                self.hand_on_input(Some(Part::Children));
                self.pass.run_segment(self.segment, dt);
            }
        }
        self.hand_on_input(None);
    }

    #[inline]
    fn run_child(&self, child: NodeId, dt: f32) {
        self.hand_on_input(Some(Part::Child(child)));
        self.pass.run_subtree(child, dt);
    }

    /// For when some children have seen a change of input, and others have not.
    #[cold]
    fn run_each_child(&self, dt: f32) {
        for slot in 0..self.pass.core().tree.children(self.node).len() {
            if let Some(child) = self.pass.core().tree.children(self.node)[slot].node() {
                self.run_child(child, dt);
            }
        }
    }
}

/// Its share of the changes of input. Each of these returns before the subtree runs, so a deep tree's stack
/// does not hold them.
impl Barrier<'_> {
    #[inline]
    pub fn take_up_input(&self) {
        if let Some(backlog) = self.pass.core().input_backlog(self.node) {
            self.backlog.set(Some(backlog));
        }
    }

    #[inline]
    pub fn keep_unseen_input(&self) {
        if let Some(left) = self.backlog.get() {
            // SAFETY: the pass has the core to itself, and no hook is running.
            unsafe { &mut *self.pass.core }.keep_input_backlog(self.node, left);
        }
    }

    #[inline]
    fn has_run_a_child(&self) -> bool {
        self.backlog.get().is_some_and(Backlog::is_by_child)
    }

    #[inline]
    fn hand_on_input(&self, part: Option<Part>) {
        if let Some(mut backlog) = self.backlog.get() {
            // SAFETY: the pass has the core to itself, and no hook is running.
            unsafe { &mut *self.pass.core }
                .input_spans
                .hand_on(&mut backlog, part);
            self.backlog.set(Some(backlog));
        }
    }
}

/// One call of a traversal's `update_subtree`.
#[derive(Clone, Copy)]
struct Turn<'w> {
    barrier: &'w Barrier<'w>,
    /// This traversal, then those inside it.
    traversals: &'w [Traversal],
    /// What the traversal outside it asked for.
    part: Part,
}

/// Ends the last loan when control goes back to a traversal, which may catch a panic and go on.
struct EndLoan<'w>(&'w RunningPass<'w>);

impl Drop for EndLoan<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: whatever the traversal started has returned or unwound.
        unsafe { (*self.0.core).storage.suspend_loan() };
    }
}

impl Turn<'_> {
    #[inline]
    fn run(&self, part: Part, dt: f32) {
        if !(0.0..f32::INFINITY).contains(&dt) {
            return self.refuse(dt);
        }
        if let Some(part) = self.part.intersect(part) {
            let _end_loan = EndLoan(self.barrier.pass);
            self.barrier.drive(&self.traversals[1..], part, dt);
        }
    }

    #[cold]
    fn refuse(&self, value: f32) {
        self.report(
            Error::InvalidNumber {
                what: "the `dt` of a subtree",
                value,
            }
            .into(),
        );
    }

    #[cold]
    fn report(&self, error: HookError) {
        self.traversals[0].binding.report_failure(
            self.barrier.pass.core(),
            self.barrier.location,
            error,
        );
    }
}

/// The handle through which a [`#[custom_traversal]`](macro@crate::custom_traversal) updates its
/// node and that node's descendants.
///
/// Nothing below the node updates unless the traversal asks. It may ask any number of times, with
/// any `dt`. The handle lends the component only between those calls, so descendants can reach it
/// through their [`Ctx`].
///
/// `late_update` still runs once a frame on the whole subtree. Its `dt` is the sum of what the
/// traversal passed on in that frame, which is zero if it passed on nothing.
///
/// If a node has several traversals they nest, in the order of their components: each call on the
/// outer one's handle is a turn of the next, limited to the part that was asked for.
///
/// A negative, infinite or NaN `dt` updates nothing, and is reported by
/// [`World::update`](crate::World::update).
pub struct Subtree<'w, T> {
    turn: Turn<'w>,
    component: PhantomData<fn(T) -> T>,
}

impl<T: Component> fmt::Debug for Subtree<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Subtree")
            .field("entity", &self.entity())
            .finish_non_exhaustive()
    }
}

impl<T: Component> Subtree<'_, T> {
    /// The node.
    pub fn entity(&self) -> Entity {
        self.core()
            .storage
            .directory()
            .entity_at(self.turn.barrier.location)
    }

    /// A read-only view of the world.
    pub fn world(&self) -> &WorldView {
        WorldView::of(self.core())
    }

    fn core(&self) -> &Core {
        self.turn.barrier.pass.core()
    }

    #[inline]
    fn value(&self) -> NonNull<T> {
        // SAFETY: the column holds `T`, and has the node's row. It is read anew each time, because
        // the table may grow while nothing is lent.
        unsafe {
            self.turn.traversals[0]
                .column
                .get()
                .base::<T>()
                .add(self.turn.barrier.location.row())
        }
    }

    /// As [`value`](Self::value), and marks it as written.
    #[inline]
    fn value_to_write(&self) -> NonNull<T> {
        // SAFETY: the storage outlives the pass.
        let column = unsafe { self.turn.traversals[0].column.get() };
        (column.marker).mark(&self.core().storage, self.turn.barrier.location, 1);
        self.value()
    }

    /// The component that the traversal belongs to.
    #[inline]
    pub fn get(&self) -> &T {
        // SAFETY: whatever could write or move the value needs `&mut self`.
        unsafe { self.value().as_ref() }
    }

    /// The component that the traversal belongs to, to change.
    #[inline]
    pub fn get_mut(&mut self) -> &mut T {
        // SAFETY: whatever else could reach the value needs `self`.
        unsafe { self.value_to_write().as_mut() }
    }

    /// Lends the component together with a [`Ctx`], as an ordinary hook has them.
    pub fn with_ctx<R>(&mut self, work: impl FnOnce(&mut T, &mut Ctx<'_>) -> R) -> R {
        let (core, mut value) = (self.turn.barrier.pass.core, self.value_to_write());
        let _end_loan = EndLoan(self.turn.barrier.pass);
        // SAFETY: no hook is running, and `&mut self` keeps any from starting. The loan keeps the
        // `Ctx` off the value, and the borrows live as long as the storage.
        unsafe {
            (*core).storage.lend(
                self.turn.barrier.location,
                &self.turn.traversals[0].binding.borrows,
            );
            work(value.as_mut(), &mut Ctx::new(&mut *core))
        }
    }

    /// Runs the node's own `update` hooks, then its descendants'.
    #[inline]
    pub fn update(&mut self, dt: f32) {
        self.turn.run(Part::All, dt);
    }

    /// Runs only the node's own `update` hooks.
    pub fn update_self(&mut self, dt: f32) {
        self.turn.run(Part::Node, dt);
    }

    /// Runs only the descendants' `update` hooks.
    pub fn update_children(&mut self, dt: f32) {
        self.turn.run(Part::Children, dt);
    }

    /// Updates one child and its descendants. An entity that is not a child is reported by
    /// [`World::update`](crate::World::update).
    pub fn update_child(&mut self, child: Entity, dt: f32) {
        let core = self.core();
        match core
            .node(child)
            .filter(|&node| core.tree[node].parent() == Some(self.turn.barrier.node))
        {
            Some(node) => self.turn.run(Part::Child(node), dt),
            None => self.turn.report(
                Error::NotAChild {
                    parent: self.entity(),
                    child,
                }
                .into(),
            ),
        }
    }

    /// Calls a closure with this handle and each child, first to last.
    pub fn for_each_child(&mut self, visit: impl FnMut(&mut Self, Entity)) {
        self.visit_slots(0..self.slots(), visit);
    }

    /// Calls a closure with this handle and each child, last to first.
    pub fn for_each_child_rev(&mut self, visit: impl FnMut(&mut Self, Entity)) {
        self.visit_slots((0..self.slots()).rev(), visit);
    }

    fn slots(&self) -> usize {
        self.core().tree.children(self.turn.barrier.node).len()
    }

    /// The list of a mounted node does not change during a pass.
    fn visit_slots(
        &mut self,
        slots: impl Iterator<Item = usize>,
        mut visit: impl FnMut(&mut Self, Entity),
    ) {
        for slot in slots {
            if let Some(child) = self.child_in(slot) {
                visit(self, child);
            }
        }
    }

    /// It is apart from the loop, so that a deep tree's stack does not hold its locals in a debug build.
    #[inline]
    fn child_in(&self, slot: usize) -> Option<Entity> {
        let core = self.core();
        let child = core.tree.children(self.turn.barrier.node)[slot].node();
        child.map(|child| core.entity(child))
    }
}
