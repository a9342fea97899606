//! The type under an ordering or traversal attribute.

use proc_macro2::{Span, TokenStream};
use quote::quote_spanned;
use syn::{DeriveInput, Error, Result};

use crate::runtime::{Runtime, plumbing};
use crate::{attrs, types};

pub struct Marked {
    pub input: DeriveInput,
    pub runtime: Runtime,
}

impl Marked {
    /// The runtime's path comes from `args`, or else from the type's `#[component(..)]`.
    pub fn parse(attribute: &str, args: &TokenStream, item: TokenStream) -> Result<Self> {
        let input: DeriveInput = syn::parse2(item).map_err(|_| {
            let message = format!(
                "`#[{attribute}]` goes on a struct or an enum: move it next to `#[derive(Component)]`"
            );
            Error::new(Span::call_site(), message)
        })?;
        let runtime = Runtime::in_options(args.clone());
        let runtime = runtime.or(Runtime::in_attrs(&input.attrs, "component"));
        Ok(Self { input, runtime })
    }

    /// Implements the support trait `name` for the type.
    pub fn implement(&self, name: TokenStream, body: TokenStream) -> TokenStream {
        let private = self.runtime.private(plumbing());
        let ident = &self.input.ident;
        let (impl_generics, ty_generics, _) = self.input.generics.split_for_impl();
        let bounded = types::where_clause(&self.input.generics, &[]);
        let allowed = attrs::allowed_lints(&self.input.attrs);
        quote_spanned! {plumbing()=>
            #allowed
            #[automatically_derived]
            impl #impl_generics #private::#name for #ident #ty_generics #bounded {
                #body
            }
        }
    }
}
