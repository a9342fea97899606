//! What can be told about a type from how it is written.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{GenericArgument, GenericParam, Generics, PathArguments, PathSegment, Type};

/// The type without the parentheses, visible or not, around it.
pub fn peel(mut ty: &Type) -> &Type {
    loop {
        ty = match ty {
            Type::Group(group) => &group.elem,
            Type::Paren(paren) => &paren.elem,
            _ => return ty,
        }
    }
}

/// The `C<D>` of `a::b::C<D>`.
pub fn last_segment(ty: &Type) -> Option<&PathSegment> {
    match peel(ty) {
        Type::Path(path) if path.qself.is_none() => path.path.segments.last(),
        _ => None,
    }
}

pub fn is_named(ty: &Type, name: &str) -> bool {
    last_segment(ty).is_some_and(|segment| segment.ident == name)
}

/// The arguments in the angle brackets at the end of a path.
pub fn arguments(ty: &Type) -> impl Iterator<Item = &GenericArgument> {
    let bracketed = last_segment(ty).and_then(|segment| match &segment.arguments {
        PathArguments::AngleBracketed(bracketed) => Some(&bracketed.args),
        _ => None,
    });
    bracketed.into_iter().flatten()
}

/// The `T` of `Option<T>`.
pub fn option_inner(ty: &Type) -> Option<&Type> {
    match arguments(ty).next() {
        Some(GenericArgument::Type(inner)) if is_named(ty, "Option") => Some(inner),
        _ => None,
    }
}

/// Tokens as a person would write them in a type, for messages and comparisons.
pub fn show(tokens: &impl ToTokens) -> String {
    let mut text = tokens.to_token_stream().to_string().replace('\n', " ");
    for (spaced, tight) in [
        (" ::", "::"),
        (":: ", "::"),
        (" <", "<"),
        ("< ", "<"),
        (" >", ">"),
        (" ,", ","),
        ("& ", "&"),
    ] {
        text = text.replace(spaced, tight);
    }
    text
}

/// The names of the type and const parameters.
pub fn parameters(generics: &Generics) -> impl Iterator<Item = &Ident> {
    generics.params.iter().filter_map(|param| match param {
        GenericParam::Type(param) => Some(&param.ident),
        GenericParam::Const(param) => Some(&param.ident),
        GenericParam::Lifetime(_) => None,
    })
}

/// Whether the type is written in terms of a type or const parameter.
pub fn is_generic(ty: &Type, generics: &Generics) -> bool {
    fn mentions(tokens: TokenStream, name: &Ident) -> bool {
        tokens.into_iter().any(|token| match token {
            TokenTree::Ident(ident) => ident == *name,
            TokenTree::Group(group) => mentions(group.stream(), name),
            _ => false,
        })
    }
    parameters(generics).any(|name| mentions(ty.to_token_stream(), name))
}

/// The user's `where` clause, with `extra` and with what it takes for `Self` to be `'static`.
pub fn where_clause(generics: &Generics, extra: &[TokenStream]) -> TokenStream {
    let written = generics.where_clause.iter();
    let written = written.flat_map(|clause| &clause.predicates);
    quote!(where #(#written,)* #(#extra,)* Self: 'static)
}
