//! Changing numbers over time.

mod awaiting;
#[cfg(test)]
mod cost;
mod extras;
mod fault;
mod field;
mod path;
#[cfg(feature = "serde")]
mod saved;
mod setting;
mod step;
mod step_list;
mod target;
mod timeline;
mod track;
mod tweenable;
mod value;

use super::aim::Aim;
use super::clock::{self, Playback};
use crate::engine::Core;
use crate::hooks::LazyMut;
use crate::{
    Component, Ctx, Ease, Entity, Error, HookResult, Opacity, Result, Transform, behavior,
};
use extras::Extras;
use fault::Fault;
use glam::Vec2;
use step::{Motion, Property, Step};
use step_list::Looping;
use target::{Own, Target};
use track::Track;
pub use tweenable::Tweenable;

/// Changes a [`Transform`], an [`Opacity`], a [tint](Self::tint_to), a [camera](Self::pan_to) or
/// [any field](Self::field_to) over time, then sends [`TweenFinished`].
///
/// Say which node it animates:
///
/// - [`on_self`](Self::on_self): the node that it is on. Inserting another tween replaces it. When it is over
///   it stays, doing nothing.
/// - [`on_parent`](Self::on_parent): the parent of that node, alongside any other tweens. It despawns its own
///   node when it is over. Despawn that node to cancel it.
///
/// Without either call, it animates the parent if its node has nothing else but a [`Name`](crate::Name) or a
/// [`NodeKey`](crate::NodeKey), and otherwise its own node. A [script](crate::Script::tween) can play one too.
///
/// Each step starts from wherever the target is. The `_by` steps add to whatever else moves it, and
/// the `_to` steps end exactly on their value. A target that is faded gets an `Opacity` if it has none.
///
/// A duration that is negative, infinite or NaN, a value that is not finite, or a missing component
/// is reported once by the update, and the tween stops.
///
/// ```
/// use pleach::prelude::*;
///
/// let hop = Tween::move_by(Vec2::new(0.0, -20.0), 0.2).ease(Ease::OutQuad).yoyo();
/// let leave = Tween::move_to(Vec2::new(300.0, 0.0), 1.0).with(Tween::fade_to(0.0, 1.0));
///
/// let mut world = World::new();
/// let frog = world.spawn(world.root(), (Transform::IDENTITY, hop.repeat(3).then(leave).on_self()))?;
/// world.update(60.0)?;
/// assert_eq!(world.get::<Transform>(frog)?.position, Vec2::new(300.0, 0.0));
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Component, Clone, Debug)]
#[component(order = Self::ORDER)]
#[must_use = "a tween does nothing until it is spawned or inserted"]
pub struct Tween {
    /// A track for each property that it changes. Most tweens have one, and so allocate nothing.
    first_track: Option<Track>,
    other_tracks: Box<[Track]>,
    extras: Option<Box<Extras>>,
    duration: f64,
    elapsed: f64,
    /// The seconds that have passed and are not yet counted in `elapsed` or by the tracks.
    ahead: f64,
    /// While `ahead` is less than this, no step begins or ends. It stays zero under `on_parent`, and with extras.
    calm: f64,
    /// Whether one of the tracks is for the opacity.
    fades: bool,
    /// The first mistake in the chain, which the first update reports.
    fault: Option<Fault>,
    state: Playback,
    despawns_target: bool,
    aim: Aim,
}

/// The event that the target of a [`Tween`] gets when the whole tween is over.
///
/// A tween that is replaced or despawned before its end sends none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TweenFinished {
    /// The node that has the tween. Its components can still be read.
    pub source: Entity,
}

impl TweenFinished {
    /// The event, for a test to hand to a handler.
    pub fn new(source: Entity) -> Self {
        Self { source }
    }
}

/// # Steps
impl Tween {
    /// Moves to a position in the parent's coordinates.
    pub fn move_to(position: Vec2, seconds: f32) -> Self {
        Self::step(Property::Position, Motion::To, position, seconds)
    }

    /// Moves by an offset in the parent's coordinates.
    pub fn move_by(offset: Vec2, seconds: f32) -> Self {
        Self::step(Property::Position, Motion::By, offset, seconds)
    }

    /// Turns to an angle in radians. The number is taken as it is: from 0 to `TAU` is a whole turn.
    pub fn rotate_to(angle: f32, seconds: f32) -> Self {
        Self::step(
            Property::Rotation,
            Motion::To,
            Vec2::new(angle, 0.0),
            seconds,
        )
    }

    /// Turns by an angle in radians.
    pub fn rotate_by(angle: f32, seconds: f32) -> Self {
        Self::step(
            Property::Rotation,
            Motion::By,
            Vec2::new(angle, 0.0),
            seconds,
        )
    }

    /// Grows or shrinks to a scale on both axes.
    pub fn scale_to(scale: f32, seconds: f32) -> Self {
        Self::stretch_to(Vec2::splat(scale), seconds)
    }

    /// Grows or shrinks to a scale for each axis.
    pub fn stretch_to(scale: Vec2, seconds: f32) -> Self {
        Self::step(Property::Scale, Motion::To, scale, seconds)
    }

    /// Fades to an opacity.
    pub fn fade_to(opacity: f32, seconds: f32) -> Self {
        Self::step(
            Property::Opacity,
            Motion::To,
            Vec2::new(opacity, 0.0),
            seconds,
        )
    }

    /// Changes nothing for a while.
    pub fn wait(seconds: f32) -> Self {
        let is_valid = Error::check_amount("a tween's duration", seconds).is_ok();
        Self {
            first_track: None,
            other_tracks: Box::default(),
            extras: None,
            duration: seconds.into(),
            elapsed: 0.0,
            ahead: 0.0,
            calm: 0.0,
            fades: false,
            fault: (!is_valid).then_some(Fault::Duration(seconds)),
            state: Playback::Unchecked,
            despawns_target: false,
            aim: Aim::Guessed,
        }
    }

    fn step(property: Property, motion: Motion, value: Vec2, seconds: f32) -> Self {
        let mut tween = Self::wait(seconds);
        tween.refuse_if(!value.is_finite(), Fault::NotFinite);
        if motion == Motion::To || value != Vec2::ZERO {
            tween.first_track = Some(Track::new(property, Step::new(motion, value, seconds)));
        }
        tween
    }
}

/// # Putting steps together
///
/// Each of these acts on everything before it in the chain.
impl Tween {
    /// Gives a curve to each step that has none yet. Steps without one are linear.
    pub fn ease(mut self, ease: Ease) -> Self {
        self.restart();
        self.for_all_tracks(|track| track.ease(ease));
        self
    }

    /// Plays another tween after this one.
    pub fn then(mut self, mut next: Self) -> Self {
        next.for_all_tracks(|track| track.delay(self.duration));
        let is_endless = self.is_endless();
        self.duration += next.duration;
        self.merge(next);
        self.refuse_if(is_endless, Fault::StepAfterForever);
        self
    }

    /// Plays another tween at the same time. The pair is over when both are.
    pub fn with(mut self, other: Self) -> Self {
        self.duration = self.duration.max(other.duration);
        self.merge(other);
        self
    }

    /// Waits before it starts.
    pub fn delayed(self, seconds: f32) -> Self {
        Self::wait(seconds).then(self)
    }

    /// Plays forwards, then backwards to where it began, in twice the time.
    pub fn yoyo(self) -> Self {
        self.looped(Looping::Yoyo, 2.0)
    }

    /// Plays this many times in all. Each round starts from where the last one ended.
    pub fn repeat(self, times: u32) -> Self {
        self.looped(Looping::Repeat(times), times.into())
    }

    /// Repeats without end. A round must take some time, and no step can follow.
    pub fn forever(mut self) -> Self {
        self.refuse_if(self.duration == 0.0, Fault::InstantForever);
        let mut tween = self.looped(Looping::Forever, 1.0);
        tween.duration = f64::INFINITY;
        tween
    }

    /// Despawns the target when the whole tween is over, in place of sending [`TweenFinished`].
    pub fn then_despawn(mut self) -> Self {
        self.despawns_target = true;
        self
    }

    /// Animates the parent of its node, whatever else that node holds. That node is despawned at the end.
    pub fn on_parent(mut self) -> Self {
        (self.aim, self.calm) = (Aim::Parent, 0.0);
        self
    }

    /// The same tween, animating the node that it is on, whatever else that has or lacks.
    pub fn on_self(mut self) -> Self {
        self.aim = Aim::OwnNode;
        self
    }

    /// Takes over the steps and the options of another tween.
    fn merge(&mut self, other: Self) {
        self.restart();
        self.despawns_target |= other.despawns_target;
        self.aim = self.aim.max(other.aim);
        self.fault = self.fault.or(other.fault);
        if let Some(extras) = other.extras {
            self.extras().merge(*extras);
        }
        for track in other.first_track.into_iter().chain(other.other_tracks) {
            let own = self.tracks().find(|own| own.property == track.property);
            if let Some(own) = own {
                own.append(track);
            } else if self.first_track.is_none() {
                self.first_track = Some(track);
            } else {
                let mut tracks = std::mem::take(&mut self.other_tracks).into_vec();
                tracks.reserve_exact(1);
                tracks.push(track);
                self.other_tracks = tracks.into();
            }
        }
    }

    fn looped(mut self, looping: Looping, rounds: f64) -> Self {
        self.restart();
        self.refuse_if(self.is_endless(), Fault::LoopAroundForever);
        let (seconds, is_instant) = (self.duration, self.duration == 0.0);
        if self.fault.is_some() {
            self.duration *= rounds;
            return self;
        }
        // Only `forever` may make the duration infinite.
        self.duration = (seconds * rounds).min(1e200);
        match (looping, is_instant) {
            (Looping::Repeat(1), _) => {}
            (Looping::Repeat(0), _) | (Looping::Yoyo, true) => {
                (self.first_track, self.other_tracks, self.extras) = Default::default();
            }
            // Of the steps that take no time, only a `_by` step does more for being repeated.
            (Looping::Repeat(times), true) => self.tracks().for_each(|track| track.multiply(times)),
            _ => self.for_all_tracks(|track| track.wrap(looping, seconds)),
        }
        self
    }

    fn is_endless(&self) -> bool {
        self.duration == f64::INFINITY
    }

    fn refuse_if(&mut self, is_wrong: bool, fault: Fault) {
        self.fault = self.fault.or(is_wrong.then_some(fault));
    }

    #[inline(always)]
    fn tracks(&mut self) -> impl Iterator<Item = &mut Track> {
        self.first_track.iter_mut().chain(&mut self.other_tracks)
    }

    /// Changes its tracks and those of its extras.
    #[inline(always)]
    fn for_all_tracks(&mut self, mut change: impl FnMut(&mut Track)) {
        self.tracks().for_each(&mut change);
        if let Some(extras) = &mut self.extras {
            extras.tracks().for_each(change);
        }
    }

    fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }
}

/// # While it plays
impl Tween {
    /// The seconds that it takes in all, which is infinite if it repeats forever.
    pub fn duration(&self) -> f32 {
        self.duration as f32
    }

    /// Whether it has played to its end.
    pub fn is_finished(&self) -> bool {
        self.state == Playback::Finished
    }

    /// Plays it again, from wherever the target is now.
    pub fn restart(&mut self) {
        (self.elapsed, self.ahead, self.calm) = (0.0, 0.0, 0.0);
        self.state = Playback::Unchecked;
    }

    /// An update in which a step may begin or end, or whose target has to be looked for.
    #[inline(never)]
    fn advance(
        &mut self,
        dt: f32,
        transform: LazyMut<Transform>,
        opacity: LazyMut<Opacity>,
        ctx: &mut Ctx,
    ) -> HookResult {
        let mut target = Target::find(Own { transform, opacity }, self.aim, ctx);
        if self.write_parent_ahead(dt, &mut target) {
            return Ok(());
        }
        let played = self
            .play(dt, &mut target)
            .and_then(|has_finished| match has_finished {
                true => self.announce_end(&target),
                false => Ok(()),
            });
        played.map_err(|error| {
            (self.state, self.calm) = (Playback::Failed, 0.0);
            error.into()
        })
    }

    /// Moves the parent's transform on if no step begins or ends, and says whether that was all to do.
    #[inline(always)]
    fn write_parent_ahead(&mut self, dt: f32, target: &mut Target) -> bool {
        let ahead = self.ahead + f64::from(dt);
        let is_calm = ahead < self.calm && dt > 0.0 && !self.fades && self.other_tracks.is_empty();
        let Some(parent) = target.other.filter(|_| is_calm) else {
            return false;
        };
        if let Some(track) = self
            .first_track
            .as_mut()
            .filter(|track| track.is_stepping())
        {
            let Ok(transform) = target.ctx.get_mut(parent) else {
                return false;
            };
            track.write_ahead_to(ahead, transform);
        }
        self.ahead = ahead;
        true
    }

    /// Returns whether it has finished.
    #[inline(never)]
    fn play(&mut self, dt: f32, target: &mut Target) -> Result<bool> {
        if self.state == Playback::Unchecked {
            self.begin(target)?;
        } else if dt == 0.0 {
            return Ok(false);
        }
        let dt = std::mem::take(&mut self.ahead) + clock::seconds(dt);
        self.elapsed += dt;
        if clock::reached(self.elapsed, self.duration) {
            return self.finish(target).map(|()| true);
        }
        if self.extras.is_some() {
            return self.advance_all(dt, target).map(|()| false);
        }
        let mut calm = clock::deadline(self.duration) - self.elapsed;
        for track in self.tracks() {
            track.advance(dt, target)?;
            calm = calm.min(track.phase_left());
        }
        self.calm = if self.aim == Aim::Parent { 0.0 } else { calm };
        Ok(false)
    }

    /// Moves its tracks and its extras on.
    #[inline(never)]
    fn advance_all(&mut self, dt: f64, target: &mut Target) -> Result<()> {
        let mut tracks = self.first_track.iter_mut().chain(&mut self.other_tracks);
        let mut own = |target: &mut Target| tracks.try_for_each(|track| track.advance(dt, target));
        match &mut self.extras {
            Some(extras) => extras.advance(dt, target, own),
            None => own(target),
        }
    }

    fn begin(&mut self, target: &mut Target) -> Result<()> {
        if let Some(fault) = self.fault {
            return Err(fault.error());
        }
        self.tracks().for_each(Track::rewind);
        if let Some(extras) = &mut self.extras {
            extras.begin(target)?;
        }
        let fades = self
            .tracks()
            .any(|track| track.property == Property::Opacity);
        (self.state, self.fades) = (Playback::Playing, fades);
        Ok(())
    }

    #[cold]
    fn finish(&mut self, target: &mut Target) -> Result<()> {
        self.advance_all(f64::INFINITY, target)?;
        (self.state, self.calm) = (Playback::Finished, 0.0);
        if self.despawns_target {
            target.ctx.despawn(target.entity());
        }
        Ok(())
    }

    /// Sends the event, and despawns a node that was only there to hold the tween.
    #[cold]
    fn announce_end(&self, target: &Target) -> Result<()> {
        let (ctx, source, target) = (&*target.ctx, target.ctx.entity(), target.entity());
        if !self.despawns_target && target != source {
            ctx.despawn(source);
        }
        ctx.send(target, TweenFinished { source })
    }
}

#[behavior]
impl Tween {
    #[inline(always)]
    fn update(
        &mut self,
        dt: f32,
        transform: LazyMut<Transform>,
        opacity: LazyMut<Opacity>,
        ctx: &mut Ctx,
    ) -> HookResult {
        let ahead = self.ahead + f64::from(dt);
        let has_parts = transform.get().is_some() && (!self.fades || opacity.get().is_some());
        if ahead < self.calm && dt > 0.0 && has_parts {
            self.ahead = ahead;
            let mut own = Own { transform, opacity };
            if let Some(track) = &mut self.first_track {
                track.write_ahead(ahead, &mut own, ctx.core);
            }
            if !self.other_tracks.is_empty() {
                write_all_ahead(
                    &mut self.other_tracks,
                    ahead,
                    own.transform,
                    own.opacity,
                    ctx.core,
                );
            }
            return Ok(());
        }
        match self.state {
            Playback::Finished | Playback::Failed => Ok(()),
            Playback::Unchecked | Playback::Playing => self.advance(dt, transform, opacity, ctx),
        }
    }
}

#[inline(never)]
fn write_all_ahead(
    tracks: &mut [Track],
    ahead: f64,
    transform: LazyMut<Transform>,
    opacity: LazyMut<Opacity>,
    core: &Core,
) {
    let mut own = Own { transform, opacity };
    for track in tracks {
        track.write_ahead(ahead, &mut own, core);
    }
}
