//! What reading the world should show.

use super::Reference;
use super::tree::State;
use crate::journal::{Float, Id, Portrait};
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

    pub(super) fn census(&self) -> Vec<Id> {
        self.live()
            .filter(|&id| {
                self.tree[id].state != State::Unmounted && self.records[id].parts.has(Part::Rank)
            })
            .filter(|&id| self.running.is_none_or(|(running, _)| running != id))
            .collect()
    }
}
