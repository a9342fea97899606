//! Prints a line for each public item in a rustdoc JSON file.

use std::collections::BTreeSet;
use std::error::Error;

/// Traits that no user can rely on: the compiler's unstable ones, and the macros' plumbing.
const UNSTABLE: [&str; 5] = [
    "marker::Freeze",
    "marker::StructuralPartialEq",
    "marker::UnsafeUnpin",
    "::macro_support::",
    "::Extras for ",
];

/// How the lines that follow an `impl` line and belong to it begin.
const MEMBERS: [&str; 2] = ["pub const ", "pub fn "];

fn main() -> Result<(), Box<dyn Error>> {
    let json = std::env::args().nth(1).ok_or("usage: list-api FILE.json")?;
    let api = public_api::Builder::from_rustdoc_json(json)
        .omit_blanket_impls(true)
        .build()?;
    // An item in the prelude would be listed twice, with all its methods.
    let mut seen = BTreeSet::new();
    let mut is_unstable = false;
    for line in api.items().map(ToString::to_string) {
        if !MEMBERS.iter().any(|start| line.starts_with(start)) {
            is_unstable = UNSTABLE.iter().any(|name| line.contains(name));
        }
        if !is_unstable && seen.insert(line.clone()) {
            println!("{line}");
        }
    }
    Ok(())
}
