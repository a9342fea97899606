//! Parents, children and their order, and the queue of requests to change them.
//!
//! The tree runs no hooks and knows no component types. It holds the record of changes, to which it
//! adds those of order itself.

mod arrivals;
mod change_log;
mod child;
mod child_list;
mod key_sort;
mod leaf_runs;
mod movers;
mod node;
mod ordering;
mod query_cache;
mod ranks;
mod requests;
mod sort;
mod walk;
mod y_sort;

pub(crate) use change_log::{Change, ChangeLog, Cursor};
pub(crate) use child::{Child, Kind};
pub(crate) use child_list::{ChildList, ChildListId};
pub(crate) use key_sort::{Key, SortScratch, index_in, key, rank_in, sort_keys};
pub use node::NodeState;
pub(crate) use node::{Flag, Node, NodeId};
pub use ordering::KeyFn;
pub(crate) use ordering::{ByComparison, ByKey, ChildOrder};
pub(crate) use query_cache::Match;
pub(crate) use ranks::Ranks;
pub(crate) use requests::{Action, Fate, Refusal, Request};
pub(crate) use sort::SiblingPosition;
pub(crate) use y_sort::YSort;

use crate::base::EntityIndex;
use crate::storage::{Location, prefetch};
use std::cell::{Cell, RefCell};
use std::ops::{Index, IndexMut};

/// The list of nodes freed in this lifecycle pass. Requests may still name them.
#[derive(Clone, Copy)]
struct Retired {
    first: NodeId,
    last: NodeId,
}

impl Retired {
    const NONE: Self = Self {
        first: NodeId::NONE,
        last: NodeId::NONE,
    };

    #[inline(always)]
    fn push(&mut self, id: NodeId, node: &mut Node) {
        *node = Node::freed(node.entity, self.first);
        *self = Self {
            first: id,
            last: self.last.some().unwrap_or(id),
        };
    }
}

pub(crate) struct Tree {
    nodes: Vec<Node>,
    /// The free nodes are a list, linked through `Node::slot`.
    free: NodeId,
    retired: Retired,
    len: usize,
    lists: Vec<ChildList>,
    free_lists: Vec<ChildListId>,
    /// The lists that have changed since they were last put in order.
    touched: RefCell<Vec<ChildListId>>,
    queue: RefCell<Vec<Request>>,
    /// How many requests at the front of `queue` have been taken.
    taken: usize,

    arrivals: RefCell<arrivals::Arrivals>,
    /// A node that was found to have room for a leaf below it, with no move since.
    checked_parent: Cell<NodeId>,
    scratch: SortScratch,
    pub changes: ChangeLog,
}

impl Tree {
    pub fn new(root: EntityIndex) -> Self {
        let mut node = Node::new(root);
        node.state = NodeState::Mounted;
        node.set(Flag::Loaded, true);
        Self {
            nodes: vec![node],
            free: NodeId::NONE,
            retired: Retired::NONE,
            len: 1,
            lists: Vec::new(),
            free_lists: Vec::new(),
            touched: RefCell::default(),
            queue: RefCell::default(),
            taken: 0,

            arrivals: RefCell::default(),
            checked_parent: Cell::new(NodeId::NONE),
            scratch: SortScratch::default(),
            changes: ChangeLog::new(),
        }
    }

    /// How many nodes there are, mounted or not.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Every node's record by id, freed ones included.
    #[inline]
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// Asks for the memory of a node's record. The node need not exist.
    #[inline(always)]
    pub fn prefetch_node(&self, id: NodeId) {
        prefetch(self.nodes.as_ptr().wrapping_add(id.index()));
    }

    /// One more than the highest id that a list has.
    #[inline]
    pub fn list_count(&self) -> usize {
        self.lists.len()
    }

    /// The id that the next node will get.
    #[inline]
    pub fn next_id(&self) -> NodeId {
        self.free.some().unwrap_or(NodeId::new(self.nodes.len()))
    }

    #[inline]
    pub fn add_node(&mut self, entity: EntityIndex) -> NodeId {
        self.len += 1;
        let id = self.free;
        if let Some(node) = self.nodes.get_mut(id.index()) {
            self.free = NodeId::new(node.slot());
            *node = Node::new(entity);
            return id;
        }
        self.nodes.push(Node::new(entity));
        NodeId::new(self.nodes.len() - 1)
    }

    /// Frees a node that no list holds, or whose parent is being freed too. It stays doomed, and its
    /// id is not reused, until the queue is empty.
    #[inline(always)]
    pub fn free_node(&mut self, id: NodeId) {
        self.len -= 1;
        let node = &mut self.nodes[id.index()];
        let list = node.list;
        self.retired.push(id, node);
        if let Some(list) = list.some() {
            self.release_list(list);
        }
    }

    /// Makes the nodes freed in this pass available again.
    #[inline]
    fn reuse_retired(&mut self) {
        if let Some(last) = self.retired.last.some() {
            self.nodes[last.index()].set_slot(self.free.index());
            self.free = self.retired.first;
            self.retired = Retired::NONE;
            self.checked_parent.set(NodeId::NONE);
        }
    }

    /// Turns one of a node's switches on or off.
    pub fn switch(&mut self, id: NodeId, flag: Flag, on: bool) {
        if self[id].has(flag) != on {
            self[id].set(flag, on);
            self.copy_flags(id);
            self.log(id, Change::Switched(id, flag));
        }
    }

    /// Notes that a node has unmounted. It must still be in its parent's list.
    #[inline]
    pub fn unmounted(&mut self, node: NodeId, at: Location) {
        let (list, slot) = (self[self[node].parent.get()].list, self[node].slot.get());
        self.changes.push(Change::Unmounted {
            node,
            at,
            list,
            slot,
        });
    }

    /// Notes that the row of a mounted node has moved.
    #[inline(always)]
    pub fn row_moved(&mut self, node: NodeId, from: Location, to: Location) {
        self.entry(node).inspect(|entry| entry.set_location(to));
        self.changes.push(Change::RowMoved { node, from, to });
    }

    #[inline]
    fn log(&mut self, node: NodeId, change: Change) {
        if self[node].is_mounted() {
            self.changes.push(change);
        }
    }

    /// Gives back spare memory. The queue must be empty.
    pub fn shrink_to_fit(&mut self) {
        let used = self
            .nodes
            .iter()
            .rposition(|node| !node.is_freed())
            .map_or(0, |last| last + 1);
        self.nodes.truncate(used);
        self.nodes.shrink_to_fit();
        self.free = NodeId::NONE;
        for (index, node) in self
            .nodes
            .iter_mut()
            .enumerate()
            .rev()
            .filter(|(_, node)| node.is_freed())
        {
            node.set_slot(self.free.index());
            self.free = NodeId::new(index);
        }
        self.shrink_lists();
        self.queue.get_mut().shrink_to_fit();
        self.changes.shrink_to_fit();
        self.arrivals = RefCell::default();
        self.scratch = SortScratch::default();
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    #[inline(always)]
    fn index(&self, id: NodeId) -> &Node {
        crate::base::steps::count_step();
        &self.nodes[id.index()]
    }
}

impl IndexMut<NodeId> for Tree {
    #[inline(always)]
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.index()]
    }
}
