//! The boxes of a long list: one for each slot, one for each 32 slots, and one for each 32 of those.

use std::ops::Range;

use super::{Extent, Probe};
use crate::base::reserve_total;
use crate::storage::prefetch;
use crate::tree::NodeId;

pub(super) const BLOCK: usize = 32;

#[derive(Default)]
pub(super) struct SlotBounds {
    /// By slot.
    slots: Vec<Extent>,
    blocks: Vec<Extent>,
    groups: Vec<Extent>,
    /// For each group, a bit for each block whose box is out of date.
    dirty_blocks: Vec<u32>,
    /// The slots that must be measured again.
    pub stale: Range<usize>,
    /// The children that must be, wherever they now are.
    pub dirty: Vec<NodeId>,
}

impl SlotBounds {
    /// How many of its children can be measured again in a frame before the boxes stop paying.
    #[inline]
    pub fn few(&self) -> usize {
        few_of(self.slots.len())
    }

    pub fn add_dirty(&mut self, node: NodeId) {
        if self.dirty.len() < self.few() {
            self.dirty.push(node);
        } else {
            self.stale = 0..usize::MAX;
        }
    }

    pub fn add_stale(&mut self, slots: Range<usize>) {
        self.stale = if self.stale.is_empty() {
            slots
        } else {
            self.stale.start.min(slots.start)..self.stale.end.max(slots.end)
        };
    }

    /// Makes room for so many slots.
    pub fn reserve(&mut self, len: usize) {
        if self.slots.capacity() < len {
            // A list that is in use grows a little now and then, which should not allocate.
            let room = len + BLOCK.max(len / 16);
            let groups = room.div_ceil(BLOCK * BLOCK);
            self.slots.reserve_exact(room - self.slots.len());
            reserve_total(&mut self.blocks, room.div_ceil(BLOCK));
            reserve_total(&mut self.groups, groups);
            reserve_total(&mut self.dirty_blocks, groups);
            reserve_total(&mut self.dirty, few_of(room));
        }
    }

    pub fn resize(&mut self, len: usize) {
        if len == self.slots.len() {
            return;
        }
        let kept = len.min(self.slots.len());
        self.reserve(len);
        self.slots.resize(len, Extent::EMPTY);
        self.blocks.resize(len.div_ceil(BLOCK), Extent::EMPTY);
        self.groups
            .resize(self.blocks.len().div_ceil(BLOCK), Extent::EMPTY);
        self.dirty_blocks.resize(self.groups.len(), 0);
        self.touch(kept.saturating_sub(1)..len);
    }

    #[inline]
    pub fn get(&self, slot: usize) -> Extent {
        self.slots[slot]
    }

    #[inline]
    pub fn set(&mut self, slot: usize, extent: Extent) {
        if self
            .slots
            .get_mut(slot)
            .is_some_and(|old| std::mem::replace(old, extent) != extent)
        {
            self.touch(slot..slot + 1);
        }
    }

    /// Asks for the memory of the two ends and the middle of a slide.
    #[inline]
    pub fn prefetch(&self, [from, to]: [u32; 2]) {
        for slot in [from, from.midpoint(to), to] {
            prefetch(self.slots.as_ptr().wrapping_add(slot as usize));
        }
    }

    /// Does to the boxes what a slide did to the list.
    pub fn slide(&mut self, from: usize, to: usize) {
        let span = from.min(to)..from.max(to) + 1;
        self.resize(self.slots.len().max(span.end));
        if span.start < self.stale.end && self.stale.start < span.end {
            self.add_stale(span.clone());
        }
        let moved = self.slots[from];
        if from < to {
            self.slots.copy_within(from + 1..=to, from);
        } else {
            self.slots.copy_within(to..from, to + 1);
        }
        self.slots[to] = moved;
        if from / BLOCK != to / BLOCK {
            self.touch(span);
        }
    }

    #[inline]
    fn touch(&mut self, slots: Range<usize>) {
        for block in slots.start / BLOCK..slots.end.div_ceil(BLOCK) {
            self.dirty_blocks[block / BLOCK] |= 1 << (block % BLOCK);
        }
    }

    /// Brings the larger boxes up to date, and returns the one around them all.
    pub fn refit(&mut self) -> Extent {
        for (group, dirty) in self
            .dirty_blocks
            .iter_mut()
            .enumerate()
            .filter(|(_, dirty)| **dirty != 0)
        {
            for block in set_bits(std::mem::take(dirty)).map(|bit| group * BLOCK + bit) {
                if let Some(extent) = self.blocks.get_mut(block) {
                    *extent = union(part(&self.slots, block));
                }
            }
            self.groups[group] = union(part(&self.blocks, group));
        }
        union(&self.groups)
    }

    /// Visits each block in which a probe finds something, in order, with its first slot and a bit for
    /// each slot that is found.
    #[inline(always)]
    pub fn find(&self, probe: &Probe, mut visit: impl FnMut(usize, u32)) {
        for (first, groups) in (0..).step_by(BLOCK).zip(self.groups.chunks(BLOCK)) {
            for group in set_bits(probe.find_among(groups)).map(|bit| first + bit) {
                for block in set_bits(probe.find_among(part(&self.blocks, group)))
                    .map(|bit| group * BLOCK + bit)
                {
                    visit(block * BLOCK, probe.find_among(part(&self.slots, block)));
                }
            }
        }
    }

    /// Panics unless each larger box holds the smaller ones.
    pub fn verify(&self) {
        for (outer, inner) in [(&self.blocks, &self.slots), (&self.groups, &self.blocks)] {
            let mut pairs = outer.iter().zip(inner.chunks(BLOCK));
            assert!(
                pairs.all(|(outer, inner)| outer.contains(union(inner))),
                "a block's box is too small"
            );
        }
    }
}

#[inline(always)]
fn few_of(slots: usize) -> usize {
    8 + slots / 16
}

#[inline(always)]
fn part(extents: &[Extent], index: usize) -> &[Extent] {
    &extents[index * BLOCK..extents.len().min((index + 1) * BLOCK)]
}

#[inline]
fn union(extents: &[Extent]) -> Extent {
    // Four at a time, so that each step need not wait for the last.
    let (fours, rest) = extents.as_chunks::<4>();
    let fours = fours
        .iter()
        .map(|&[a, b, c, d]| a.union(b).union(c.union(d)));
    fours
        .chain(rest.iter().copied())
        .fold(Extent::EMPTY, Extent::union)
}

/// The places of the set bits, lowest first.
#[inline(always)]
pub(super) fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(lowest as usize)
    })
}
