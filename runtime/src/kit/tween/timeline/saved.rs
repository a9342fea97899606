//! A timeline in a save: its items and what they remember. The trees are linked anew when it is loaded.

use super::{Item, Landing, Looping, Memory, Node, Part, StepList, Timeline, Value};
use crate::base::{serde_as, serde_fields};

/// Each loop at least doubles the time, so no chain of calls nests them deeper than this.
const MOST_LOOPS: usize = 320;

#[derive(serde::Serialize, serde::Deserialize)]
struct SavedTimeline {
    items: Vec<SavedItem>,
    rounds: u64,
    time: f64,
    origin: Value,
    landing: Option<Landing>,
}

struct SavedItem {
    part: Part,
    delay: f64,
    back: usize,
    memory: Memory,
}

serde_as!(Timeline, SavedTimeline);

serde_fields! {
    SavedItem {
        part: Part,
        delay: f64 = 0.0,
        back: usize = 0,
        memory: Memory = Memory::None => are_both_blank,
    }
}

fn are_both_blank(a: &Memory, b: &Memory) -> bool {
    matches!((a, b), (Memory::None, Memory::None))
}

impl From<&Timeline> for SavedTimeline {
    fn from(timeline: &Timeline) -> Self {
        let Timeline {
            ref list,
            root: _,
            time,
            origin,
            landing,
        } = *timeline;
        let items = list.items.iter().map(
            |&Item {
                 part,
                 delay,
                 back,
                 ref node,
             }| {
                SavedItem {
                    part,
                    delay,
                    back,
                    memory: node.memory,
                }
            },
        );
        Self {
            items: items.collect(),
            rounds: list.rounds,
            time,
            origin,
            landing,
        }
    }
}

impl SavedTimeline {
    fn restore(self) -> Result<Timeline, &'static str> {
        self.check()?;
        let items = self.items.iter().map(
            |&SavedItem {
                 part, delay, back, ..
             }| {
                Item {
                    part,
                    delay,
                    back,
                    node: Node::NEW,
                }
            },
        );
        let mut timeline = Timeline::new(StepList {
            items: items.collect(),
            eased: 0..0,
            rounds: self.rounds,
        });
        timeline.rewind();
        for (item, saved) in timeline.list.items.iter_mut().zip(self.items) {
            item.node.memory = saved.memory;
        }
        (timeline.time, timeline.origin, timeline.landing) = (self.time, self.origin, self.landing);
        Ok(timeline)
    }

    /// Checks all that linking and reading take for granted.
    fn check(&self) -> Result<(), &'static str> {
        let len = self.items.len();
        let is_outside =
            |landing: Option<Landing>| landing.is_some_and(|landing| landing.index as usize >= len);
        if len == 0 || is_outside(self.landing) {
            return Err("a timeline lacks the item that it starts or lands on");
        }
        // Where each loop around the item ends.
        let mut ends = Vec::new();
        for (index, item) in self.items.iter().enumerate() {
            if item.back > index
                || matches!(item.memory, Memory::Place(place) if is_outside(place.done.landing))
            {
                return Err("an item of a timeline refers to one that is not there");
            }
            while ends.pop_if(|end| *end == index).is_some() {}
            let Part::Loop(header) = item.part else {
                continue;
            };
            let room = ends.last().unwrap_or(&len) - index;
            if !(1..room).contains(&header.len) || ends.len() == MOST_LOOPS {
                return Err("a loop of a timeline does not fit in what holds it");
            } else if header.seconds <= 0.0
                || header.seconds.is_nan()
                || matches!(header.looping, Looping::Repeat(0))
            {
                return Err("a loop of a timeline takes no time");
            }
            ends.push(index + 1 + header.len);
        }
        Ok(())
    }
}
