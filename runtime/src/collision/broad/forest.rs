//! Balanced trees of boxes that share one pool of nodes, and editing them an item at a time.

use glam::Vec2;

use super::hilbert::Sorter;
use super::node::{LANES, Node, Place};
use super::{count_steps, reserve_total};
use crate::base::sort_few;
use crate::collision::aabb::Aabb;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::collision) struct TreeId(pub(super) u32);

/// A box, and the item or the node that it stands for.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub bounds: Aabb,
    pub id: u32,
}

pub(super) struct Tree {
    pub root: u32,
    /// How many items it has, loose ones included.
    pub len: usize,
    /// The first of its loose leaves.
    pub loose: Place,
    /// How much its leaves have grown since it was built, each as a share of its own area.
    pub growth: f32,
    /// What has been done to it since the last commit.
    pub edits: Edits,
    /// How many commits have edited it.
    pub version: u64,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Edits {
    is_listed: bool,
    pub inserted_items: usize,
    pub loose_items: usize,
    pub refitted_nodes: usize,
}

/// Each item is a small number, and is in at most one of the trees.
#[derive(Default)]
pub(in crate::collision) struct Forest {
    pub(super) nodes: Vec<Node>,
    free_nodes: Vec<u32>,
    pub(super) trees: Vec<Tree>,
    free_trees: Vec<TreeId>,
    /// By item.
    pub(super) places: Vec<Place>,
    pub(super) dirty: Vec<u32>,
    /// The trees that have [`Edits`].
    pub(super) edited: Vec<TreeId>,
    pub(super) sorter: Sorter,
}

impl Forest {
    /// Makes room for the items below `count`.
    pub fn make_room(&mut self, count: usize) {
        if self.places.len() < count {
            self.places.resize(count, Place::NONE);
        }
    }

    /// Reserves what this many items need to move about without allocating.
    pub fn reserve(&mut self, count: usize) {
        let nodes = count / 2 + 16;
        reserve_total(&mut self.nodes, nodes);
        reserve_total(&mut self.free_nodes, nodes);
        reserve_total(&mut self.dirty, nodes);
        reserve_total(&mut self.edited, 16);
        self.sorter.reserve(count);
    }

    pub fn add_tree(&mut self) -> TreeId {
        self.free_trees.pop().unwrap_or_else(|| {
            let id = TreeId(self.trees.len() as u32);
            let root = self.add_node(id, 0);
            self.trees.push(Tree {
                root,
                len: 0,
                loose: Place::NONE,
                growth: 0.0,
                edits: Edits::default(),
                version: 0,
            });
            id
        })
    }

    /// Keeps an empty tree for a later `add_tree`.
    pub fn free_tree(&mut self, tree: TreeId) {
        debug_assert!(self.is_empty(tree));
        self.free_trees.push(tree);
    }

    #[inline]
    pub fn is_empty(&self, tree: TreeId) -> bool {
        self.tree(tree).len == 0
    }

    #[inline]
    pub fn len(&self, tree: TreeId) -> usize {
        self.tree(tree).len
    }

    /// Returns a number that changes with each commit that edits a tree.
    #[inline]
    pub fn version(&self, tree: TreeId) -> u64 {
        self.tree(tree).version
    }

    /// Returns a box round everything in a tree.
    pub fn tree_bounds(&self, tree: TreeId) -> Aabb {
        self.node(self.tree(tree).root).bounds()
    }

    /// Returns the box of an item that is in a tree.
    #[inline]
    pub fn bounds(&self, item: u32) -> Aabb {
        let place = self.places[item as usize];
        self.node(place.node()).get(place.lane())
    }

    pub fn tree_of(&self, item: u32) -> Option<TreeId> {
        let place = self.places[item as usize];
        (place != Place::NONE).then(|| self.node(place.node()).tree)
    }

    /// Adds an item, which searches find at once.
    pub fn insert(&mut self, tree: TreeId, item: u32, bounds: Aabb) {
        self.edits(tree).inserted_items += 1;
        self.tree_mut(tree).len += 1;
        self.descend_with(tree, Entry { bounds, id: item });
    }

    /// Adds an item, which searches find after the next [`commit`](Self::commit). That is quicker
    /// than `insert` if there are many.
    pub fn insert_later(&mut self, tree: TreeId, item: u32, bounds: Aabb) {
        self.tree_mut(tree).len += 1;
        self.add_loose(tree, Entry { bounds, id: item });
    }

    pub(super) fn add_loose(&mut self, tree: TreeId, entry: Entry) {
        self.edits(tree).loose_items += 1;
        let first = self.tree(tree).loose;
        if first == Place::NONE || self.node(first.node()).len() == LANES {
            let leaf = self.add_node(tree, 0);
            self.tree_mut(tree).loose = Place::new(leaf, 0);
            let leaf = self.node_mut(leaf);
            (leaf.parent, leaf.is_loose) = (first, true);
        }
        self.push(self.tree(tree).loose.node(), entry);
    }

    /// Moves an item. Searches may miss it until the next [`commit`](Self::commit).
    #[inline(always)]
    pub fn set(&mut self, item: u32, bounds: Aabb) {
        self.leaves().set(item, bounds);
    }

    /// Borrows what moving items takes, for a loop that moves many.
    #[inline(always)]
    pub fn leaves(&mut self) -> Leaves<'_> {
        Leaves {
            nodes: &mut self.nodes,
            places: &self.places,
            dirty: &mut self.dirty,
        }
    }

    /// Removes an item, if it is in a tree.
    pub fn remove(&mut self, item: u32) {
        if let Some(tree) = self.tree_of(item) {
            self.tree_mut(tree).len -= 1;
            let place = std::mem::replace(&mut self.places[item as usize], Place::NONE);
            self.remove_entry(place);
        }
    }

    #[inline(always)]
    pub(super) fn node(&self, id: u32) -> &Node {
        &self.nodes[id as usize]
    }

    #[inline(always)]
    pub(super) fn node_mut(&mut self, id: u32) -> &mut Node {
        &mut self.nodes[id as usize]
    }

    #[inline(always)]
    pub(super) fn tree(&self, id: TreeId) -> &Tree {
        &self.trees[id.0 as usize]
    }

    #[inline(always)]
    pub(super) fn tree_mut(&mut self, id: TreeId) -> &mut Tree {
        &mut self.trees[id.0 as usize]
    }

    #[inline(always)]
    pub(super) fn edits(&mut self, id: TreeId) -> &mut Edits {
        let edits = &mut self.trees[id.0 as usize].edits;
        if !edits.is_listed {
            edits.is_listed = true;
            self.edited.push(id);
        }
        edits
    }

    #[inline(always)]
    pub(super) fn mark_dirty(&mut self, id: u32) {
        if !self.nodes[id as usize].is_dirty {
            self.nodes[id as usize].is_dirty = true;
            self.dirty.push(id);
        }
    }

    #[inline]
    pub(super) fn add_node(&mut self, tree: TreeId, height: u8) -> u32 {
        if let Some(id) = self.free_nodes.pop() {
            *self.node_mut(id) = Node::new(tree, height);
            return id;
        }
        self.nodes.push(Node::new(tree, height));
        self.nodes.len() as u32 - 1
    }

    #[inline]
    pub(super) fn free_node(&mut self, id: u32) {
        self.free_nodes.push(id);
    }

    pub(super) fn take_nodes(&mut self) -> Vec<Node> {
        self.free_nodes = Vec::new();
        std::mem::take(&mut self.nodes)
    }

    /// Writes an entry, and tells its item or its node where it is.
    #[inline(always)]
    fn write(&mut self, place: Place, entry: Entry) {
        let node = self.node_mut(place.node());
        node.set(place.lane(), entry.bounds);
        node.ids[place.lane()] = entry.id;
        if node.is_leaf() {
            self.places[entry.id as usize] = place;
        } else {
            self.node_mut(entry.id).parent = place;
        }
    }

    #[inline(always)]
    fn push(&mut self, id: u32, entry: Entry) {
        let lane = self.node(id).len();
        self.node_mut(id).len += 1;
        self.write(Place::new(id, lane), entry);
    }

    /// Gives an empty node its entries, and returns the entry that its parent needs for it.
    #[inline]
    pub(super) fn fill(&mut self, id: u32, entries: &[Entry]) -> Entry {
        count_steps(entries.len());
        let node = &mut self.nodes[id as usize];
        for (lane, entry) in (0..LANES).zip(entries) {
            node.set(lane, entry.bounds);
            node.ids[lane] = entry.id;
        }
        let bounds = node.bounds();
        (node.len, node.least_area) = (entries.len() as u8, bounds.area());
        let places = entries.iter().zip(0..);
        let places = places.map(|(entry, lane)| (entry.id as usize, Place::new(id, lane)));
        if node.is_leaf() {
            places.for_each(|(item, place)| self.places[item] = place);
        } else {
            places.for_each(|(child, place)| self.nodes[child].parent = place);
        }
        Entry { bounds, id }
    }

    pub(super) fn remove_entry(&mut self, place: Place) {
        self.vacate(place);
        self.mark_dirty(place.node());
    }

    /// Takes an entry out of its node, whose last entry fills the gap.
    pub(super) fn vacate(&mut self, place: Place) {
        let node = self.node_mut(place.node());
        node.len -= 1;
        let (lane, last) = (node.len(), node.entry(node.len()));
        node.set(lane, Aabb::EMPTY);
        if lane != place.lane() {
            self.write(place, last);
        }
    }

    /// Puts an item in the leaf that suits it best, and splits the nodes that overflow.
    pub(super) fn descend_with(&mut self, tree: TreeId, mut entry: Entry) {
        let (mut id, size) = (self.tree(tree).root, entry.bounds.half_size());
        while !self.node(id).is_leaf() {
            let node = self.node_mut(id);
            let lane = node.best_lane_for(entry.bounds);
            node.set(lane, node.get(lane).union(entry.bounds));
            id = node.ids[lane];
        }
        while self.node(id).len() == LANES {
            let ([kept, other], parent) = (self.split(id, entry, size), self.node(id).parent);
            if parent == Place::NONE {
                let root = self.add_node(tree, self.node(id).height + 1);
                self.tree_mut(tree).root = self.fill(root, &[kept, other]).id;
                return;
            }
            self.write(parent, kept);
            // Its refit will find its box right, and so would not go on to the boxes above.
            if self.node(id).is_dirty {
                self.mark_dirty(parent.node());
            }
            (id, entry) = (parent.node(), other);
        }
        self.push(id, entry);
        let node = self.node_mut(id);
        node.least_area = node.bounds().area();
    }

    /// Shares a full node's entries, and one more, between it and a new node. The cut runs across
    /// the axis on which they are most spread out, as measured by an item of this size.
    fn split(&mut self, id: u32, extra: Entry, size: Vec2) -> [Entry; 2] {
        let node = self.node_mut(id);
        let mut entries = [extra; LANES + 1];
        (0..LANES).for_each(|lane| entries[lane] = node.entry(lane));
        node.clear();
        let (tree, height) = (node.tree, node.height);

        let centers = entries.iter().map(|entry| entry.bounds.center());
        let spread = Aabb::around_points(centers).half_size();
        let unit = size + (spread.x * spread.y / entries.len() as f32).sqrt() + 1e-6;
        let axis = usize::from(spread.y / unit.y > spread.x / unit.x);
        sort_few(&mut entries, |entry| ordered(entry.bounds.center()[axis]));

        let (other, (first, second)) = (self.add_node(tree, height), entries.split_at(5));
        [self.fill(id, first), self.fill(other, second)]
    }
}

pub(in crate::collision) struct Leaves<'a> {
    nodes: &'a mut [Node],
    places: &'a [Place],
    dirty: &'a mut Vec<u32>,
}

impl Leaves<'_> {
    /// As [`Forest::set`].
    #[inline(always)]
    pub fn set(&mut self, item: u32, bounds: Aabb) {
        count_steps(1);
        let place = self.places[item as usize];
        let leaf = &mut self.nodes[place.node() as usize];
        leaf.set(place.lane(), bounds);
        if !leaf.is_dirty {
            leaf.is_dirty = true;
            self.dirty.push(place.node());
        }
    }
}

/// Returns an integer that sorts as the number does.
fn ordered(value: f32) -> i32 {
    let bits = value.to_bits().cast_signed();
    bits ^ ((bits >> 31) & i32::MAX)
}
