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

type Transforms<'w> = Reader<'w, &'static Transform>;

/// The world transform of a node, or of what lies above the root.
#[derive(Clone, Copy)]
struct Frame {
    node: Option<NodeId>,
    /// `None` if neither the node nor any ancestor has a `Transform`.
    transform: Option<Affine2>,
}

impl Frame {
    const ABOVE_ROOT: Self = Self {
        node: None,
        transform: None,
    };

    #[inline(always)]
    fn then(self, own: Option<&Transform>) -> Option<Affine2> {
        let Some(own) = own.map(Transform::to_affine) else {
            return self.transform;
        };
        Some(self.transform.map_or(own, |above| above * own))
    }

    #[inline(always)]
    fn child(self, node: NodeId, tree: &Tree, transforms: &mut Transforms) -> Self {
        Self {
            node: Some(node),
            transform: self.then(transforms.get(tree[node].entity)),
        }
    }
}

/// The frames of the ancestors that were met lately, so that cousins share the work.
#[derive(Default)]
pub(super) struct Frames {
    /// By node, modulo the length. A frame counts only in the pass that it is marked with.
    known: Vec<(u64, Frame)>,
    pass: u64,
    climb: Vec<NodeId>,
}

impl Frames {
    fn forget(&mut self) {
        self.pass += 1;
        self.known.resize(REMEMBERED, (0, Frame::ABOVE_ROOT));
    }

    #[inline(never)]
    fn of(&mut self, mut next: Option<NodeId>, tree: &Tree, transforms: &mut Transforms) -> Frame {
        let mut frame = Frame::ABOVE_ROOT;
        while let Some(node) = next {
            let (pass, known) = self.known[node.index() % REMEMBERED];
            if (pass, known.node) == (self.pass, next) {
                frame = known;
                break;
            }
            self.climb.push(node);
            next = tree[node].parent();
        }
        while let Some(node) = self.climb.pop() {
            frame = frame.child(node, tree, transforms);
            self.known[node.index() % REMEMBERED] = (self.pass, frame);
        }
        frame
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
        let (state, tree) = (&mut self.collisions, &self.tree);
        let (slots, bodies) = (&state.slots[..], &mut state.bodies[..]);
        let all_bounds = &mut state.bounds[..bodies.len()];
        let mut transforms = Reader::new(&self.storage);
        let (mut parent, mut grandparent) = (Frame::ABOVE_ROOT, Frame::ABOVE_ROOT);
        let mut all_finite = true;
        state.frames.forget();
        state.swept.clear();

        let hitboxes = self
            .storage
            .rows::<(Entity, &Hitbox, Option<&Transform>, Mounted)>(Scope::All);
        hitboxes.for_each(|(entity, hitbox, transform, _)| {
            let slot = slots[entity.index().get()] as usize;
            let body = &mut bodies[slot];
            // Neighbours in a table are mostly siblings or cousins.
            if parent.node != body.parent {
                let above = body.parent.and_then(|node| tree[node].parent());
                if grandparent.node != above {
                    grandparent = state.frames.of(above, tree, &mut transforms);
                }
                parent = match body.parent {
                    Some(node) => grandparent.child(node, tree, &mut transforms),
                    None => Frame::ABOVE_ROOT,
                };
            }
            let transform = parent.then(transform).unwrap_or(Affine2::IDENTITY);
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
