//! Reads and removes the attributes on the user's items.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Token};

/// The `cfg` predicates that must all hold for some code to exist.
#[derive(Clone, Default)]
pub struct Condition(Vec<TokenStream>);

impl Condition {
    /// The condition under which an item with these attributes is compiled.
    pub fn of(attrs: &[Attribute]) -> Self {
        let predicates = flatten(attrs).into_iter().filter_map(|(applied, meta)| {
            let Meta::List(list) = meta else { return None };
            let predicate = &list.tokens;
            list.path.is_ident("cfg").then(|| {
                let applied = applied.predicate();
                quote!(any(not(#applied), #predicate))
            })
        });
        Self(predicates.collect())
    }

    pub fn is_always(&self) -> bool {
        self.0.is_empty()
    }

    pub fn and(&self, other: &Self) -> Self {
        Self(self.0.iter().chain(&other.0).cloned().collect())
    }

    pub fn negated(&self) -> Self {
        let predicate = self.predicate();
        Self(vec![quote!(not(#predicate))])
    }

    /// Equal for conditions that are written the same.
    pub fn key(&self) -> String {
        self.predicate().to_string()
    }

    fn predicate(&self) -> TokenStream {
        let predicates = &self.0;
        quote!(all(#(all(#predicates)),*))
    }
}

/// Writes the `#[cfg]` attribute, if one is needed.
impl ToTokens for Condition {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        if !self.is_always() {
            let predicate = self.predicate();
            tokens.extend(quote!(#[cfg(#predicate)]));
        }
    }
}

/// Every attribute with the condition on which it applies, looking inside `cfg_attr`.
pub fn flatten(attrs: &[Attribute]) -> Vec<(Condition, Meta)> {
    fn visit(meta: &Meta, applied: &Condition, found: &mut Vec<(Condition, Meta)>) {
        match split_cfg_attr(meta) {
            Some((predicate, metas)) => {
                let applied = applied.and(&Condition(vec![predicate]));
                metas.iter().for_each(|meta| visit(meta, &applied, found));
            }
            None => found.push((applied.clone(), meta.clone())),
        }
    }
    let mut found = Vec::new();
    for attr in attrs.iter().filter(|attr| !attr.path().is_ident("doc")) {
        visit(&attr.meta, &Condition::default(), &mut found);
    }
    found
}

/// Whether the attribute is `name`, by itself or at the end of a path.
pub fn is_named(meta: &Meta, name: &str) -> bool {
    let last = meta.path().segments.last();
    last.is_some_and(|segment| segment.ident == name)
}

/// The lints that the user silenced on an item, to silence where its tokens are repeated.
pub fn allowed_lints(attrs: &[Attribute]) -> TokenStream {
    let mut allowed = TokenStream::new();
    for (applied, meta) in flatten(attrs) {
        let lints = match meta {
            Meta::List(list) if list.path.is_ident("allow") || list.path.is_ident("expect") => {
                let parser = Punctuated::<Meta, Token![,]>::parse_terminated;
                list.parse_args_with(parser).into_iter().flatten().collect()
            }
            _ if meta.path().is_ident("deprecated") => vec![Meta::Path(meta.path().clone())],
            _ => continue,
        };
        // Allowing dead code on an impl would make its type count as used.
        let is_repeated = |lint: &&Meta| {
            !["dead_code", "unused", "reason"]
                .iter()
                .any(|name| is_named(lint, name))
        };
        let applied = applied.predicate();
        for lint in lints.iter().filter(is_repeated) {
            allowed.extend(quote!(#[cfg_attr(#applied, allow(#lint))]));
        }
    }
    allowed
}

/// Removes the attributes called one of `names` from a run of items, leaving all else untouched.
pub fn strip(items: TokenStream, names: &[&str]) -> TokenStream {
    let mut kept: Vec<TokenTree> = Vec::new();
    for token in items {
        let after_pound = matches!(kept.last(), Some(TokenTree::Punct(p)) if p.as_char() == '#');
        match token {
            TokenTree::Group(group) if after_pound && group.delimiter() == Delimiter::Bracket => {
                match syn::parse2(group.stream()).map(|meta| without(&meta, names)) {
                    Ok(Stripped::Whole) => drop(kept.pop()),
                    Ok(Stripped::Part(rest)) => kept.push(refill(&group, rest)),
                    Ok(Stripped::Nothing) | Err(_) => kept.push(group.into()),
                }
            }
            // An `$item` of a `macro_rules!` macro. Other fragments must keep their identity.
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                let first = group.stream().into_iter().next();
                if matches!(first, Some(TokenTree::Punct(p)) if p.as_char() == '#') {
                    kept.extend(strip(group.stream(), names));
                } else {
                    kept.push(group.into());
                }
            }
            token => kept.push(token),
        }
    }
    kept.into_iter().collect()
}

/// A group with the same delimiters and span as `group`, around other tokens.
pub fn refill(group: &Group, tokens: TokenStream) -> TokenTree {
    let mut refilled = Group::new(group.delimiter(), tokens);
    refilled.set_span(group.span());
    refilled.into()
}

enum Stripped {
    Nothing,
    Part(TokenStream),
    Whole,
}

fn without(meta: &Meta, names: &[&str]) -> Stripped {
    if names.iter().any(|name| is_named(meta, name)) {
        return Stripped::Whole;
    }
    let Some((predicate, metas)) = split_cfg_attr(meta) else {
        return Stripped::Nothing;
    };
    let mut changed = false;
    let mut rest = Vec::new();
    for meta in &metas {
        let stripped = without(meta, names);
        changed |= !matches!(stripped, Stripped::Nothing);
        match stripped {
            Stripped::Nothing => rest.push(meta.to_token_stream()),
            Stripped::Part(part) => rest.push(part),
            Stripped::Whole => {}
        }
    }
    match (changed, rest.is_empty()) {
        (false, _) => Stripped::Nothing,
        (true, false) => Stripped::Part(quote!(cfg_attr(#predicate, #(#rest),*))),
        (true, true) => Stripped::Whole,
    }
}

fn split_cfg_attr(meta: &Meta) -> Option<(TokenStream, Vec<Meta>)> {
    let list = match meta {
        Meta::List(list) if list.path.is_ident("cfg_attr") => list,
        _ => return None,
    };
    let parser = |input: ParseStream| {
        let mut predicate = TokenStream::new();
        while !input.peek(Token![,]) {
            predicate.extend([input.parse::<TokenTree>()?]);
        }
        input.parse::<Token![,]>()?;
        let metas = input.parse_terminated(|input| input.parse::<Meta>(), Token![,])?;
        Ok((predicate, metas.into_iter().collect()))
    };
    parser.parse2(list.tokens.clone()).ok()
}

/// Has a debug build compile a description, with its hook loops, only for a component that is used.
/// An optimised build keeps it in the component's own crate, where the loops can inline the hooks.
pub fn compiled_when_used() -> TokenStream {
    quote!(#[cfg_attr(debug_assertions, inline)])
}
