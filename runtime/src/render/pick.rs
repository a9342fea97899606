//! The loop that tests plain nodes against a point.

use glam::{Affine2, Vec2};

use super::HitArea;
use super::camera::SeenThrough;
use super::list::{DrawList, Index, Traits};
use super::pass::{Goal, RenderPass, Scratch};
use super::visit::Progress;
use crate::storage::{Entity, TableId};
use crate::transform::Transform;
use crate::world::WorldView;

/// A node found under a point, and the way by which it came to the screen.
#[derive(Clone, Copy)]
pub(crate) struct Pick {
    pub entity: Entity,
    /// The point, in the node's coordinates.
    pub local: Vec2,
    /// The camera whose scene it is in.
    pub camera: Option<Entity>,
    /// The node or an ancestor, with only `Transform`s between the two.
    anchor: Entity,
    anchor_to_screen: Affine2,
    entry: Index,
}

impl Pick {
    /// From the screen to world coordinates, as they apply to this node.
    pub fn screen_to_world(&self, view: &WorldView) -> Affine2 {
        view.world_transform(self.anchor).unwrap_or_default() * self.anchor_to_screen.inverse()
    }
}

/// The cosine and sine of a rotation, kept because they cost more than the rest of a test.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    angle: f32,
    direction: Vec2,
}

impl Turn {
    pub const NONE: Self = Self {
        angle: 0.0,
        direction: Vec2::X,
    };

    /// Takes a point from a parent's coordinates to the child's. A zero scale makes it infinite or
    /// NaN, which no area contains.
    #[inline(always)]
    fn undo(&mut self, transform: &Transform, point: Vec2) -> Vec2 {
        if self.angle.to_bits() != transform.rotation.to_bits() {
            self.set(transform.rotation);
        }
        let offset = point - transform.position;
        Vec2::new(self.direction.dot(offset), self.direction.perp_dot(offset)) / transform.scale
    }

    #[cold]
    fn set(&mut self, angle: f32) {
        *self = Self {
            angle,
            direction: Vec2::from_angle(angle),
        };
    }
}

impl RenderPass<'_> {
    /// The point being picked, in the current coordinates. It is NaN if they have collapsed.
    pub(super) fn local_point(&self) -> Vec2 {
        let transform = self.state.transform;
        match self.goal {
            Goal::Pick(point) if transform.matrix2.determinant().is_normal() => {
                transform.matrix2.inverse() * (point - transform.translation)
            }
            _ => Vec2::NAN,
        }
    }

    /// Tests nodes up to the next special one.
    pub(super) fn pick_plain(&mut self, progress: &mut Progress) -> Option<Index> {
        let (view, entries) = (self.view, &self.list.entries[..progress.end as usize]);
        let (mut table, mut transforms, mut areas) = (TableId::NONE, &[][..], &[][..]);
        let mut index = progress.next;
        while let Some(entry) = entries.get(index as usize) {
            if !entry.traits.has(Traits::PICKABLE) {
                index = entry.end;
                continue;
            }
            if entry.traits.has(Traits::SPECIAL) {
                return Some(index);
            }
            if entry.table != table {
                table = entry.table;
                (transforms, areas) = (
                    view.storage.column::<Transform>(table),
                    view.storage.column::<HitArea>(table),
                );
            }
            let Scratch { points, turns, .. } = &mut *self.scratch;
            let above = progress.base + (entry.level - progress.level) as usize;
            let mut point = points[above];
            if let Some(transform) = transforms.get(entry.row as usize) {
                point = turns[index as usize].undo(transform, point);
                match points.get_mut(above + 1) {
                    Some(inner) => *inner = point,
                    None => points.push(point),
                }
            }
            if areas
                .get(entry.row as usize)
                .is_some_and(|area| area.contains(point))
            {
                self.record(index, point);
            }
            index += 1;
        }
        None
    }

    pub(super) fn pick_own(&mut self) {
        if let Some(area) = self
            .list
            .at(self.state.current)
            .component::<HitArea>(self.view)
        {
            let point = self.local_point();
            if area.contains(point) {
                self.record(self.state.current, point);
            }
        }
    }

    #[cold]
    pub(super) fn record(&mut self, entry: Index, local: Vec2) {
        let entity = |index| self.view.entity(self.list.at(index).node);
        // A camera shows its scene by a jump.
        let seen = if self.scratch.jumps.is_empty() {
            None
        } else {
            self.view.render_context::<SeenThrough>()
        };
        self.scratch.picks.push(Pick {
            entity: entity(entry),
            local,
            camera: seen.map(|seen| seen.0),
            anchor: entity(self.state.current),
            anchor_to_screen: self.state.transform,
            entry,
        });
    }
}

impl Scratch {
    /// Puts the picks front to back. A node that is drawn twice keeps its place in front.
    pub fn order_picks(&mut self, list: &DrawList) {
        self.picks.reverse();
        if self.picks.len() > 1 {
            let picked = &mut self.picked;
            picked.resize(list.entries.len(), false);
            self.picks
                .retain(|pick| !std::mem::replace(&mut picked[pick.entry as usize], true));
            self.picks
                .iter()
                .for_each(|pick| picked[pick.entry as usize] = false);
        }
    }
}
