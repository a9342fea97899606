//! Many small pictures that fly and fade, as one node.
//!
//! A particle holds only what it was born with. Its place, size and colour are worked out from its age when it is
//! drawn, so an update touches only the newborn, and no frame rate changes the picture.

mod draw;
mod effect;
mod pool;
mod settings;

use glam::{Affine2, Vec2};

use super::clock::{self, Playback};
use crate::base::random::Noise;
use crate::{
    Canvas, Component, Ctx, Entity, Error, Result, SpriteSheet, Transform, WorldView, behavior,
};
use effect::{Effect, Look};
use pool::Pool;

/// Emits and draws particles. They are not nodes: they have no hooks, and nothing picks or hits them.
///
/// Start with [`burst`](Self::burst) or [`stream`](Self::stream), and change the defaults: white circles 4 units
/// wide, which fly every way at 50 to 100 units a second, for a second. They leave from the node, turned and scaled
/// with it, and then stay behind when it moves. A [`Blend`](crate::Blend), [`Tint`](crate::Tint) or
/// [`Opacity`](crate::Opacity) acts on them all.
///
/// It moves on in the `late_update` pass. A setting that makes no sense is reported once by the update, and the
/// node then emits nothing.
///
/// ```
/// use pleach::{Particles, prelude::*};
///
/// let sparks = Particles::burst(40)
///     .speed(80.0..=200.0)
///     .lifetime(0.3..=0.6)
///     .gravity(Vec2::Y * 400.0)
///     .color_over_life([Color::YELLOW, Color::RED.with_alpha(0.0)])
///     .then_despawn();
///
/// let mut world = World::new();
/// let sparks = world.spawn(world.root(), (sparks, Transform::at(160.0, 90.0)))?;
/// world.update(0.1)?;
/// assert_eq!(world.get::<Particles>(sparks)?.count(), 40);
/// world.update(0.5)?;
/// assert!(!world.contains(sparks));
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[component(order = Self::ORDER, requires(Transform))]
#[must_use = "particles do nothing until they are spawned or inserted"]
pub struct Particles {
    effect: Effect,
    /// The particles in a second of the stream.
    rate: f32,
    /// The seconds for which the stream still runs.
    remaining: f64,
    /// The bursts that the next update emits: where, and how many.
    bursts: Vec<(Vec2, u32)>,
    seed: Option<u64>,
    prewarm: bool,
    despawns: bool,
    state: Playback,
    /// How far the stream is towards its next particle.
    owed: f64,
    /// How many particles the stream and the bursts have each emitted.
    stream_total: u64,
    burst_total: u64,
    pool: Pool,
    /// The emitter's place after the last update, if it was emitting.
    last_place: Option<Affine2>,
}

impl Particles {
    /// The most that one node may have alive. A stream or a burst that could exceed it is an error.
    pub const MAX_COUNT: usize = 1 << 20;

    /// Emits this many in its first update. With 0, it waits for [`emit`](Self::emit).
    pub fn burst(count: u32) -> Self {
        let mut particles = Self::stream(0.0);
        particles.emit(count);
        particles
    }

    /// Emits this many in every second.
    pub fn stream(rate: f32) -> Self {
        Self {
            effect: Effect::default(),
            rate,
            remaining: f64::INFINITY,
            bursts: Vec::new(),
            seed: None,
            prewarm: false,
            despawns: false,
            state: Playback::Unchecked,
            owed: 0.0,
            stream_total: 0,
            burst_total: 0,
            pool: Pool::default(),
            last_place: None,
        }
    }

    /// Emits a burst in the next update.
    pub fn emit(&mut self, count: u32) {
        self.emit_at(Vec2::ZERO, count);
    }

    /// Emits a burst from a point in the node's coordinates, so that one node can serve a whole level. If the point
    /// is not finite, the update reports that and leaves the burst out.
    pub fn emit_at(&mut self, point: Vec2, count: u32) {
        if count > 0 && self.state != Playback::Failed {
            self.bursts.push((point, count));
        }
    }

    /// How many its stream emits in a second.
    pub fn rate(&self) -> f32 {
        self.rate
    }

    /// Changes how many its stream emits in a second. At zero it stops, and those that are alive fly on.
    ///
    /// # Errors
    /// If it is negative or not finite, or could exceed [`MAX_COUNT`](Self::MAX_COUNT). The old one stays.
    pub fn set_rate(&mut self, rate: f32) -> Result<()> {
        self.check_rate(rate)?;
        self.rate = rate;
        Ok(())
    }

    /// Counts those that are alive.
    pub fn count(&self) -> usize {
        self.pool.alive().count()
    }

    /// Removes them all at once. A stream goes on from wherever the node is at the next update, so call this when
    /// you teleport the node, or the stream is spread along the way.
    pub fn clear(&mut self) {
        self.last_place = None;
        self.bursts.clear();
        self.pool.clear();
    }

    /// Goes on with another sheet of the same frames, if `change` gives one.
    pub(super) fn change_sheet(
        &mut self,
        change: impl FnOnce(&SpriteSheet) -> Option<SpriteSheet>,
    ) {
        if let Look::Frames(sheet, _) = &mut self.effect.look
            && let Some(new) = change(sheet)
        {
            *sheet = new;
        }
    }

    /// The most that a stream has alive.
    fn streaming(&self, rate: f32) -> f64 {
        f64::from(rate) * f64::from(self.effect.longest_life())
    }

    fn check_rate(&self, rate: f32) -> Result<()> {
        Error::check_amount("the rate of particles", rate)?;
        check_count(self.streaming(rate))
    }

    fn check(&self) -> Result<()> {
        self.effect.check()?;
        if self.remaining != f64::INFINITY {
            Error::check_amount("the duration of a stream", self.remaining as f32)?;
        }
        self.check_rate(self.rate)
    }

    fn is_emitting(&self) -> bool {
        self.rate > 0.0 && self.remaining > 0.0 || !self.bursts.is_empty()
    }

    /// From the node's coordinates to those in which the particles fly.
    fn place(&self, node: Entity, world: &WorldView) -> Result<Affine2> {
        match self.effect.local {
            true => Ok(Affine2::IDENTITY),
            false => world.world_transform(node),
        }
    }

    /// Emits the stream of the last `seconds`, in which the emitter has gone from one place to another. It ran for
    /// the first `running` of them. Each particle is born at its own moment, and those that would be dead by now
    /// are only counted.
    fn run_stream(&mut self, seconds: f64, running: f64, from: Affine2, to: Affine2) {
        let rate = f64::from(self.rate);
        if rate == 0.0 {
            return;
        }
        let longest = f64::from(self.effect.longest_life());
        let total = self.owed + running * rate;
        // A particle that is due at the end of the step must not be put off by a rounding error in `dt`.
        let due = (total + 1e-3).floor();
        let since_last = seconds - running + (total - due) / rate;
        let recent = due.min(((longest - since_last) * rate).ceil().max(0.0)) as u64;
        self.owed = total - due;
        self.stream_total = self.stream_total.wrapping_add(due as u64);

        self.pool.make_room(self.streaming(self.rate));
        for back in (0..recent).rev() {
            let age = (since_last + back as f64 / rate).max(0.0);
            let earlier = if age > 0.0 {
                (age / seconds).min(1.0) as f32
            } else {
                0.0
            };
            let mut place = to;
            place.matrix2 += (from.matrix2 - to.matrix2) * earlier;
            place.translation += (from.translation - to.translation) * earlier;
            let index = self.stream_total.wrapping_sub(back + 1);
            let noise = Noise::new(self.seed.unwrap_or_default(), index);
            self.pool.add(&self.effect, noise, &place, age);
        }
    }

    /// Emits the bursts that were asked for, as of the start of the step.
    fn run_bursts(&mut self, seconds: f64, place: Affine2) -> Result<()> {
        let asked: f64 = self.bursts.iter().map(|burst| f64::from(burst.1)).sum();
        let bursts = self.bursts.drain(..);
        if asked > 0.0 && asked + self.pool.len() as f64 > Self::MAX_COUNT as f64 {
            self.pool.sweep();
            check_count(asked + self.pool.len() as f64)?;
        }
        let mut outcome = Ok(());
        for (point, count) in bursts {
            let place = place * Affine2::from_translation(point);
            if !place.is_finite() {
                outcome = Err(Error::other(format!(
                    "particles must be emitted at a finite point, not {point}"
                )));
                continue;
            }
            for _ in 0..count {
                // Bursts count down, so that they never meet the numbers of the stream.
                let noise = Noise::new(self.seed.unwrap_or_default(), !self.burst_total);
                self.pool.add(&self.effect, noise, &place, seconds);
                self.burst_total = self.burst_total.wrapping_add(1);
            }
        }
        outcome
    }
}

fn check_count(count: f64) -> Result<()> {
    if count > Particles::MAX_COUNT as f64 {
        return Err(Error::other(format!(
            "one node can have {} particles, but this would make {count:.0}",
            Particles::MAX_COUNT
        )));
    }
    Ok(())
}

#[behavior]
impl Particles {
    fn on_mount(&mut self, node: Entity, ctx: &Ctx) -> Result<()> {
        let own = u64::from(node.generation.get()) << 32 | node.index().get() as u64;
        self.seed.get_or_insert(own);
        self.last_place = Some(self.place(node, ctx)?).filter(Affine2::is_finite);
        Ok(())
    }

    fn late_update(&mut self, dt: f32, node: Entity, ctx: &mut Ctx) -> Result<()> {
        match self.state {
            Playback::Failed => return Ok(()),
            Playback::Unchecked => {
                self.state = Playback::Failed;
                self.check()?;
                self.state = Playback::Playing;
            }
            Playback::Playing | Playback::Finished => {}
        }
        let (seconds, mut outcome) = (clock::seconds(dt), Ok(()));
        let mut place = self
            .is_emitting()
            .then(|| self.place(node, ctx))
            .transpose()?;
        if place.take_if(|place| !place.is_finite()).is_some() {
            self.bursts.clear();
            outcome = Err(Error::other(
                "particles cannot be emitted while their `Transform`, or one above it, is infinite or NaN",
            ));
        }
        let before = std::mem::replace(&mut self.last_place, place).or(place);
        if let Some(before) = before.filter(|_| std::mem::take(&mut self.prewarm)) {
            let longest = self.effect.longest_life().into();
            self.run_stream(longest, longest, before, before);
        }
        self.pool.advance(seconds, &self.effect);
        if let Some((before, place)) = before.zip(place) {
            outcome = self.run_bursts(seconds, place);
            self.run_stream(seconds, seconds.min(self.remaining), before, place);
        }
        self.remaining = (self.remaining - seconds).max(0.0);
        if self.despawns && !self.is_emitting() && self.pool.is_over() {
            ctx.despawn(node);
        }
        outcome
    }

    fn render(&self, canvas: &mut dyn Canvas, node: Entity, world: &WorldView) -> Result<()> {
        if self.pool.len() > 0 && self.state == Playback::Playing {
            let to_canvas = canvas.state().transform() * self.place(node, world)?.inverse();
            draw::draw(&self.pool, &self.effect, to_canvas, canvas);
        }
        Ok(())
    }
}

#[cfg(feature = "serde")]
crate::base::serde_fields! {
    Particles {
        effect: Effect = Effect::default(),
        rate: f32 = 0.0,
        remaining: f64 = f64::INFINITY,
        bursts: Vec<(Vec2, u32)> = Vec::new(),
        seed: Option<u64> = None,
        prewarm: bool = false,
        despawns: bool = false,
        state: Playback = Playback::Unchecked,
        owed: f64 = 0.0,
        stream_total: u64 = 0,
        burst_total: u64 = 0,
        pool: Pool = Pool::default(),
    }
    unsaved { last_place: None }
    checked by |particles: Particles| match particles.state {
        Playback::Playing | Playback::Finished => particles.check().map(|()| particles),
        Playback::Unchecked | Playback::Failed => Ok(particles),
    }
}
