//! Sorting a list in which only a few children can be out of place, at the cost of those few.
//!
//! Each mover is lifted out, and put back where it belongs by shifting its new neighbours as far as the
//! nearest tombstone. That is usually the one that it has just left. For newcomers and long jumps, a list
//! that needs them is given a spare tombstone in every 32 slots.

use super::{Change, ChangeLog, Child, ChildList, ChildListId, Flag, Node, NodeId, Ranks, Tree};
use crate::storage::{Location, prefetch};

/// A list with gaps has one after so many children.
const GAP_EVERY: usize = 31;

/// A search or a shift of more slots than this is wasteful.
const NEAR: usize = 2 * GAP_EVERY;

/// A mover's place is looked for slot by slot for so many, and then by bisection.
const STEPS: usize = 16;

/// Children are in ascending order of this: priority, rank, and the slot before the sort.
type Order = (i32, i32, u32);

#[derive(Clone)]
pub(super) struct Mover {
    order: Order,
    child: Child,
    /// The child that it is to follow, if any.
    after: NodeId,
}

impl Tree {
    /// Sorts a mounted node's list, whose priorities are in order, and in which all but these children
    /// are in ascending order of `rank`. The result is that of a stable sort.
    #[inline]
    pub(super) fn sort_movers(
        &mut self,
        id: ChildListId,
        movers: &[NodeId],
        ranks: &mut Ranks,
        mut rank: impl FnMut(Location) -> i32,
    ) {
        let (list, mut lifted) = (
            &mut self.lists[id.index()],
            std::mem::take(&mut self.scratch.movers),
        );
        // Each mover is somewhere else in the list, so its surroundings are asked for first.
        ranks.cover(list.children.len());
        for slot in movers.iter().map(|node| self.nodes[node.index()].slot()) {
            for offset in [-8, -4, 0, 4, 8] {
                prefetch(
                    list.children
                        .as_ptr()
                        .wrapping_add(slot)
                        .wrapping_offset(offset),
                );
            }
            ranks.prefetch(slot);
        }
        for &node in movers {
            let record = &self.nodes[node.index()];
            // A node may be named twice, or have left since.
            if let Some(child) = list
                .children
                .get(record.slot())
                .filter(|child| child.id() == node)
            {
                let order = (child.priority, rank(child.location()), record.slot() as u32);
                lifted.push(Mover {
                    order,
                    child: child.clone(),
                    after: NodeId::NONE,
                });
                child.bury();
                list.count_tombstones(1, record.slot());
            }
        }
        lifted.sort_unstable_by_key(|mover| mover.order);

        let mut previous = None;
        for mover in &mut lifted {
            let near = list.last_before_nearby(mover.order, ranks, &mut rank);
            let before = near.or_else(|| list.last_before(mover.order, ranks, &mut rank));
            mover.after = match previous.replace((before, mover.child.id())) {
                Some((same, node)) if same == before => node,
                _ => before.map_or(NodeId::NONE, |slot| list.children[slot].id()),
            };
            prefetch(self.nodes.as_ptr().wrapping_add(mover.after.index()));
        }
        let mut moved = 0;
        for mover in &lifted {
            moved += usize::from(self.put_back(id, mover.clone(), ranks));
        }
        for (.., slot) in lifted.drain(..).map(|mover| mover.order) {
            if self.lists[id.index()]
                .children
                .get(slot as usize)
                .is_some_and(|child| child.node().is_none())
            {
                self.changes.push(Change::Vacated { list: id, slot });
            }
        }
        self.scratch.movers = lifted;

        let list = &mut self.lists[id.index()];
        list.trim();
        list.top = list.children.last().map_or(i32::MIN, |last| last.priority);
        let owner = list.owner;
        if moved > 8 && !self[owner].has(Flag::Shuffles) {
            self.log_shuffle(id, true);
        }
    }

    /// Returns whether the mover's slot has changed.
    fn put_back(
        &mut self,
        id: ChildListId,
        Mover {
            order,
            child,
            after,
        }: Mover,
        ranks: &mut Ranks,
    ) -> bool {
        let (list, nodes) = (&mut self.lists[id.index()], &mut self.nodes[..]);
        if list.waste > list.children.len() {
            list.spread(nodes, &mut self.changes);
            ranks.clear();
        }
        let mut place = nodes.get(after.index()).map_or(0, |after| after.slot() + 1);
        // Tombstones are in order of priority too.
        if list
            .children
            .get(place)
            .is_some_and(|next| next.priority < child.priority)
        {
            place = list
                .children
                .partition_point(|other| other.priority < child.priority);
        }
        let gap = list.nearest_gap(place);
        let slot = place - usize::from(gap < place);
        list.waste += gap.abs_diff(slot).saturating_sub(NEAR);
        ranks.cover(list.children.len());
        list.fill_gap(gap, slot, (child, order.1), nodes, ranks.as_mut_slice());
        self.changes.slid(id, gap, slot);
        // Even in its old slot it has changed places, if a neighbour has been shifted past it.
        let node = list.children[slot].id();
        if gap != order.2 as usize {
            self.changes.push(Change::Reinserted(node));
        }
        self.changes.push(Change::Reordered(node));
        slot != order.2 as usize
    }
}

impl ChildList {
    /// The slot of the last child that comes before a mover, if a few steps lead there and pass no tombstone.
    #[inline]
    fn last_before_nearby(
        &self,
        (priority, own, start): Order,
        ranks: &mut Ranks,
        rank: &mut impl FnMut(Location) -> i32,
    ) -> Option<usize> {
        let start = start as usize;
        // Whether the child in a slot comes before the mover, where there is one of the mover's priority.
        let mut is_before = |slot: usize| {
            let child = self
                .children
                .get(slot)
                .filter(|child| child.node().is_some() && child.priority == priority)?;
            let other = ranks.get_or_read(slot, || rank(child.location()));
            Some(other < own || other == own && slot < start)
        };
        if is_before(start + 1)? {
            let after = (start + 2..start + STEPS).find(|&slot| is_before(slot) != Some(true))?;
            is_before(after).map(|_| after - 1)
        } else {
            let before = (start.saturating_sub(STEPS)..start)
                .rfind(|&slot| is_before(slot) != Some(false))?;
            is_before(before).map(|_| before)
        }
    }

    /// The same, wherever it is. The search widens from the mover's own slot.
    #[inline]
    fn last_before(
        &mut self,
        mover: Order,
        ranks: &mut Ranks,
        rank: &mut impl FnMut(Location) -> i32,
    ) -> Option<usize> {
        let (children, start, mut skipped) = (&self.children[..], mover.2 as usize, 0);
        // No child before `low` comes after the mover, and none from `high` on comes before it.
        let (mut low, mut high, mut found) = (0, children.len(), None);
        let (mut probe, mut reach) = (start, 4);
        while low < high {
            let live = (probe..high).find(|&slot| children[slot].node().is_some());
            skipped += live.unwrap_or(high) - probe;
            let is_before = |&slot: &usize| {
                (
                    children[slot].priority,
                    ranks.get_or_read(slot, || rank(children[slot].location())),
                    slot as u32,
                ) < mover
            };
            match live.filter(is_before) {
                Some(slot) => (low, found) = (slot + 1, Some(slot)),
                None => high = probe,
            }
            let step = reach.min((high - low) / 2);
            probe = if low > start {
                low + step
            } else {
                high.saturating_sub(step + 1).max(low)
            };
            reach *= 4;
        }
        self.waste += skipped.saturating_sub(NEAR);
        found
    }

    /// The tombstone from which the fewest children must shift to make room before `place`. It adds one
    /// at the end if that is nearer.
    fn nearest_gap(&mut self, place: usize) -> usize {
        let is_gap = |child: &Child| child.node().is_none();
        for distance in 0.. {
            match self.children.get(place + distance) {
                Some(child) if is_gap(child) => return place + distance,
                Some(_) => {}
                None => break,
            }
            if let Some(slot) = place
                .checked_sub(distance + 1)
                .filter(|&slot| is_gap(&self.children[slot]))
            {
                return slot;
            }
        }
        self.children.push(Child::tombstone(self.top));
        self.count_tombstones(1, self.children.len() - 1);
        self.children.len() - 1
    }

    /// Shifts the children between a tombstone and a slot into it, and puts a child in that slot.
    fn fill_gap(
        &mut self,
        gap: usize,
        slot: usize,
        (child, rank): (Child, i32),
        nodes: &mut [Node],
        ranks: &mut [i32],
    ) {
        let (mut at, step) = (gap, if gap < slot { 1 } else { -1 });
        while at != slot {
            let next = at.wrapping_add_signed(step);
            (self.children[at], ranks[at]) = (self.children[next].clone(), ranks[next]);
            nodes[self.children[at].id().index()].set_slot(at);
            at = next;
        }
        nodes[child.id().index()].set_slot(slot);
        (self.children[slot], ranks[slot]) = (child, rank);
        *self.tombstones.get_mut() -= 1;
        self.invalidate_from(gap.min(slot));
    }

    /// Drops the tombstones at the end.
    fn trim(&mut self) {
        while self.children.pop_if(|last| last.node().is_none()).is_some() {
            *self.tombstones.get_mut() -= 1;
        }
        self.invalidate_from(self.children.len());
        self.drop_tombstones_from(self.children.len(), 0);
    }

    /// Spreads the tombstones evenly.
    #[cold]
    fn spread(&mut self, nodes: &mut [Node], log: &mut ChangeLog) {
        self.compact(nodes, log);
        let (len, gaps) = (self.children.len(), self.children.len() / GAP_EVERY);
        self.children.resize(len + gaps, Child::tombstone(self.top));
        for index in (0..len).rev() {
            let (slot, child) = (index + index / GAP_EVERY, self.children[index].clone());
            if (index + 1) % GAP_EVERY == 0 {
                self.children[slot + 1] = Child::tombstone(child.priority);
            }
            nodes[child.id().index()].set_slot(slot);
            self.children[slot] = child;
        }
        self.count_tombstones(gaps, 0);
        self.invalidate_from(0);
        self.waste = 0;
        log.rearranged(self.id, 0..self.children.len());
    }
}
