use pleach_harness::scripts::containers::Container;

use crate::boxed::sort::{Sorter, rotate_into_place};

const TOMBSTONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Child {
    id: u32,
    priority: i32,
}

/// One sorted array, with tombstones, in which each child knows its slot.
#[derive(Default)]
pub struct FlatArray {
    list: Vec<Child>,
    slots: Vec<u32>,
    /// The children from here on were appended since the last walk.
    sorted: usize,
    tombstones: usize,
    newcomers: Vec<Child>,
    sorter: Sorter<Child>,
}

impl FlatArray {
    fn renumber(&mut self, slots: std::ops::Range<usize>) {
        for (slot, child) in (slots.start as u32..).zip(&self.list[slots]) {
            // A tombstone's id is out of range.
            if let Some(known) = self.slots.get_mut(child.id as usize) {
                *known = slot;
            }
        }
    }

    /// Sorts the appended children, and merges them in from the back.
    fn merge_newcomers(&mut self) {
        self.newcomers.clear();
        self.newcomers.extend(&self.list[self.sorted..]);
        self.sorter
            .sort(&mut self.newcomers, |child| child.priority);
        let mut end = self.sorted;
        for (earlier, &newcomer) in self.newcomers.iter().enumerate().rev() {
            let at = self.list[..end].partition_point(|child| child.priority <= newcomer.priority);
            self.list.copy_within(at..end, at + earlier + 1);
            self.list[at + earlier] = newcomer;
            end = at;
        }
        self.renumber(end..self.list.len());
    }
}

impl Container for FlatArray {
    fn new(ids: u32) -> Self {
        Self {
            slots: vec![0; ids as usize],
            ..Self::default()
        }
    }

    fn insert(&mut self, id: u32, priority: i32) {
        self.slots[id as usize] = self.list.len() as u32;
        self.list.push(Child { id, priority });
    }

    fn remove(&mut self, id: u32) {
        self.list[self.slots[id as usize] as usize].id = TOMBSTONE;
        self.tombstones += 1;
    }

    fn prioritise(&mut self, id: u32, priority: i32) {
        let slot = self.slots[id as usize] as usize;
        self.list[slot].priority = priority;
        let moved = rotate_into_place(&mut self.list, slot, |child| child.priority);
        self.renumber(moved);
    }

    fn prioritise_all(&mut self, priorities: &[i32]) {
        for child in self.list.iter_mut().filter(|child| child.id != TOMBSTONE) {
            child.priority = priorities[child.id as usize];
        }
        self.sorter.sort(&mut self.list, |child| child.priority);
        self.renumber(0..self.list.len());
    }

    fn walk(&mut self, visit: impl FnMut(u32)) {
        if self.sorted < self.list.len() {
            self.merge_newcomers();
        }
        if self.tombstones > self.list.len() / 64 {
            self.list.retain(|child| child.id != TOMBSTONE);
            self.tombstones = 0;
            self.renumber(0..self.list.len());
        }
        self.sorted = self.list.len();
        self.list
            .iter()
            .map(|child| child.id)
            .filter(|&id| id != TOMBSTONE)
            .for_each(visit);
    }
}
