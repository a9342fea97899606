//! How the macros on one type find each other, and what the compiler says when they cannot.
//!
//! Each attribute implements a trait of its own. The derive asks for those traits through
//! [`Probe`], and each trait in turn demands [`Derived`], so neither side can miss the other.
//!
//! Demands go through traits with one blanket impl. A direct one would have the compiler list every
//! type that meets it.

use crate::Component;
use crate::hooks::Hooks;
use std::marker::PhantomData;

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

/// Implemented by `#[behavior]`. The name is what the compiler shows for a second block.
pub trait OneBehaviorBlockPerType: IsDerived<Behavior: SeenOn<Self>> {
    /// Registers the block's hooks and handlers.
    fn describe(hooks: &mut Hooks<Self>)
    where
        Self: Component;
}

/// Implemented by `#[y_sort]` and `#[order_by]`. The name is what the compiler shows for a second.
pub trait OneOrderingPerType: IsDerived {
    /// Registers the ordering.
    fn describe(hooks: &mut Hooks<Self>)
    where
        Self: Component;
}

/// Implemented by `#[custom_traversal]`.
pub trait TraversalMarker {
    /// Compiles if the type has a `#[behavior]` block.
    const HAS_BLOCK: ();
}

/// Tells which attributes a type has.
///
/// An inherent constant is chosen over a trait's, but only where its impl's bounds hold. So each
/// name resolves to the constant below if `T` has the attribute, and to [`NotFound`]'s otherwise.
pub struct Probe<T: ?Sized>(PhantomData<T>);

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

impl<T> Probe<T> {
    /// The type is not a trait object, so `queries(..)` needs it to be a component.
    pub const QUERIED: Option<T> = None;
}

/// What a [`Probe`] gives for what is absent.
pub trait NotFound {
    /// There is no `#[behavior]` block.
    const BEHAVIOR: Self::Describe;
    /// There is no ordering.
    const ORDERING: Self::Describe;
    /// There is no `#[custom_traversal]`.
    const TRAVERSAL: () = ();
    /// The type is a trait object.
    const QUERIED: () = ();
    /// Named after each import of this trait, so that the import is never unused.
    const IMPORTED: () = ();

    /// The type of the constant that is absent.
    type Describe;
}

impl<T: ?Sized> NotFound for Probe<T> {
    const BEHAVIOR: Self::Describe = None;
    const ORDERING: Self::Describe = None;

    type Describe = Option<fn(&mut Hooks<T>)>;
}

/// What a [`Probe`] gives for a type marked `#[custom_traversal]`.
pub struct Marked;

/// Demanded by a block and by an ordering.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not derive `Component`, so this would never run",
    label = "not a derived component",
    note = "add `#[derive(Component)]` to `{Self}`"
)]
pub trait IsDerived {
    /// [`Derived::Behavior`].
    type Behavior;
}

#[diagnostic::do_not_recommend]
impl<T: Derived> IsDerived for T {
    type Behavior = T::Behavior;
}

/// Demanded by a block: the derive on `T` looks for it.
#[diagnostic::on_unimplemented(
    message = "the derive on `{T}` cannot see a `#[behavior]` block, as the type is generic",
    label = "its hooks would never run",
    note = "add `#[component(behavior)]` below the type's `#[derive(Component)]`"
)]
pub trait SeenOn<T: ?Sized> {}

#[diagnostic::do_not_recommend]
impl<T: ?Sized> SeenOn<T> for Seen {}

/// Demanded by `#[component(behavior)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `#[behavior]` block, though `#[component(behavior)]` promises one",
    label = "no hooks found",
    note = "write a `#[behavior]` block that covers `{Self}`, or remove the option"
)]
pub trait PromisedBlock {
    /// Registers the block.
    fn describe(hooks: &mut Hooks<Self>)
    where
        Self: Component;
}

#[diagnostic::do_not_recommend]
impl<T: OneBehaviorBlockPerType> PromisedBlock for T {
    fn describe(hooks: &mut Hooks<Self>)
    where
        Self: Component,
    {
        <T as OneBehaviorBlockPerType>::describe(hooks);
    }
}

macro_rules! demand {
    ($(#[$attr:meta])* $name:ident: $($bound:tt)*) => {
        $(#[$attr])*
        pub trait $name {
            /// Named to make the demand.
            const FOUND: () = ();
        }

        #[diagnostic::do_not_recommend]
        impl<T: $($bound)*> $name for T {}
    };
}

demand! {
    /// Demanded by a block that has `update_subtree`.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` has `update_subtree`, but is not marked `#[custom_traversal]`",
        label = "this would never run",
        note = "add `#[custom_traversal]` next to the type's `#[derive(Component)]`"
    )]
    HasMarker: TraversalMarker
}

demand! {
    /// Demanded by `#[custom_traversal]` on a plain type.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is marked `#[custom_traversal]`, but has no `update_subtree`",
        label = "its children would never update",
        note = "add a `#[behavior]` block with `fn update_subtree(subtree: &mut Subtree<Self>, dt: f32)`"
    )]
    HasBlock: OneBehaviorBlockPerType
}

demand! {
    /// Demanded by `#[custom_traversal]` on a generic type.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is marked `#[custom_traversal]`, but its derive sees no `update_subtree`",
        label = "its children would never update",
        note = "a generic type needs `#[component(behavior)]`, and a `#[behavior]` block with that hook"
    )]
    SeesBlock: Derived<Behavior: SeenOn<T>>
}

/// Demanded of [`Probe::TRAVERSAL`] by a block that lacks `update_subtree`.
#[diagnostic::on_unimplemented(
    message = "this type is marked `#[custom_traversal]`, but has no `update_subtree`",
    label = "its children would never update",
    note = "add `fn update_subtree(subtree: &mut Subtree<Self>, dt: f32)` to this block"
)]
pub trait Unmarked: Sized {
    /// Called to make the demand.
    #[inline(always)]
    fn check(self) {}
}

#[diagnostic::do_not_recommend]
impl Unmarked for () {}

/// Demanded of [`Probe::QUERIED`] for each `T` in `queries(..)`.
#[diagnostic::on_unimplemented(
    message = "`{T}` is not a component, so no child would ever match",
    label = "not a component",
    note = "add `#[derive(Component)]` to `{T}`"
)]
pub trait Queried<T: ?Sized>: Sized {
    /// Called to make the demand.
    #[inline(always)]
    fn check(self) {}
}

#[diagnostic::do_not_recommend]
impl<T: Component> Queried<T> for Option<T> {}

#[diagnostic::do_not_recommend]
impl<T: ?Sized> Queried<T> for () {}
