//! Finds the pages whose code is to be tested: all of them, or those whose path contains
//! `$PLEACH_PAGE`.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rerun-if-env-changed=PLEACH_PAGE");

    let book = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let root = book.parent().ok_or("the book is not in a workspace")?;
    let mut pages = vec![root.join("README.md")];
    find_pages(&book.join("src"), &mut pages)?;
    pages.sort();

    let filter = env::var("PLEACH_PAGE").unwrap_or_default();
    let mut modules = String::new();
    for page in &pages {
        let name = page.strip_prefix(root)?.with_extension("");
        let name = name.to_string_lossy();
        if name.contains(&filter) {
            let module = name
                .to_lowercase()
                .replace(|c: char| !c.is_alphanumeric(), "_");
            let module = module.trim_start_matches("book_src_");
            writeln!(modules, "#[doc = include_str!({page:?})] mod {module} {{}}")?;
        }
    }
    if modules.is_empty() {
        return Err(format!("PLEACH_PAGE is {filter:?}, which matches no page").into());
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("pages.rs"), modules)?;
    Ok(())
}

fn find_pages(folder: &Path, pages: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            find_pages(&path, pages)?;
        } else if path.extension().is_some_and(|extension| extension == "md") {
            pages.push(path);
        }
    }
    Ok(())
}
