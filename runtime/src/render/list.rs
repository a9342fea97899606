//! The visible nodes in tree order, flat. It is rebuilt by the first walk after the tree changes.

use std::any::TypeId;
use std::ops::Range;

use super::{HitArea, InLayer, Layer, Scene, Ungrouped};
use crate::storage::{Entity, TableId};
use crate::transform::Transform;
use crate::tree::{Flag, NodeId};
use crate::world::WorldView;

/// The place of an entry in the list. A node's descendants follow it directly.
pub(super) type Index = u32;

/// The parent of the root, and the place of a node that is not listed.
pub(super) const NONE: Index = Index::MAX;

/// What a walk needs to know of a node, as a set of bits.
#[derive(Clone, Copy, Default)]
pub(super) struct Traits(u16);

impl Traits {
    pub const TRANSFORM: Self = Self(1);
    pub const RENDERS: Self = Self(1 << 1);
    pub const HIT_AREA: Self = Self(1 << 2);
    /// It has a `render_subtree` or a `hit_test` hook.
    pub const TAKES_OVER: Self = Self(1 << 3);
    pub const LAYER: Self = Self(1 << 4);
    pub const MEMBER: Self = Self(1 << 5);
    pub const SCENE: Self = Self(1 << 6);
    pub const UNGROUPED: Self = Self(1 << 7);
    /// It or an ancestor is blocked from input.
    pub const BLOCKED: Self = Self(1 << 8);
    /// It is not blocked, and a pick might find something in its subtree.
    pub const PICKABLE: Self = Self(1 << 9);

    /// The nodes that the loop over plain ones must stop at.
    pub const SPECIAL: Self =
        Self(Self::TAKES_OVER.0 | Self::LAYER.0 | Self::MEMBER.0 | Self::SCENE.0);
    const PICK_SOURCE: Self = Self(Self::HIT_AREA.0 | Self::TAKES_OVER.0 | Self::LAYER.0);

    /// Whether it has any of `bits`.
    #[inline(always)]
    pub fn has(self, bits: Self) -> bool {
        self.0 & bits.0 != 0
    }

    #[inline(always)]
    fn add(&mut self, bits: Self, condition: bool) {
        self.0 |= if condition { bits.0 } else { 0 };
    }

    fn of_table(view: &WorldView, id: TableId) -> Self {
        let (table, plan) = (view.storage.table(id), view.plans.get(id));
        let mut traits = Self::default();
        for (bits, component) in [
            (Self::TRANSFORM, TypeId::of::<Transform>()),
            (Self::HIT_AREA, TypeId::of::<HitArea>()),
            (Self::LAYER, TypeId::of::<Layer>()),
            (Self::MEMBER, TypeId::of::<InLayer>()),
            (Self::SCENE, TypeId::of::<Scene>()),
            (Self::UNGROUPED, TypeId::of::<Ungrouped>()),
        ] {
            traits.add(bits, table.has(component));
        }
        traits.add(Self::RENDERS, plan.renders());
        traits.add(Self::TAKES_OVER, plan.takes_over());
        traits
    }
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub node: NodeId,
    pub table: TableId,
    pub row: u32,
    pub parent: Index,
    /// The first entry after its subtree.
    pub end: Index,
    /// The first entry that cannot be drawn in one call with this one.
    pub run_end: Index,
    /// How many of its ancestors have a `Transform`.
    pub level: u32,
    pub traits: Traits,
}

impl Entry {
    /// The level of its children.
    #[inline]
    pub fn inner_level(&self) -> u32 {
        self.level + u32::from(self.traits.has(Traits::TRANSFORM))
    }

    #[inline]
    pub fn component<'w, T: crate::Component>(&self, view: &'w WorldView) -> Option<&'w T> {
        view.storage.column::<T>(self.table).get(self.row as usize)
    }
}

#[derive(Default)]
pub(super) struct DrawList {
    pub entries: Vec<Entry>,
    /// Each entry's row again, so that a run of them is a slice.
    pub rows: Vec<u32>,
    /// The entries that have an `InLayer`, ascending.
    pub members: Vec<Index>,
    pub layer_count: usize,
    /// By node. The place of a node that is no longer listed is left behind.
    places: Vec<Index>,
    /// By table.
    traits: Vec<Traits>,
}

impl DrawList {
    pub fn rebuild(&mut self, view: &WorldView) {
        let new_tables = self.traits.len()..view.storage.tables().len();
        self.traits
            .extend(new_tables.map(|id| Traits::of_table(view, TableId(id as u32))));
        self.entries.clear();
        self.rows.clear();
        self.members.clear();
        self.layer_count = 0;

        let mut next = Some(NodeId::ROOT);
        while let Some(node) = next {
            next = if view.tree[node].has(Flag::Hidden) {
                view.tree.next_after_subtree(node, NodeId::ROOT)
            } else {
                self.push(view, node);
                view.tree.next_below(node, NodeId::ROOT)
            };
        }
        (0..self.entries.len())
            .rev()
            .for_each(|index| self.close(index));
    }

    #[inline]
    fn push(&mut self, view: &WorldView, node: NodeId) {
        let (index, location) = (self.entries.len() as Index, view.location(node));
        let parent = view.tree[node]
            .parent()
            .map_or(NONE, |parent| self.places[parent.index()]);
        let above = self.entries.get(parent as usize);
        let mut traits = self.traits[location.table().index()];
        let inherits_block = above.is_some_and(|above| above.traits.has(Traits::BLOCKED));
        traits.add(
            Traits::BLOCKED,
            inherits_block || view.tree[node].has(Flag::InputBlocked),
        );
        traits.add(
            Traits::PICKABLE,
            traits.has(Traits::PICK_SOURCE) && !traits.has(Traits::BLOCKED),
        );
        let (table, row, level) = (
            location.table(),
            location.row() as u32,
            above.map_or(0, Entry::inner_level),
        );
        self.entries.push(Entry {
            node,
            table,
            row,
            parent,
            end: index + 1,
            run_end: index + 1,
            level,
            traits,
        });
        self.rows.push(row);
        if self.places.len() <= node.index() {
            self.places.resize(node.index() + 1, NONE);
        }
        self.places[node.index()] = index;
        if traits.has(Traits::MEMBER) {
            self.members.push(index);
        }
        self.layer_count += usize::from(traits.has(Traits::LAYER));
    }

    /// Completes an entry once all later ones are complete, and tells its parent.
    #[inline]
    fn close(&mut self, index: usize) {
        let entry = self.entries[index];
        if let Some(&next) = self.entries.get(index + 1)
            && (next.table, next.level) == (entry.table, entry.level)
            && !entry.traits.has(Traits::TRANSFORM)
        {
            self.entries[index].run_end = next.run_end;
        }
        if let Some(parent) = self.entries.get_mut(entry.parent as usize) {
            parent.end = parent.end.max(entry.end);
            parent
                .traits
                .add(Traits::PICKABLE, entry.traits.has(Traits::PICKABLE));
        }
    }

    #[inline(always)]
    pub fn at(&self, index: Index) -> &Entry {
        &self.entries[index as usize]
    }

    /// The entry of an entity that is mounted and visible.
    pub fn find(&self, view: &WorldView, entity: Entity) -> Option<Index> {
        let node = view.node(entity)?;
        let index = *self.places.get(node.index())?;
        (self.entries.get(index as usize)?.node == node).then_some(index)
    }

    /// An entry and its descendants.
    #[inline]
    pub fn subtree(&self, index: Index) -> Range<Index> {
        index..self.at(index).end
    }

    /// An entry, its parent, and so on.
    #[inline]
    pub fn lineage(&self, index: Index) -> impl Iterator<Item = Index> {
        std::iter::successors(Some(index), |&index| {
            Some(self.at(index).parent).filter(|&parent| parent != NONE)
        })
    }
}
