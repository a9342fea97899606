use std::collections::{BTreeMap, BTreeSet};

use pleach_harness::scripts::containers::Container;

/// An ordered map from each priority to the set of its children, in order of arrival.
#[derive(Default)]
pub struct MapOfSets {
    sets: BTreeMap<i32, BTreeSet<(i64, u32)>>,
    /// Each child's priority, and its rank within that set.
    places: Vec<(i32, i64)>,
    arrivals: i64,
}

impl MapOfSets {
    fn place(&mut self, id: u32, priority: i32, is_first: bool) {
        self.arrivals += 1;
        let rank = if is_first {
            -self.arrivals
        } else {
            self.arrivals
        };
        self.places[id as usize] = (priority, rank);
        self.sets.entry(priority).or_default().insert((rank, id));
    }
}

impl Container for MapOfSets {
    fn new(ids: u32) -> Self {
        Self {
            places: vec![(0, 0); ids as usize],
            ..Self::default()
        }
    }

    fn insert(&mut self, id: u32, priority: i32) {
        self.place(id, priority, false);
    }

    fn remove(&mut self, id: u32) {
        let (priority, rank) = self.places[id as usize];
        let set = self.sets.get_mut(&priority).unwrap();
        set.remove(&(rank, id));
        if set.is_empty() {
            self.sets.remove(&priority);
        }
    }

    fn prioritise(&mut self, id: u32, priority: i32) {
        let old = self.places[id as usize].0;
        if old != priority {
            self.remove(id);
            self.place(id, priority, old < priority);
        }
    }

    fn prioritise_all(&mut self, priorities: &[i32]) {
        for (_, id) in std::mem::take(&mut self.sets).into_values().flatten() {
            self.insert(id, priorities[id as usize]);
        }
    }

    fn walk(&mut self, visit: impl FnMut(u32)) {
        self.sets
            .values()
            .flatten()
            .map(|&(_, id)| id)
            .for_each(visit);
    }
}
