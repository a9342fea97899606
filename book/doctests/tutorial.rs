//! Follows the tutorial: each listing is a file, and each step ends with a `main.rs`.

use crate::Result;
use std::collections::BTreeMap;
use std::fmt::Write;

/// A module for each step, `step1` and so on, that holds the reader's crate as it then is.
pub fn steps(page: &str) -> Result<String> {
    let mut files = BTreeMap::<&str, String>::new();
    let (mut steps, mut count) = (String::new(), 0);
    for listing in page.split("```rust").skip(1) {
        let listing = listing.split("```").next().unwrap_or_default().trim_start();
        let (name, place, code) = parse(listing).ok_or_else(|| {
            format!("a listing of the tutorial must begin with `// src/NAME.rs`:\n{listing}")
        })?;
        let file = files.entry(name).or_default();
        if place != ", at the end" {
            file.clear();
        }
        file.push_str(code);

        if name == "main" {
            count += 1;
            let mut program = files["main"].clone();
            for (name, code) in &files {
                program =
                    program.replace(&format!("mod {name};"), &format!("mod {name} {{\n{code}}}"));
            }
            let program = program.replace("crate::", &format!("crate::step{count}::"));
            let start = "pub fn start() -> pleach::Result<World> { game() }";
            writeln!(steps, "#[allow(dead_code)] // `main` opens a window.")?;
            writeln!(steps, "mod step{count} {{\n{program}\n{start}\n}}")?;
        }
    }
    Ok(steps)
}

/// Splits a listing into its file's stem, the rest of its first line, and its code.
fn parse(listing: &str) -> Option<(&str, &str, &str)> {
    let (heading, code) = listing.split_once('\n')?;
    let (name, place) = heading
        .trim_end()
        .strip_prefix("// src/")?
        .split_once(".rs")?;
    Some((name, place, code))
}
