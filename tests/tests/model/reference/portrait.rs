//! What reading the world should show.

use super::Reference;
use super::tree::State;
use crate::journal::{Entry, Float, Hook, Id, Portrait, Switch};
use crate::parts::{Part, Parts};

impl Reference {
    pub fn portrait(&self, id: Id) -> Option<Box<Portrait>> {
        self.check_live(id).ok()?;
        let (node, record) = (&self.tree[id], &self.records[id]);
        let is_mounted = node.state != State::Unmounted;
        let children = || node.children.iter().copied();
        let has = |part| move |&id: &Id| self.records[id].parts.has(part);
        let valued = Parts::COUNTED.plus(Parts::of(&[Part::TimeScale, Part::Transform]));
        let values = self
            .parts(id, valued)
            .iter()
            .filter(|&part| !self.is_lent(id, part));
        Some(Box::new(Portrait {
            parent: node.parent,
            children: node.children.clone(),
            is_mounted,
            is_leaving: is_mounted && !self.tree.will_be_in_tree(id),
            is_despawning: self.tree.will_be_dropped(id),
            priority: node.priority,
            switches: record.switches,
            parts: record.parts,
            values: values
                .map(|part| (part, Float(record.values[part as usize])))
                .collect(),
            world_y: Float(self.world_y(id)),
            watcher_above: self.tree.ancestors(id).find(has(Part::Watcher)),
            moving_children: children().filter(has(Part::Mover)).collect(),
            ranked_children: children().filter(has(Part::Rank)).collect(),
            valued_children: children()
                .filter_map(|child| {
                    Some((child, self.parts(child, Parts::VALUED).split_first()?.0))
                })
                .filter(|&(child, part)| !self.is_lent(child, part))
                .collect(),
        }))
    }

    pub(super) fn find(&self, key: usize) -> Option<Id> {
        self.holders[key].filter(|&id| self.tree.will_be_in_tree(id))
    }

    /// The mounted nodes in tree order, without the subtrees that have one of these switches on.
    fn tree_order_without(&self, switches: &[Switch]) -> Vec<Id> {
        let is_on = |id: Id| {
            switches
                .iter()
                .any(|&switch| self.records[id].switches[switch as usize])
        };
        let mut order = self.tree_order();
        order.retain(|&id| !is_on(id) && !self.tree.ancestors(id).any(is_on));
        order
    }

    pub(super) fn render(&mut self) {
        for id in self.tree_order_without(&[Switch::Hidden]) {
            for part in self.parts(id, Parts::RENDER).iter() {
                self.expect(Entry::Hook(id, part, Hook::Render));
            }
        }
    }

    pub(super) fn hits(&self) -> Vec<Id> {
        let order = self.tree_order_without(&[Switch::Hidden, Switch::InputBlocked]);
        let is_hit =
            |&id: &Id| self.records[id].parts.has(Part::HitArea) && !self.world_y(id).is_nan();
        order.into_iter().rev().filter(is_hit).collect()
    }

    pub(super) fn census(&self) -> Vec<Id> {
        self.live()
            .filter(|&id| {
                self.tree[id].state != State::Unmounted && self.records[id].parts.has(Part::Rank)
            })
            .filter(|&id| self.running.is_none_or(|(running, _)| running != id))
            .collect()
    }
}
