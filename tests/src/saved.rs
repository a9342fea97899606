//! The saved types of the fixtures, and what must hold for any file. The tests and the fuzz targets share them.

use pleach::prelude::*;
use pleach::{ActionSet, AnimationClips, Bindings, CellRect, CharacterMover, Handle, InputDevice};
use pleach::{RecordingCanvas, Result, Tile, TouchButton, TouchStick};
use serde::{Deserialize, Serialize};

/// A component with a value of each common form.
#[derive(Component, Debug, PartialEq, Serialize, Deserialize)]
#[component(save = "shepherd", requires(Transform))]
pub struct Shepherd {
    /// Handles within the file, stale or not.
    pub flock: Vec<Entity>,
    /// A handle that may lead out of the file.
    pub home: Option<Entity>,
    /// An enum.
    pub mood: Mood,
}

/// An enum that can nest without end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mood {
    /// A unit variant.
    Calm,
    /// A struct variant.
    Calling {
        /// A key.
        whistle: Key,
    },
    /// A newtype variant.
    Hiding(Box<Mood>),
}

/// A resource.
#[saved(resource = "wool")]
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Wool(pub u64);

/// The event of a button, and the tag of a timer.
#[saved(button = "shear button")]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shear(pub u8);

/// A generic component.
#[saved(component = "shear timer")]
pub type ShearTimer = Timer<Shear>;

/// The actions of the on-screen controls.
#[derive(ActionSet, Clone, Copy)]
#[allow(missing_docs)]
pub enum Steer {
    West,
    East,
    North,
    South,
    CallDog,
}

/// A stick, which the game names.
#[saved(component = "steer stick")]
pub type SteerStick = TouchStick<Steer>;

/// A button, which the game names.
#[saved(component = "steer button")]
pub type SteerButton = TouchButton<Steer>;

/// The data of a tile.
#[saved(tile_data = "grass")]
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Grass(pub u8);

/// The values that a game can save, and that none of the library's components holds.
#[saved(resource = "satchel")]
#[derive(Serialize, Deserialize)]
pub struct Satchel(
    pub AnimationClips,
    pub Handle<Image>,
    pub Tile,
    pub CellRect,
    pub Bindings<Steer>,
    pub InputDevice,
    pub Pointer,
);

/// Drives its node's mover.
#[derive(Component, Serialize, Deserialize)]
#[component(save = "goat")]
pub struct Goat;

#[behavior]
impl Goat {
    fn update(
        &self,
        dt: f32,
        mover: &mut CharacterMover,
        transform: &mut Transform,
        ctx: &mut Ctx,
    ) -> Result<()> {
        mover.move_and_slide(dt, transform, ctx)
    }
}

/// A world with the image `sheep`, of 8 by 4 pixels.
///
/// # Errors
/// Never.
pub fn world_with_art() -> Result<World> {
    let world = World::new();
    world
        .assets()
        .insert("sheep", Image::from_fn(8, 4, |_, _| Color::WHITE)?);
    Ok(world)
}

/// Loads a file. If it is refused the world must be as it was, and otherwise it must play and save again.
///
/// # Panics
/// If that is not so.
pub fn try_file(bytes: &[u8]) -> Result<()> {
    let mut world = world_with_art()?;
    let mut limits = world.limits();
    limits.save_entities = 2000;
    world.set_limits(limits);
    let home = world.spawn(world.root(), NodeKey::new("home"))?;
    world.settle()?;
    let before = world.save_to_bytes(world.root())?;

    if let Err(error) = world.load_from_bytes(world.root(), bytes) {
        assert_eq!(world.save_to_bytes(world.root())?, before, "{error}");
        assert!(world.entity_count() == 1 && world.contains(home), "{error}");
        return Err(error);
    }
    // Hooks may find fault with what was loaded, as with what is spawned.
    for dt in [0.0, 0.3, 7.0] {
        _ = world.update(dt);
    }
    _ = world.render(&mut RecordingCanvas::new(Vec2::splat(100.0)));
    _ = world.settle();
    world.__check_integrity();
    _ = world.save_to_string(world.root());
    Ok(())
}

/// The words of a text, with numbers rounded, since the last bits of a sine differ between platforms.
fn words(text: &str) -> Vec<String> {
    let round = |word: &str| {
        word.parse::<f64>().map_or(word.into(), |number| {
            format!("{}", (number * 1e3).round() + 0.0)
        })
    };
    text.split([' ', ',', '(', ')', '[', ']'])
        .map(round)
        .collect()
}

/// Compares two texts line by line, and their numbers to three places.
///
/// # Panics
/// If they differ.
#[track_caller]
pub fn assert_alike(found: &str, expected: &str) {
    for (found, expected) in found.lines().zip(expected.lines()) {
        assert!(
            words(found) == words(expected),
            "found\n{found}\nexpected\n{expected}"
        );
    }
    assert_eq!(found.lines().count(), expected.lines().count());
}
