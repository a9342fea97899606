//! Makes each page the docs of a module, so that rustdoc runs its code.

use crate::Result;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

/// The README, and every page of the book.
pub fn find(book: &Path) -> Result<Vec<PathBuf>> {
    let mut pages = vec![book.with_file_name("README.md")];
    let mut folders = vec![book.join("src")];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|extension| extension == "md") {
                pages.push(path);
            }
        }
    }
    pages.sort();
    Ok(pages)
}

/// A module for each page whose path contains `filter`.
pub fn modules(book: &Path, pages: &[PathBuf], filter: &str) -> Result<String> {
    let mut modules = String::new();
    for page in pages {
        let name = page.strip_prefix(book.join("src"));
        let name = name.unwrap_or(Path::new("README")).with_extension("");
        let name = name.to_string_lossy();
        if name.contains(filter) {
            let module = name.replace(|c: char| !c.is_alphanumeric(), "_");
            let module = module.to_lowercase();
            writeln!(modules, "#[doc = include_str!({page:?})] mod {module} {{}}")?;
        }
    }
    if modules.is_empty() {
        return Err(format!("PLEACH_PAGE is {filter:?}, which matches no page").into());
    }
    Ok(modules)
}
