//! What generated code relies on, beside the builders that it calls.

mod checks;
mod probe;

pub use checks::*;
pub use probe::*;
pub use std::option::Option::Some;
