//! A copy of the few boxes of a large tree that lie round one place.
//!
//! Something that moves slowly through a still world meets the same boxes for many frames. Looking in
//! the copy saves it a walk down the tree, whose nodes are seldom in the processor's cache.

use super::forest::{Forest, TreeId};
use super::node::{LANES, Node};
use crate::collision::aabb::Aabb;

/// The copy reaches beyond the box that it is made for by this share of its width plus its height.
const MARGIN: f32 = 0.4;

/// A copy that served fewer searches than this did not pay, and no other is made for `PAUSE` searches.
const FEWEST_USES: u8 = 3;
const PAUSE: u8 = 32;

#[derive(Clone)]
pub(in crate::collision) struct Neighbours {
    /// Every box of the tree that overlaps this is in `leaves`.
    area: Aabb,
    /// The version of the tree that was copied.
    version: u64,
    uses: u8,
    paused_for: u8,
    leaves: [Node; 2],
}

impl Neighbours {
    pub fn new(tree: TreeId) -> Self {
        Self {
            area: Aabb::EMPTY,
            version: 0,
            uses: FEWEST_USES,
            paused_for: 0,
            leaves: [Node::new(tree, 0), Node::new(tree, 0)],
        }
    }

    /// Returns leaves that hold every box of the tree that overlaps `bounds`, unless the tree itself
    /// has to be searched.
    #[inline(always)]
    pub(super) fn around(&mut self, bounds: Aabb, forest: &Forest) -> Option<&[Node; 2]> {
        let is_inside = bounds.min.cmpge(self.area.min) & bounds.max.cmple(self.area.max);
        if is_inside.all() && self.version == forest.version(self.leaves[0].tree) {
            self.uses = self.uses.saturating_add(1);
        } else {
            self.copy(bounds, forest)?;
        }
        Some(&self.leaves)
    }

    #[inline(never)]
    fn copy(&mut self, bounds: Aabb, forest: &Forest) -> Option<()> {
        if std::mem::replace(&mut self.uses, FEWEST_USES) < FEWEST_USES {
            self.paused_for = PAUSE;
        }
        self.area = Aabb::EMPTY;
        if self.paused_for > 0 {
            self.paused_for -= 1;
            return None;
        }
        let (tree, area) = (
            self.leaves[0].tree,
            bounds.grown((bounds.max - bounds.min).element_sum() * MARGIN),
        );
        self.leaves.iter_mut().for_each(Node::clear);
        self.uses = 0;
        if !area.is_finite() {
            return None;
        }
        self.copy_below(forest.node(forest.tree(tree).root), area, forest, &mut 0)?;
        (self.area, self.version) = (area, forest.version(tree));
        Some(())
    }

    /// Returns `None` if there are too many.
    fn copy_below(
        &mut self,
        node: &Node,
        area: Aabb,
        forest: &Forest,
        len: &mut usize,
    ) -> Option<()> {
        for lane in node.overlapping(area) {
            if node.is_leaf() {
                let leaf = self.leaves.get_mut(*len / LANES)?;
                leaf.set(*len % LANES, node.get(lane));
                leaf.ids[*len % LANES] = node.ids[lane];
                leaf.len += 1;
                *len += 1;
            } else {
                self.copy_below(forest.node(node.ids[lane]), area, forest, len)?;
            }
        }
        Some(())
    }
}
