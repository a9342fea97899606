//! What a pick has found.

use glam::{Affine2, Vec2};

use crate::base::Entity;
use crate::engine::Core;
use crate::tree::{NodeId, Tree};

/// A node found under a point, and the way by which it came to the screen.
#[derive(Clone, Copy)]
pub(crate) struct Pick {
    pub entity: Entity,
    /// The point, in the node's coordinates.
    pub local: Vec2,
    /// The camera whose scene it is in.
    pub camera: Option<Entity>,
    /// The node or an ancestor, with only `Transform`s between the two.
    pub(super) anchor: Entity,
    pub(super) anchor_to_screen: Affine2,
    pub(super) node: NodeId,
}

impl Pick {
    /// From the screen to world coordinates, as they apply to this node.
    pub fn screen_to_world(&self, core: &Core) -> Affine2 {
        core.world_transform(self.anchor).unwrap_or_default() * self.anchor_to_screen.inverse()
    }
}

#[derive(Default)]
pub(crate) struct Picks {
    picks: Vec<Pick>,
    /// By node; all false between picks.
    is_picked: Vec<bool>,
}

impl Picks {
    pub fn all(&self) -> &[Pick] {
        &self.picks
    }

    pub fn clear(&mut self) {
        self.picks.clear();
        // Pointing at a somewhat deeper pile than before should not allocate.
        self.picks.reserve(16);
    }

    pub(super) fn push(&mut self, pick: Pick) {
        self.picks.push(pick);
    }

    /// Puts the picks front to back. A node that is drawn twice keeps its place in front.
    pub fn put_in_order(&mut self, tree: &Tree) {
        let Self { picks, is_picked } = self;
        picks.reverse();
        if picks.len() > 1 {
            is_picked.resize(tree.nodes().len(), false);
            picks.retain(|pick| !std::mem::replace(&mut is_picked[pick.node.index()], true));
            picks
                .iter()
                .for_each(|pick| is_picked[pick.node.index()] = false);
        }
    }
}
