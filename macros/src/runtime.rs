//! How generated code names the runtime crate.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::Parser;
use syn::{Attribute, Meta, Path};

/// The path of the runtime crate: `::pleach`, or what `crate = path` said.
#[derive(Default)]
pub struct Runtime(Option<Path>);

impl Runtime {
    /// Finds `crate = path` in a list of options, whatever is wrong with the others.
    ///
    /// The stub emitted after an error needs the right path too, or it would add errors of its own.
    pub fn in_options(options: TokenStream) -> Self {
        let mut tokens = options.into_iter();
        let is_punct =
            |token: &TokenTree, ch| matches!(token, TokenTree::Punct(p) if p.as_char() == ch);
        while let Some(token) = tokens.next() {
            if matches!(&token, TokenTree::Ident(ident) if ident == "crate")
                && tokens.next().is_some_and(|next| is_punct(&next, '='))
            {
                let path = tokens.take_while(|token| !is_punct(token, ',')).collect();
                return Self(Path::parse_mod_style.parse2(path).ok());
            }
        }
        Self(None)
    }

    /// Finds `crate = path` in the attributes called `name`.
    pub fn in_attrs(attrs: &[Attribute], name: &str) -> Self {
        Self(attrs.iter().find_map(|attr| match &attr.meta {
            Meta::List(list) if list.path.is_ident(name) => Self::in_options(list.tokens.clone()).0,
            _ => None,
        }))
    }

    pub fn or(self, other: Self) -> Self {
        Self(self.0.or(other.0))
    }

    /// The path of the crate, reported at `span`.
    pub fn root(&self, span: Span) -> TokenStream {
        match &self.0 {
            Some(path) => relocate(quote!(#path), span),
            None => quote_spanned!(span=> ::pleach),
        }
    }

    /// The path of the crate's hidden support module, reported at `span`.
    pub fn private(&self, span: Span) -> TokenStream {
        let root = self.root(span);
        quote_spanned!(span=> #root::__private)
    }

    /// Passes `value` through one of the runtime's checks, which blames the tokens of `culprit`.
    pub fn check(
        &self,
        check: TokenStream,
        value: TokenStream,
        culprit: &impl ToTokens,
    ) -> TokenStream {
        let (start, end) = blame_ends(culprit);
        let private = self.private(start);
        let mut call = quote_spanned!(start=> <_ as #private::#check>::);
        call.extend(quote_spanned!(end=> check(#value)));
        call
    }
}

/// The span of generated code that has no counterpart in the user's.
pub fn plumbing() -> Span {
    Span::mixed_site()
}

/// The span of generated code whose errors belong to the user's token at `span`.
///
/// It still counts as macro output, so lints pass over it and editors do not navigate to it.
pub fn blame(span: Span) -> Span {
    Span::mixed_site().located_at(span)
}

/// [`blame`] for the first and the last of some tokens.
///
/// One span cannot cover several tokens, but an expression that starts and ends with these does.
pub fn blame_ends(tokens: &impl ToTokens) -> (Span, Span) {
    let mut spans = tokens
        .to_token_stream()
        .into_iter()
        .map(|token| token.span());
    let first = spans.next().unwrap_or_else(Span::call_site);
    (blame(first), blame(spans.last().unwrap_or(first)))
}

fn relocate(tokens: TokenStream, span: Span) -> TokenStream {
    let relocated = tokens.into_iter().map(|mut token| {
        token.set_span(token.span().located_at(span));
        token
    });
    relocated.collect()
}
