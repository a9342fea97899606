//! Playing the steps of one property.
//!
//! A track holds the one step that is under way, and knows for how long nothing else happens. Most
//! frames need no more. Only a track of several steps has a [`Timeline`], which it reads when a step
//! begins or ends, and in each frame while steps overlap.

use super::step::{Motion, Property, Step};
use super::step_list::{Looping, Part, StepList};
use super::target::{Own, Slot, change_transform};
use super::timeline::{Activity, Timeline};
use super::value::Value;
use crate::engine::Core;
use crate::{Ease, Result, Transform};
use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Phase {
    /// No step has a say in the value, so the target is left alone.
    Idle,
    /// The track's `step` is under way.
    Stepping,
    /// Several steps are under way. The motion is `To` if any of them has that.
    Blending(Motion),
    /// Its only step has ended.
    Done,
}

#[derive(Clone, Debug)]
pub(super) struct Track {
    pub property: Property,
    phase: Phase,
    /// The seconds since the start, or since the last reading of the timeline.
    time: f64,
    /// The phase lasts for as long as `time` is less than this.
    until: f64,
    /// The only step, or the one that the timeline has under way.
    step: Step,
    /// The `time` at which the step starts.
    start: f64,
    /// The value that the step starts from, or in an idle phase the value of the timeline.
    from: Value,
    /// A value that differs from this has been changed by something else.
    written: Vec2,
    steps: Option<Box<Steps>>,
}

/// What a track of several steps needs.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Steps {
    timeline: Timeline,
    /// The track's `from` after the last reading.
    from: Value,
}

/// # Building
impl Track {
    pub fn new(property: Property, step: Step) -> Self {
        Self {
            property,
            phase: Phase::Idle,
            time: 0.0,
            until: 0.0,
            step,
            start: 0.0,
            from: Value::ZERO,
            written: Vec2::ZERO,
            steps: None,
        }
    }

    #[inline]
    pub fn delay(&mut self, seconds: f64) {
        match &mut self.steps {
            None => self.start += seconds,
            Some(steps) => steps.timeline.list.delay(seconds),
        }
    }

    /// Gives a curve to each step that has none.
    #[inline]
    pub fn ease(&mut self, curve: Ease) {
        match &mut self.steps {
            None => self.step.ease = self.step.ease.or(Some(curve)),
            Some(steps) => steps.timeline.list.ease(curve),
        }
    }

    /// Adds the steps of another track of the same property.
    pub fn append(&mut self, other: Self) {
        self.list().append(match other.steps {
            None => StepList::new(other.step, other.start),
            Some(steps) => steps.timeline.list,
        });
    }

    /// Puts all its steps in a loop whose round takes `seconds`, which is more than zero.
    pub fn wrap(&mut self, looping: Looping, seconds: f64) {
        self.list().wrap(looping, seconds);
    }

    /// Repeats steps that take no time.
    pub fn multiply(&mut self, times: u32) {
        let list = self.steps.as_ref().map(|steps| &steps.timeline.list);
        let mut step = list.map_or(self.step, StepList::collapse);
        if step.motion == Motion::By {
            step.value *= f64::from(times);
        }
        *self = Self::new(self.property, step);
    }

    /// Changes each step whose motion is `To`.
    pub fn for_each_to_step(&mut self, mut change: impl FnMut(&mut Step)) {
        let mut visit = |step: &mut Step| {
            if step.motion == Motion::To {
                change(step);
            }
        };
        let Some(steps) = &mut self.steps else {
            return visit(&mut self.step);
        };
        for item in &mut steps.timeline.list.items {
            if let Part::Step(step) = &mut item.part {
                visit(step);
            }
        }
    }

    fn list(&mut self) -> &mut StepList {
        let steps = self.steps.get_or_insert_with(|| {
            Box::new(Steps {
                timeline: Timeline::new(StepList::new(self.step, self.start)),
                from: Value::ZERO,
            })
        });
        &mut steps.timeline.list
    }
}

/// # Playing
impl Track {
    /// Gets ready to play from the start.
    pub fn rewind(&mut self) {
        (self.phase, self.time, self.until) = (Phase::Idle, 0.0, 0.0);
        (self.from, self.written) = (Value::ZERO, Vec2::ZERO);
        if let Some(steps) = &mut self.steps {
            steps.timeline.rewind();
        }
    }

    /// The seconds for which it stays in its phase.
    pub fn phase_left(&self) -> f64 {
        self.until - self.time
    }

    /// Writes the value that it has `ahead` seconds on, which is still in its phase, if it is stepping.
    /// The target is the tween's own node, which has the component.
    #[inline(always)]
    pub fn write_ahead(&mut self, ahead: f64, own: &mut Own, core: &Core) {
        if self.phase == Phase::Stepping {
            let share = self.step.share(self.time + ahead - self.start);
            own.change(
                self.property,
                core,
                #[inline(always)]
                |current| self.value_at(share, current),
            );
        }
    }

    /// As [`write_ahead`](Self::write_ahead), for a stepping track of a part of this transform.
    #[inline(always)]
    pub fn write_ahead_to(&mut self, ahead: f64, transform: &mut Transform) {
        let share = self.step.share(self.time + ahead - self.start);
        change_transform(
            transform,
            self.property,
            #[inline(always)]
            |current| self.value_at(share, current),
        );
    }

    #[inline(always)]
    pub fn is_stepping(&self) -> bool {
        self.phase == Phase::Stepping
    }

    /// The share of the way that its step has covered, if one is under way.
    pub fn share(&self) -> Option<f64> {
        self.is_stepping()
            .then(|| self.step.share(self.time - self.start))
    }

    /// Moves on by `dt` seconds, or to the end if that is infinite.
    #[inline(always)]
    pub fn advance(&mut self, dt: f64, target: &mut impl Slot) -> Result<()> {
        self.time += dt;
        if self.time >= self.until {
            return self.change_phase(target);
        }
        if self.phase == Phase::Stepping {
            let share = self.step.share(self.time - self.start);
            target.change(
                self.property,
                #[inline(always)]
                |current| self.value_at(share, current),
            )?;
        }
        Ok(())
    }

    /// The value to write at a share of the step, given the target's own.
    #[inline(always)]
    fn value_at(&mut self, share: f64, current: Vec2) -> Vec2 {
        if self.step.motion == Motion::By {
            self.from += self.moved(current);
        }
        self.written = self.step.value_at(self.from, share).narrow();
        self.written
    }

    #[inline(never)]
    fn change_phase(&mut self, target: &mut impl Slot) -> Result<()> {
        let current = target.get(self.property)?;
        let value = if self.steps.is_some() {
            self.read_timeline(current)
        } else {
            self.read_only_step(current)
        };
        match value {
            Some(value) => target.change(self.property, |_| value),
            None => Ok(()),
        }
    }

    /// Finds the phase of a track of one step, and returns the value to write, if any.
    fn read_only_step(&mut self, current: Vec2) -> Option<Vec2> {
        let span = self.step.span(self.start);
        if self.time < span.from {
            self.until = span.from;
            return None;
        }
        match self.phase {
            Phase::Done => return None,
            Phase::Idle => (self.from, self.written) = (Value::from(current), current),
            Phase::Stepping | Phase::Blending(_) => {}
        }
        if self.time < span.until {
            (self.phase, self.until) = (Phase::Stepping, span.until);
            return Some(self.value_at(self.step.share(self.time - self.start), current));
        }
        (self.phase, self.until) = (Phase::Done, f64::INFINITY);
        Some(
            self.step
                .end_value(self.from + self.moved(current))
                .narrow(),
        )
    }

    /// Finds the phase of a track of several steps, and returns the value to write, if any.
    fn read_timeline(&mut self, current: Vec2) -> Option<Vec2> {
        let (moved, was_idle) = (self.moved(current), self.phase == Phase::Idle);
        let steps = self.steps.as_mut()?;
        let timeline = &mut steps.timeline;
        match (self.phase, self.step.motion) {
            (Phase::Stepping, Motion::To) | (Phase::Blending(Motion::To), _) => {}
            (Phase::Stepping, Motion::By) => timeline.keep(self.from - steps.from + moved),
            (Phase::Blending(Motion::By), _) => timeline.keep(moved),
            (Phase::Idle | Phase::Done, _) => {
                let value = Value::from(current);
                if !timeline.start_from(value, self.from) && current != self.written {
                    timeline.keep(value - self.from);
                }
            }
        }

        let reading = timeline.read(self.property, self.time);
        (self.time, self.until) = (0.0, reading.lasts);
        match reading.activity {
            Activity::None => (self.phase, self.from) = (Phase::Idle, reading.value),
            Activity::One { step, from, time } => {
                (self.phase, self.step) = (Phase::Stepping, step);
                (self.start, self.from, steps.from) = (-time, from, from);
            }
            Activity::Many(motion) => (self.phase, self.until) = (Phase::Blending(motion), 0.0),
        }
        self.written = reading.value.narrow();
        let stayed_idle = was_idle && self.phase == Phase::Idle;
        (!stayed_idle || self.written != current).then_some(self.written)
    }

    /// How far something else has moved the value since it was last written.
    #[inline(always)]
    fn moved(&self, current: Vec2) -> Value {
        Value::from(current) - Value::from(self.written)
    }
}

#[cfg(feature = "serde")]
crate::base::serde_fields! {
    Track {
        property: Property,
        step: Step,
        start: f64 = 0.0,
        phase: Phase = Phase::Idle,
        time: f64 = 0.0,
        until: f64 = 0.0,
        from: Value = Value::ZERO,
        written: Vec2 = Vec2::ZERO,
        steps: Option<Box<Steps>> = None => are_both_none,
    }
}

#[cfg(feature = "serde")]
pub(super) fn are_both_none<T>(a: &Option<T>, b: &Option<T>) -> bool {
    a.is_none() && b.is_none()
}
