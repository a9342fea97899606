//! Turning a segment's blocks into the fewest steps that run them.

use super::blocks::{BlockId, CAPACITY};
use super::{Entry, SegmentId, Source, UpdateList};
use crate::storage::Location;

#[derive(Clone, Copy)]
pub(crate) enum Step {
    /// Consecutive rows of one table, which run as a plain loop over its columns.
    Rows { first: Location, len: u32 },
    /// A block, which runs entry by entry.
    Entries(BlockId),
}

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
            let entries = self.arena.entries(block);
            let dense = match *entries {
                [first, ..] if first.segment().is_none() && is_dense(entries) => first.location(),
                _ => Location::NONE,
            };
            let header = &mut self.arena.headers[block.0 as usize];
            let was_dense = std::mem::replace(&mut header.dense, dense) != Location::NONE;
            header.dirty = false;
            // A step that names a block stays right whatever the block holds.
            if was_dense || dense != Location::NONE || usize::from(header.len) <= SPARSE / 2 {
                let segment = header.segment;
                self.arena.touch(segment);
            }
        }
    }

    pub(super) fn drop_empty_blocks(&mut self, segment: SegmentId) {
        let mut blocks = std::mem::take(&mut self.arena.segment_mut(segment).blocks);
        blocks.retain(|&block| {
            let is_empty = self.arena.header(block).len == 0;
            if is_empty {
                self.arena.free_block(block);
                self.arena.touch(segment);
            }
            !is_empty
        });
        self.arena.segment_mut(segment).blocks = blocks;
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

    fn plan_steps(&mut self, segment: SegmentId) {
        let (segment, headers) = (
            &mut self.arena.segments[segment.0 as usize],
            &self.arena.headers,
        );
        let steps = &mut segment.steps;
        steps.clear();
        steps.reserve(segment.blocks.capacity());
        let (mut first, mut len) = (Location::NONE, 0);
        for &block in &segment.blocks {
            let header = &headers[block.0 as usize];
            if len > 0 && header.dense == first.offset(len as usize) {
                len += u32::from(header.len);
                continue;
            }
            if len > 0 {
                steps.push(Step::Rows { first, len });
            }
            (first, len) = (header.dense, header.len.into());
            if first == Location::NONE {
                steps.push(Step::Entries(block));
                len = 0;
            }
        }
        if len > 0 {
            steps.push(Step::Rows { first, len });
        }
    }
}

#[inline]
fn is_dense(entries: &[Entry]) -> bool {
    let is_in_line =
        |index: usize| entries[index].location() == entries[0].location().offset(index);
    is_in_line(entries.len() - 1) && (1..entries.len()).all(is_in_line)
}
