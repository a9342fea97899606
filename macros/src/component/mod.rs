//! `#[derive(Component)]`.

mod expand;
mod model;

use proc_macro2::TokenStream;
use syn::DeriveInput;

use self::model::Component;
use crate::runtime::Runtime;

pub fn derive(item: TokenStream) -> TokenStream {
    let input: DeriveInput = match syn::parse2(item) {
        Ok(input) => input,
        Err(error) => return error.into_compile_error(),
    };
    let runtime = Runtime::in_attrs(&input.attrs, "component");
    match Component::parse(&input) {
        Ok(component) => expand::component(&input, &component, &runtime),
        Err(error) => {
            let mut tokens = error.into_compile_error();
            tokens.extend(expand::stub(&input, &runtime));
            tokens
        }
    }
}
