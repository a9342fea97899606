//! Events, and the edits that hooks queue.

use super::Reference;
use super::calls::{Attempt, require};
use super::tree::State;
use crate::journal::{Address, Hook, Id, Refusal, Topic};
use crate::parts::{Kit, Part, Parts};

#[derive(Clone, Copy)]
pub(super) enum Post {
    Letter(Letter),
    Insert(Id, Kit, i32),
    Remove(Id, Parts),
}

#[derive(Clone, Copy)]
pub(super) struct Letter {
    address: Address,
    topic: Topic,
    number: i32,
    /// The parent that a bubbling event's node had when it was sent.
    parent: Option<Id>,
}

impl Post {
    pub fn counted(&self) -> usize {
        match self {
            Self::Letter(_) => 1,
            Self::Insert(_, kit, _) => kit.parts.among(Parts::COUNTED).len(),
            Self::Remove(..) => 0,
        }
    }
}

fn handlers(topic: Topic) -> Parts {
    match topic {
        Topic::Ping => Parts::of(&[Part::Scout, Part::Actor]),
        Topic::Pong => Parts::of(&[Part::Scout]),
    }
}

impl Reference {
    pub(super) fn post(&mut self, post: Post) {
        self.mail.push_back(post);
        self.has_news = true;
    }

    pub(super) fn send(&mut self, address: Address, topic: Topic, number: i32) -> Attempt {
        let mut parent = None;
        if let Address::Node(id) | Address::Bubble(id) = address {
            self.check_live(id)?;
            let tree = &self.tree;
            let is_bound = tree.will_be_in_tree(id) || tree.will_be_dropped(id);
            require(
                tree[id].state != State::Unmounted || is_bound,
                Refusal::NotInTree,
            )?;
            parent = tree[id].parent;
        }
        self.post(Post::Letter(Letter {
            address,
            topic,
            number,
            parent,
        }));
        Ok(())
    }

    /// A letter that must wait holds up later letters, but not edits.
    pub(super) fn deliver_mail(&mut self) {
        loop {
            self.has_news = false;
            let next = match self.mail.front() {
                Some(Post::Letter(letter)) if self.must_wait(letter) => self
                    .mail
                    .iter()
                    .position(|post| !matches!(post, Post::Letter(_))),
                _ => Some(0),
            };
            match next.and_then(|index| self.mail.remove(index)) {
                None => return,
                Some(Post::Letter(letter)) => self.deliver(letter),
                Some(Post::Insert(id, ..) | Post::Remove(id, _)) if self.tree[id].is_dropped => {}
                Some(Post::Insert(id, kit, number)) => self.insert(id, kit, number),
                Some(Post::Remove(id, parts)) => {
                    let is_refused = self.remove(id, parts).is_err();
                    self.failures += usize::from(is_refused);
                }
            }
        }
    }

    fn must_wait(&self, letter: &Letter) -> bool {
        let tree = &self.tree;
        tree.has_requests()
            && match letter.address {
                Address::Node(id) | Address::Bubble(id) => {
                    !tree.is_mounted(id) && tree.will_be_in_tree(id)
                }
                Address::Everyone => self.live().any(|id| {
                    !tree.is_mounted(id) && !self.parts(id, handlers(letter.topic)).is_empty()
                }),
            }
    }

    fn deliver(&mut self, letter: Letter) {
        let route = match letter.address {
            Address::Node(id) => vec![id],
            Address::Bubble(id) => {
                let start = [id]
                    .into_iter()
                    .chain(letter.parent)
                    .find(|&id| self.tree.is_mounted(id));
                start
                    .into_iter()
                    .flat_map(|id| [id].into_iter().chain(self.tree.ancestors(id)))
                    .collect()
            }
            Address::Everyone => self.tree_order(),
        };
        self.is_stopped = false;
        for id in route {
            if !self.is_stopped && self.tree.is_mounted(id) && self.tree.will_be_in_tree(id) {
                self.run_hooks(
                    id,
                    handlers(letter.topic),
                    Hook::Hear(letter.topic, letter.number),
                );
            }
        }
    }
}
