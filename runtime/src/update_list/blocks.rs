//! Segments and the blocks of entries that they are made of.

use super::Step;
use crate::storage::{Location, TableId};
use crate::tree::NodeId;
use std::cell::Cell;
use std::hint::select_unpredictable;

/// A block's size. One place is kept for the entry that marks the end.
pub(super) const SIZE: usize = 64;
pub(super) const CAPACITY: usize = SIZE - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SegmentId(pub(super) u32);

impl SegmentId {
    pub const ROOT: Self = Self(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BlockId(pub(super) u32);

/// The row of a node, a nested segment, or the end of a block.
#[derive(Clone, Copy, Debug, Eq)]
#[repr(C, align(8))]
pub(crate) struct Entry {
    row: u32,
    table: TableId,
}

impl PartialEq for Entry {
    /// One comparison of 64 bits, where the derived one would branch.
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.location() == other.location()
    }
}

impl Entry {
    pub(super) const END: Self = Self {
        row: u32::MAX,
        table: TableId::NONE,
    };
    const SEGMENT: TableId = TableId(u32::MAX - 1);

    #[inline(always)]
    pub(super) fn row(location: Location) -> Self {
        Self {
            row: location.row() as u32,
            table: location.table(),
        }
    }

    #[inline]
    pub(super) fn nested(segment: SegmentId) -> Self {
        Self {
            row: segment.0,
            table: Self::SEGMENT,
        }
    }

    /// The row. Any other entry has a table id that no table has.
    #[inline(always)]
    pub fn location(&self) -> Location {
        Location::new(self.table, self.row as usize)
    }

    #[inline(always)]
    pub fn table(&self) -> TableId {
        self.table
    }

    #[inline(always)]
    pub fn segment(&self) -> Option<SegmentId> {
        (self.table == Self::SEGMENT).then_some(SegmentId(self.row))
    }
}

/// The block of a node's entry, and the index at which it was last seen there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Place(u32);

impl Place {
    pub const NONE: Self = Self(u32::MAX);
    const OWNER: u32 = SIZE as u32;

    #[inline(always)]
    pub fn new(block: BlockId, index: usize, entry: Entry) -> Self {
        let owner = if entry.segment().is_some() {
            Self::OWNER
        } else {
            0
        };
        Self(block.0 << 7 | owner | index as u32)
    }

    #[inline(always)]
    pub fn of_row(block: BlockId, index: usize) -> Self {
        Self(block.0 << 7 | index as u32)
    }

    /// The same place, last seen at another index.
    #[inline(always)]
    pub fn at(self, index: usize) -> Self {
        Self(self.0 & !(SIZE as u32 - 1) | index as u32)
    }

    #[inline(always)]
    pub fn is_listed(self) -> bool {
        self != Self::NONE
    }

    #[inline(always)]
    pub fn is_row(self) -> bool {
        self.0 & Self::OWNER == 0
    }

    #[inline(always)]
    pub fn is_owner(self) -> bool {
        self.is_listed() && !self.is_row()
    }

    #[inline(always)]
    pub fn block(self) -> BlockId {
        BlockId(self.0 >> 7)
    }

    #[inline(always)]
    pub fn hint(self) -> usize {
        self.0 as usize % SIZE
    }
}

/// Whether a place's index is worth trying on its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hint {
    Likely,
    /// Among children that keep moving it is wrong about as often as right, and a branch on that
    /// costs more than looking around it.
    Doubtful,
}

/// What is known of a block without reading its entries.
#[derive(Clone, Copy)]
pub(super) struct Header {
    /// A bit for each entry that has been removed but not yet squeezed out.
    pub holes: u64,
    /// The first entry's row.
    pub first: Location,
    /// A bit for each entry that does not run on from the one before it, the first included. It is
    /// zero if there are too many for that to be of use.
    pub breaks: u64,
    pub segment: SegmentId,
    pub len: u8,
    pub dirty: bool,
    /// Whether it had too many breaks when last read. Patching rarely mends that, so it is not read
    /// again until it is swept.
    pub is_scattered: bool,
}

pub(super) struct Segment {
    pub owner: NodeId,
    pub blocks: Vec<BlockId>,
    pub steps: Vec<Step>,
    /// Whether `steps` is out of date.
    pub dirty: bool,
    /// Whether a segment has been nested in this one since it was last filled.
    pub nests: bool,
    /// It may stay set after such a block has gone.
    pub has_empty_block: bool,
}

#[derive(Default)]
pub(super) struct Arena {
    blocks: Vec<[Entry; SIZE]>,
    pub headers: Vec<Header>,
    free_blocks: Vec<BlockId>,
    pub dirty_blocks: Vec<BlockId>,
    pub segments: Vec<Segment>,
    free_segments: Vec<SegmentId>,
    pub dirty_segments: Vec<SegmentId>,
    after_last_scan: Cell<usize>,
}

impl Arena {
    #[inline]
    pub fn is_dirty(&self) -> bool {
        !self.dirty_blocks.is_empty() || !self.dirty_segments.is_empty()
    }

    #[inline(always)]
    pub fn segment(&self, id: SegmentId) -> &Segment {
        &self.segments[id.0 as usize]
    }

    #[inline(always)]
    pub fn segment_mut(&mut self, id: SegmentId) -> &mut Segment {
        &mut self.segments[id.0 as usize]
    }

    #[inline(always)]
    pub fn header(&self, id: BlockId) -> &Header {
        &self.headers[id.0 as usize]
    }

    /// All of a block. What follows the end mark means nothing.
    #[inline(always)]
    pub fn raw(&self, id: BlockId) -> &[Entry; SIZE] {
        &self.blocks[id.0 as usize]
    }

    #[inline(always)]
    pub fn entries(&self, id: BlockId) -> &[Entry] {
        &self.raw(id)[..usize::from(self.header(id).len)]
    }

    /// A block and its header, marked as changed.
    #[inline(always)]
    pub fn edit(&mut self, id: BlockId) -> (&mut [Entry; SIZE], &mut Header) {
        let header = &mut self.headers[id.0 as usize];
        if !header.dirty {
            header.dirty = true;
            self.dirty_blocks.push(id);
        }
        (&mut self.blocks[id.0 as usize], header)
    }

    #[inline(always)]
    pub fn replace(&mut self, id: BlockId, index: usize, entry: Entry) {
        self.edit(id).0[index % SIZE] = entry;
    }

    #[inline(always)]
    pub fn punch(&mut self, id: BlockId, index: usize) {
        let (entries, header) = self.edit(id);
        entries[index % SIZE] = Entry::END;
        header.holes |= 1 << (index % SIZE);
    }

    /// The index of a row's entry.
    #[inline(always)]
    pub fn find_row(&self, place: Place, location: Location, trust: Hint) -> usize {
        let (wanted, hint) = (Entry::row(location), place.hint());
        let len = usize::from(self.header(place.block()).len);
        let entries = self.raw(place.block());
        if trust == Hint::Likely && entries[hint] == wanted && hint < len {
            hint
        } else {
            self.scan(entries, len, hint, wanted)
        }
    }

    /// Neighbours tend to be looked for in turn, and entries tend to shift by little. So it tries the
    /// place after the last that it found, then those around the hint, and only then the rest.
    #[inline(never)]
    fn scan(&self, entries: &[Entry; SIZE], len: usize, hint: usize, wanted: Entry) -> usize {
        const WINDOW: usize = 10;
        let mut index = self.after_last_scan.get() % SIZE;
        if index >= len || entries[index] != wanted {
            let start = hint.saturating_sub(WINDOW / 2).min(SIZE - WINDOW);
            let window = entries[start..start + WINDOW].iter().enumerate().rev();
            index = start
                + window.fold(SIZE, |found, (index, &entry)| {
                    select_unpredictable(entry == wanted, index, found)
                });
        }
        if index >= len {
            index = entries[..len]
                .iter()
                .position(|&entry| entry == wanted)
                .expect("a listed node is in its block");
        }
        self.after_last_scan.set(index + 1);
        index
    }

    /// Puts an entry before `index` in a block that has one hole, or none and is not full, and returns its index.
    #[inline(always)]
    pub fn insert(&mut self, id: BlockId, index: usize, entry: Entry) -> usize {
        let (entries, header) = self.edit(id);
        let len = usize::from(header.len);
        let place = if header.holes != 0 {
            // Only the entries between here and a hole need shift.
            let hole = header.holes.trailing_zeros() as usize;
            header.holes = 0;
            let (from, to, place) = select_unpredictable(
                hole < index,
                (hole + 1, hole, index.wrapping_sub(1)),
                (index, index + 1, index),
            );
            entries.copy_within(from..from + place.abs_diff(hole), to);
            place
        } else if index == len {
            (entries[(len + 1) % SIZE], header.len) = (Entry::END, header.len + 1);
            index
        } else {
            entries.copy_within(index..=len, index + 1);
            header.len += 1;
            index
        };
        entries[place % SIZE] = entry;
        place
    }

    /// The index in a block of the segment that a node owns, and that segment.
    pub fn owned_in(&self, block: BlockId, owner: NodeId) -> Option<(usize, SegmentId)> {
        let nested = self.entries(block).iter().enumerate();
        let mut nested = nested.filter_map(|(index, entry)| Some((index, entry.segment()?)));
        nested.find(|&(_, segment)| self.segment(segment).owner == owner)
    }

    /// Closes a block's holes.
    #[inline]
    pub fn squeeze(&mut self, id: BlockId) {
        let (entries, header) = (
            &mut self.blocks[id.0 as usize],
            &mut self.headers[id.0 as usize],
        );
        let (holes, len) = (std::mem::take(&mut header.holes), usize::from(header.len));
        if holes == 0 {
            return;
        }
        let mut kept = holes.trailing_zeros() as usize;
        if holes.is_power_of_two() {
            entries.copy_within(kept + 1..=len, kept);
            header.len -= 1;
            return;
        }
        let mut later = !holes & !0 << kept & !(!0 << len);
        while later != 0 {
            entries[kept % SIZE] = entries[later.trailing_zeros() as usize % SIZE];
            kept += 1;
            later &= later - 1;
        }
        entries[kept] = Entry::END;
        header.len = kept as u8;
    }

    /// Adds an empty block to a segment, at this index among its blocks.
    pub fn add_block(&mut self, segment: SegmentId, position: usize) -> BlockId {
        let id = self.free_blocks.pop().unwrap_or_else(|| {
            self.blocks.push([Entry::END; SIZE]);
            self.headers.push(Header {
                holes: 0,
                first: Location::NONE,
                breaks: 0,
                segment,
                len: 0,
                dirty: false,
                is_scattered: false,
            });
            // Freeing or changing a block then never allocates.
            self.free_blocks.reserve(self.blocks.capacity());
            self.dirty_blocks
                .reserve(self.blocks.capacity() - self.dirty_blocks.len());
            BlockId(self.blocks.len() as u32 - 1)
        });
        let (entries, header) = self.edit(id);
        entries[0] = Entry::END;
        (header.segment, header.is_scattered) = (segment, false);
        self.segment_mut(segment).blocks.insert(position, id);
        self.touch(segment);
        id
    }

    /// Frees a block that has been taken out of its segment.
    pub fn free_block(&mut self, id: BlockId) {
        let header = &mut self.headers[id.0 as usize];
        (header.len, header.holes) = (0, 0);
        self.free_blocks.push(id);
    }

    /// Marks a segment's steps as out of date.
    #[inline]
    pub fn touch(&mut self, id: SegmentId) {
        if !std::mem::replace(&mut self.segment_mut(id).dirty, true) {
            self.dirty_segments.push(id);
        }
    }

    pub fn add_segment(&mut self, owner: NodeId) -> SegmentId {
        let id = self.free_segments.pop().unwrap_or_else(|| {
            self.segments.push(Segment {
                owner,
                blocks: Vec::new(),
                steps: Vec::new(),
                dirty: false,
                nests: false,
                has_empty_block: false,
            });
            self.free_segments.reserve(self.segments.capacity());
            self.dirty_segments
                .reserve(self.segments.capacity() - self.dirty_segments.len());
            SegmentId(self.segments.len() as u32 - 1)
        });
        self.segment_mut(id).owner = owner;
        id
    }

    pub fn clear_segment(&mut self, id: SegmentId) {
        while let Some(block) = self.segment_mut(id).blocks.pop() {
            self.free_block(block);
        }
        self.segment_mut(id).nests = false;
        self.touch(id);
    }

    pub fn free_segment(&mut self, id: SegmentId) {
        self.clear_segment(id);
        self.segment_mut(id).owner = NodeId::NONE;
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
