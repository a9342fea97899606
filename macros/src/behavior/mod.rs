//! `#[behavior]` and `#[on]`.

mod expand;
mod hook;
mod kind;
mod outline;
mod param;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Error, ImplItem, ItemImpl, Result};

use self::hook::Hook;
use crate::attrs::Condition;
use crate::options;
use crate::runtime::Runtime;

pub fn expand(args: TokenStream, item: TokenStream) -> TokenStream {
    let kept = outline::without_handler_marks(item.clone());
    let block = match inherent_impl(item) {
        Ok(block) => block,
        Err(error) => {
            let error = error.into_compile_error();
            return quote!(#kept #error);
        }
    };
    let runtime = Runtime::in_options(args.clone());

    let mut hooks = Vec::new();
    let mut errors = Vec::new();
    if let Err(error) = options::only_crate("behavior", args) {
        errors.push((Condition::default(), error));
    }
    for item in &block.items {
        let (attrs, parsed) = match item {
            ImplItem::Fn(method) => (&method.attrs, Hook::parse(method, &block.self_ty)),
            ImplItem::Const(item) => (&item.attrs, Err(not_a_method(&item.ident))),
            ImplItem::Type(item) => (&item.attrs, Err(not_a_method(&item.ident))),
            ImplItem::Macro(item) => (&item.attrs, Err(macro_call(&item.mac.path))),
            // Not legal in an `impl` block, as the compiler is about to say.
            _ => continue,
        };
        match parsed {
            Ok(hook) => hooks.push(hook),
            Err(error) => errors.push((Condition::of(attrs), error)),
        }
    }
    let generated = expand::behavior(&block, &hooks, &errors, &runtime);
    // The runtime dictates these signatures, so their author cannot follow this advice.
    quote! {
        #[allow(clippy::unused_self, clippy::trivially_copy_pass_by_ref, clippy::too_many_arguments)]
        #kept
        #generated
    }
}

/// `#[behavior]` removes each `#[on]` that it sees, so one that expands is in the wrong place.
pub fn stray_handler(item: TokenStream) -> TokenStream {
    let message = "`#[on]` marks a method of a `#[behavior]` block: \
                   put `#[behavior]` above the `impl`, or move this into the block that has it";
    let error = Error::new(Span::call_site(), message).into_compile_error();
    quote!(#item #error)
}

fn inherent_impl(item: TokenStream) -> Result<ItemImpl> {
    let block = outline::parse(item)?;
    match &block.trait_ {
        None => Ok(block),
        Some((path, for_token)) => Err(Error::new_spanned(
            quote!(#path #for_token),
            "hooks are the type's own methods, not a trait's: remove this to leave `impl Type`",
        )),
    }
}

fn not_a_method(name: &syn::Ident) -> Error {
    let message = format!(
        "a `#[behavior]` block holds only hooks and handlers: move `{name}` to a plain `impl` block"
    );
    Error::new(name.span(), message)
}

fn macro_call(path: &syn::Path) -> Error {
    Error::new_spanned(
        path,
        "`#[behavior]` cannot see the methods that a macro writes inside its block: \
         have the macro write the whole block, `#[behavior]` included",
    )
}
