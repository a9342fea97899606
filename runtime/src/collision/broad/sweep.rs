//! Listing every pair of boxes that overlap.

use super::bands::Band;
use super::columns::Run;
use super::order::Entry;
use super::{Broadphase, count_steps};

const BATCH: usize = 64;

/// An entry, and a bit for each entry from `first` on that it overlaps.
#[derive(Clone, Copy, Default)]
struct Block {
    entry: u32,
    first: u32,
    mask: u32,
}

#[inline(never)]
fn unpack(blocks: &[Block], entries: &[Entry], found: &mut impl FnMut(u32, u32)) {
    for block in blocks {
        let a = entries[block.entry as usize];
        each_bit(block.first as usize, block.mask, |other| {
            let b = entries[other];
            // Two guests have met already, in the band above.
            if !(a.is_guest & b.is_guest) {
                found(a.slot, b.slot);
            }
        });
    }
}

#[inline]
fn each_bit(first: usize, mut mask: u32, mut visit: impl FnMut(usize)) {
    while mask != 0 {
        visit(first + mask.trailing_zeros() as usize);
        mask &= mask - 1;
    }
}

impl Broadphase {
    /// Calls `found` once with each pair of slots whose boxes overlap.
    #[inline]
    pub fn pairs(&self, mut found: impl FnMut(u32, u32)) {
        let (entries, scanner) = (self.order.entries(), self.columns.scanner());
        // Whether a block overlaps anything is a coin toss, so blocks are kept or dropped without
        // a branch, and looked into a batch at a time.
        let mut batch = [Block::default(); BATCH];
        let mut len = 0;
        for run in &self.columns.runs {
            let end = run.entries.end;
            for i in run.entries.clone() {
                scanner.scan(i, i + 1..end, |first, mask| {
                    let (entry, first) = (i as u32, first as u32);
                    batch[len % BATCH] = Block { entry, first, mask };
                    len += usize::from(mask != 0);
                    if len == BATCH {
                        unpack(&batch, entries, &mut found);
                        len = 0;
                    }
                });
            }
        }
        unpack(&batch[..len], entries, &mut found);
        self.pairs_across_tiers(&mut found);
    }

    /// Sweeps each band against the one band of every higher tier that holds it.
    fn pairs_across_tiers(&self, found: &mut impl FnMut(u32, u32)) {
        let mut lower = &self.columns.runs[..];
        while let Some(last) = lower.last() {
            let tier = last.band.tier();
            let upper;
            (lower, upper) = lower.split_at(lower.partition_point(|run| run.band.tier() < tier));
            for short in lower {
                let band = Band::holding(short.band.top_row(), tier);
                if let Ok(tall) = upper.binary_search_by_key(&band, |run| run.band) {
                    self.pairs_between(short, &upper[tall], found);
                }
            }
        }
    }

    fn pairs_between(&self, short: &Run, tall: &Run, found: &mut impl FnMut(u32, u32)) {
        if !short.bounds.overlaps(tall.bounds) {
            return;
        }
        let (entries, scanner) = (self.order.entries(), self.columns.scanner());
        let is_topmost = short.band.top_row() == tall.band.top_row();
        let mut report = |short: usize, tall: usize| {
            let (short, tall) = (entries[short], entries[tall]);
            // A short guest has met the tall box in the band above, unless the tall box starts here.
            if !short.is_guest || (is_topmost && !tall.is_guest) {
                found(short.slot, tall.slot);
            }
        };
        let mut shorts = self.columns.near(short, tall.bounds);
        let mut talls = self.columns.near(tall, short.bounds);
        while !shorts.is_empty() && !talls.is_empty() {
            count_steps(1);
            let (i, j) = (shorts.start, talls.start);
            if scanner.left[i] <= scanner.left[j] {
                scanner.scan(i, talls.clone(), |first, mask| {
                    each_bit(first, mask, |j| report(i, j))
                });
                shorts.start += 1;
            } else {
                scanner.scan(j, shorts.clone(), |first, mask| {
                    each_bit(first, mask, |i| report(i, j))
                });
                talls.start += 1;
            }
        }
    }
}
