//! What the world's lifecycle calls on, so that each collision of a hitbox that leaves gets its end.

use super::body::Presence;
use super::debts::Debt;
use super::detector::Detector;
use crate::tree::NodeId;
use crate::world::Colliding;
use crate::{Entity, World};

impl Colliding for World {
    type State = Detector;

    #[inline]
    fn has_hitboxes(&self) -> bool {
        !self.view.collisions.is_idle()
    }

    fn run_collisions(&mut self) {
        self.detect_and_deliver();
    }

    fn refresh_hitboxes(&mut self) {
        if self.has_hitboxes() {
            self.view.place_hitboxes();
        }
    }

    #[inline(always)]
    fn end_collisions_if_leaving(&mut self, node: NodeId) {
        if self.view.collisions.has_pairs() {
            self.end_pairs_if_leaving(node);
        }
    }

    #[inline]
    fn has_collision_debts(&self) -> bool {
        self.view.collisions.debts.len() > 0
    }

    fn pay_collision_debts(&mut self, node: NodeId) -> bool {
        let (entity, mut any) = (self.view.entity(node), false);
        while let Some(debt) = self.view.collisions.debts.take_for(entity) {
            self.pay(entity, debt);
            any = true;
        }
        any
    }

    #[inline]
    fn settle_hitboxes(&mut self) -> bool {
        let is_unsettled = self.view.collisions.is_unsettled();
        if is_unsettled {
            self.drop_parked();
        }
        is_unsettled
    }

    fn shrink_hitboxes(&mut self) {
        if !self.has_hitboxes() {
            self.view.collisions = Detector::default();
        }
    }
}

impl World {
    /// Pays a debt now, even to a node that is out of the tree.
    fn pay(&mut self, listener: Entity, debt: Debt) {
        match debt {
            Debt::Parked(slot) => {
                if self.view.collisions.bodies[slot].presence == Presence::Parked {
                    self.end_pairs_of(slot);
                }
            }
            Debt::End(event) => {
                if let Some(node) = self.view.node(listener) {
                    self.run_handlers(node, &event);
                }
            }
        }
    }

    fn end_pairs_of(&mut self, slot: usize) {
        let mut links = self.view.collisions.pairs.links_of(slot);
        while let Some(index) = links.next(&self.view.collisions.pairs) {
            let pair = self.view.collisions.pairs.cancel(index);
            self.end(pair);
        }
    }

    #[inline(never)]
    fn end_pairs_if_leaving(&mut self, node: NodeId) {
        let (state, entity) = (&self.view.collisions, self.view.entity(node));
        let slot = (state.slot(entity)).filter(|&slot| state.pairs.of(slot).next().is_some());
        if (slot.is_some() || state.debts.any_for(entity)) && !self.view.is_staying(node) {
            self.pay_collision_debts(node);
            if let Some(slot) = slot {
                self.end_pairs_of(slot);
            }
        }
    }

    #[inline(never)]
    fn drop_parked(&mut self) {
        while let Some(slot) = self.view.collisions.parked.pop() {
            let slot = slot as usize;
            if self.view.collisions.bodies[slot].presence == Presence::Parked {
                self.end_pairs_of(slot);
                self.view.collisions.free(slot);
            }
        }
        for index in 0..self.view.collisions.debts.len() {
            if let Some((listener, debt)) = self.view.collisions.debts.take_at(index) {
                self.pay(listener, debt);
            }
        }
        self.view.collisions.debts.clear();
        self.view.collisions.absorb_fresh();
    }
}
