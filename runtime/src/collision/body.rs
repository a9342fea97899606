//! What the collision phase knows of one hitbox, and the tests between two.

use glam::Vec2;

use super::index::Filter;
use super::narrow::{self, Contact, Impact};
use super::{CollisionShape, Hitbox, HitboxKind};
use crate::Entity;
use crate::storage::prefetch;
use crate::tree::NodeId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Presence {
    Mounted,
    /// Unmounted in this settle. It keeps its collisions if it mounts again before the end.
    Parked,
    /// The slot is free.
    Gone,
}

/// Which tree of the index holds a body, and so when its pairs are looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Activity {
    /// In none: it is disabled, unmounted or at a place that is not finite.
    Absent,
    /// In a tree of still bodies. Its pairs with other still bodies stand without a test.
    Still,
    /// In a tree of still bodies, but new or changed since the last phase.
    Changed,
    /// In a tree of moving bodies, whose pairs are looked for in every phase.
    Moving,
    /// In its [`Carrier`](super::carriers::Carrier)'s tree, unless it is disabled.
    Carried,
}

/// Whether a body's place is infinite or NaN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lost {
    No,
    Unreported,
    /// It has been reported, and has not been finite since.
    Reported,
}

/// Which of the detector's lists name a slot. They may still do so after its body has gone.
#[derive(Clone, Copy, Default)]
pub(super) struct Listed {
    pub changed: bool,
    pub moving: bool,
    pub swept: bool,
}

/// A hitbox as it was when last placed. Queries read this copy, since a hook may hold the original.
pub(super) struct Body {
    /// In world coordinates, or in its carrier's if it is carried.
    pub shape: CollisionShape,
    pub entity: Entity,
    pub owner: Entity,
    /// `NodeId::NONE` for the root.
    pub parent: NodeId,
    pub layers: u32,
    mask: u32,
    /// Where the shape's origin was after the last phase, if it is swept from there.
    pub swept_from: Option<Vec2>,
    /// The number of the first phase after it last moved.
    pub moved_at: u32,
    pub jumps: u16,
    pub kind: HitboxKind,
    /// Whether it is a tile map's. Its shape is then the box round the tiles.
    pub is_tiles: bool,
    pub presence: Presence,
    pub activity: Activity,
    pub lost: Lost,
    pub listed: Listed,
}

impl Body {
    pub fn new(entity: Entity, owner: Entity, parent: NodeId, hitbox: &Hitbox) -> Self {
        Self {
            shape: hitbox.shape.clone(),
            entity,
            owner,
            parent,
            layers: hitbox.layers,
            mask: hitbox.mask,
            swept_from: None,
            moved_at: 0,
            jumps: hitbox.jumps,
            kind: hitbox.kind,
            is_tiles: false,
            presence: Presence::Mounted,
            activity: Activity::Absent,
            lost: Lost::No,
            listed: Listed::default(),
        }
    }

    /// Starts loading the body of a slot, which need not exist, given where the first one is.
    #[inline(always)]
    pub fn prefetch(first: *const Self, slot: u32) {
        let body = first.wrapping_add(slot as usize);
        for offset in [0, 64, size_of::<Self>() - 1] {
            prefetch(body.wrapping_byte_add(offset));
        }
    }

    #[inline(always)]
    pub fn has_filter_of(&self, hitbox: &Hitbox) -> bool {
        self.layers == hitbox.layers && self.mask == hitbox.mask && self.kind == hitbox.kind
    }

    pub fn take_filter_of(&mut self, hitbox: &Hitbox) {
        (self.layers, self.mask, self.kind) = (hitbox.layers, hitbox.mask, hitbox.kind);
    }

    #[inline]
    pub fn filter(&self) -> Filter {
        Filter {
            layers: self.layers,
            mask: self.mask,
            is_active: self.kind == HitboxKind::Active,
        }
    }

    /// Returns how far it has been swept, if `shape` is where it is now.
    pub fn motion(&self, shape: &CollisionShape) -> Vec2 {
        self.swept_from
            .map_or(Vec2::ZERO, |from| shape.origin - from)
    }

    /// Returns whether two bodies, neither of them disabled, may collide.
    #[inline(always)]
    pub fn accepts(&self, other: &Self) -> bool {
        self.filter().accepts(other.filter()) && self.owner.index() != other.owner.index()
    }
}

/// Two bodies of which at least one is swept, and where they are now.
pub(super) struct SweptPair<'a> {
    pub bodies: [&'a Body; 2],
    pub shapes: [&'a CollisionShape; 2],
}

impl SweptPair<'_> {
    /// Returns the share of the step after which they met, and how they did, as the first sees it.
    ///
    /// Bodies that were touching already meet again only if they moved further into each other.
    pub fn meeting(&self, were_touching: bool) -> Option<(f32, Impact)> {
        let [a, b] = self.shapes;
        let (a_motion, b_motion) = (self.bodies[0].motion(a), self.bodies[1].motion(b));
        let motion = a_motion - b_motion;
        let mut impact = (a.translated(-a_motion)).sweep(motion, &b.translated(-b_motion))?;
        if impact.distance == 0.0 {
            return (!were_touching || impact.normal.dot(motion) < 0.0).then_some((0.0, impact));
        }
        let time = impact.distance / motion.length();
        impact.point += b_motion * time;
        Some((time, impact))
    }

    /// Returns the contact on the side that they met, however far they went on after that.
    pub fn contact(&self, were_touching: bool) -> Option<Contact> {
        let [a, b] = self.shapes;
        let plain = a.contact(b);
        match self.meeting(were_touching) {
            Some((_, Impact { point, normal, .. }))
                if plain.is_none_or(|plain| plain.normal != normal) =>
            {
                Some(Contact::new(point, normal, narrow::depth(a, b, normal)))
            }
            _ => plain,
        }
    }
}
