//! The trait behind `#[derive(Component)]`, which the tables and the hooks both read.

pub(crate) use crate::hooks::Description;
use crate::hooks::Hooks;
use crate::storage::Requirements;

/// A value that an entity can hold, one of each type.
///
/// Derive it. Any `'static` type can be a component, whether or not it is `Send`; its hooks go in a
/// [`#[behavior]`](macro@crate::behavior) block.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component",
    label = "not a component",
    note = "add `#[derive(Component)]` to `{Self}`"
)]
pub trait Component: Sized + 'static {
    #[doc(hidden)]
    fn __requires(_required: &mut Requirements) {}

    #[doc(hidden)]
    fn __describe(_hooks: &mut Hooks<Self>) {}
}
