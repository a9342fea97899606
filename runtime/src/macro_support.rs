//! How the macros on one type find each other, and what the compiler says when they cannot.
//!
//! Each attribute implements a trait of its own. The derive asks for those traits through
//! [`Probe`], and each trait in turn demands [`Derived`], so neither side can miss the other.

use std::marker::PhantomData;

pub use std::option::Option::Some;

use crate::__private::Hooks;
use crate::Component;

/// Implemented by `#[derive(Component)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not derive `Component`, so this would never run",
    label = "not a derived component",
    note = "add `#[derive(Component)]` to `{Self}`"
)]
pub trait Derived {
    /// [`Seen`] if the derive would find a `#[behavior]` block, or else [`Unseen`].
    type Behavior;
}

/// The derive looks for a `#[behavior]` block.
pub struct Seen;

/// The derive cannot tell whether there is a `#[behavior]` block, as the type is generic.
pub struct Unseen;

/// Holds if the derive on `T` finds its `#[behavior]` block.
#[diagnostic::on_unimplemented(
    message = "the derive on `{T}` cannot see a `#[behavior]` block, as the type is generic",
    label = "its hooks would never run",
    note = "add `#[component(behavior)]` below the type's `#[derive(Component)]`"
)]
pub trait SeenOn<T: ?Sized> {}

#[diagnostic::do_not_recommend]
impl<T: ?Sized> SeenOn<T> for Seen {}

/// Implemented by `#[behavior]`. The name is what the compiler shows for a second block.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `#[behavior]` block, though `#[component(behavior)]` promises one",
    label = "no hooks found",
    note = "write a `#[behavior]` block whose bounds `{Self}` meets, or remove the option"
)]
pub trait OneBehaviorBlockPerType: Derived<Behavior: SeenOn<Self>> {
    /// Registers the block's hooks and handlers.
    fn describe(hooks: &mut Hooks<Self>)
    where
        Self: Component;
}

/// Implemented by `#[y_sort]` and `#[order_by]`. The name is what the compiler shows for a second.
pub trait OneOrderingPerType: Derived {
    /// Registers the ordering.
    fn describe(hooks: &mut Hooks<Self>)
    where
        Self: Component;
}

/// Implemented by `#[custom_traversal]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has `update_subtree`, but is not marked `#[custom_traversal]`",
    label = "this would never run",
    note = "add `#[custom_traversal]` next to the type's `#[derive(Component)]`"
)]
pub trait TraversalMarker {
    /// Compiles if the type has a `#[behavior]` block. It is never called.
    fn check();
}

/// Tells which attributes a type has.
///
/// An inherent constant is chosen over a trait's, but only where its impl's bounds hold. So each
/// name resolves to the constant below if `T` has the attribute, and to [`NotFound`]'s otherwise.
pub struct Probe<T>(PhantomData<T>);

type Describe<T> = Option<fn(&mut Hooks<T>)>;

impl<T: Component + OneBehaviorBlockPerType> Probe<T> {
    /// Registers the `#[behavior]` block.
    pub const BEHAVIOR: Describe<T> = Some(T::describe);
}

impl<T: Component + OneOrderingPerType> Probe<T> {
    /// Registers the ordering.
    pub const ORDERING: Describe<T> = Some(T::describe);
}

impl<T: TraversalMarker> Probe<T> {
    /// The type is marked `#[custom_traversal]`.
    pub const TRAVERSAL: Marked = Marked;
}

/// What a [`Probe`] gives for an attribute that is absent.
pub trait NotFound<T: Component> {
    /// There is no `#[behavior]` block.
    const BEHAVIOR: Describe<T> = None;
    /// There is no ordering.
    const ORDERING: Describe<T> = None;
    /// There is no `#[custom_traversal]`.
    const TRAVERSAL: () = ();
}

impl<T: Component> NotFound<T> for Probe<T> {}

/// What a [`Probe`] gives for a type marked `#[custom_traversal]`.
pub struct Marked;

/// Anything but [`Marked`].
#[diagnostic::on_unimplemented(
    message = "this type is marked `#[custom_traversal]`, but has no `update_subtree`",
    label = "its children would never update",
    note = "add `fn update_subtree(subtree: &mut Subtree<Self>, dt: f32)` to this block"
)]
pub trait Unmarked {}

#[diagnostic::do_not_recommend]
impl Unmarked for () {}

/// A type with a `#[behavior]` block, as `#[custom_traversal]` demands.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is marked `#[custom_traversal]`, but has no `update_subtree`",
    label = "its children would never update",
    note = "add a `#[behavior]` block with `fn update_subtree(subtree: &mut Subtree<Self>, dt: f32)`"
)]
pub trait HasBlock {}

#[diagnostic::do_not_recommend]
impl<T: OneBehaviorBlockPerType> HasBlock for T {}

/// Called by `#[custom_traversal]` on a plain type.
pub fn marker_has_block<T: HasBlock>() {}

/// Called by `#[custom_traversal]` on a generic type.
pub fn marker_has_promised_block<T: Derived<Behavior: SeenOn<T>>>() {}

/// Called by a block that has `update_subtree`.
pub fn traversal_has_marker<T: TraversalMarker>() {}

/// Called by a block that lacks `update_subtree`.
pub fn block_needs_no_traversal(_: impl Unmarked) {}

/// A component that `requires(..)` can make without being told how.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is required, but has no default value",
    label = "no `Default` for this",
    note = "derive `Default` for it, or give a value: `requires({Self} = ..)`"
)]
pub trait RequiredDefault: Sized {
    /// Makes the value.
    const MAKE: fn() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> RequiredDefault for T {
    const MAKE: fn() -> Self = T::default;
}

/// A handler's event parameter that is not written as a reference, but may be an alias of one.
#[diagnostic::on_unimplemented(
    message = "a handler borrows its event: write `&{Self}`",
    label = "taken by value"
)]
pub trait EventRef {
    /// The type of the event.
    type Event;
}

#[diagnostic::do_not_recommend]
impl<E> EventRef for &E {
    type Event = E;
}
