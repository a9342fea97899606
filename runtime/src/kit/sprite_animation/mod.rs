//! Showing the frames of a sprite sheet in turn.

mod awaiting;

use super::AnimationClips;
use super::animation_clip::{Schedule, Schedules};
use super::clock::{self, Playback};
use crate::draw::Sizing;
use crate::hooks::LazyMut;
use crate::{
    Component, Ctx, Entity, Error, HookResult, Rect, Result, Sprite, SpriteSheet, behavior,
};
use glam::Vec4;
use std::any::type_name;

/// Shows frames of a [`SpriteSheet`] in turn, on its node's [`Sprite`]. It plays a list of frames at one
/// rate, or [named clips](AnimationClips) that have their own timing.
///
/// A node that has no sprite gets one when it mounts, which is as large as the frames of whatever
/// sheet is playing until you change its size. Give the node your own to choose the size, anchor or
/// tint. The animation moves on in the `late_update` pass, so a change made by any `update` hook
/// shows in the same frame.
///
/// No frames, a frame that the sheet lacks, or a frame time that is not finite and more than zero is
/// reported once by the update, and the animation stops.
///
/// ```
/// use pleach::prelude::*;
///
/// let sheet = SpriteSheet::new(Image::from_fn(64, 16, |_, _| Color::WHITE)?, 4, 1)?;
/// let mut world = World::new();
/// let flame = world.spawn(world.root(), SpriteAnimation::new(&sheet, 0..4, 0.1))?;
/// world.update(0.25)?;
/// assert_eq!(Some(world.get::<Sprite>(flame)?.source), sheet.frame(2));
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[component(order = Self::ORDER)]
pub struct SpriteAnimation {
    sheet: SpriteSheet,
    frames: Vec<usize>,
    frame_time: f32,
    /// The seconds into this round or, for a clip that ends, since it began.
    elapsed: f64,
    ending: Ending,
    state: Playback,
    shown: Shown,
    speed: f32,
    clips: Option<Schedules>,
    playing: Playing,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Playing {
    Frames,
    /// A clip, by its place in the list.
    Clip(usize),
    /// A name that the constructor did not find, for the update to report.
    Unknown(Box<str>),
}

/// The frame that was last looked up, kept so that most updates need not look again.
#[derive(Clone, Copy, Debug)]
struct Shown {
    source: Rect,
    /// The frame stays for as long as `elapsed` is less than this.
    until: f64,
}

impl Shown {
    const NOTHING: Self = Self {
        source: Rect::new(0.0, 0.0, 0.0, 0.0),
        until: f64::NEG_INFINITY,
    };
}

/// It follows from the rest of the animation, so it makes no two animations differ.
impl PartialEq for Shown {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Ending {
    Loop,
    Hold,
    Despawn,
}

/// The event that a node gets when its [`SpriteAnimation`] has played [once](SpriteAnimation::once), or has
/// come to the end of a clip that does not loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AnimationFinished {
    /// The node that has the animation.
    pub source: Entity,
}

impl AnimationFinished {
    /// The event, for a test to hand to a handler.
    pub fn new(source: Entity) -> Self {
        Self { source }
    }
}

impl SpriteAnimation {
    /// Loops over frames, such as `0..4` or `[0, 1, 0, 2]`, showing each for `frame_time` seconds.
    pub fn new(
        sheet: &SpriteSheet,
        frames: impl IntoIterator<Item = usize>,
        frame_time: f32,
    ) -> Self {
        let mut animation = Self {
            sheet: sheet.clone(),
            frames: Vec::new(),
            frame_time,
            elapsed: 0.0,
            ending: Ending::Loop,
            state: Playback::Unchecked,
            shown: Shown::NOTHING,
            speed: 1.0,
            clips: None,
            playing: Playing::Frames,
        };
        animation.set_frames(frames);
        animation
    }

    /// Starts on one of a sheet's clips, and can [play](Self::play_clip) the others. A name that is not among
    /// them is reported once by the update.
    pub fn from_clips(clips: &AnimationClips, name: impl AsRef<str>) -> Self {
        let (name, sheet, clips) = (name.as_ref(), clips.sheet(), &clips.clips);
        let index = clips.find(name).ok();
        let first = index.and_then(|index| clips.get(index));
        Self {
            clips: Some(clips.clone()),
            playing: index.map_or_else(|| Playing::Unknown(name.into()), Playing::Clip),
            ..Self::new(sheet, [], first.map_or(0.1, Schedule::first_frame_time))
        }
    }

    /// Plays once, stays on the last frame and sends [`AnimationFinished`]. This also holds for each clip that
    /// would loop.
    #[must_use]
    pub fn once(mut self) -> Self {
        self.ending = Ending::Hold;
        self
    }

    /// Plays once and despawns the node.
    #[must_use]
    pub fn then_despawn(mut self) -> Self {
        self.ending = Ending::Despawn;
        self
    }

    /// Starts on other frames of the sheet. If they are the ones that it has, it just carries on, so
    /// this can be called in every update. A single frame is a still pose.
    pub fn play(&mut self, frames: impl IntoIterator<Item = usize> + Clone) {
        if !frames.clone().into_iter().eq(self.frames.iter().copied()) {
            self.set_frames(frames);
            self.playing = Playing::Frames;
            self.restart();
        }
    }

    /// Starts on another clip. If it is on that one it just carries on, or stays at its end, so this can be called
    /// in every update. To play a clip again, [`restart`](Self::restart) it.
    ///
    /// # Errors
    /// If it has no clip of that name. It goes on as it was.
    pub fn play_clip(&mut self, name: impl AsRef<str>) -> Result<()> {
        let name = name.as_ref();
        if self.clip() != Some(name) {
            self.playing = Playing::Clip(self.find_clip(name)?);
            self.frames.clear();
            self.restart();
        }
        Ok(())
    }

    /// The name of the clip that it is on, if it is on one.
    pub fn clip(&self) -> Option<&str> {
        self.schedule().map(Schedule::name)
    }

    /// How many times as fast as usual it plays.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// Makes it play faster or more slowly, as to match a run to the runner's pace. At zero it stands still.
    ///
    /// # Errors
    /// If it is negative or not finite. The old one stays.
    pub fn set_speed(&mut self, speed: f32) -> Result<()> {
        self.speed = Error::check_amount("an animation's speed", speed)?;
        Ok(())
    }

    /// Goes back to the first frame.
    pub fn restart(&mut self) {
        self.elapsed = 0.0;
        self.state = Playback::Unchecked;
        self.shown = Shown::NOTHING;
    }

    /// Changes the seconds for which each frame is shown, and stays on the current one.
    ///
    /// # Errors
    /// If it is not finite and more than zero, or a clip is playing. The old one stays.
    pub fn set_frame_time(&mut self, seconds: f32) -> Result<()> {
        if self.playing != Playing::Frames {
            return Err(Error::other("a clip has its own timing; use `set_speed`"));
        }
        clock::check_period("an animation's frame time", seconds)?;
        if self.elapsed > 0.0 {
            self.elapsed *= f64::from(seconds) / f64::from(self.frame_time);
        }
        self.frame_time = seconds;
        self.shown = Shown::NOTHING;
        Ok(())
    }

    /// The number in the sheet of the frame that it is on.
    pub fn frame(&self) -> usize {
        if let Some(schedule) = self.schedule() {
            let last = self.last_step(schedule).unwrap_or(u64::MAX);
            return schedule.frame(schedule.step_at(self.elapsed).min(last));
        }
        let (turn, _) = clock::split(self.elapsed, f64::from(self.frame_time));
        self.frame_at(turn)
    }

    /// Whether it has played to its end and does not loop.
    pub fn is_finished(&self) -> bool {
        self.state == Playback::Finished
    }

    /// Stops at the first frame that the sheet lacks, so that `0..` is reported and not followed.
    fn set_frames(&mut self, frames: impl IntoIterator<Item = usize>) {
        self.frames.clear();
        for frame in frames {
            self.frames.push(frame);
            if frame >= self.sheet.frame_count() {
                break;
            }
        }
    }

    fn find_clip(&self, name: &str) -> Result<usize> {
        let advice = "the animation has no clips; make it with `SpriteAnimation::from_clips`";
        let clips = self.clips.as_ref().ok_or_else(|| Error::other(advice))?;
        clips.find(name)
    }

    fn schedule(&self) -> Option<&Schedule> {
        match self.playing {
            Playing::Clip(index) => self.clips.as_ref()?.get(index),
            Playing::Frames | Playing::Unknown(_) => None,
        }
    }

    fn last_step(&self, schedule: &Schedule) -> Option<u64> {
        schedule.last_step(self.ending != Ending::Loop)
    }

    fn loops(&self) -> bool {
        match self.schedule() {
            Some(schedule) => self.last_step(schedule).is_none(),
            None => self.ending == Ending::Loop,
        }
    }

    fn check(&self) -> Result<()> {
        if self.schedule().is_some() {
            return Ok(());
        }
        if let Playing::Unknown(name) = &self.playing {
            self.find_clip(name)?;
        }
        clock::check_period("an animation's frame time", self.frame_time)?;
        let Some(&last) = self.frames.last() else {
            return Err(Error::other("an animation needs at least one frame"));
        };
        self.sheet.sprite(last)?;
        Ok(())
    }

    /// The update in which the frame may change.
    #[inline(never)]
    fn advance(&mut self, dt: f32, sprite: LazyMut<Sprite>, ctx: &mut Ctx) -> HookResult {
        self.turn(dt, sprite, ctx).map_err(|error| {
            self.state = Playback::Failed;
            error.into()
        })
    }

    /// Moves through the list of frames. Returns the frame, the time until which it stays, and whether that was
    /// the end.
    fn turn_frames(&mut self, seconds: f64) -> (usize, f64, bool) {
        let frame_time = f64::from(self.frame_time);
        let round = frame_time * self.frames.len() as f64;
        self.elapsed += seconds;
        let has_ended = self.ending != Ending::Loop && clock::reached(self.elapsed, round);
        if has_ended {
            self.elapsed = round;
        } else if self.ending == Ending::Loop {
            (_, self.elapsed) = clock::split(self.elapsed, round);
        }
        let (turn, _) = clock::split(self.elapsed, frame_time);
        let until = (turn * frame_time + clock::deadline(frame_time)).min(clock::deadline(round));
        (self.frame_at(turn), until, has_ended)
    }

    /// The same for a clip, if it is on one. This also sends the clip's events.
    fn turn_clip(&mut self, seconds: f64, ctx: &mut Ctx) -> Result<Option<(usize, f64, bool)>> {
        let Some(schedule) = self.schedule() else {
            return Ok(None);
        };
        let first_new = match self.state {
            Playback::Unchecked => 0,
            _ => schedule.step_at(self.elapsed).saturating_add(1),
        };
        let (last, later) = (self.last_step(schedule), self.elapsed + seconds);
        let reached = schedule.step_at(later);
        let source = ctx.entity();
        for event in schedule.events(source, first_new, reached.min(last.unwrap_or(u64::MAX))) {
            ctx.send(source, event)?;
        }
        let (step, elapsed) = match last {
            None => schedule.wrapped(reached, later),
            Some(last) => (reached.min(last), later.min(schedule.end_of(last))),
        };
        let (frame, until) = (schedule.frame(step), clock::deadline(schedule.end_of(step)));
        self.elapsed = elapsed;
        Ok(Some((
            frame,
            until,
            last.is_some_and(|last| reached > last),
        )))
    }

    fn turn(&mut self, dt: f32, mut sprite: LazyMut<Sprite>, ctx: &mut Ctx) -> Result<()> {
        if self.state == Playback::Unchecked {
            self.check()?;
        }
        let seconds = clock::seconds(dt) * f64::from(self.speed);
        let turned = self.turn_clip(seconds, ctx)?;
        let (frame, until, has_ended) = turned.unwrap_or_else(|| self.turn_frames(seconds));
        self.state = Playback::Playing;
        if has_ended {
            self.state = Playback::Finished;
            let source = ctx.entity();
            if self.ending == Ending::Despawn {
                ctx.despawn(source);
            }
            ctx.send(source, AnimationFinished { source })?;
        }

        let source = self
            .sheet
            .frame(frame)
            .expect("the frames have been checked");
        self.shown = Shown { source, until };
        if !self.is_shown_by(sprite.get()) {
            let sprite = sprite
                .get_mut(ctx.core)
                .ok_or_else(|| Error::MissingComponent {
                    entity: ctx.entity(),
                    component: type_name::<Sprite>(),
                })?;
            self.show(self.shown.source, sprite);
        }
        Ok(())
    }

    /// Goes on with another sheet of the same grid, if `change` gives one.
    pub(super) fn change_sheet(
        &mut self,
        change: impl FnOnce(&SpriteSheet) -> Option<SpriteSheet>,
    ) {
        if let Some(sheet) = change(&self.sheet) {
            (self.sheet, self.shown) = (sheet, Shown::NOTHING);
        }
    }

    /// The sprite for a node that has none.
    pub(super) fn new_sprite(&self) -> Result<Sprite> {
        let mut sprite = self.sheet.sprite(0)?;
        sprite.sizing = Sizing::Animation;
        sprite.source = self.sheet.frame(self.frame()).unwrap_or(sprite.source);
        Ok(sprite)
    }

    fn frame_at(&self, turn: f64) -> usize {
        let frame = self.frames.get(turn as usize).or(self.frames.last());
        frame.copied().unwrap_or_default()
    }

    /// Whether the sprite is up to date. The game may have replaced it since the last update.
    #[inline(always)]
    fn is_shown_by(&self, sprite: Option<&Sprite>) -> bool {
        let corners = |rect: Rect| Vec4::from((rect.min, rect.max));
        sprite.is_some_and(|sprite| {
            corners(sprite.source) == corners(self.shown.source)
                && sprite.image == *self.sheet.image()
        })
    }

    fn show(&self, source: Rect, sprite: &mut Sprite) {
        match sprite.sizing {
            Sizing::Animation if sprite.size == sprite.source.size() => sprite.size = source.size(),
            _ => sprite.sizing = Sizing::Game,
        }
        sprite.source = source;
        if sprite.image != *self.sheet.image() {
            sprite.image = self.sheet.image().clone();
        }
    }
}

#[behavior]
impl SpriteAnimation {
    fn on_mount(&self, sprite: Option<&mut Sprite>, ctx: &mut Ctx) -> Result<()> {
        let Some(sprite) = sprite else {
            return ctx.insert(ctx.entity(), self.new_sprite()?);
        };
        if let Some(source) = self.sheet.frame(self.frame()) {
            self.show(source, sprite);
        }
        Ok(())
    }

    #[inline(always)]
    fn late_update(&mut self, dt: f32, sprite: LazyMut<Sprite>, ctx: &mut Ctx) -> HookResult {
        if matches!(self.state, Playback::Finished | Playback::Failed) {
            return Ok(());
        }
        let later = self.elapsed + f64::from(dt) * f64::from(self.speed);
        if later < self.shown.until && self.is_shown_by(sprite.get()) {
            self.elapsed = later;
            return Ok(());
        }
        self.advance(dt, sprite, ctx)
    }
}

#[cfg(feature = "serde")]
crate::base::serde_fields! {
    SpriteAnimation {
        sheet: SpriteSheet,
        frames: Vec<usize>,
        frame_time: f32,
        elapsed: f64 = 0.0,
        ending: Ending = Ending::Loop,
        state: Playback = Playback::Unchecked,
        speed: f32 = 1.0,
        clips: Option<Schedules> = None,
        playing: Playing = Playing::Frames,
    }
    unsaved { shown: Shown::NOTHING }
    checked by SpriteAnimation::check_saved
}

#[cfg(feature = "serde")]
impl SpriteAnimation {
    /// One that is playing is not checked by its updates, and its sheet may have changed since it was saved.
    fn check_saved(self) -> Result<Self> {
        Error::check_amount("an animation's speed", self.speed)?;
        (self.clips.iter()).try_for_each(|clips| clips.check(&self.sheet))?;
        if self.state == Playback::Playing {
            self.check()?;
            (self.frames.iter()).try_for_each(|&frame| self.sheet.sprite(frame).map(drop))?;
        }
        clock::check_elapsed(self.elapsed, self).map_err(Error::other)
    }
}
