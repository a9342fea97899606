use std::collections::BTreeMap;

use pleach_harness::scripts::containers::Container;

use crate::boxed::sort::Sorter;

#[derive(Clone, Copy)]
struct Link {
    previous: u32,
    next: u32,
    priority: i32,
}

/// A ring of links kept in the children's own records. It remembers the last child of each
/// priority that it has had to look for, or every insertion would be a walk.
pub struct LinkedList {
    /// By id, and then the link that closes the ring.
    links: Vec<Link>,
    ring: u32,
    lasts: BTreeMap<i32, u32>,
    scratch: Vec<(i32, u32)>,
    sorter: Sorter<(i32, u32)>,
}

impl LinkedList {
    fn join(&mut self, previous: u32, next: u32) {
        self.links[previous as usize].next = next;
        self.links[next as usize].previous = previous;
    }

    /// The last child of at most `priority`, or the ring's end if there is none.
    fn last_up_to(&self, priority: i32) -> u32 {
        let known = self.lasts.range(..=priority).next_back();
        let mut last = known.map_or(self.ring, |(_, &id)| id);
        loop {
            let next = self.links[last as usize].next;
            if next == self.ring || self.links[next as usize].priority > priority {
                return last;
            }
            last = next;
        }
    }

    fn link_after(&mut self, previous: u32, id: u32, priority: i32) {
        let next = self.links[previous as usize].next;
        self.links[id as usize].priority = priority;
        self.join(previous, id);
        self.join(id, next);
        if next == self.ring || self.links[next as usize].priority > priority {
            self.lasts.insert(priority, id);
        }
    }
}

impl Container for LinkedList {
    fn new(ids: u32) -> Self {
        let links = vec![
            Link {
                previous: ids,
                next: ids,
                priority: 0
            };
            ids as usize + 1
        ];
        let (lasts, scratch, sorter) = Default::default();
        Self {
            links,
            ring: ids,
            lasts,
            scratch,
            sorter,
        }
    }

    fn insert(&mut self, id: u32, priority: i32) {
        self.link_after(self.last_up_to(priority), id, priority);
    }

    fn remove(&mut self, id: u32) {
        let Link {
            previous,
            next,
            priority,
        } = self.links[id as usize];
        self.join(previous, next);
        if self.lasts.get(&priority) == Some(&id) {
            if previous != self.ring && self.links[previous as usize].priority == priority {
                self.lasts.insert(priority, previous);
            } else {
                self.lasts.remove(&priority);
            }
        }
    }

    fn prioritise(&mut self, id: u32, priority: i32) {
        let old = self.links[id as usize].priority;
        if old != priority {
            self.remove(id);
            let previous = self.last_up_to(priority - i32::from(old < priority));
            self.link_after(previous, id, priority);
        }
    }

    fn prioritise_all(&mut self, priorities: &[i32]) {
        let mut scratch = std::mem::take(&mut self.scratch);
        self.walk(|id| scratch.push((priorities[id as usize], id)));
        self.sorter.sort(&mut scratch, |&(priority, _)| priority);
        let mut previous = self.ring;
        for (priority, id) in scratch.drain(..) {
            self.links[id as usize].priority = priority;
            self.join(previous, id);
            previous = id;
        }
        self.join(previous, self.ring);
        self.lasts.clear();
        self.scratch = scratch;
    }

    fn walk(&mut self, mut visit: impl FnMut(u32)) {
        let mut id = self.links[self.ring as usize].next;
        while id != self.ring {
            visit(id);
            id = self.links[id as usize].next;
        }
    }
}
