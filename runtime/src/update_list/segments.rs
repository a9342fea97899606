//! The order of the blocks: a segment is a sequence of chapters, and a chapter one of blocks.
//!
//! Chapters are short, so that neither adding a block nor planning the steps again costs more in a
//! large segment than in a small one.

use super::Step;
use super::blocks::{Arena, BlockId};
use crate::tree::NodeId;

/// The most blocks in a chapter.
const LONGEST: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SegmentId(pub(super) u32);

impl SegmentId {
    pub const ROOT: Self = Self(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ChapterId(u32);

impl ChapterId {
    pub(super) const NONE: Self = Self(u32::MAX);
}

pub(super) struct Segment {
    pub owner: NodeId,
    /// None of them is empty.
    pub chapters: Vec<ChapterId>,
    /// Whether a segment has been nested in this one since it was last filled.
    pub nests: bool,
}

pub(super) struct Chapter {
    pub segment: SegmentId,
    pub blocks: Vec<BlockId>,
    pub steps: Vec<Step>,
    /// Whether `steps` is out of date.
    pub dirty: bool,
}

impl Arena {
    #[inline(always)]
    pub fn segment(&self, id: SegmentId) -> &Segment {
        &self.segments[id.0 as usize]
    }

    #[inline(always)]
    pub fn segment_mut(&mut self, id: SegmentId) -> &mut Segment {
        &mut self.segments[id.0 as usize]
    }

    #[inline(always)]
    pub fn chapter(&self, id: ChapterId) -> &Chapter {
        &self.chapters[id.0 as usize]
    }

    #[inline(always)]
    pub fn chapter_mut(&mut self, id: ChapterId) -> &mut Chapter {
        &mut self.chapters[id.0 as usize]
    }

    /// A segment's blocks, in order.
    pub fn blocks_of(&self, id: SegmentId) -> impl Iterator<Item = BlockId> {
        let chapters = self.segment(id).chapters.iter();
        chapters.flat_map(|&chapter| self.chapter(chapter).blocks.iter().copied())
    }

    /// Marks a chapter's steps as out of date.
    #[inline]
    pub fn touch(&mut self, id: ChapterId) {
        if !std::mem::replace(&mut self.chapter_mut(id).dirty, true) {
            self.dirty_chapters.push(id);
        }
    }

    /// Adds an empty block to the end of a segment.
    pub fn append_block(&mut self, segment: SegmentId) -> BlockId {
        let chapters = &self.segment(segment).chapters;
        let chapter = match chapters.last() {
            Some(&last) if self.chapter(last).blocks.len() < LONGEST => last,
            _ => self.add_chapter(segment, chapters.len()),
        };
        self.add_block(chapter, self.chapter(chapter).blocks.len())
    }

    /// Adds an empty block just after another.
    pub fn add_block_after(&mut self, block: BlockId) -> BlockId {
        let chapter = self.header(block).chapter;
        let position = position(&self.chapter(chapter).blocks, block) + 1;
        if self.chapter(chapter).blocks.len() < LONGEST {
            return self.add_block(chapter, position);
        }
        let segment = self.chapter(chapter).segment;
        let next = self.add_chapter(segment, self.position_of(chapter) + 1);
        // As with entries, appending leaves a full chapter behind it.
        let kept = if position == LONGEST {
            LONGEST
        } else {
            LONGEST / 2
        };
        self.move_blocks(chapter, kept, next);
        match position.checked_sub(kept) {
            Some(position) => self.add_block(next, position),
            None => self.add_block(chapter, position),
        }
    }

    /// Takes an empty block out of its segment. A chapter that has become short joins the one before.
    pub fn remove_block(&mut self, block: BlockId) {
        let id = self.header(block).chapter;
        self.free_block(block);
        self.touch(id);
        let Chapter {
            segment, blocks, ..
        } = self.chapter_mut(id);
        blocks.remove(position(blocks, block));
        let (segment, len) = (*segment, blocks.len());
        if len > LONGEST / 4 {
            return;
        }
        let position = self.position_of(id);
        let previous = self.segment(segment).chapters[..position].last().copied();
        match previous.filter(|&previous| self.chapter(previous).blocks.len() + len < LONGEST) {
            _ if len == 0 => {}
            Some(previous) => self.move_blocks(id, 0, previous),
            None => return,
        }
        self.segment_mut(segment).chapters.remove(position);
        self.free_chapters.push(id);
    }

    fn position_of(&self, id: ChapterId) -> usize {
        position(&self.segment(self.chapter(id).segment).chapters, id)
    }

    #[inline]
    fn add_block(&mut self, chapter: ChapterId, position: usize) -> BlockId {
        let block = self.new_block(chapter);
        self.chapter_mut(chapter).blocks.insert(position, block);
        self.touch(chapter);
        block
    }

    /// Moves the blocks of `from`, after the first `kept`, to the end of `to`.
    fn move_blocks(&mut self, from: ChapterId, kept: usize, to: ChapterId) {
        let mut blocks = std::mem::take(&mut self.chapter_mut(from).blocks);
        for block in blocks.drain(kept..) {
            self.headers[block.0 as usize].chapter = to;
            self.chapter_mut(to).blocks.push(block);
        }
        self.chapter_mut(from).blocks = blocks;
        self.touch(from);
        self.touch(to);
    }

    fn add_chapter(&mut self, segment: SegmentId, position: usize) -> ChapterId {
        let id = self.free_chapters.pop().unwrap_or_else(|| {
            self.chapters.push(Chapter {
                segment,
                blocks: Vec::new(),
                steps: Vec::new(),
                dirty: false,
            });
            // Freeing or changing a chapter then never allocates.
            self.free_chapters.reserve(self.chapters.capacity());
            self.dirty_chapters
                .reserve(self.chapters.capacity() - self.dirty_chapters.len());
            ChapterId(self.chapters.len() as u32 - 1)
        });
        let chapter = self.chapter_mut(id);
        chapter.segment = segment;
        if position > 0 {
            chapter.blocks.reserve(LONGEST);
        }
        self.segment_mut(segment).chapters.insert(position, id);
        id
    }

    pub fn add_segment(&mut self, owner: NodeId) -> SegmentId {
        let id = self.free_segments.pop().unwrap_or_else(|| {
            self.segments.push(Segment {
                owner,
                chapters: Vec::new(),
                nests: false,
            });
            self.free_segments.reserve(self.segments.capacity());
            SegmentId(self.segments.len() as u32 - 1)
        });
        self.segment_mut(id).owner = owner;
        id
    }

    /// Frees from the back, so that filling the segment again takes the same memory in the same order.
    pub fn free_segment(&mut self, id: SegmentId) {
        while let Some(chapter) = self.segment_mut(id).chapters.pop() {
            while let Some(block) = self.chapter_mut(chapter).blocks.pop() {
                self.free_block(block);
            }
            self.free_chapters.push(chapter);
        }
        let segment = self.segment_mut(id);
        (segment.owner, segment.nests) = (NodeId::NONE, false);
        self.free_segments.push(id);
    }

    /// Frees everything, so that the next segment is the root's.
    pub fn clear(&mut self) {
        self.free_segments.clear();
        for id in (0..self.segments.len() as u32).rev() {
            self.free_segment(SegmentId(id));
        }
    }
}

/// It looks from the back, where most changes are.
fn position<T: PartialEq>(members: &[T], member: T) -> usize {
    let position = members.iter().rposition(|other| *other == member);
    position.expect("a block is in its chapter, and a chapter in its segment")
}
