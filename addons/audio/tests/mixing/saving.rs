//! Files of save format 1, which every release must open. They are never written again: a new field gets a new file.

use crate::support::*;
use pleach::prelude::*;
use pleach_audio::{Bus, Sound, Speaker};

/// The sounds that the files hold.
fn sounds() -> [Sound; 2] {
    let brook = Sound::new("brook")
        .bus(Bus::Music)
        .volume(0.75)
        .pitch(1.5)
        .pan(-0.25)
        .vary_volume(0.125)
        .vary_pitch(0.0625)
        .fade_in(0.01)
        .fade_out(2.0)
        .start_at(0.1)
        .looping_between(0.2, 0.4)
        .follow_time_scale()
        .at(Vec2::new(3.0, 4.0), 400.0);
    [brook, Sound::new("brook").looping()]
}

#[test]
fn stored_speakers_keep_their_settings_and_play() -> pleach::Result<()> {
    for file in [
        &include_bytes!("fixtures/format-1.ron")[..],
        include_bytes!("fixtures/format-1.bin"),
    ] {
        let mut stage = Stage::new();
        let world = &mut stage.world;
        world.assets().insert("brook", level(1.0));
        let top = world.load_from_bytes(world.root(), file)?;
        world.settle()?;
        // A clone has the sound, and no voice.
        let found = world
            .children(top)
            .map(|node| world.get::<Speaker>(node).cloned());
        let found = found.collect::<Result<Vec<_>, _>>()?;
        assert_eq!(
            format!("{found:?}"),
            format!("{:?}", sounds().map(Speaker::new))
        );
        // The first is too far from the middle of the screen to be heard.
        assert_near(stage.settled(), [0.25; 2], 1e-3);
    }
    Ok(())
}
