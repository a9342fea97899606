//! Prints a line for each public item in a rustdoc JSON file.

use std::collections::BTreeSet;
use std::error::Error;

/// Marks of a line that no user can rely on: the compiler's unstable traits, and the macros' plumbing.
const UNSTABLE: [&str; 5] = [
    "marker::Freeze",
    "marker::StructuralPartialEq",
    "marker::UnsafeUnpin",
    "::macro_support::",
    "::Hooks<",
];

fn main() -> Result<(), Box<dyn Error>> {
    let json = std::env::args().nth(1).ok_or("usage: list-api FILE.json")?;
    let api = public_api::Builder::from_rustdoc_json(json)
        .omit_blanket_impls(true)
        .build()?;
    // An item in the prelude would be listed twice, with all its methods.
    let mut seen = BTreeSet::new();
    for item in api.items() {
        let line = item.to_string();
        if !UNSTABLE.iter().any(|mark| line.contains(mark)) && seen.insert(line.clone()) {
            println!("{line}");
        }
    }
    Ok(())
}
