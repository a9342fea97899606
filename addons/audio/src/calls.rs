//! The calls that a world and a hook's context gain.

use crate::pass::{HoldSounds, PlaySounds};
use crate::{Audio, Bus, Sound, Voice, number};
use pleach::{Entity, Error, Result, WorldMut};

/// Gives [`World`](pleach::World) and [`Ctx`](pleach::Ctx) the calls that play sound.
///
/// A sound begins at the end of the frame, or of the first frame in which its clip has loaded. If the file is missing
/// or broken, the [assets](pleach::Assets#failures) report that once, and each sound of it finishes unheard.
pub trait PlaySound: WorldMut {
    /// Plays a sound that belongs to no node, so that no pause or despawn affects it.
    ///
    /// # Errors
    /// If one of its numbers is out of range, it needs a node, or 16,384 sounds are playing. Also as for
    /// [`audio`](Self::audio).
    fn play(&mut self, sound: impl Into<Sound>) -> Result<Voice> {
        start(self, sound.into(), None)
    }

    /// Plays a sound that belongs to a node. It pauses with the node, and stops or [fades](Sound::fade_out) when
    /// that leaves the tree. Moving the node to another parent does not interrupt it.
    ///
    /// # Errors
    /// As for [`play`](Self::play), and if the node is neither in the tree nor has a parent.
    fn play_on(&mut self, node: Entity, sound: impl Into<Sound>) -> Result<Voice> {
        if !self.is_mounted(node) && self.future_parent(node).is_none() {
            return Err(Error::other(format!(
                "cannot play a sound on {node}, which has been despawned or is not in the tree; use `play`"
            )));
        }
        start(self, sound.into(), Some(node))
    }

    /// Loops a piece of music, which fades in over `cross_fade` seconds while the last one fades out. The sound's
    /// own [`fade_in`](Sound::fade_in) applies if it is longer.
    ///
    /// If an asset of that name is the music already, it just goes on.
    ///
    /// # Errors
    /// As for [`play`](Self::play).
    fn play_music(&mut self, sound: impl Into<Sound>, cross_fade: f32) -> Result<Voice> {
        let mut sound = sound.into();
        let fade_in = number::seconds(sound.settings.fade_in)?;
        sound.settings.fade_in = fade_in.max(number::seconds(cross_fade)?);
        sound.source.load(self.assets());
        sound.settings.bus.get_or_insert(Bus::Music);
        if sound.settings.repeat.is_none() {
            sound = sound.looping();
        }
        let name = sound.source.name();
        let is_same = |music: &Voice| name.is_some() && music.state().source.name() == name;
        if let Some(music) = self.audio()?.music().filter(is_same) {
            return Ok(music);
        }
        let voice = self.play(sound)?;
        let music = &mut self.audio()?.music;
        music.outgoing.extend(music.current.replace(voice.clone()));
        music.cross_fade = cross_fade;
        Ok(voice)
    }

    /// Fades the music out over some seconds.
    ///
    /// # Errors
    /// As for [`Voice::fade_out`] and [`audio`](Self::audio).
    fn stop_music(&mut self, seconds: f32) -> Result<()> {
        number::seconds(seconds)?;
        let music = &mut self.audio()?.music;
        let mut voices = music.outgoing.drain(..).chain(music.current.take());
        voices.try_for_each(|voice| voice.fade_out(seconds))
    }

    /// The [`Audio`] resource, which is added if the world has none.
    ///
    /// # Errors
    /// If the running hook has it as a parameter.
    fn audio(&mut self) -> Result<&mut Audio> {
        if let Err(Error::MissingResource { .. }) = self.resource::<Audio>() {
            self.insert_resource(Audio::default());
        }
        self.add_pass::<PlaySounds>();
        self.add_pass::<HoldSounds>();
        self.resource_mut()
    }
}

impl<W: WorldMut + ?Sized> PlaySound for W {}

fn start(
    world: &mut (impl PlaySound + ?Sized),
    mut sound: Sound,
    node: Option<Entity>,
) -> Result<Voice> {
    if let Err(error) = sound.settings.check(node.is_some()) {
        let name = sound
            .source
            .name()
            .map_or("a clip".into(), |name| format!("`{name}`"));
        return Err(Error::other(format!("cannot play {name}: {error}")));
    }
    sound.source.load(world.assets());
    world.audio()?.add(sound, node)
}
