//! Registered typed queries: which children match, in child order.

use super::{BranchId, Child, NodeId, Tree};
use crate::storage::EntityIndex;
use std::any::TypeId;
use std::cell::Cell;

pub(super) struct QueryCache {
    type_id: TypeId,
    /// The slots that match, ascending. Some may be tombstones by now.
    pub slots: Vec<u32>,
    /// `slots` covers the list up to here; a reader scans the rest.
    scanned: usize,
    /// Whether it has been read since it was last brought up to date. One that nobody reads costs
    /// nothing, however often its list is sorted.
    wanted: Cell<bool>,
}

impl QueryCache {
    /// Forgets this slot and all later ones.
    pub fn invalidate_from(&mut self, slot: usize) {
        self.slots.truncate(
            self.slots
                .partition_point(|&cached| (cached as usize) < slot),
        );
        self.scanned = self.scanned.min(slot);
    }

    /// Follows a compaction that starts at `first`, which is quicker than asking each child again.
    pub fn compact(&mut self, children: &[Child], first: usize) {
        let mut kept = self
            .slots
            .partition_point(|&cached| (cached as usize) < first);
        let (mut seen, mut tombstones) = (first, 0);
        let mut tombstones_before = |slot: usize| {
            tombstones += children[seen..slot]
                .iter()
                .filter(|child| child.node().is_none())
                .count();
            seen = slot;
            tombstones
        };
        let affected = kept..self.slots.len();
        for index in affected {
            let slot = self.slots[index] as usize;
            if children[slot].node().is_some() {
                self.slots[kept] = (slot - tombstones_before(slot)) as u32;
                kept += 1;
            }
        }
        self.slots.truncate(kept);
        if self.scanned > first {
            self.scanned -= tombstones_before(self.scanned);
        }
    }
}

impl Tree {
    /// The cached slots of a query, and the first slot that they do not cover.
    #[inline]
    pub fn read_cache(&self, parent: NodeId, type_id: TypeId) -> Option<(&[u32], usize)> {
        let branch = self.branch_of(parent)?;
        let cache = branch
            .caches
            .iter()
            .find(|cache| cache.type_id == type_id)?;
        cache.wanted.set(true);
        // A tracked list is refreshed in every frame anyway. An unmounted one may have an ordering,
        // which touching it would apply, and reading must change no order.
        if cache.scanned < branch.children.len() && !branch.tracked && self[parent].is_mounted() {
            self.touch(parent);
        }
        Some((&cache.slots, cache.scanned))
    }

    /// Has a query's cache cover the whole list, if it is wanted.
    pub fn refresh_cache(
        &mut self,
        id: BranchId,
        type_id: TypeId,
        mut matches: impl FnMut(EntityIndex) -> bool,
    ) {
        let branch = &mut self.branches[id.index()];
        let index = branch
            .caches
            .iter()
            .position(|cache| cache.type_id == type_id)
            .unwrap_or_else(|| {
                branch.caches.push(QueryCache {
                    type_id,
                    slots: Vec::new(),
                    scanned: 0,
                    wanted: Cell::new(true),
                });
                branch.caches.len() - 1
            });
        let cache = &mut branch.caches[index];
        if cache.scanned == branch.children.len() || !cache.wanted.replace(false) {
            return;
        }
        for (slot, child) in branch.children.iter().enumerate().skip(cache.scanned) {
            if child
                .node()
                .is_some_and(|node| matches(self.nodes[node.index()].entity))
            {
                cache.slots.push(slot as u32);
            }
        }
        cache.scanned = branch.children.len();
    }

    /// A node's components have changed, and with them its sort key and the queries that it matches.
    pub fn components_changed(&mut self, node: NodeId) {
        self.touch(node);
        if let Some(parent) = self[node].parent() {
            let (id, slot) = (self[parent].branch, self[node].slot());
            self.branch_mut(id).invalidate_from(slot);
            self.touch_branch(id);
        }
    }
}
