//! Short cuts through the lifecycle for plain leaves: nodes with no children, no lifecycle hook and
//! no handler, under a parent that does not watch its children.
//!
//! Most of what a game spawns and despawns is plain, and comes in runs. No user code can see the
//! steps in between, so they are fused, and what a run has in common is looked up once.

use super::{World, WorldView};
use crate::tree::{Action, NodeId};

impl World {
    /// Carries out the plain requests at the front of the queue, and returns whether there were any.
    #[inline]
    pub(super) fn carry_out_plain(&mut self) -> bool {
        match self.view.tree.front_action() {
            Some(Action::Attach(parent)) => self.mount_plain(parent),
            Some(Action::Despawn) => self.despawn_plain(),
            _ => false,
        }
    }

    fn mount_plain(&mut self, parent: NodeId) -> bool {
        if !self.view.tree[parent].is_mounted() || self.watches_children(parent) {
            return false;
        }
        let WorldView {
            tree,
            storage,
            plans,
            budget,
            ..
        } = &mut self.view;
        let (summaries, mut listed) = (plans.summaries(), [false; 2]);
        let mut mounter = storage.mounter();
        let count = tree.mount_leaves(parent, |entity| {
            mounter.mount_if(entity, |table| {
                let summary = &summaries[table.index()];
                listed = [listed[0] | summary.listed[0], listed[1] | summary.listed[1]];
                !summary.acts_on_mount
            })
        });
        budget.mounted += count;
        let children = tree.children(parent);
        for (lane, _) in self
            .lanes
            .iter_mut()
            .zip(listed)
            .filter(|&(_, listed)| listed)
        {
            lane.list
                .all_arrived(&children[children.len() - count..], tree);
        }
        count > 0
    }

    fn despawn_plain(&mut self) -> bool {
        let mounted = self.view.budget.mounted;
        let mut unwatched = NodeId::NONE;
        while let Some((node, entity, parent)) = self.view.tree.front_doomed_leaf() {
            let location = self.view.storage.location_of(entity);
            if self.view.plans.summary(location.table()).acts_on_unmount
                || parent != unwatched && self.watches_children(parent)
                || !self.unloaded.is_empty()
            {
                break;
            }
            unwatched = parent;
            self.view.tree.free_front_leaf(node);
            self.view.budget.mounted -= 1;
            for lane in &mut self.lanes {
                lane.list.left(node, location);
            }
            let shift = self.view.storage.despawn(entity);
            self.follow(shift);
        }
        self.view.budget.mounted < mounted
    }
}
