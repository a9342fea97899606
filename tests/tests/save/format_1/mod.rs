//! Files of format 1, which every release must open. They are never written again: a new component or field
//! gets a new file.
//!
//! Each is compared with a world that is built in code. The binary form knows a field by its place, so two fields
//! of one type must hold different values somewhere, or they could trade places unseen.

mod orchard;
mod pasture;

use crate::support::*;
use pleach::Result;
use pleach::prelude::*;
use pleach_tests::saved::{Mood, Shepherd, Wool, assert_alike, world_with_art};
use std::fs;
use std::path::Path;

pub const TEXT: &str = include_str!("../fixtures/format-1.ron");
pub const BINARY: &[u8] = include_bytes!("../fixtures/format-1.bin");

fn both_files(name: &str) -> Result<[Vec<u8>; 2]> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/save/fixtures");
    let read = |extension| fs::read(folder.join(name).with_extension(extension));
    Ok([read("ron")?, read("bin")?])
}

fn assert_same_values(found: &World, expected: &World) -> Result<()> {
    let [found, expected] = [found, expected].map(|world| world.save_to_string(world.root()));
    assert_alike(&found?, &expected?);
    Ok(())
}

/// The pictures show any state that a save has left out.
fn assert_same_future(found: &mut World, expected: &mut World) -> Result<()> {
    let lines = |world: &mut World| -> Result<String> {
        world.update(0.25)?;
        let calls = picture(world)?;
        Ok(calls.iter().map(|call| format!("{call:?}\n")).collect())
    };
    for _ in 0..8 {
        assert_alike(&lines(found)?, &lines(expected)?);
    }
    Ok(())
}

#[test]
fn the_pasture_opens_and_plays_on() -> Result<()> {
    for file in both_files("format-1")? {
        let (mut expected, (mut world, _)) = (pasture::world()?, loaded(file)?);
        assert_same_values(&world, &expected)?;
        assert_eq!(*world.resource::<Wool>()?, Wool(12));
        assert_same_future(&mut world, &mut expected)?;
    }
    Ok(())
}

#[test]
fn the_orchard_opens_and_plays_on() -> Result<()> {
    for file in both_files("format-1-orchard")? {
        let (mut expected, (mut world, _)) = (orchard::world()?, loaded(file)?);
        expected.settle()?;
        assert_same_values(&world, &expected)?;
        assert_same_future(&mut world, &mut expected)?;
    }
    Ok(())
}

#[test]
fn a_subtree_opens_with_its_flags_and_its_handle_to_the_outside() -> Result<()> {
    for file in both_files("format-1-subtree")? {
        let mut world = world_with_art()?;
        let home = world.spawn(world.root(), NodeKey::new("home"))?;
        let top = world.load_from_bytes(home, &file)?;
        world.settle()?;

        let flock = Vec::from_iter(world.children(top));
        let flags = flock.iter().map(|&node| {
            [
                world.is_paused(node),
                world.is_hidden(node),
                world.is_input_blocked(node),
                !world.is_ordering_enabled(node),
            ]
        });
        let one_each = [0, 1, 2, 3].map(|node| [0, 1, 2, 3].map(|flag| flag == node));
        assert_eq!(Vec::from_iter(flags), one_each);
        let (home, mood) = (Some(home), Mood::Calm);
        assert_eq!(*world.get::<Shepherd>(top)?, Shepherd { flock, home, mood });
        // The top's witness is `unloaded`, and the last child's had loaded.
        assert_eq!(logged(), ["load", "mount", "restore", "mount"]);
    }
    Ok(())
}

/// The text of each file in or under a folder that has this extension.
fn texts(folder: &Path, extension: &str) -> Result<String> {
    let mut all = String::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            all += &texts(&path, extension)?;
        } else if path.extension().is_some_and(|own| own == extension) {
            all += &fs::read_to_string(path)?;
        }
    }
    Ok(all)
}

/// What stands between each `opening` and the next quote.
fn quoted<'a>(text: &'a str, opening: &'a str) -> impl Iterator<Item = &'a str> {
    (text.split(opening).skip(1)).filter_map(|rest| Some(rest.split_once('"')?.0))
}

#[test]
fn every_save_name_of_the_library_is_in_a_fixture() -> Result<()> {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let built_in = fs::read_to_string(checkout.join("runtime/src/save/built_in.rs"))?;
    let (_, list) = built_in.split_once("built_in! {").unwrap();
    let mut names = Vec::from_iter(quoted(list, ": \"").map(|name| format!("pleach:{name}")));
    let mut fixtures = texts(&checkout.join("tests/tests/save/fixtures"), "ron")?;
    for addon in fs::read_dir(checkout.join("addons"))? {
        let addon = addon?.path();
        let source = texts(&addon.join("src"), "rs")?;
        let own = quoted(&source, " = \"pleach-").filter(|name| name.contains(':'));
        names.extend(own.map(|name| format!("pleach-{name}")));
        fixtures += &texts(&addon.join("tests"), "ron")?;
    }
    assert!(names.len() >= 49, "{names:?}");
    names.retain(|name| !fixtures.contains(&format!("\"{name}\": ")));
    assert!(names.is_empty(), "add a fixture that holds {names:?}");
    Ok(())
}
