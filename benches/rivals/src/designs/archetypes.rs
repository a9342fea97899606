//! Bare archetype tables that find the table of each spawn in one of two ways.
//!
//! They do less for a spawn than a real store: there are no generations, and every component
//! has one type.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::hint::black_box;

use pleach_harness::scripts::tables::{Payload, Row, add_entities, payload};
use pleach_harness::{Checksum, Contender};

/// The first component id that is a tag.
const TAGS: u32 = 8;
const MOST_COMPONENTS: usize = 16;

/// A way to find an archetype from its components.
pub trait Finder: Default {
    /// Returns the index in `sets` of the set of `ids`, which come in any order. An unknown set
    /// is appended, sorted.
    fn find(&mut self, sets: &mut Vec<Vec<u32>>, ids: &[u32]) -> usize;
}

fn append(sets: &mut Vec<Vec<u32>>, ids: &[u32]) -> usize {
    let mut set = ids.to_vec();
    set.sort_unstable();
    sets.push(set);
    sets.len() - 1
}

/// Compares the components with those of each archetype in turn.
#[derive(Default)]
pub struct LinearScan;

impl Finder for LinearScan {
    #[inline]
    fn find(&mut self, sets: &mut Vec<Vec<u32>>, ids: &[u32]) -> usize {
        let is_same =
            |set: &Vec<u32>| set.len() == ids.len() && ids.iter().all(|id| set.contains(id));
        sets.iter()
            .position(is_same)
            .unwrap_or_else(|| append(sets, ids))
    }
}

/// Passes on a key that is a hash already.
#[derive(Default)]
struct Identity(u64);

impl Hasher for Identity {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = u64::from_ne_bytes(bytes.try_into().expect("keys are 64 bits"));
    }
}

/// Sorts the components on the stack and looks up their FNV-1a hash.
#[derive(Default)]
pub struct CanonicalKey(HashMap<u64, usize, BuildHasherDefault<Identity>>);

impl Finder for CanonicalKey {
    #[inline]
    fn find(&mut self, sets: &mut Vec<Vec<u32>>, ids: &[u32]) -> usize {
        let sorted = &mut [0; MOST_COMPONENTS][..ids.len()];
        sorted.copy_from_slice(ids);
        sorted.sort_unstable();
        let step = |hash: u64, &id: &u32| (hash ^ u64::from(id)).wrapping_mul(0x100_0000_01b3);
        let key = sorted.iter().fold(0xcbf2_9ce4_8422_2325, step);
        let index = *self.0.entry(key).or_insert_with(|| append(sets, ids));
        if sets[index].iter().eq(&*sorted) {
            index
        } else {
            LinearScan.find(sets, ids)
        }
    }
}

#[derive(Default)]
struct Table {
    columns: [Vec<Payload>; TAGS as usize],
    entities: Vec<u32>,
}

/// Spawns entities of two components beside other archetypes, finding their table with an `F`.
#[derive(Default)]
pub struct Tables<F> {
    finder: F,
    sets: Vec<Vec<u32>>,
    tables: Vec<Table>,
    /// Each entity's table and row.
    places: Vec<(u32, u32)>,
    others: u32,
    count: u32,
    frames: u32,
}

impl<F: Finder> Tables<F> {
    /// Each frame spawns `count` entities into a table that has room, beside `others` archetypes.
    pub fn new(others: u32, count: u32) -> Self {
        Self {
            others,
            count,
            ..Self::default()
        }
    }

    #[inline]
    fn spawn(&mut self, ids: &[u32], index: u32) {
        // Hidden, as the ids of a real store are not known until it runs.
        let found = self.finder.find(&mut self.sets, black_box(ids));
        if found == self.tables.len() {
            self.tables.push(Table::default());
        }
        let table = &mut self.tables[found];
        for &id in ids.iter().filter(|&&id| id < TAGS) {
            table.columns[id as usize].push(payload(index, id));
        }
        table.entities.push(self.places.len() as u32);
        self.places
            .push((found as u32, table.entities.len() as u32 - 1));
    }
}

impl<F: Finder> Contender for Tables<F> {
    fn set_up(&mut self) {
        for index in 0..self.others {
            let tags = (0..u32::BITS)
                .filter(|tag| index >> tag & 1 == 1)
                .map(|tag| TAGS + tag);
            self.spawn(&tags.chain([0]).collect::<Vec<_>>(), index);
        }
        (0..self.count).for_each(|index| self.spawn(&[0, 1], index));
    }

    fn prepare(&mut self) {
        self.places.truncate(self.others as usize);
        let newest = self.tables.last_mut().expect("set-up made it");
        newest.columns.iter_mut().for_each(Vec::clear);
        newest.entities.clear();
    }

    fn frame(&mut self) {
        self.frames += 1;
        for index in self.frames..self.frames + self.count {
            self.spawn(&[0, 1], index);
        }
    }

    fn checksum(&mut self) -> Checksum {
        let read = |&(table, row): &(u32, u32)| -> Row {
            let columns = self.tables[table as usize].columns.each_ref();
            columns.map(|column| column.get(row as usize).copied())
        };
        let everyone: Vec<_> = self.places.iter().map(read).collect();
        add_entities(
            Checksum::default(),
            &everyone[self.others as usize..],
            &everyone,
        )
    }
}
