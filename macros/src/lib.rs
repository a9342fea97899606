//! The macros of Pleach. Depend on the `pleach` crate, which re-exports them.

mod attrs;
mod behavior;
mod bundle;
mod component;
mod marked;
mod options;
mod ordering;
mod runtime;
mod suggest;
mod traversal;
mod types;

use proc_macro::TokenStream;

/// Makes a type a component.
#[proc_macro_derive(Component, attributes(component))]
pub fn derive_component(item: TokenStream) -> TokenStream {
    component::derive(item.into()).into()
}

/// Makes a struct a bundle of its fields.
#[proc_macro_derive(Bundle, attributes(bundle))]
pub fn derive_bundle(item: TokenStream) -> TokenStream {
    bundle::derive(item.into()).into()
}

/// Turns the methods of an `impl` block into a component's hooks and event handlers.
#[proc_macro_attribute]
pub fn behavior(args: TokenStream, item: TokenStream) -> TokenStream {
    behavior::expand(args.into(), item.into()).into()
}

/// Marks a method of a `#[behavior]` block as an event handler.
#[proc_macro_attribute]
pub fn on(_args: TokenStream, item: TokenStream) -> TokenStream {
    behavior::stray_handler(item.into()).into()
}

/// Orders a node's children from the top of the screen to the bottom.
#[proc_macro_attribute]
pub fn y_sort(args: TokenStream, item: TokenStream) -> TokenStream {
    ordering::y_sort(args.into(), item.into()).into()
}

/// Orders a node's children by a key or a comparator.
#[proc_macro_attribute]
pub fn order_by(args: TokenStream, item: TokenStream) -> TokenStream {
    ordering::order_by(args.into(), item.into()).into()
}

/// Lets a component decide when and how its node's children update.
#[proc_macro_attribute]
pub fn custom_traversal(args: TokenStream, item: TokenStream) -> TokenStream {
    traversal::expand(args.into(), item.into()).into()
}
