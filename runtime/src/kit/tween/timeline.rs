//! The value that a list gives its property at any time.
//!
//! Items apply in the order of the list. One that has not begun changes nothing, and one that has ended
//! makes a fixed [`Change`]. Before the first frame, the items of the list and those of each loop are
//! linked into balanced trees, whose nodes sum up such changes. A reading then visits only the items
//! that are under way, or that began or ended since the last one, and their ancestors.
//!
//! What something else does to the property is kept as an offset from where the last `To` step landed.
//! So it lasts until the next such step, and a yoyo that started from it comes back to it.

#[cfg(feature = "serde")]
mod saved;

use super::step::{Motion, Property, Span, Step};
use super::step_list::{Item, Loop, Looping, Part, StepList};
use super::value::Value;
use crate::kit::clock;
use std::f64::consts::TAU;

/// One playing of a `To` step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Landing {
    index: u32,
    /// Tells the rounds of the loops around it apart.
    round: u64,
}

/// What items that have ended do to a value: they add to it, or after a landing replace it.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Change {
    landing: Option<Landing>,
    value: Value,
}

impl Change {
    const NONE: Self = Self {
        landing: None,
        value: Value::ZERO,
    };

    fn then(self, next: Self) -> Self {
        match next.landing {
            Some(_) => next,
            None => Self {
                value: self.value + next.value,
                ..self
            },
        }
    }

    /// This change, made in each of `count` rounds of which the last has the number `last_round`.
    fn times(mut self, count: f64, last_round: u64) -> Self {
        match &mut self.landing {
            _ if count == 0.0 => return Self::NONE,
            Some(landing) => landing.round = landing.round.wrapping_add(last_round),
            None => self.value *= count,
        }
        self
    }
}

/// The change that some items make for as long as none of them is under way.
#[derive(Clone, Copy, Debug)]
struct Rest {
    change: Change,
    during: Span,
}

impl Rest {
    const EMPTY: Self = Self {
        change: Change::NONE,
        during: Span::ALWAYS,
    };

    fn then(self, next: Self) -> Self {
        Self {
            change: self.change.then(next.change),
            during: self.during.intersection(next.during),
        }
    }
}

/// When some items are under way, and what they have done afterwards.
#[derive(Clone, Copy, Debug)]
struct Summary {
    span: Span,
    outcome: Change,
}

impl Summary {
    const EMPTY: Self = Self {
        span: Span::NEVER,
        outcome: Change::NONE,
    };

    fn then(self, next: Self) -> Self {
        Self {
            span: self.span.union(next.span),
            outcome: self.outcome.then(next.outcome),
        }
    }

    /// What they have done, if they have all ended or none has begun.
    fn rest_at(&self, time: f64) -> Option<Rest> {
        let (change, during) = if time >= self.span.until {
            (self.outcome, Span::new(self.span.until, f64::INFINITY))
        } else if time < self.span.from {
            (Change::NONE, Span::new(f64::NEG_INFINITY, self.span.from))
        } else {
            return None;
        };
        Some(Rest { change, during })
    }
}

type Link = Option<u32>;

/// An item's place in its tree, and how far it has come.
#[derive(Clone, Debug)]
pub(super) struct Node {
    /// In the time of the list, or of the loop's round.
    start: f64,
    earlier: Link,
    later: Link,
    /// The tree of a loop's items.
    body: Link,
    subtree: Summary,
    /// The subtree at the last reading that found nothing under way in it.
    last_rest: Option<Rest>,
    /// For a `To` step, how far something else moved the value after it landed in this round. For an
    /// endless loop, see [`Place`].
    memory: Memory,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Memory {
    None,
    Offset { round: u64, by: Value },
    Place(Place),
}

/// An endless loop keeps its own time, so that it still moves after a `dt` that dwarfs all later ones.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Place {
    /// What the finished rounds did.
    done: Change,
    round: u64,
    time: f64,
}

impl Node {
    pub const NEW: Self = Self {
        start: 0.0,
        earlier: None,
        later: None,
        body: None,
        subtree: Summary::EMPTY,
        last_rest: None,
        memory: Memory::None,
    };

    fn offset_in(&self, wanted: u64) -> Value {
        match self.memory {
            Memory::Offset { round, by } if round == wanted => by,
            _ => Value::ZERO,
        }
    }
}

/// The steps that are under way and have a say in the value.
#[derive(Clone, Copy, Debug)]
pub(super) enum Activity {
    None,
    /// The value is `step.value_at(from, step.share(time))`. If the step plays backwards, its seconds and
    /// the time are negative.
    One {
        step: Step,
        from: Value,
        time: f64,
    },
    /// The motion is `To` if any of them has that.
    Many(Motion),
}

impl Activity {
    pub fn motion(&self) -> Option<Motion> {
        match *self {
            Self::None => None,
            Self::One { step, .. } => Some(step.motion),
            Self::Many(motion) => Some(motion),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    pub value: Value,
    pub activity: Activity,
    /// The seconds for which no step begins or ends.
    pub lasts: f64,
    landing: Option<Landing>,
}

#[derive(Clone, Debug)]
pub(super) struct Timeline {
    pub list: StepList,
    root: Link,
    time: f64,
    /// The value that the list starts from.
    origin: Value,
    /// The last landing before the last reading.
    landing: Option<Landing>,
}

impl Timeline {
    pub fn new(list: StepList) -> Self {
        Self {
            list,
            root: None,
            time: 0.0,
            origin: Value::ZERO,
            landing: None,
        }
    }

    /// Goes back to the start, and links the items.
    pub fn rewind(&mut self) {
        let items = self.list.items.make_contiguous();
        for index in 0..items.len() {
            let Item { delay, back, .. } = items[index];
            items[index].node = Node::NEW;
            items[index].node.start = items[index - back].node.start + delay;
        }
        self.root = link_all(items, 0, items.len());
        (self.time, self.origin, self.landing) = (0.0, Value::ZERO, None);
    }

    /// Keeps a change that something else has made since the last reading.
    pub fn keep(&mut self, moved: Value) {
        match self.landing {
            // It could never be taken off again.
            _ if !moved.is_finite() => {}
            None => self.origin += moved,
            Some(Landing { index, round }) => {
                let node = &mut self.list.items[index as usize].node;
                let by = node.offset_in(round) + moved;
                node.memory = Memory::Offset { round, by };
            }
        }
    }

    /// Starts from this value, if the list has so far left the property as it found it. Returns
    /// whether it has.
    pub fn start_from(&mut self, value: Value, last_reading: Value) -> bool {
        let is_untouched = self.landing.is_none() && last_reading == self.origin;
        if is_untouched {
            self.origin = value;
        }
        is_untouched
    }

    /// Reads the value `dt` seconds after the last reading. An infinite `dt` goes to the end.
    pub fn read(&mut self, property: Property, dt: f64) -> Reading {
        self.time += dt;
        let mut reader = Reader {
            items: self.list.items.make_contiguous(),
            property,
            dt,
            reading: Reading {
                value: self.origin,
                activity: Activity::None,
                lasts: f64::INFINITY,
                landing: None,
            },
        };
        let now = Moment {
            time: self.time,
            round: 0,
            is_backwards: false,
        };
        reader.visit(self.root, now);
        self.landing = reader.reading.landing;
        reader.reading
    }
}

/// Links the items in `first..end` into a tree, and those inside each loop into a tree of their own.
fn link_all(items: &mut [Item], mut first: usize, end: usize) -> Link {
    let siblings = std::iter::successors(Some(first), |&index| {
        Some(next_sibling(items, index)).filter(|&next| next < end)
    });
    let count = siblings.count();
    link(items, &mut first, count)
}

fn next_sibling(items: &[Item], index: usize) -> usize {
    match items[index].part {
        Part::Step(_) => index + 1,
        Part::Loop(header) => index + 1 + header.len,
    }
}

/// Links `count` siblings from `next` on, and leaves `next` after them.
fn link(items: &mut [Item], next: &mut usize, count: usize) -> Link {
    if count == 0 {
        return None;
    }
    let earlier = link(items, next, count / 2);
    let index = *next;
    *next = next_sibling(items, index);
    if *next > index + 1 {
        items[index].node.body = link_all(items, index + 1, *next);
    }
    let later = link(items, next, (count - 1) / 2);
    join(items, earlier, index, later);
    Some(index as u32)
}

fn join(items: &mut [Item], earlier: Link, index: usize, later: Link) {
    let subtree = (subtree(items, earlier).then(summary(items, index))).then(subtree(items, later));
    let node = &mut items[index].node;
    (node.earlier, node.later, node.subtree) = (earlier, later, subtree);
}

fn subtree(items: &[Item], root: Link) -> Summary {
    root.map_or(Summary::EMPTY, |root| items[root as usize].node.subtree)
}

/// The summary of one item, whose body must be linked if it is a loop.
fn summary(items: &[Item], index: usize) -> Summary {
    let Item { part, node, .. } = &items[index];
    let header = match part {
        Part::Loop(header) => header,
        Part::Step(step) => {
            let index = index as u32;
            let landing = (step.motion == Motion::To).then_some(Landing { index, round: 0 });
            let value = step.value;
            return Summary {
                span: step.span(node.start),
                outcome: Change { landing, value },
            };
        }
    };
    let (rounds, outcome) = match header.looping {
        Looping::Yoyo => (2.0, Change::NONE),
        Looping::Forever => (f64::INFINITY, Change::NONE),
        Looping::Repeat(times) => {
            let last = header.stride.wrapping_mul(u64::from(times) - 1);
            let round = subtree(items, node.body).outcome;
            (times.into(), round.times(times.into(), last))
        }
    };
    let span = Span::new(node.start, node.start + rounds * header.seconds);
    Summary { span, outcome }
}

/// A time as the items of one tree see it.
#[derive(Clone, Copy)]
struct Moment {
    time: f64,
    round: u64,
    is_backwards: bool,
}

struct Reader<'a> {
    items: &'a mut [Item],
    property: Property,
    dt: f64,
    reading: Reading,
}

impl Reader<'_> {
    /// Applies the items of a subtree. If none is under way, it returns what they did.
    fn visit(&mut self, root: Link, now: Moment) -> Option<Rest> {
        let Some(index) = root.map(|root| root as usize) else {
            return Some(Rest::EMPTY);
        };
        #[cfg(test)]
        super::cost::count_visits(1);
        let node = &self.items[index].node;
        let (earlier, later) = (node.earlier, node.later);
        let last_rest = node.last_rest.filter(|rest| rest.during.contains(now.time));
        if let Some(rest) = node.subtree.rest_at(now.time).or(last_rest) {
            self.apply_rest(rest, now);
            return Some(rest);
        }
        let earlier = self.visit(earlier, now);
        let own = self.play(index, now);
        let later = self.visit(later, now);
        let rest = earlier?.then(own?).then(later?);
        self.items[index].node.last_rest = Some(rest);
        Some(rest)
    }

    /// Applies one item. If it is not under way, it returns what it did.
    fn play(&mut self, index: usize, now: Moment) -> Option<Rest> {
        let summary = summary(self.items, index);
        if let Some(rest) = summary.rest_at(now.time) {
            self.apply_rest(rest, now);
            return Some(rest);
        }
        self.holds_during(summary.span, now);
        let time = now.time - self.items[index].node.start;
        let now = Moment { time, ..now };
        match self.items[index].part {
            Part::Step(step) => self.play_step(index, step, now),
            Part::Loop(header) => {
                let within = self.enter_loop(index, header, now);
                self.visit(self.items[index].node.body, within);
            }
        }
        None
    }

    fn play_step(&mut self, index: usize, mut step: Step, now: Moment) {
        // A yoyo takes a step back from where its target is, which may not be where it landed.
        step.value += self.items[index].node.offset_in(now.round);
        let (from, mut time) = (self.reading.value, now.time);
        self.reading.value = step.value_at(from, step.share(time));
        if now.is_backwards {
            (step.seconds, time) = (-step.seconds, -time);
        }
        self.reading.activity = match self.reading.activity.motion() {
            None => Activity::One { step, from, time },
            Some(Motion::To) => Activity::Many(Motion::To),
            Some(Motion::By) => Activity::Many(step.motion),
        };
    }

    /// Applies the finished rounds of a loop, and returns the moment in the current one.
    fn enter_loop(&mut self, index: usize, header: Loop, now: Moment) -> Moment {
        let Loop {
            seconds, stride, ..
        } = header;
        let each = subtree(self.items, self.items[index].node.body).outcome;
        let (place, end) = match header.looping {
            Looping::Yoyo => {
                let is_returning = now.time >= seconds;
                let leg = if is_returning { seconds } else { 0.0 };
                self.holds_during(Span::new(leg, leg + seconds), now);
                return Moment {
                    time: now.time.min(2.0 * seconds - now.time).max(0.0),
                    is_backwards: now.is_backwards != is_returning,
                    ..now
                };
            }
            Looping::Repeat(times) => {
                let count = (now.time / seconds).floor().min(f64::from(times - 1));
                let round = stride.wrapping_mul(count as u64);
                let done = each.times(count, round.wrapping_sub(stride));
                let time = (now.time - count * seconds).max(0.0);
                (Place { done, round, time }, seconds)
            }
            Looping::Forever => {
                let place = self.go_round(index, header, each, now.time);
                (place, clock::deadline(seconds))
            }
        };
        self.apply(place.done, now.round);
        let within = Moment {
            time: place.time,
            round: now.round.wrapping_add(place.round),
            ..now
        };
        self.holds_during(Span::new(0.0, end), within);
        within
    }

    /// Moves an endless loop on, or starts it at `time`.
    fn go_round(&mut self, index: usize, header: Loop, each: Change, time: f64) -> Place {
        let memory = &mut self.items[index].node.memory;
        let (mut done, mut round, time) = match *memory {
            Memory::Place(place) => (place.done, place.round, place.time + self.dt),
            _ => (Change::NONE, 0, time),
        };
        let (count, time) = clock::split(time, header.seconds);
        if count > 0.0 {
            // Only this round and the one before it need numbers of their own.
            round = round.wrapping_add(header.stride.wrapping_mul(count.min(2.0) as u64));
            done = done.then(each.times(count, round.wrapping_sub(header.stride)));
            // Whole turns are dropped before an angle grows too large for an `f32` to show small steps.
            if self.property == Property::Rotation && done.value.x.abs() > 256.0 * TAU {
                done.value.x %= TAU;
            }
        }
        let place = Place { done, round, time };
        *memory = Memory::Place(place);
        place
    }

    fn apply_rest(&mut self, rest: Rest, now: Moment) {
        self.apply(rest.change, now.round);
        self.holds_during(rest.during, now);
    }

    fn apply(&mut self, change: Change, round: u64) {
        let reading = &mut self.reading;
        if let Some(mut landing) = change.landing {
            landing.round = landing.round.wrapping_add(round);
            let offset = (self.items[landing.index as usize].node).offset_in(landing.round);
            reading.value = change.value + offset;
            (reading.landing, reading.activity) = (Some(landing), Activity::None);
            return;
        }
        reading.value += change.value;
        if let Activity::One { step, from, .. } = &mut reading.activity {
            *from += change.value;
            if step.motion == Motion::To {
                step.value += change.value;
            }
        }
    }

    /// Notes that the reading is good only until the time leaves a span.
    fn holds_during(&mut self, span: Span, now: Moment) {
        let left = if now.is_backwards {
            now.time - span.from
        } else {
            span.until - now.time
        };
        self.reading.lasts = self.reading.lasts.min(left);
    }
}
