//! Lets a pick pass over whole subtrees, for as long as nothing that can be hit moves.
//!
//! Nothing reports a write to a `Transform` or a `HitArea`, so each pick compares those columns with
//! a copy. That costs about a fifth of testing every node.

use glam::{Vec2, Vec4};

use super::HitArea;
use super::list::{DrawList, Traits};
use crate::canvas::Rect;
use crate::storage::TableId;
use crate::transform::Transform;
use crate::world::WorldView;

/// How many picks must find the same scene before boxes are worth working out.
const PATIENCE: u32 = 3;
/// Comparing does not pay if the columns hold this many rows for each node that is tested.
const MOST_ROWS_PER_NODE: usize = 4;

const NOWHERE: Rect = Rect {
    min: Vec2::INFINITY,
    max: Vec2::NEG_INFINITY,
};
const EVERYWHERE: Rect = Rect {
    min: Vec2::NEG_INFINITY,
    max: Vec2::INFINITY,
};

#[derive(Default)]
pub(super) struct Reach {
    /// By entry: a box in its parent's coordinates, outside which its subtree cannot be hit. Empty
    /// unless it is known to be right.
    pub boxes: Vec<Rect>,
    /// How many picks there have been since the list was built.
    picks: u32,
    /// How many of the latest found what the copies hold.
    matches: u32,
    /// The tables of the pickable entries, unless they are too large to watch.
    tables: Vec<TableId>,
    transforms: Vec<Transform>,
    areas: Vec<Rect>,
}

impl Reach {
    /// Starts again with a new list.
    pub fn reset(&mut self) {
        self.boxes.clear();
        self.picks = 0;
    }

    /// Makes the boxes right or empty, before a pick.
    pub fn refresh(&mut self, view: &WorldView, list: &DrawList) {
        self.picks = self.picks.saturating_add(1);
        if self.picks == PATIENCE {
            self.choose_tables(view, list);
            self.copy(view);
        } else if self.picks > PATIENCE && !self.tables.is_empty() {
            if !self.is_unchanged(view) {
                return self.copy(view);
            }
            self.matches = self.matches.saturating_add(1);
            if self.matches == PATIENCE {
                self.measure(view, list);
            }
        }
    }

    fn choose_tables(&mut self, view: &WorldView, list: &DrawList) {
        self.tables.clear();
        let mut nodes = 0;
        for entry in list
            .entries
            .iter()
            .filter(|entry| entry.traits.has(Traits::PICKABLE))
        {
            nodes += 1;
            if let Err(place) = self.tables.binary_search(&entry.table) {
                self.tables.insert(place, entry.table);
            }
        }
        let rows: usize = self
            .tables
            .iter()
            .map(|&id| view.storage.table(id).len())
            .sum();
        if rows > nodes * MOST_ROWS_PER_NODE {
            self.tables.clear();
        } else {
            // Whether a scene ever holds still should not decide whether a frame allocates.
            self.boxes.reserve(list.entries.len());
        }
    }

    fn copy(&mut self, view: &WorldView) {
        self.matches = 0;
        self.boxes.clear();
        self.transforms.clear();
        self.areas.clear();
        for &table in &self.tables {
            self.transforms
                .extend_from_slice(view.storage.column(table));
            self.areas
                .extend(view.storage.column(table).iter().map(HitArea::bounds));
        }
    }

    /// A NaN counts as a change.
    fn is_unchanged(&self, view: &WorldView) -> bool {
        let (mut transforms, mut areas) = (&self.transforms[..], &self.areas[..]);
        let pack = |a: Vec2, b: Vec2| Vec4::new(a.x, a.y, b.x, b.y);
        self.tables.iter().all(|&table| {
            starts_with(
                &mut transforms,
                view.storage.column(table),
                |old, new: &Transform| {
                    let [old_front, new_front] =
                        [old, new].map(|it| pack(it.position, Vec2::new(it.rotation, it.scale.x)));
                    (old_front.cmpeq(new_front).all())
                        & (old.scale.y.to_bits() == new.scale.y.to_bits())
                },
            ) && starts_with(
                &mut areas,
                view.storage.column(table),
                |old, new: &HitArea| {
                    pack(old.min, old.max) == pack(new.bounds().min, new.bounds().max)
                },
            )
        }) && transforms.is_empty()
            && areas.is_empty()
    }

    fn measure(&mut self, view: &WorldView, list: &DrawList) {
        self.boxes.resize(list.entries.len(), NOWHERE);
        for (index, entry) in list.entries.iter().enumerate().rev() {
            if !entry.traits.has(Traits::PICKABLE) {
                continue;
            }
            // So far the box holds the children's, in the node's own coordinates.
            let own = entry
                .component(view)
                .map(HitArea::bounds)
                .filter(|own| !own.is_empty());
            let mut reach = own.map_or(self.boxes[index], |own| own.union(self.boxes[index]));
            if entry.traits.has(Traits::SPECIAL) {
                reach = EVERYWHERE;
            } else if let Some(transform) = entry
                .component::<Transform>(view)
                .filter(|_| reach != NOWHERE)
            {
                // The margins cover rounding, on either side of the transform.
                reach = with_margin(with_margin(reach).transformed(transform.to_affine()));
                reach = if reach.size().is_finite() {
                    reach
                } else {
                    EVERYWHERE
                };
            }
            self.boxes[index] = reach;
            if let Some(parent) = self.boxes.get_mut(entry.parent as usize) {
                *parent = parent.union(reach);
            }
        }
    }
}

fn with_margin(rect: Rect) -> Rect {
    rect.expanded(rect.min.abs().max(rect.max.abs()).max_element() * 1e-5)
}

/// Takes as many values off the front of `copy` as `column` has, and tells whether they match.
#[inline]
fn starts_with<A, B>(copy: &mut &[A], column: &[B], same: impl Fn(&A, &B) -> bool) -> bool {
    let front = copy.split_off(..column.len());
    front.is_some_and(|front| front.iter().zip(column).all(|(old, new)| same(old, new)))
}
