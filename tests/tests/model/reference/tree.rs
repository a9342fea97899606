//! The lifecycle rules, written as plainly as they can be.

use crate::journal::{Id, ROOT};
use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum State {
    #[default]
    Unmounted,
    Mounting,
    Mounted,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Request {
    Attach { parent: Id, in_place: bool },
    Detach,
    Despawn,
}

#[derive(Default)]
pub struct Node {
    pub parent: Option<Id>,
    pub children: Vec<Id>,
    pub state: State,
    pub priority: i32,
    pub request: Option<Request>,
    /// Tells the pending request's place in the queue from those of cancelled ones.
    stamp: u64,
    pub is_doomed: bool,
    pub is_dropped: bool,
    /// Whether its list has changed since the last lifecycle pass ended.
    pub has_changed: bool,
}

pub struct Tree {
    pub nodes: Vec<Node>,
    queue: VecDeque<(Id, u64)>,
    /// The entry that was taken from the queue last.
    current: Option<(Id, u64)>,
}

impl Tree {
    pub fn new() -> Self {
        let root = Node {
            state: State::Mounted,
            ..Node::default()
        };
        Self {
            nodes: vec![root],
            queue: VecDeque::new(),
            current: None,
        }
    }

    pub fn create(&mut self) -> Id {
        self.nodes.push(Node::default());
        self.nodes.len() - 1
    }

    pub fn is_mounted(&self, id: Id) -> bool {
        self[id].state == State::Mounted
    }

    pub fn has_requests(&self) -> bool {
        !self.queue.is_empty()
    }

    pub fn queue(&mut self, id: Id, request: Request) {
        self[id].request = Some(request);
        self[id].stamp += 1;
        self.queue.push_back((id, self[id].stamp));
    }

    pub fn next_request(&mut self) -> Option<(Id, Request)> {
        loop {
            let (id, stamp) = self.queue.pop_front()?;
            if let Some(request) = self[id].request.filter(|_| self[id].stamp == stamp) {
                self.current = Some((id, stamp));
                return Some((id, request));
            }
        }
    }

    pub fn link(&mut self, parent: Id, child: Id) {
        self[child].parent = Some(parent);
        self[parent].children.push(child);
        self[parent].has_changed = true;
    }

    pub fn unlink(&mut self, child: Id) {
        if let Some(parent) = self[child].parent.take() {
            let place = self[parent]
                .children
                .iter()
                .position(|&other| other == child);
            self[parent]
                .children
                .remove(place.expect("a child is in its parent's list"));
            self[parent].has_changed = true;
        }
    }

    pub fn sort(&mut self, id: Id) {
        let mut children = std::mem::take(&mut self[id].children);
        children.sort_by_key(|&child| self[child].priority);
        self[id].children = children;
    }

    pub fn future_parent(&self, id: Id) -> Option<Id> {
        match self[id].request {
            Some(Request::Attach { parent, .. }) => Some(parent),
            Some(Request::Detach | Request::Despawn) => None,
            None => self[id].parent,
        }
    }

    /// The children that stay, then those that are on their way.
    pub fn future_children(&self, parent: Id) -> Vec<Id> {
        let staying = self[parent].children.iter().copied();
        let staying = staying.filter(|&child| self[child].request.is_none());
        let arrives = |id: Id| matches!(self[id].request, Some(Request::Attach { parent: target, .. }) if target == parent);
        // The request that is being carried out has left the queue, but is still pending.
        let arriving = self.current.iter().chain(&self.queue);
        let arriving = arriving.filter(|&&(id, stamp)| self[id].stamp == stamp && arrives(id));
        staying.chain(arriving.map(|&(id, _)| id)).collect()
    }

    /// A node, then the ancestors that it will have once the requests are carried out.
    pub fn future_line(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| self.future_parent(id))
    }

    pub fn ancestors(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(self[id].parent, |&id| self[id].parent)
    }

    pub fn will_be_in_tree(&self, id: Id) -> bool {
        self.future_line(id).last() == Some(ROOT)
    }

    pub fn will_be_dropped(&self, id: Id) -> bool {
        self.future_line(id).any(|id| self[id].is_doomed)
    }

    /// A node and its descendants, in tree order.
    pub fn subtree(&self, top: Id) -> Vec<Id> {
        let (mut order, mut stack) = (Vec::new(), vec![top]);
        while let Some(id) = stack.pop() {
            order.push(id);
            stack.extend(self[id].children.iter().rev());
        }
        order
    }

    pub fn makes_cycle(&self, parent: Id, child: Id) -> bool {
        self.future_line(parent).any(|id| id == child)
    }

    pub fn attach(&mut self, parent: Id, child: Id, in_place: bool) {
        let request = Request::Attach { parent, in_place };
        if self[child].state != State::Unmounted {
            return self.queue(child, request);
        }
        self.unlink(child);
        if self.is_mounted(parent) {
            self.queue(child, request);
        } else {
            self[child].request = None;
            self.link(parent, child);
        }
    }

    pub fn detach(&mut self, id: Id) {
        if self[id].state == State::Unmounted {
            self[id].request = None;
            self.unlink(id);
        } else if self[id].request != Some(Request::Detach) {
            self.queue(id, Request::Detach);
        }
    }

    pub fn set_priority(&mut self, id: Id, priority: i32) {
        if let Some(parent) = self[id].parent.filter(|_| self[id].priority != priority) {
            self[parent].has_changed = true;
        }
        self[id].priority = priority;
    }
}

impl Index<Id> for Tree {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.nodes[id]
    }
}

impl IndexMut<Id> for Tree {
    fn index_mut(&mut self, id: Id) -> &mut Node {
        &mut self.nodes[id]
    }
}

/// The steps of the lifecycle pass, for whoever holds a tree and supplies its hooks.
pub trait Lifecycle {
    fn tree(&mut self) -> &mut Tree;
    fn on_mount(&mut self, id: Id);
    fn on_unmount(&mut self, id: Id);
    fn on_child_added(&mut self, parent: Id, child: Id);
    fn on_child_removed(&mut self, parent: Id, child: Id);

    /// A node has been linked, and is to keep its place in the world.
    fn on_arrival_in_place(&mut self, _: Id) {}

    fn sort(&mut self, id: Id) {
        self.tree().sort(id);
    }

    fn carry_out(&mut self, id: Id, request: Request) {
        if self.tree().is_mounted(id) {
            let stamp = self.tree()[id].stamp;
            self.unmount(id);
            if self.tree()[id].request.is_none() || self.tree()[id].stamp != stamp {
                return;
            }
        }
        let tree = self.tree();
        tree[id].request = None;
        match request {
            Request::Attach { parent, in_place } if !tree[parent].is_dropped => {
                tree.link(parent, id);
                if in_place {
                    self.on_arrival_in_place(id);
                }
                if self.tree().is_mounted(parent) {
                    self.mount(parent, id);
                }
            }
            _ => {
                for id in tree.subtree(id) {
                    tree[id] = Node {
                        is_doomed: true,
                        is_dropped: true,
                        ..Node::default()
                    };
                }
            }
        }
    }

    fn mount(&mut self, parent: Id, id: Id) {
        self.tree()[id].state = State::Mounting;
        self.on_mount(id);
        self.tree()[id].state = State::Mounted;
        self.sort(id);
        let tree = self.tree();
        for child in std::mem::take(&mut tree[id].children) {
            tree[child].parent = None;
            tree.queue(
                child,
                Request::Attach {
                    parent: id,
                    in_place: false,
                },
            );
        }
        self.on_child_added(parent, id);
    }

    fn unmount(&mut self, top: Id) {
        let tree = self.tree();
        tree.subtree(top).into_iter().for_each(|id| tree.sort(id));
        for id in tree.subtree(top).into_iter().rev() {
            self.on_unmount(id);
            self.tree()[id].state = State::Unmounted;
            let parent = self.tree()[id].parent.expect("a mounted node has a parent");
            self.on_child_removed(parent, id);
            let tree = self.tree();
            if tree[id].request.is_some() {
                tree.unlink(id);
                tree[id]
                    .request
                    .take_if(|request| *request == Request::Detach);
            }
        }
    }
}
