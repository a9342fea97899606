//! One node of a tree of boxes, laid out so that all its entries are compared at once.

use glam::{Vec2, Vec4, Vec4Swizzles};

use super::count_steps;
use super::forest::{Entry, TreeId};
use crate::collision::aabb::{Aabb, ROUNDING};

/// How many entries a node has room for.
pub(super) const LANES: usize = 8;

/// One entry of one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place(u32);

impl Place {
    pub const NONE: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn new(node: u32, lane: usize) -> Self {
        Self(node * LANES as u32 + lane as u32)
    }

    #[inline(always)]
    pub fn node(self) -> u32 {
        self.0 / LANES as u32
    }

    #[inline(always)]
    pub fn lane(self) -> usize {
        self.0 as usize % LANES
    }
}

/// A set of a node's lanes. It yields them in ascending order.
#[derive(Clone, Copy)]
pub(super) struct Lanes(u32);

impl Lanes {
    #[inline(always)]
    fn from_halves(half: impl Fn(usize) -> u32) -> Self {
        Self(half(0) | half(1) << 4)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn after(self, lane: usize) -> Self {
        Self(self.0 & !1 << lane)
    }

    #[inline(always)]
    pub fn without(self, lane: usize) -> Self {
        Self(self.0 & !(1 << lane))
    }

    /// Returns it as one row of a square of bits.
    #[inline(always)]
    pub fn as_row(self, row: usize) -> u64 {
        u64::from(self.0) << (row * LANES)
    }

    /// Removes the first lane and returns it, without a branch. An empty set returns any lane.
    #[inline(always)]
    pub fn take_first(&mut self) -> usize {
        let lane = (self.0 | 1 << LANES).trailing_zeros() as usize % LANES;
        self.0 &= self.0.wrapping_sub(1);
        lane
    }
}

impl Iterator for Lanes {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = (!self.is_empty()).then(|| self.0.trailing_zeros() as usize % LANES)?;
        self.0 &= self.0 - 1;
        Some(lane)
    }
}

/// Up to [`LANES`] boxes. The lanes that are not in use hold [`Aabb::EMPTY`].
#[derive(Clone)]
#[repr(C, align(16))]
pub(super) struct Node {
    /// The left, top, right and bottom edges.
    edges: [[f32; LANES]; 4],
    /// Items in a leaf, and nodes in any other.
    pub ids: [u32; LANES],
    /// Its entry in its parent. A root has none. A loose leaf names the next loose leaf instead.
    pub parent: Place,
    pub tree: TreeId,
    /// The least [`Aabb::area`] that a leaf has had since it last gained an item.
    pub least_area: f32,
    pub len: u8,
    /// Zero for a leaf.
    pub height: u8,
    /// Whether its box in its parent may be out of date.
    pub is_dirty: bool,
    /// Whether it is a leaf outside the tree, whose items wait for the next commit.
    pub is_loose: bool,
}

impl Node {
    #[inline]
    pub fn new(tree: TreeId, height: u8) -> Self {
        Self {
            edges: Aabb::EMPTY.edges().to_array().map(|edge| [edge; LANES]),
            ids: [0; LANES],
            parent: Place::NONE,
            tree,
            least_area: 0.0,
            len: 0,
            height,
            is_dirty: false,
            is_loose: false,
        }
    }

    #[inline(always)]
    pub fn is_leaf(&self) -> bool {
        self.height == 0
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        usize::from(self.len).min(LANES)
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Aabb {
        let [left, top, right, bottom] = &self.edges;
        Aabb {
            min: Vec2::new(left[lane], top[lane]),
            max: Vec2::new(right[lane], bottom[lane]),
        }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, Aabb { min, max }: Aabb) {
        let [left, top, right, bottom] = &mut self.edges;
        (left[lane], top[lane], right[lane], bottom[lane]) = (min.x, min.y, max.x, max.y);
    }

    #[inline(always)]
    pub fn entry(&self, lane: usize) -> Entry {
        Entry {
            bounds: self.get(lane),
            id: self.ids[lane],
        }
    }

    #[inline(always)]
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        (0..self.len()).map(|lane| self.entry(lane))
    }

    pub fn clear(&mut self) {
        (self.edges, self.len) = (Self::new(self.tree, 0).edges, 0);
    }

    /// Returns one edge of the first four lanes, or of the last four.
    #[inline(always)]
    fn four(&self, edge: usize, half: usize) -> Vec4 {
        Vec4::from_slice(&self.edges[edge][half * 4..])
    }

    /// Returns the box round all its entries.
    #[inline(always)]
    pub fn bounds(&self) -> Aabb {
        let [left, top] = [0, 1].map(|edge| self.four(edge, 0).min(self.four(edge, 1)));
        let [right, bottom] = [2, 3].map(|edge| self.four(edge, 0).max(self.four(edge, 1)));
        let low = |x: Vec4, y: Vec4| Vec4::new(x.x, y.x, x.y, y.y);
        let high = |x: Vec4, y: Vec4| Vec4::new(x.z, y.z, x.w, y.w);
        let least = low(left, top).min(high(left, top));
        let most = low(right, bottom).max(high(right, bottom));
        Aabb {
            min: least.min(least.zwzw()).xy(),
            max: most.max(most.zwzw()).xy(),
        }
    }

    /// Returns the entries that overlap a finite area.
    #[inline(always)]
    pub fn overlapping(&self, area: Aabb) -> Lanes {
        count_steps(1);
        Lanes::from_halves(|half| {
            let overlaps = self.four(0, half).cmple(Vec4::splat(area.max.x))
                & self.four(1, half).cmple(Vec4::splat(area.max.y))
                & self.four(2, half).cmpge(Vec4::splat(area.min.x))
                & self.four(3, half).cmpge(Vec4::splat(area.min.y));
            overlaps.bitmask()
        })
    }

    /// Returns the entries that a path meets within `limit`, and how far it goes before each.
    #[inline(always)]
    pub fn along(&self, path: &Path, limit: f32) -> (Lanes, [f32; LANES]) {
        count_steps(1);
        // A path that runs exactly along an edge gives NaN, which these two pass over.
        let later = |new: Vec4, old: Vec4| Vec4::select(new.cmpgt(old), new, old);
        let sooner = |new: Vec4, old: Vec4| Vec4::select(new.cmplt(old), new, old);
        let (mut distances, mut met) = ([0.0; LANES], [0; 2]);
        for half in 0..2 {
            let (mut enter, mut leave) = (Vec4::ZERO, Vec4::splat(limit));
            for [near, far] in &path.axes {
                let reach = |to: &Crossing| (self.four(to.edge % 4, half) - to.from) * to.pace;
                (enter, leave) = (later(reach(near), enter), sooner(reach(far), leave));
            }
            enter.write_to_slice(&mut distances[half * 4..]);
            met[half] = enter.cmple(leave).bitmask();
        }
        let used = (1 << self.len()) - 1;
        (
            Lanes(Lanes::from_halves(|half| met[half]).0 & used),
            distances,
        )
    }

    /// Returns the entry that `bounds` enlarges least, or of several the smallest.
    #[inline]
    pub fn best_lane_for(&self, bounds: Aabb) -> usize {
        count_steps(1);
        // An entry is weighed by the area in which another box of this size would meet it.
        let margin = bounds.max - bounds.min + 1e-6;
        let area = |[left, top, right, bottom]: [Vec4; 4]| {
            (right - left + margin.x) * (bottom - top + margin.y)
        };
        let mut costs = [0.0; LANES];
        for half in 0..2 {
            let old = [0, 1, 2, 3].map(|edge| self.four(edge, half));
            let new = [
                old[0].min(Vec4::splat(bounds.min.x)),
                old[1].min(Vec4::splat(bounds.min.y)),
                old[2].max(Vec4::splat(bounds.max.x)),
                old[3].max(Vec4::splat(bounds.max.y)),
            ];
            (area(new) - area(old) * 0.99).write_to_slice(&mut costs[half * 4..]);
        }
        let mut best = (0, f32::INFINITY);
        for (lane, &cost) in costs[..self.len()].iter().enumerate() {
            if cost < best.1 {
                best = (lane, cost);
            }
        }
        best.0
    }
}

/// How to find the distance at which a moving box crosses one edge of each entry.
struct Crossing {
    edge: usize,
    /// Where the moving box's facing edge starts.
    from: Vec4,
    /// The distance travelled for each unit along the axis.
    pace: Vec4,
}

/// A box that moves in a straight line. It errs on the side of meeting things.
pub(in crate::collision) struct Path {
    /// For x and for y, where it enters an entry and where it leaves.
    axes: [[Crossing; 2]; 2],
}

impl Path {
    /// Distances are measured in lengths of `direction`.
    #[inline]
    pub fn new(start: Aabb, direction: Vec2) -> Self {
        let start = start.padded();
        let axis = |axis: usize| {
            let pace = direction[axis].recip();
            let mut sides = [(axis, start.max[axis]), (axis + 2, start.min[axis])];
            if pace < 0.0 {
                sides.reverse();
            }
            let crossing = |(edge, from), slack: f32| Crossing {
                edge,
                from: Vec4::splat(from),
                pace: Vec4::splat(pace * slack),
            };
            [
                crossing(sides[0], 1.0 - ROUNDING),
                crossing(sides[1], 1.0 + ROUNDING),
            ]
        };
        Self {
            axes: [axis(0), axis(1)],
        }
    }
}
