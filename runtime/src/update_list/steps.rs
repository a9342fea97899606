//! Turning a segment's blocks into the fewest steps that run them.

use super::blocks::{BlockId, CAPACITY, SIZE};
use super::{Entry, SegmentId, Source, UpdateList};
use crate::storage::Location;

#[derive(Clone, Copy)]
pub(crate) enum Step {
    /// Consecutive rows of one table, which run as a plain loop over its columns.
    Rows { first: Location, len: u32 },
    /// The owner of a nested segment, and that segment.
    Nested(SegmentId),
    /// A block, which runs entry by entry.
    Entries(BlockId),
}

/// A block with more stretches than this runs entry by entry.
const FEW_BREAKS: u32 = 3;

/// Neighbouring blocks with no more entries than this between them are joined.
const SPARSE: usize = CAPACITY * 2 / 3;

impl UpdateList {
    #[inline(always)]
    pub fn steps(&self, segment: SegmentId) -> &[Step] {
        &self.arena.segment(segment).steps
    }

    /// A block's entries, and after them one that is neither a row nor a segment.
    #[inline(always)]
    pub fn block(&self, block: BlockId) -> &[Entry] {
        self.arena.raw(block)
    }

    pub(super) fn refresh_steps(&mut self, source: Source<'_>) {
        self.refresh_blocks();
        while let Some(&segment) = self.arena.dirty_segments.last() {
            self.join_sparse_blocks(segment, source);
            self.refresh_blocks();
            self.plan_steps(segment);
            // Only this segment's blocks changed just now, so it is still the last.
            self.arena.dirty_segments.pop();
            self.arena.segment_mut(segment).dirty = false;
        }
    }

    fn refresh_blocks(&mut self) {
        while let Some(block) = self.arena.dirty_blocks.pop() {
            self.arena.squeeze(block);
            let (entries, header) = (self.arena.raw(block), self.arena.header(block));
            let breaks = if header.is_scattered {
                0
            } else {
                breaks(entries, header.len.into())
            };
            let first = entries[0].location();
            let header = &mut self.arena.headers[block.0 as usize];
            let had_breaks = std::mem::replace(&mut header.breaks, breaks) != 0;
            (header.first, header.dirty, header.is_scattered) = (first, false, breaks == 0);
            // A step that names a block stays right whatever the block holds.
            if had_breaks || breaks != 0 || usize::from(header.len) <= SPARSE / 2 {
                let (segment, is_empty) = (header.segment, header.len == 0);
                self.arena.touch(segment);
                self.arena.segment_mut(segment).has_empty_block |= is_empty;
            }
        }
    }

    /// Leaves no hole and no empty block in a segment.
    pub(super) fn make_bisectable(&mut self, segment: SegmentId) {
        self.refresh_blocks();
        if !self.arena.segment(segment).has_empty_block {
            return;
        }
        let mut blocks = std::mem::take(&mut self.arena.segment_mut(segment).blocks);
        blocks.retain(|&block| {
            let is_empty = self.arena.header(block).len == 0;
            if is_empty {
                self.arena.free_block(block);
            }
            !is_empty
        });
        let segment = self.arena.segment_mut(segment);
        (segment.blocks, segment.has_empty_block) = (blocks, false);
    }

    fn join_sparse_blocks(&mut self, segment: SegmentId, source: Source<'_>) {
        let mut blocks = std::mem::take(&mut self.arena.segment_mut(segment).blocks);
        let mut previous: Option<(BlockId, usize)> = None;
        blocks.retain(|&block| {
            let len = usize::from(self.arena.header(block).len);
            match &mut previous {
                _ if len == 0 => {}
                Some((previous, total)) if *total + len <= SPARSE => {
                    self.move_tail(block, 0, *previous, source);
                    *total += len;
                }
                _ => {
                    previous = Some((block, len));
                    return true;
                }
            }
            self.arena.free_block(block);
            false
        });
        self.arena.segment_mut(segment).blocks = blocks;
    }

    fn plan_steps(&mut self, id: SegmentId) {
        let mut plan = Plan {
            steps: std::mem::take(&mut self.arena.segment_mut(id).steps),
            first: Location::NONE,
            len: 0,
        };
        let blocks = &self.arena.segment(id).blocks;
        plan.steps.clear();
        plan.steps.reserve(blocks.capacity() * FEW_BREAKS as usize);
        for &block in blocks {
            let header = self.arena.header(block);
            match header.breaks {
                0 => plan.push(Step::Entries(block)),
                1 => plan.extend(Entry::row(header.first), header.len.into()),
                mut breaks => {
                    while breaks != 0 {
                        let start = breaks.trailing_zeros();
                        breaks &= breaks - 1;
                        let end = breaks.trailing_zeros().min(header.len.into());
                        plan.extend(self.arena.raw(block)[start as usize], end - start);
                    }
                }
            }
        }
        plan.flush();
        self.arena.segment_mut(id).steps = plan.steps;
    }
}

/// Steps in the making, and the rows that the next one will run.
struct Plan {
    steps: Vec<Step>,
    first: Location,
    len: u32,
}

impl Plan {
    /// Adds `len` entries that run on from `entry`.
    #[inline(always)]
    fn extend(&mut self, entry: Entry, len: u32) {
        if entry.location() == self.first.offset(self.len as usize) {
            self.len += len;
        } else if let Some(segment) = entry.segment() {
            self.push(Step::Nested(segment));
        } else {
            self.flush();
            (self.first, self.len) = (entry.location(), len);
        }
    }

    #[inline]
    fn push(&mut self, step: Step) {
        self.flush();
        self.steps.push(step);
    }

    #[inline]
    fn flush(&mut self) {
        if self.len > 0 {
            self.steps.push(Step::Rows {
                first: self.first,
                len: self.len,
            });
        }
        (self.first, self.len) = (Location::NONE, 0);
    }
}

/// See [`Header::breaks`](super::blocks::Header::breaks).
#[inline]
fn breaks(entries: &[Entry; SIZE], len: usize) -> u64 {
    const CHUNK: usize = 8;
    let (mut breaks, mut previous) = (0u64, Entry::END.location());
    // Whole chunks are read without a branch; a scattered block is given up on after the first.
    for (chunk, start) in entries
        .as_chunks::<CHUNK>()
        .0
        .iter()
        .zip((0..len).step_by(CHUNK))
    {
        let mut bits = 0;
        for (index, entry) in chunk.iter().enumerate() {
            let is_break = (entry.location() != previous.offset(1)) | entry.segment().is_some();
            bits |= u64::from(is_break) << index;
            previous = entry.location();
        }
        breaks = (breaks | bits << start | 1) & !(!0 << len);
        if (0..FEW_BREAKS).fold(breaks, |rest, _| rest & rest.wrapping_sub(1)) != 0 {
            return 0;
        }
    }
    breaks
}
