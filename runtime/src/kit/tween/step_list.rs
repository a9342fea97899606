//! The steps and loops of one property, as the calls of a chain put them together.
//!
//! They are kept in one flat list, in the order in which they were written, so nothing recurses to
//! clone or drop them. `then` and `with` differ only in when their second part starts. Joining two lists
//! moves the shorter into the longer, so a chain is cheap to build from either end.

use super::step::{Motion, Step};
use super::timeline::Node;
use super::value::Value;
use crate::Ease;
use std::collections::VecDeque;
use std::ops::Range;

/// No game gets this many seconds into a round, even with the largest `dt` in every frame. Leaving out
/// the loops around longer rounds bounds how deeply loops nest, since each at least doubles the time.
const UNREACHABLE: f64 = 1e50;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Looping {
    Yoyo,
    /// At least twice.
    Repeat(u32),
    Forever,
}

/// Plays the items that follow it in the list.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Loop {
    pub looping: Looping,
    /// The length of a round, which is more than zero.
    pub seconds: f64,
    /// How many items it holds, with those of the loops among them.
    pub len: usize,
    /// How many round numbers the loops inside it use up in one of its rounds.
    pub stride: u64,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Part {
    Step(Step),
    Loop(Loop),
}

#[derive(Clone, Debug)]
pub(super) struct Item {
    pub part: Part,
    /// It starts `delay` seconds after the item that is `back` places before it. If `back` is zero, the
    /// delay counts from the start of the list or of the loop's round.
    pub delay: f64,
    pub back: usize,
    /// The room that playing it needs, so that playing allocates nothing.
    pub node: Node,
}

impl Item {
    fn new(part: Part, delay: f64) -> Self {
        Self {
            part,
            delay,
            back: 0,
            node: Node::NEW,
        }
    }
}

/// A list that is never empty.
#[derive(Clone, Debug)]
pub(super) struct StepList {
    pub items: VecDeque<Item>,
    /// Items that are known to need no curve.
    pub eased: Range<usize>,
    /// How many round numbers its loops use up.
    pub rounds: u64,
}

impl StepList {
    pub fn new(step: Step, delay: f64) -> Self {
        let mut items = VecDeque::with_capacity(2);
        items.push_back(Item::new(Part::Step(step), delay));
        Self {
            items,
            eased: 0..0,
            rounds: 1,
        }
    }

    pub fn delay(&mut self, seconds: f64) {
        self.items[0].delay += seconds;
    }

    /// Gives a curve to each step that has none.
    pub fn ease(&mut self, curve: Ease) {
        let len = self.items.len();
        for index in (0..self.eased.start).chain(self.eased.end..len) {
            #[cfg(test)]
            super::cost::count_visits(1);
            if let Part::Step(step) = &mut self.items[index].part {
                step.ease.get_or_insert(curve);
            }
        }
        self.eased = 0..len;
    }

    /// Adds the items of another list, whose times count from the same start.
    pub fn append(&mut self, mut other: Self) {
        let delay = other.items[0].delay;
        // Counting back from a much later first item would round the delay away.
        if delay < self.items[0].delay {
            let nothing = Step::instant(Motion::By, Value::ZERO);
            self.items[0].delay -= delay;
            self.items[0].back = 1;
            self.push_front(Item::new(Part::Step(nothing), delay));
        }
        other.items[0].delay -= self.items[0].delay;
        other.items[0].back = self.items.len();

        let rounds = self.rounds.max(other.rounds);
        if self.items.len() < other.items.len() {
            std::mem::swap(self, &mut other);
            (other.items.into_iter().rev()).for_each(|item| self.push_front(item));
        } else {
            #[cfg(test)]
            super::cost::count_visits(other.items.len());
            self.items.extend(other.items);
        }
        self.rounds = rounds;
    }

    /// Puts all of it in a loop whose round takes `seconds`, which is more than zero.
    pub fn wrap(&mut self, looping: Looping, seconds: f64) {
        if seconds > UNREACHABLE {
            return;
        }
        let (len, stride) = (self.items.len(), self.rounds);
        if let Looping::Repeat(times) = looping {
            self.rounds = stride.saturating_mul(times.into());
        }
        let header = Loop {
            looping,
            seconds,
            len,
            stride,
        };
        self.push_front(Item::new(Part::Loop(header), 0.0));
    }

    /// The one step that does as much as this list, which must take no time.
    pub fn collapse(&self) -> Step {
        let mut whole = Step::instant(Motion::By, Value::ZERO);
        for item in &self.items {
            if let Part::Step(step) = item.part {
                whole.value = step.end_value(whole.value);
                if step.motion == Motion::To {
                    whole.motion = Motion::To;
                }
            }
        }
        whole
    }

    fn push_front(&mut self, item: Item) {
        #[cfg(test)]
        super::cost::count_visits(1);
        self.items.push_front(item);
        self.eased = self.eased.start + 1..self.eased.end + 1;
    }
}
