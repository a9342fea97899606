//! Stable sorts that allocate nothing once warm, cost little on nearly sorted input, and survive
//! any comparator.

use super::{Child, NodeId};
use crate::support::recycle;

#[derive(Default)]
pub(crate) struct SortScratch {
    /// A rank in the high half of each, and an index in the low half.
    pub(super) keys: Vec<u64>,
    pub(super) spare: Vec<u64>,
    pub(super) children: Vec<Child>,
    pub(super) lifted: Vec<(u64, NodeId)>,
}

impl SortScratch {
    /// Ordered lists are sorted in every frame, so the keys' memory is kept whatever its size.
    pub(super) fn recycle(&mut self) {
        self.keys.clear();
        self.children.clear();
        recycle(&mut self.lifted);
    }
}

/// Gives scratch a length. It is rarely longer than last time, so this rarely writes.
#[inline]
pub(super) fn sized(scratch: &mut Vec<u64>, len: usize) -> &mut [u64] {
    scratch.resize(len, 0);
    scratch
}

/// Sorts keys that have a rank in their high halves. Returns false if they were in order.
pub(super) fn sort_keys(keys: &mut [u64], spare: &mut Vec<u64>) -> bool {
    if keys.is_sorted() {
        return false;
    }
    let len = keys.len();
    if len <= 32 {
        insertion_sort(keys, usize::MAX);
        return true;
    }
    // Whether more than an eighth of a sample is out of order with the key `gap` further on.
    let is_disordered = |gap: usize| {
        let samples = (0..len - gap).step_by(len.div_ceil(64));
        samples
            .clone()
            .filter(|&index| keys[index] > keys[index + gap])
            .count()
            * 8
            > samples.len()
    };
    if is_disordered(24) {
        spread(keys, spare);
    } else if is_disordered(1) {
        carry_pass(keys);
    }
    if !insertion_sort(keys, len * 8) {
        keys.sort_unstable();
    }
    true
}

/// Moves each key up to four places back, or any distance forward, without a branch. Drifting keys
/// make an insertion sort mispredict on every other one; after this it has little left to do.
fn carry_pass(keys: &mut [u64]) {
    const CARRIED: usize = 4;
    let (len, mut carried) = (keys.len(), [0; CARRIED]);
    carried.copy_from_slice(&keys[..CARRIED]);
    insertion_sort(&mut carried, usize::MAX);
    let mut carry = |key: u64| {
        let [a, b, c, d] = carried;
        carried = [
            key.max(a).min(b),
            key.max(b).min(c),
            key.max(c).min(d),
            key.max(d),
        ];
        key.min(a)
    };
    // Each key comes out as many places back as are carried, so a chunk goes where the last one was.
    let (chunks, rest) = keys.as_chunks_mut::<CARRIED>();
    for index in 1..chunks.len() {
        let [a, b, c, d] = chunks[index];
        chunks[index - 1] = [carry(a), carry(b), carry(c), carry(d)];
    }
    for index in len - rest.len()..len {
        keys[index - CARRIED] = carry(keys[index]);
    }
    keys[len - CARRIED..].copy_from_slice(&carried);
}

/// Gives up, returning false, once it has shifted more than `budget` keys.
fn insertion_sort(keys: &mut [u64], mut budget: usize) -> bool {
    let mut index = 0;
    while let Some(passed) = first_descent(&keys[index..]) {
        index += passed;
        let (key, mut place) = (keys[index], index);
        while place > 0 && keys[place - 1] > key {
            keys[place] = keys[place - 1];
            place -= 1;
        }
        keys[place] = key;
        let Some(left) = budget.checked_sub(index - place) else {
            return false;
        };
        budget = left;
    }
    true
}

/// The index of the first key that is less than the one before it.
#[inline(always)]
fn first_descent(keys: &[u64]) -> Option<usize> {
    let mut start = 0;
    while let Some([a, b, c, d, e]) = keys[start..].first_chunk()
        && a <= b
        && b <= c
        && c <= d
        && d <= e
    {
        start += 4;
    }
    (start + 1..keys.len()).find(|&index| keys[index - 1] > keys[index])
}

/// Sorts by the highest bits of each rank's place in their range, enough of them to leave few keys out of order.
fn spread(keys: &mut [u64], spare: &mut Vec<u64>) {
    let spare = sized(spare, keys.len());
    if keys.len() <= 2048 {
        radix_sort::<256>(keys, spare)
    } else {
        radix_sort::<4096>(keys, spare)
    }
}

/// Two stable counting passes, of `BUCKETS` buckets each.
#[inline(never)]
fn radix_sort<const BUCKETS: usize>(keys: &mut [u64], spare: &mut [u64]) {
    let bits = BUCKETS.ilog2();
    // The rank 0 is far from all others. Those few keys are left for the insertion sort to find.
    let (least, most) = keys.iter().fold((u64::MAX, 0), |(least, most), &key| {
        (least.min(key.wrapping_sub(1 << 32)), most.max(key))
    });
    let [least, most] = [least, most].map(|key| (key >> 32) as u32);
    let shift = (u32::BITS - most.saturating_sub(least).leading_zeros()).saturating_sub(2 * bits);
    let (base, shift) = (u64::from(least) << 32, shift + 32);
    let digits = |key: u64| {
        let spread = key.wrapping_sub(base) >> shift;
        [
            spread as usize % BUCKETS,
            (spread >> bits) as usize % BUCKETS,
        ]
    };
    let mut starts = [[0u32; BUCKETS]; 2];
    for &key in keys.iter() {
        let [low, high] = digits(key);
        starts[0][low] += 1;
        starts[1][high] += 1;
    }
    let mut scatter = |pass: usize, from: &[u64], to: &mut [u64]| {
        let starts = &mut starts[pass];
        starts
            .iter_mut()
            .fold(0, |start, count| start + std::mem::replace(count, start));
        for &key in from {
            let next = &mut starts[digits(key)[pass]];
            to[*next as usize] = key;
            *next += 1;
        }
    };
    scatter(0, keys, spare);
    scatter(1, spare, keys);
}

/// Fills `scratch.keys` with the indices below `len`, sorted stably by `less`. Returns false if they
/// were in order. Whatever `less` answers, the result holds each index once.
#[inline]
pub(super) fn sort_by(
    scratch: &mut SortScratch,
    len: usize,
    mut less: impl FnMut(usize, usize) -> bool,
) -> bool {
    const RUN: usize = 16;
    if (1..len).all(|index| !less(index, index - 1)) {
        return false;
    }
    let SortScratch { keys, spare, .. } = scratch;
    let mut less = |a: u64, b: u64| less(a as usize, b as usize);
    keys.clear();
    keys.extend(0..len as u64);
    for run in keys.chunks_mut(RUN) {
        for mut place in 1..run.len() {
            while place > 0 && less(run[place], run[place - 1]) {
                run.swap(place, place - 1);
                place -= 1;
            }
        }
    }
    spare.clear();
    spare.reserve(len);
    let mut width = RUN;
    while width < len {
        for pair in keys.chunks_mut(width * 2).filter(|pair| pair.len() > width) {
            merge(pair, width, spare, &mut less);
        }
        width *= 2;
    }
    true
}

/// Merges two sorted halves, touching only the stretch in which they overlap.
#[inline]
fn merge(
    keys: &mut [u64],
    middle: usize,
    left: &mut Vec<u64>,
    less: &mut impl FnMut(u64, u64) -> bool,
) {
    let first_right = keys[middle];
    let mut place = keys[..middle].partition_point(|&key| !less(first_right, key));
    left.clear();
    left.extend_from_slice(&keys[place..middle]);
    let mut right = middle;
    for &key in left.iter() {
        while right < keys.len() && less(keys[right], key) {
            keys[place] = keys[right];
            (place, right) = (place + 1, right + 1);
        }
        keys[place] = key;
        place += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Ranks that stray up to `spread` from ascending order, with many ties.
    fn ranks(len: usize, spread: u64) -> Vec<u64> {
        let noise = |index: u64| (index + spread).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 33;
        (0..len as u64)
            .map(|index| index / 2 + noise(index * index) % spread)
            .collect()
    }

    #[test]
    fn every_path_matches_the_standard_stable_sort() {
        for len in [2, 5, 32, 33, 100, 1000] {
            for spread in [1, 2, 4, 15, 40, 1000, 1 << 30] {
                let ranks = ranks(len, spread);
                let mut expected: Vec<u32> = (0..len as u32).collect();
                expected.sort_by_key(|&index| ranks[index as usize]);
                let indices = |scratch: &SortScratch| -> Vec<u32> {
                    scratch.keys.iter().map(|&key| key as u32).collect()
                };

                let mut scratch = SortScratch::default();
                scratch.keys.extend(
                    ranks
                        .iter()
                        .zip(0..)
                        .map(|(rank, index)| rank << 32 | index),
                );
                assert_eq!(
                    sort_keys(&mut scratch.keys, &mut scratch.spare),
                    !ranks.is_sorted()
                );
                assert_eq!(indices(&scratch), expected, "{len} keys, spread {spread}");

                scratch.recycle();
                assert_eq!(
                    sort_by(&mut scratch, len, |a, b| ranks[a] < ranks[b]),
                    !ranks.is_sorted()
                );
                assert!(ranks.is_sorted() || indices(&scratch) == expected);
            }
        }
    }

    #[test]
    fn a_comparator_that_lies_loses_no_index() {
        let mut answers = ranks(1 << 16, 1 << 20).into_iter().cycle();
        let mut scratch = SortScratch::default();
        assert!(sort_by(&mut scratch, 500, |_, _| answers.next().unwrap() < 1 << 19));
        scratch.keys.sort_unstable();
        assert!(scratch.keys.iter().copied().eq(0..500));
    }
}
