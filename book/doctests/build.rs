//! Turns the README and the book into code for the tests to include.

mod pages;
mod tutorial;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rerun-if-env-changed=PLEACH_PAGE");

    let book = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let tutorial = book.join("src").join("tutorial.md");

    let mut pages = pages::find(&book)?;
    pages.retain(|page| *page != tutorial);
    let filter = env::var("PLEACH_PAGE").unwrap_or_default();
    fs::write(
        out.join("pages.rs"),
        pages::modules(&book, &pages, &filter)?,
    )?;

    let steps = tutorial::steps(&fs::read_to_string(tutorial)?)?;
    fs::write(out.join("tutorial.rs"), steps)?;
    Ok(())
}
