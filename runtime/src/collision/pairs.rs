//! Which pairs touch, and how that differs from the last time.

/// Two slots, as one number that sorts by the lower and then the higher.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Slots(u64);

impl Slots {
    #[inline]
    pub fn new(a: u32, b: u32) -> Self {
        Self(u64::from(a.min(b)) << 32 | u64::from(a.max(b)))
    }

    #[inline]
    pub fn get(self) -> [usize; 2] {
        [(self.0 >> 32) as usize, self.0 as u32 as usize]
    }

    #[inline]
    fn hash(self) -> usize {
        (self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 33) as usize
    }
}

/// Two hitboxes that touch.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pair {
    pub slots: Slots,
    /// A bit for each listener that was told of the start, and so is owed the end.
    pub told: u8,
    is_confirmed: bool,
}

/// The pairs that touch, in an order that does not depend on the order they were found in.
#[derive(Default)]
pub(super) struct Pairs {
    /// Oldest first.
    pub touching: Vec<Pair>,
    /// How many at the front of `touching` touched the last time too.
    pub staying: usize,
    /// The pairs that have just stopped touching, oldest first.
    pub ended: Vec<Pair>,
    /// The new pairs, each with when in the step it began.
    started: Vec<(f32, Slots)>,
    /// Indices into `touching`, by open addressing. The length is zero or a power of two.
    table: Vec<u32>,
}

const VACANT: u32 = u32::MAX;

/// Table entries per pair, at least. A sparse table makes a probe one predictable step.
const SPARSENESS: usize = 8;

impl Pairs {
    /// Makes room for this many pairs to touch, start or end at once.
    pub fn reserve(&mut self, pairs: usize) {
        fn grow<T>(list: &mut Vec<T>, room: usize) {
            list.reserve(room.saturating_sub(list.len()));
        }
        grow(&mut self.touching, pairs);
        grow(&mut self.ended, pairs);
        grow(&mut self.started, pairs);
        grow(&mut self.table, (pairs * SPARSENESS).next_power_of_two());
    }

    /// Notes that a pair touches now. For a new one, `time` says when in the step it began.
    #[inline]
    pub fn confirm(&mut self, slots: Slots, time: impl FnOnce() -> f32) {
        let mut probe = slots.hash();
        while let Some(&index) = self.table.get(probe & self.table.len().wrapping_sub(1))
            && let Some(pair) = self.touching.get_mut(index as usize)
        {
            if pair.slots == slots {
                pair.is_confirmed = true;
                return;
            }
            probe += 1;
        }
        self.started.push((time(), slots));
    }

    /// Ends the pairs that were not confirmed since the last call, and starts the new ones.
    pub fn advance(&mut self) {
        self.ended.clear();
        self.touching.retain_mut(|pair| {
            let stays = std::mem::take(&mut pair.is_confirmed);
            if !stays {
                self.ended.push(*pair);
            }
            stays
        });
        self.staying = self.touching.len();
        if self.ended.is_empty() && self.started.is_empty() {
            return;
        }
        self.started
            .sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        self.touching
            .extend(self.started.drain(..).map(|(_, slots)| Pair {
                slots,
                told: 0,
                is_confirmed: false,
            }));
        self.index();
    }

    fn index(&mut self) {
        let len = (self.touching.len() * SPARSENESS).next_power_of_two();
        self.table.clear();
        self.table.resize(len, VACANT);
        for (index, pair) in (0..).zip(&self.touching) {
            let mut probe = pair.slots.hash();
            while self.table[probe & (len - 1)] != VACANT {
                probe += 1;
            }
            self.table[probe & (len - 1)] = index;
        }
    }
}
