use std::collections::VecDeque;

use pleach_harness::scripts::containers::Container;

use crate::boxed::sort::Sorter;

const TOMBSTONE: u32 = u32::MAX;

#[derive(Default)]
struct Bucket {
    priority: i32,
    ids: VecDeque<u32>,
    /// The slot of the first id. It falls when a child is put in front.
    first_slot: i32,
    tombstones: usize,
}

/// A sorted array of buckets, one for each priority in use, with tombstones.
#[derive(Default)]
pub struct Buckets {
    buckets: Vec<Bucket>,
    /// Each child's priority, and its slot in that bucket.
    places: Vec<(i32, i32)>,
    spare: Vec<VecDeque<u32>>,
    scratch: Vec<(i32, u32)>,
    sorter: Sorter<(i32, u32)>,
}

impl Buckets {
    fn bucket(&mut self, priority: i32) -> &mut Bucket {
        let at = match self.buckets.last() {
            Some(last) if last.priority < priority => self.buckets.len(),
            _ => self
                .buckets
                .partition_point(|bucket| bucket.priority < priority),
        };
        if self
            .buckets
            .get(at)
            .is_none_or(|bucket| bucket.priority != priority)
        {
            let ids = self.spare.pop().unwrap_or_default();
            self.buckets.insert(
                at,
                Bucket {
                    priority,
                    ids,
                    ..Bucket::default()
                },
            );
        }
        &mut self.buckets[at]
    }
}

impl Container for Buckets {
    fn new(ids: u32) -> Self {
        Self {
            places: vec![(0, 0); ids as usize],
            ..Self::default()
        }
    }

    fn insert(&mut self, id: u32, priority: i32) {
        let bucket = self.bucket(priority);
        let slot = bucket.first_slot + bucket.ids.len() as i32;
        bucket.ids.push_back(id);
        self.places[id as usize] = (priority, slot);
    }

    fn remove(&mut self, id: u32) {
        let (priority, slot) = self.places[id as usize];
        let bucket = self.bucket(priority);
        bucket.ids[(slot - bucket.first_slot) as usize] = TOMBSTONE;
        bucket.tombstones += 1;
    }

    fn prioritise(&mut self, id: u32, priority: i32) {
        let old = self.places[id as usize].0;
        if old > priority {
            self.remove(id);
            self.insert(id, priority);
        } else if old < priority {
            self.remove(id);
            let bucket = self.bucket(priority);
            bucket.ids.push_front(id);
            bucket.first_slot -= 1;
            self.places[id as usize] = (priority, bucket.first_slot);
        }
    }

    fn prioritise_all(&mut self, priorities: &[i32]) {
        let mut scratch = std::mem::take(&mut self.scratch);
        for mut bucket in self.buckets.drain(..) {
            let ids = bucket.ids.drain(..).filter(|&id| id != TOMBSTONE);
            scratch.extend(ids.map(|id| (priorities[id as usize], id)));
            self.spare.push(bucket.ids);
        }
        self.sorter.sort(&mut scratch, |&(priority, _)| priority);
        for (priority, id) in scratch.drain(..) {
            self.insert(id, priority);
        }
        self.scratch = scratch;
    }

    fn walk(&mut self, mut visit: impl FnMut(u32)) {
        for bucket in &mut self.buckets {
            if bucket.tombstones > bucket.ids.len() / 64 {
                bucket.ids.retain(|&id| id != TOMBSTONE);
                (bucket.first_slot, bucket.tombstones) = (0, 0);
                for (slot, &id) in (0..).zip(&bucket.ids) {
                    self.places[id as usize].1 = slot;
                }
            }
            bucket
                .ids
                .iter()
                .copied()
                .filter(|&id| id != TOMBSTONE)
                .for_each(&mut visit);
        }
    }
}
