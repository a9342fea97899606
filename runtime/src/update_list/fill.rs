//! Listing a whole segment by walking the tree.

use super::blocks::{BlockId, CAPACITY};
use super::entry::Place;
use super::{Entry, SegmentId, Source, UpdateList};
use crate::support::{PlainMap, recycle};
use crate::tree::{Child, Flag, NodeId};

#[derive(Default)]
pub(super) struct Scratch {
    /// The parents being walked, outermost first.
    frames: Vec<Frame>,
    /// For each batching parent being walked, its children's tables and slots, sorted.
    batched: Vec<u64>,
    /// Segments that have been made and not yet filled.
    unfilled: Vec<SegmentId>,
    /// The nested segments to keep while the one around them is filled again.
    kept: PlainMap<NodeId, SegmentId>,
    pub nodes: Vec<NodeId>,
}

#[derive(Clone, Copy)]
struct Frame {
    parent: NodeId,
    /// The next slot, or for a batching parent the next index in `batched`.
    next: usize,
    /// Where a batching parent's part of `batched` starts. It runs to the end.
    batch: Option<usize>,
}

/// Collects entries for the end of a segment, a block at a time.
struct Writer {
    segment: SegmentId,
    block: BlockId,
    entries: [Entry; CAPACITY + 1],
    len: usize,
}

impl UpdateList {
    pub(super) fn rebuild(&mut self, source: Source<'_>) {
        self.arena.clear();
        self.places.fill(Place::NONE);
        let root = self.arena.add_segment(NodeId::ROOT);
        self.fill(root, source);
        self.stale = false;
    }

    /// Lists a segment again in the tree's present order. Segments nested in it are kept.
    pub(super) fn refill(&mut self, segment: SegmentId, source: Source<'_>) {
        if self.arena.segment(segment).nests {
            let entries = self
                .arena
                .blocks_of(segment)
                .flat_map(|id| self.arena.entries(id));
            let nested = entries.filter_map(|entry| entry.segment());
            self.scratch
                .kept
                .extend(nested.map(|id| (self.arena.segment(id).owner, id)));
        }
        self.arena.clear_segment(segment);
        self.fill(segment, source);
        debug_assert!(self.scratch.kept.is_empty());
    }

    /// Fills an empty segment, and every new one below it.
    pub(super) fn fill(&mut self, segment: SegmentId, source: Source<'_>) {
        self.scratch.unfilled.push(segment);
        while let Some(segment) = self.scratch.unfilled.pop() {
            self.fill_one(segment, source);
        }
        recycle(&mut self.scratch.batched);
    }

    fn fill_one(&mut self, segment: SegmentId, source: Source<'_>) {
        let mut writer = Writer {
            segment,
            block: BlockId(0),
            entries: [Entry::END; CAPACITY + 1],
            len: 0,
        };
        self.enter(self.owner(segment), source);
        while let Some(Frame {
            parent,
            mut next,
            batch,
        }) = self.scratch.frames.pop()
        {
            let children = source.tree.children(parent);
            let end = if batch.is_some() {
                self.scratch.batched.len()
            } else {
                children.len()
            };
            let mut inner = None;
            while inner.is_none() && next < end {
                if batch.is_none() && writer.len > 0 {
                    next += self.write_plain(&children[next..], &mut writer, source);
                    if next == end {
                        break;
                    }
                }
                let slot = if batch.is_some() {
                    self.scratch.batched[next] as u32 as usize
                } else {
                    next
                };
                next += 1;
                inner = children[slot]
                    .node()
                    .filter(|&node| self.visit(node, &mut writer, source));
            }
            if let Some(inner) = inner {
                self.scratch.frames.push(Frame {
                    parent,
                    next,
                    batch,
                });
                self.enter(inner, source);
            } else if let Some(start) = batch {
                self.scratch.batched.truncate(start);
            }
        }
        self.flush(&mut writer);
    }

    /// Lists children for as long as they are plain and fit in the open block, and returns how many.
    #[inline(always)]
    fn write_plain(
        &mut self,
        children: &[Child],
        writer: &mut Writer,
        source: Source<'_>,
    ) -> usize {
        let (nodes, slots, places) = (
            source.tree.nodes(),
            source.storage.directory().slots(),
            &mut self.places[..],
        );
        // With one length for both, one check covers both.
        let places = &mut places[..nodes.len()];
        let (first, roles) = (Place::of_row(writer.block, writer.len), source.roles);
        // The last place is left to `write`, which closes the block.
        let room = &mut writer.entries[writer.len..CAPACITY - 1];
        let (most, mut done) = (room.len().min(children.len()), 0);
        while done < most {
            let child = &children[done];
            let index = child.index();
            let Some(entry) = Source::plain_row(nodes, slots, roles, child) else {
                break;
            };
            (room[done], places[index]) = (entry, first.after(done));
            done += 1;
        }
        writer.len += done;
        done
    }

    #[inline]
    fn enter(&mut self, parent: NodeId, source: Source<'_>) {
        let batched = &mut self.scratch.batched;
        let batch = source.batches(parent).then(|| {
            let start = batched.len();
            batched.extend(source.tree.live_children(parent).map(|child| {
                u64::from(source.location(child).table().0) << 32 | source.tree[child].slot() as u64
            }));
            batched[start..].sort_unstable();
            start
        });
        self.scratch.frames.push(Frame {
            parent,
            next: batch.unwrap_or(0),
            batch,
        });
    }

    /// Lists one node, and returns whether its children belong in this segment too.
    #[inline(always)]
    fn visit(&mut self, node: NodeId, writer: &mut Writer, source: Source<'_>) -> bool {
        let record = &source.tree[node];
        if record.has(Flag::Paused) {
            return false;
        }
        let location = source.storage.location_of(record.entity);
        let role = source.role(location.table());
        if source.wants_segment(node, role) {
            let nested = self.nest(node, writer.segment);
            self.write(node, Entry::nested(nested), writer);
            return false;
        }
        if role.has_hook {
            self.write(node, Entry::row(location), writer);
        }
        !record.is_leaf()
    }

    #[inline(never)]
    fn nest(&mut self, owner: NodeId, outer: SegmentId) -> SegmentId {
        self.arena.segment_mut(outer).nests = true;
        self.scratch.kept.remove(&owner).unwrap_or_else(|| {
            let nested = self.arena.add_segment(owner);
            self.scratch.unfilled.push(nested);
            nested
        })
    }

    #[inline(always)]
    fn write(&mut self, node: NodeId, entry: Entry, writer: &mut Writer) {
        if writer.len == 0 {
            writer.block = self.arena.append_block(writer.segment);
        }
        self.set_place(node, Place::new(writer.block, writer.len, entry));
        writer.entries[writer.len % (CAPACITY + 1)] = entry;
        writer.len += 1;
        if writer.len == CAPACITY {
            self.flush(writer);
        }
    }

    fn flush(&mut self, writer: &mut Writer) {
        let len = std::mem::take(&mut writer.len);
        if len > 0 {
            writer.entries[len] = Entry::END;
            let (entries, header) = self.arena.edit(writer.block);
            (*entries, header.len) = (writer.entries, len as u8);
            self.churn += len;
        }
    }
}
