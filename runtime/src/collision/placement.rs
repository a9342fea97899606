//! Copying hitboxes from the tree into the world.

use std::any::{TypeId, type_name};

use glam::Affine2;

use super::aabb::Aabb;
use super::body::Body;
use super::hitbox::Ownership;
use super::{CollisionShape, Hitbox};
use crate::storage::{Reader, Scope};
use crate::tree::{NodeId, Tree};
use crate::{Entity, HookError, Mounted, Name, Transform, WorldView};

const REMEMBERED: usize = 128;

/// The world transforms of the parents that were met lately, so that cousins share the work.
#[derive(Default)]
pub(super) struct Frames {
    nodes: Vec<NodeId>,
    frames: Vec<Affine2>,
    climb: Vec<NodeId>,
}

impl Frames {
    fn forget(&mut self) {
        self.nodes.clear();
        self.nodes.resize(REMEMBERED, NodeId::NONE);
        self.frames.resize(REMEMBERED, Affine2::IDENTITY);
    }

    #[inline]
    fn recall(&self, node: Option<NodeId>) -> Option<Affine2> {
        let Some(node) = node else {
            return Some(Affine2::IDENTITY);
        };
        let place = node.index() % REMEMBERED;
        (self.nodes[place] == node).then(|| self.frames[place])
    }

    #[inline(never)]
    fn of(
        &mut self,
        node: NodeId,
        tree: &Tree,
        transforms: &mut Reader<&'static Transform>,
    ) -> Affine2 {
        let mut top = node;
        let mut frame = loop {
            match self.recall(tree[top].parent()) {
                Some(frame) => break frame,
                None => {
                    self.climb.push(top);
                    top = tree[top].parent().unwrap_or(NodeId::ROOT);
                }
            }
        };
        loop {
            if let Some(transform) = transforms.get(tree[top].entity) {
                frame *= transform.to_affine();
            }
            let place = top.index() % REMEMBERED;
            (self.nodes[place], self.frames[place]) = (top, frame);
            match self.climb.pop() {
                Some(next) => top = next,
                None => return frame,
            }
        }
    }
}

impl WorldView {
    pub(super) fn add_hitbox(&mut self, entity: Entity, hitbox: &Hitbox) {
        let parent = self.node(entity).and_then(|node| self.tree[node].parent());
        let is_part = match hitbox.ownership {
            Ownership::ByComponents => parent != Some(NodeId::ROOT) && self.is_bare(entity),
            Ownership::Parent => true,
            Ownership::Itself => false,
        };
        let owner = match parent.filter(|_| is_part) {
            Some(parent) => self.owner_of(self.entity(parent)),
            None => entity,
        };
        let transform = self.world_transform(entity).unwrap_or(Affine2::NAN);
        let body = Body::new(entity, owner, parent, hitbox);
        self.collisions.add(body, hitbox, transform);
    }

    /// Returns the owner of a node's hitbox, or the node itself if it has none.
    pub(super) fn owner_of(&self, entity: Entity) -> Entity {
        let slot = self.collisions.slot(entity);
        slot.map_or(entity, |slot| self.collisions.bodies[slot].owner)
    }

    fn is_bare(&self, entity: Entity) -> bool {
        let table = self.storage.location_of(entity.index()).table();
        let table = self.storage.table(table);
        let neutral = [TypeId::of::<Transform>(), TypeId::of::<Name>()];
        table.columns().len() == 1 + neutral.into_iter().filter(|&id| table.has(id)).count()
    }

    /// Brings every body, and the broadphase, up to date. Returns whether all places are finite.
    pub(super) fn place_hitboxes(&mut self) -> bool {
        let state = &mut self.collisions;
        let (slots, bodies) = (&state.slots[..], &mut state.bodies[..]);
        let all_bounds = &mut state.bounds[..bodies.len()];
        let mut transforms = Reader::new(&self.storage);
        let (mut parent, mut frame, mut is_identity) = (None, Affine2::IDENTITY, true);
        let mut all_finite = true;
        state.frames.forget();
        state.swept.clear();

        let hitboxes = self
            .storage
            .rows::<(Entity, &Hitbox, Option<&Transform>, Mounted)>(Scope::All);
        hitboxes.for_each(|(entity, hitbox, transform, _)| {
            let slot = slots[entity.index().get()] as usize;
            let body = &mut bodies[slot];
            if let Some(node) = body.parent.filter(|_| body.parent != parent) {
                let known = state.frames.recall(body.parent);
                frame = known.unwrap_or_else(|| state.frames.of(node, &self.tree, &mut transforms));
                (parent, is_identity) = (body.parent, frame == Affine2::IDENTITY);
            }
            let own = transform.map_or(Affine2::IDENTITY, Transform::to_affine);
            let is_on_root = body.parent.is_none();
            let transform = if is_identity | is_on_root {
                own
            } else {
                frame * own
            };
            let bounds = body.place(hitbox, transform);
            all_bounds[slot] = bounds.unwrap_or(Aabb::EMPTY);
            body.is_reported &= bounds.is_none();
            all_finite &= bounds.is_some();
            if body.swept_from.is_some() {
                state.swept.push(slot as u32);
            }
        });
        state.update_broadphase();
        all_finite
    }

    /// Reports each hitbox whose place has stopped being finite.
    #[cold]
    pub(super) fn report_lost_hitboxes(&mut self) {
        for slot in 0..self.collisions.bodies.len() {
            let body = &mut self.collisions.bodies[slot];
            if !body.is_lost() || std::mem::replace(&mut body.is_reported, true) {
                continue;
            }
            let entity = body.entity;
            self.report(entity, type_name::<Hitbox>(), "collision_pass", || {
                HookError::new(
                    "its place in the world is infinite or NaN, so it collides with nothing \
                     until its `Transform`, and those of its ancestors, are finite again",
                )
            });
        }
    }

    /// Returns where a hitbox is at this moment, which a handler may have changed.
    pub(super) fn current_shape(&self, entity: Entity) -> Option<CollisionShape> {
        let shape = &self.get::<Hitbox>(entity).ok()?.shape;
        Some(shape.transformed(self.world_transform(entity).ok()?))
    }
}
