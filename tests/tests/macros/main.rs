//! The macros: what they accept, what they do, and what they say about mistakes.

#![forbid(unsafe_code)]

mod bundles;
mod crate_path;
mod hooks;
mod hygiene;
mod legal_rust;
mod lints;
mod options;
mod orderings;

use std::cell::RefCell;

use pleach::{Bundle, Entity, World};

/// Each file in `ui` holds one mistake, and its `.stderr` the error that it gets.
#[test]
fn each_mistake_gets_its_error() {
    let cases = trybuild::TestCases::new();
    cases.compile_fail("tests/macros/ui/*.rs");
    #[cfg(feature = "rayon")]
    cases.compile_fail("tests/macros/ui_rayon/*.rs");
}

#[test]
fn no_mistake_gets_more_than_one_error() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/macros/ui");
    let mut cases = 0;
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path
            .extension()
            .is_some_and(|extension| extension == "stderr")
        {
            let text = std::fs::read_to_string(&path).unwrap();
            let is_heading = |line: &&str| line.starts_with("error") || line.starts_with("warning");
            assert_eq!(text.lines().filter(is_heading).count(), 1, "{path:?}");
            cases += 1;
        }
    }
    assert!(cases >= 40);
}

thread_local! {
    static LOG: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Records that a hook ran.
fn log(entry: impl std::fmt::Display) {
    LOG.with_borrow_mut(|log| log.push(entry.to_string()));
}

/// Takes what has been recorded so far.
fn logged() -> Vec<String> {
    LOG.take()
}

/// A new world with `bundle` under its root, after one frame of half a second.
fn after_a_frame(bundle: impl Bundle) -> (World, Entity) {
    let mut world = World::new();
    let entity = world.spawn(world.root(), bundle).unwrap();
    world.update(0.5).unwrap();
    (world, entity)
}
