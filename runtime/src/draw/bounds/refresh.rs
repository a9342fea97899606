//! Measuring the boxes that are out of date.

use super::measure::OwnExtent;
use super::slots::BLOCK;
use super::{Bounds, Content, Extent, LongList};
use crate::draw::columns::RecentColumns;
use crate::engine::Core;
use crate::tree::{Child, ChildList, ChildListId, NodeId, Tree};

/// A long list's boxes are dropped when they have not paid so many times running.
const STRIKES: u8 = 3;

/// For how many frames they are dropped at first. It doubles with each further strike, four times.
const REST: u64 = 64;

impl Bounds {
    /// Measures a list again, and first the lists below it that it depends on.
    #[inline(never)]
    pub(super) fn refresh(&mut self, top: ChildListId, columns: &mut RecentColumns<'_>) {
        let tree = &columns.core().tree;
        self.stack.push(top);
        while let Some(&id) = self.stack.last() {
            let (list, waiting) = (tree.list(id), self.stack.len());
            let measured = if !self.lists[id.index()].is_dirty {
                None
            } else if list.len() < BLOCK {
                Some(self.measure_short(list, columns))
            } else {
                Some((self.measure_long(list, columns), list.len() as u32))
            };
            // If that has met lists that are out of date, it is done again after them.
            if self.stack.len() == waiting {
                self.stack.pop();
                if let Some((total, weight)) = measured {
                    let known = &mut self.lists[id.index()];
                    (known.total, known.weight, known.is_dirty) = (total, weight, false);
                    self.is_consulted[id.index()] =
                        list.len() >= BLOCK || weight as usize >= BLOCK && total != Extent::ALL;
                }
            }
        }
    }

    fn measure_short(
        &mut self,
        list: &ChildList,
        columns: &mut RecentColumns<'_>,
    ) -> (Extent, u32) {
        if let Some(long) = &mut self.lists[list.id().index()].long {
            (long.is_boxed, long.retry_at) = (false, 0);
        }
        let (mut total, mut weight, waiting) = (Extent::EMPTY, 0u32, self.stack.len());
        for child in list
            .children()
            .iter()
            .filter(|child| child.node().is_some())
        {
            let (extent, nodes) = self.measure(child, columns);
            if extent == Extent::ALL {
                self.stack.truncate(waiting);
                return (extent, 0);
            }
            (total, weight) = (total.union(extent), weight.saturating_add(nodes));
        }
        (total, weight)
    }

    fn measure_long(&mut self, list: &ChildList, columns: &mut RecentColumns<'_>) -> Extent {
        let mut long = self.lists[list.id().index()]
            .long
            .take()
            .unwrap_or_default();
        let waiting = self.stack.len();
        let total = self
            .measure_slots(&mut long, list, columns)
            .unwrap_or_else(|| {
                self.stack.truncate(waiting);
                if std::mem::take(&mut long.is_boxed) {
                    long.retry_at = self.frame + (REST << (long.strikes - STRIKES).min(4));
                }
                Extent::ALL
            });
        self.lists[list.id().index()].long = Some(long);
        total
    }

    /// Returns `None` if the list is to go without boxes.
    fn measure_slots(
        &mut self,
        long: &mut LongList,
        list: &ChildList,
        columns: &mut RecentColumns<'_>,
    ) -> Option<Extent> {
        let (children, slots, waiting) = (list.children(), &mut long.slots, self.stack.len());
        let is_new = !long.is_boxed;
        if is_new {
            (long.retry_at <= self.frame).then_some(())?;
            (long.is_boxed, slots.stale) = (true, 0..usize::MAX);
        }
        slots.resize(children.len());
        let stale = slots.stale.start.min(children.len())..slots.stale.end.min(children.len());
        let is_costly = stale.len() > slots.few();
        if is_costly && !is_new && long.strikes >= STRIKES {
            return None;
        }

        let mut unbounded = 0;
        for slot in stale {
            let child = &children[slot];
            let extent = child
                .node()
                .map_or(Extent::EMPTY, |_| self.measure(child, columns).0);
            slots.set(slot, extent);
            unbounded += usize::from(extent == Extent::ALL);
            if unbounded > list.len() / 2 {
                long.strikes = long.strikes.saturating_add(1).max(STRIKES);
                return None;
            }
        }
        for index in 0..slots.dirty.len() {
            if let Some(slot) = slot_in(list, slots.dirty[index], &columns.core().tree) {
                slots.set(slot, self.measure(&children[slot], columns).0);
            }
        }
        if self.stack.len() > waiting {
            // This is done again, and must not be taken for a list that keeps changing.
            long.strikes = long.strikes.min(STRIKES - 1);
            return Some(Extent::ALL);
        }
        long.strikes = if is_costly {
            long.strikes.saturating_add(1)
        } else {
            0
        };
        slots.stale = 0..0;
        slots.dirty.clear();
        Some(slots.refit())
    }

    /// The box of a child's subtree in its parent's coordinates, and about how many nodes that has. If the
    /// child's own list is out of date, it goes on the stack, and the answer means nothing.
    #[inline]
    fn measure(&mut self, child: &Child, columns: &mut RecentColumns<'_>) -> (Extent, u32) {
        let core = columns.core();
        let (columns, is_volatile) = (
            columns.get(child.table()),
            self.tables[child.table().index()].is_volatile,
        );
        let list = core.tree.child_list_of(child.id());
        // A list may not be measured until it comes into view, and that frame should not allocate.
        if let Some(list) =
            list.filter(|list| list.len() >= BLOCK && self.content != Content::HitAreas)
        {
            let long = self.lists[list.id().index()].long.get_or_insert_default();
            long.slots.reserve(list.children().len());
        }
        let (extent, weight) = match (self.content.share(core, columns, child), list) {
            // No write can give a node a box that its components and switches deny it.
            (OwnExtent::Whole(own), _) if own == Extent::EMPTY => return (Extent::EMPTY, 1),
            _ if is_volatile => return (Extent::ALL, 1),
            (OwnExtent::Part(own), Some(list)) => {
                let below = &self.lists[list.id().index()];
                if below.is_dirty {
                    self.stack.push(list.id());
                    return (Extent::EMPTY, 0);
                }
                (own.union(below.total), below.weight.saturating_add(1))
            }
            (OwnExtent::Whole(own), _) | (OwnExtent::Part(own), None) => (own, 1),
        };
        let transform = columns.transforms.get(child.row());
        (
            transform.map_or(extent, |transform| extent.transformed(transform)),
            weight,
        )
    }

    /// Panics if a box that is held to be right is smaller than a new measurement.
    #[inline]
    pub fn verify(&mut self, columns: &mut RecentColumns<'_>) {
        let core: &Core = columns.core();
        self.prepare(core, columns.traits());
        let parents = core
            .tree
            .subtree(NodeId::ROOT)
            .filter_map(|node| core.tree.child_list_of(node));
        for list in parents {
            if self.lists[list.id().index()].is_dirty {
                continue;
            }
            for (slot, child) in list
                .children()
                .iter()
                .enumerate()
                .filter(|(_, child)| child.node().is_some())
            {
                let (extent, known) = (
                    self.measure(child, columns).0,
                    &self.lists[list.id().index()],
                );
                let long = known.long.as_deref().filter(|long| long.is_boxed);
                let cached = long.map_or(known.total, |long| long.slots.get(slot));
                let is_unknown = !std::mem::take(&mut self.stack).is_empty();
                assert!(
                    cached.contains(if is_unknown { Extent::ALL } else { extent }),
                    "a box is too small"
                );
                assert!(known.total.contains(cached), "a list's box is too small");
            }
            if let Some(long) = self.lists[list.id().index()]
                .long
                .as_deref()
                .filter(|long| long.is_boxed)
            {
                long.slots.verify();
            }
        }
    }
}

/// The slot of a node, if it is still in a list.
#[inline]
fn slot_in(list: &ChildList, node: NodeId, tree: &Tree) -> Option<usize> {
    Some(tree[node].slot()).filter(|&slot| {
        list.children()
            .get(slot)
            .is_some_and(|child| child.id() == node)
    })
}
