//! Carrying out runs of requests on leaves, in fewer steps than one at a time.

use super::node::IDLE;
use super::{Action, Flag, NodeId, NodeState, Tree};
use crate::storage::EntityIndex;

impl Tree {
    /// What the front entry of the queue asks for, even if it has been cancelled.
    #[inline]
    pub fn front_action(&mut self) -> Option<Action> {
        self.queue
            .get_mut()
            .get(self.taken)
            .map(|request| request.action)
    }

    /// Links and mounts the new leaves at the front of the queue that are to go under a mounted
    /// `parent`, for as long as `admit` agrees. Returns how many there were.
    #[inline]
    pub fn mount_leaves(
        &mut self,
        parent: NodeId,
        mut admit: impl FnMut(EntityIndex) -> bool,
    ) -> usize {
        let id = self.branch_for(parent);
        self.touch_branch(id);
        let (branch, nodes) = (&mut self.branches[id.index()], &mut self.nodes[..]);
        let (start, queue) = (self.taken, &self.queue.get_mut()[..]);
        let mut index = start;
        while let Some(request) = queue
            .get(index)
            .filter(|request| request.action == Action::Attach(parent))
        {
            let node = &mut nodes[request.node.index()];
            // A node that has never loaded is not mounted, and so has no parent while it waits.
            let is_new_leaf =
                node.request.get() as usize == index && node.is_leaf() && !node.has(Flag::Loaded);
            if !is_new_leaf || !admit(node.entity) {
                break;
            }
            node.request.set(IDLE);
            node.state = NodeState::Mounted;
            node.set(Flag::Loaded, true);
            branch.append(request.node, node);
            index += 1;
        }
        self.taken = index;
        index - start
    }

    /// The node, entity and parent of the front request, if it despawns a mounted leaf.
    #[inline(always)]
    pub fn front_doomed_leaf(&mut self) -> Option<(NodeId, EntityIndex, NodeId)> {
        let request = *self
            .queue
            .get_mut()
            .get(self.taken)
            .filter(|request| request.action == Action::Despawn)?;
        // Nothing cancels a despawn.
        let node = &self[request.node];
        (node.is_mounted() && node.is_leaf())
            .then(|| (request.node, node.entity, node.parent.get()))
    }

    /// Takes the request that [`front_doomed_leaf`](Self::front_doomed_leaf) found, and frees its node.
    #[inline(always)]
    pub fn free_front_leaf(&mut self, node: NodeId) {
        self.taken += 1;
        self.unlink(node);
        self.free_node(node);
    }
}
