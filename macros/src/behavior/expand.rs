//! Writes the function that describes a block's hooks to the runtime.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Error, Generics, ItemImpl};

use super::hook::Hook;
use super::kind::Kind;
use super::param::{self, Param, Source};
use crate::attrs::{self, Condition};
use crate::runtime::{Runtime, blame, plumbing};
use crate::types;

pub fn behavior(
    block: &ItemImpl,
    hooks: &[Hook],
    errors: &[(Condition, Error)],
    runtime: &Runtime,
) -> TokenStream {
    let (root, private) = (runtime.root(plumbing()), runtime.private(plumbing()));
    let self_ty = &block.self_ty;
    let (impl_generics, _, _) = block.generics.split_for_impl();
    let bounded = types::where_clause(&block.generics, &[]);
    let allowed = attrs::allowed_lints(&block.attrs);

    // The compiler reports a method that is defined twice. A call to it would be a second error.
    let is_unique = |hook: &&Hook| {
        let always = hooks.iter().filter(|other| other.condition.is_always());
        always.filter(|other| other.name == hook.name).count() < 2
    };
    let registrations = hooks.iter().filter(is_unique).map(|h| register(h, runtime));

    // A rejected method may be the `update_subtree` that the marker is waiting for.
    let traversals = hooks.iter().filter(|hook| hook.kind == Kind::Traversal);
    let excuses = traversals.map(|hook| &hook.condition);
    let excuses = excuses.chain(errors.iter().map(|(condition, _)| condition));
    let unmarked = expect_no_marker(block, excuses, runtime);

    let errors = errors.iter().map(|(condition, error)| {
        let error = error.to_compile_error();
        quote!(#condition #error)
    });
    // The binder puts off the check of `Self: Component`, so that a missing derive is reported
    // once, by the trait's own bounds, and not again for each hook.
    quote_spanned! {plumbing()=>
        #(#errors)*

        #allowed
        #[automatically_derived]
        impl #impl_generics #private::OneBehaviorBlockPerType for #self_ty #bounded {
            fn describe(__hooks: &mut #private::Hooks<Self>) where for<'__a> Self: #root::Component {
                #unmarked
                #(#registrations)*
            }
        }
    }
}

/// Checks that the type is not marked `#[custom_traversal]`, unless one of `excuses` holds.
fn expect_no_marker<'a>(
    block: &ItemImpl,
    excuses: impl Iterator<Item = &'a Condition>,
    runtime: &Runtime,
) -> TokenStream {
    let mut condition = Condition::default();
    for excuse in excuses {
        if excuse.is_always() {
            return TokenStream::new();
        }
        condition = condition.and(&excuse.negated());
    }
    let span = blame(block.self_ty.span());
    let private = runtime.private(span);
    quote_spanned! {span=>
        #condition
        {
            use #private::NotFound as _;
            #private::block_needs_no_traversal(#private::Probe::<Self>::TRAVERSAL);
        }
    }
}

fn register(hook: &Hook, runtime: &Runtime) -> TokenStream {
    let allowed = attrs::allowed_lints(&hook.method.attrs);
    let conditions = param::conditions(&hook.params);
    let mut tokens = TokenStream::new();
    for holding in 0..1_u32 << conditions.len() {
        let mut condition = hook.condition.clone();
        let mut params: Vec<&Param> = hook.params.iter().collect();
        for (bit, &other) in conditions.iter().enumerate() {
            if holding >> bit & 1 == 1 {
                condition = condition.and(other);
            } else {
                condition = condition.and(&other.negated());
                params.retain(|param| param.condition.key() != other.key());
            }
        }
        let call = call(hook, &params, runtime);
        tokens.extend(quote!(#condition #allowed { #call }));
    }
    tokens
}

fn call(hook: &Hook, params: &[&Param], runtime: &Runtime) -> TokenStream {
    let sig = &hook.method.sig;
    let (ident, name) = (&sig.ident, &hook.name);
    let span = blame(ident.span());
    if hook.kind == Kind::Traversal {
        let private = runtime.private(span);
        return quote_spanned! {span=>
            #private::traversal_has_marker::<Self>();
            __hooks.traversal(|__subtree, __dt| Self::#ident(__subtree, __dt));
        };
    }

    let types = params.iter().map(|p| param_type(p, &sig.generics, runtime));
    let names = params.iter().enumerate();
    let names: Vec<Ident> = names
        .map(|(i, param)| format_ident!("__arg{}", i, span = blame(param.span)))
        .collect();
    let closure = quote_spanned!(span=> |(#(#names,)*)| Self::#ident(#(#names),*));
    if hook.kind == Kind::Handler {
        let event = params.iter().find_map(|param| match param.source {
            Source::Event(ty) => Some(event_type(ty, &sig.generics, runtime)),
            _ => None,
        });
        let event = event.unwrap_or_else(|| {
            let message = "a handler always needs its event: put `#[cfg]` on the whole method";
            Error::new(ident.span(), message).into_compile_error()
        });
        quote_spanned!(span=> __hooks.on::<#event, (#(#types,)*), _, _>(#name, #closure);)
    } else {
        let method = Ident::new(name, span);
        quote_spanned!(span=> __hooks.#method::<(#(#types,)*), _, _>(#closure);)
    }
}

fn param_type(param: &Param, generics: &Generics, runtime: &Runtime) -> TokenStream {
    let span = blame(param.span);
    match param.source {
        Source::Receiver(ref ty) => ty.clone(),
        Source::Lent(ty) => elide(ty.to_token_stream(), generics),
        Source::Dt => {
            let private = runtime.private(span);
            quote_spanned!(span=> #private::Dt)
        }
        Source::Event(ty) => {
            let (private, event) = (runtime.private(span), event_type(ty, generics, runtime));
            quote_spanned!(span=> #private::Event<#event>)
        }
    }
}

/// The `E` of a parameter of type `&E`.
fn event_type(ty: &syn::Type, generics: &Generics, runtime: &Runtime) -> TokenStream {
    if let syn::Type::Reference(reference) = types::peel(ty) {
        return elide(reference.elem.to_token_stream(), generics);
    }
    let span = blame(ty.span());
    let (private, ty) = (runtime.private(span), elide(ty.to_token_stream(), generics));
    quote_spanned!(span=> <#ty as #private::EventRef>::Event)
}

/// Replaces the lifetimes that a hook declares, which mean nothing outside it, with `'_`.
fn elide(ty: TokenStream, generics: &Generics) -> TokenStream {
    if generics.params.is_empty() {
        return ty;
    }
    let is_declared = |name: &Ident| generics.lifetimes().any(|l| l.lifetime.ident == *name);
    let mut after_quote = false;
    let elided = ty.into_iter().map(|token| {
        let is_quote = matches!(&token, TokenTree::Punct(punct) if punct.as_char() == '\'');
        let is_lifetime = std::mem::replace(&mut after_quote, is_quote);
        match token {
            TokenTree::Ident(name) if is_lifetime && is_declared(&name) => {
                Ident::new("_", name.span()).into()
            }
            TokenTree::Group(group) => attrs::refill(&group, elide(group.stream(), generics)),
            token => token,
        }
    });
    elided.collect()
}
