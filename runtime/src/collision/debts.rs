//! The ends that wait for the close of a settle, unless their listener leaves before that.

use super::CollisionEnd;
use crate::Entity;

/// What a node must hear of before it leaves.
#[derive(Clone, Copy)]
pub(super) enum Debt {
    /// The pairs of a slot that was parked. They go on if it mounts again.
    Parked(usize),
    /// An end that fell due while the node was between parents.
    End(CollisionEnd),
}

struct Entry {
    listener: Entity,
    /// `None` once it is paid.
    debt: Option<Debt>,
    /// The entry before this one with the same entity index.
    earlier: u32,
}

const NONE: u32 = u32::MAX;

/// Debts in the order they arose, chained by listener so that a node finds its own without a search.
#[derive(Default)]
pub(super) struct Debts {
    entries: Vec<Entry>,
    /// By entity index.
    latest: Vec<u32>,
}

impl Debts {
    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn add(&mut self, listener: Entity, debt: Debt) {
        let index = listener.index().get();
        if self.latest.len() <= index {
            self.latest.resize(index + 1, NONE);
        }
        let earlier = std::mem::replace(&mut self.latest[index], self.entries.len() as u32);
        self.entries.push(Entry {
            listener,
            debt: Some(debt),
            earlier,
        });
    }

    pub fn any_for(&self, listener: Entity) -> bool {
        let latest = self.latest.get(listener.index().get());
        latest.is_some_and(|&latest| latest != NONE)
    }

    /// Takes the latest debt to a node.
    pub fn take_for(&mut self, listener: Entity) -> Option<Debt> {
        let latest = self.latest.get_mut(listener.index().get())?;
        let entry = self.entries.get_mut(*latest as usize)?;
        *latest = entry.earlier;
        entry.debt.take()
    }

    /// Takes a debt by its place in the order.
    pub fn take_at(&mut self, index: usize) -> Option<(Entity, Debt)> {
        let entry = &mut self.entries[index];
        Some((entry.listener, entry.debt.take()?))
    }

    pub fn clear(&mut self) {
        for entry in self.entries.drain(..) {
            self.latest[entry.listener.index().get()] = NONE;
        }
    }
}
