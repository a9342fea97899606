//! What every layer uses: entities, errors, the transform and small tools.

#[cfg(any(feature = "serde", feature = "user-files"))]
mod atomic_file;
mod component;
mod direction;
mod entity;
mod error;
pub(crate) mod random;
#[cfg(feature = "serde")]
pub(crate) mod ron_file;
#[cfg(feature = "serde")]
mod serde_fields;
mod short_name;
pub(crate) mod steps;
mod transform;
mod type_map;
mod unwind;

#[cfg(any(feature = "serde", feature = "user-files"))]
pub(crate) use atomic_file::write_atomically;
pub use component::Component;
pub(crate) use component::{describe, export_orders};
pub(crate) use direction::direction;
pub use entity::Entity;
pub(crate) use entity::EntityIndex;
pub use error::{Error, Failure, HookError, HookOutput, HookResult, OrFail, Report, Result};
#[cfg(feature = "serde")]
pub(crate) use serde_fields::{present, read_field, serde_as, serde_fields};
pub(crate) use short_name::ShortName;
pub use transform::{SortOrigin, Transform};
pub(crate) use type_map::{IdMap, TypeMap, type_hash};
pub(crate) use unwind::Panics;

/// Closes a public trait to implementations from other crates.
pub trait Sealed {}

/// Calls a macro once for each tuple length from 1 to 16, with a type name and an index for each
/// element.
macro_rules! for_each_tuple {
    ($apply:ident) => {
        $crate::base::for_each_tuple!(
            $apply []
            A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11 M 12 N 13 O 14 P 15
        );
    };
    ($apply:ident [$($done:tt)*]) => {};
    ($apply:ident [$($done:tt)*] $name:ident $index:tt $($rest:tt)*) => {
        $apply!($($done)* $name $index);
        $crate::base::for_each_tuple!($apply [$($done)* $name $index] $($rest)*);
    };
}
pub(crate) use for_each_tuple;

/// Implements `Debug` by name alone, for a type whose contents are private.
macro_rules! opaque_debug {
    ([$($generics:tt)*] $name:ident $(<$($argument:tt),*>)?) => {
        impl<$($generics)*> std::fmt::Debug for $name $(<$($argument),*>)? {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}
pub(crate) use opaque_debug;

/// Sorts a short list, stably. Each use of the standard sort adds about 1% to the library's build time.
pub(crate) fn sort_few<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    for mut place in 1..items.len() {
        while place > 0 && key(&items[place]) < key(&items[place - 1]) {
            items.swap(place, place - 1);
            place -= 1;
        }
    }
}

/// Empties a vector that is kept for reuse. After a one-off burst, such as loading a level, it also
/// gives the memory back.
#[inline]
pub(crate) fn recycle<T>(scratch: &mut Vec<T>) {
    const KEPT: usize = 1 << 18;
    scratch.clear();
    if scratch.capacity() > KEPT {
        *scratch = Vec::new();
    }
}

/// An exception from the browser, with its message.
#[cfg(all(feature = "web", target_family = "wasm"))]
pub(crate) fn js_error(exception: web_sys::wasm_bindgen::JsValue) -> std::io::Error {
    use web_sys::wasm_bindgen::JsCast;

    match exception.dyn_into::<web_sys::js_sys::Error>() {
        Ok(error) => std::io::Error::other(String::from(error.message())),
        Err(other) => std::io::Error::other(format!("{other:?}")),
    }
}

/// Makes room for so many items in all.
pub(crate) fn reserve_total<T>(list: &mut Vec<T>, total: usize) {
    list.reserve(total.saturating_sub(list.len()));
}
