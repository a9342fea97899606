//! The solid pieces near one character, and what they let it do.

use std::ops::Range;

use glam::DVec2;

use super::CharacterMover;
use super::hull::{Bounds, Hull, push_hull};
use super::mover::Floor;
use super::obstacle::{Obstacle, Separation, Side, push_sides};
use super::ride::Platform;
use crate::collision::{SolidPiece, for_each_solid, owner_of};
use crate::engine::Core;
use crate::{CollisionShape, Entity, Hit, Hitbox, HitboxKind, Solidity};

/// The tolerance is this share of a character's size, or what rounding calls for if that is more.
const TOLERANCE: f64 = 1.0 / 1024.0;
const ROUNDING: f64 = 6.0 * f32::EPSILON as f64;

/// A one-way piece stops a character where a side's normal has this much in common with its top's.
const ONE_WAY_SIDE: f64 = 0.1;
/// The same, where a round character meets a corner.
const ONE_WAY_CORNER: f64 = 0.7;

/// Two contacts whose normals have this much in common are on one surface.
const SAME_SURFACE: f64 = 0.9999;
/// The same, if in one of them a round character touches a corner.
const SAME_CURVE: f64 = 0.95;

/// Pieces within this many times the tolerance help to tell which sides of a piece are hidden.
const NEIGHBOURHOOD: f64 = 32.0;

/// Lists that every character uses in turn, so that none allocates.
pub(super) struct Buffers {
    body: Vec<DVec2>,
    pieces: Vec<Piece>,
    points: Vec<DVec2>,
    sides: Vec<Side>,
    /// What has moved near the character, while it is being carried and pushed.
    pub platforms: Vec<Platform>,
}

impl Buffers {
    pub fn new() -> Self {
        Self {
            body: Vec::with_capacity(32),
            pieces: Vec::with_capacity(64),
            points: Vec::with_capacity(256),
            sides: Vec::with_capacity(512),
            platforms: Vec::with_capacity(32),
        }
    }
}

pub(super) struct Piece {
    hit: Hit,
    points: Range<usize>,
    radius: f64,
    sides: Range<usize>,
    /// The box round its obstacle.
    bounds: Bounds,
    one_way: Option<DVec2>,
    /// The group of platforms that it has just moved with.
    group: Option<usize>,
    /// Whether it is another character, which this one would push.
    yields: bool,
}

/// Which pieces a question is about.
#[derive(Clone, Copy)]
pub(super) enum PieceFilter {
    All,
    AllButOneWay,
    /// What cannot be pushed aside.
    Unyielding,
    /// One group of platforms.
    Group(usize),
    /// What is unyielding and has stood still, and the groups of platforms before this one.
    Before(usize),
}

impl PieceFilter {
    #[inline]
    fn has(self, piece: &Piece) -> bool {
        match self {
            Self::All => true,
            Self::AllButOneWay => piece.one_way.is_none(),
            Self::Unyielding => !piece.yields,
            Self::Group(group) => piece.group == Some(group),
            Self::Before(group) => piece.group.map_or(!piece.yields, |own| own < group),
        }
    }
}

/// Where a character touches or overlaps a piece.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    pub hit: Hit,
    pub point: DVec2,
    pub normal: DVec2,
    /// Negative for an overlap.
    pub gap: f64,
    /// If a round character touches a corner of a polygon, the normals on each side of it.
    pub corner: Option<[DVec2; 2]>,
    pub is_one_way: bool,
}

pub(super) struct Surroundings<'w> {
    core: &'w Core,
    pub buffers: &'w mut Buffers,
    node: Entity,
    hitbox: &'w Hitbox,
    radius: f64,
    /// The box round the character, as offsets from its position.
    pub extent: Bounds,
    /// The shorter and the longer side of that box.
    pub width: f64,
    pub size: f64,
    /// An overlap of no more than this is a touch.
    pub tolerance: f64,
    /// The pieces that matter to a character anywhere in here have been gathered.
    covered: Bounds,
}

impl<'w> Surroundings<'w> {
    /// `shape` is the character's as it is turned and scaled in the world, but round the origin.
    pub fn new(
        core: &'w Core,
        buffers: &'w mut Buffers,
        (node, hitbox): (Entity, &'w Hitbox),
        shape: &CollisionShape,
        position: DVec2,
    ) -> Self {
        buffers.body.clear();
        buffers.platforms.clear();
        let radius = push_hull(shape, &mut buffers.body);
        let points = &buffers.body[..];
        let extent = Hull { points, radius }.bounds();
        let sides = extent.max - extent.min;
        let magnitude = position.abs().max_element() + sides.max_element();
        let tolerance = (sides.min_element() * TOLERANCE).max(magnitude.max(1e-3) * ROUNDING);
        // A character must be wider than the tolerance, or it would slip between two pieces.
        let is_thin = sides.min_element() < 4.0 * tolerance || points.len() == 2;
        let padding = if is_thin { 2.0 * tolerance } else { 0.0 };
        Self {
            core,
            buffers,
            node,
            hitbox,
            radius: radius + padding,
            extent: extent.grown(padding),
            width: sides.min_element() + 2.0 * padding,
            size: sides.max_element() + 2.0 * padding,
            tolerance,
            covered: Bounds::EMPTY,
        }
    }

    pub fn body(&self) -> Hull<'_> {
        Hull {
            points: &self.buffers.body,
            radius: self.radius,
        }
    }

    /// Makes sure of having the pieces for every position in `area`. If it has to look, it looks a
    /// `margin` further.
    #[inline]
    pub fn cover(&mut self, area: Bounds, margin: f64) {
        if !self.covered.contains(area) {
            self.gather(area.grown(margin + 8.0 * self.tolerance));
        }
    }

    fn gather(&mut self, area: Bounds) {
        self.covered = area;
        let (core, node, margin) = (self.core, self.node, 2.0 * self.tolerance);
        let Buffers {
            body,
            pieces,
            points,
            sides,
            platforms,
        } = &mut *self.buffers;
        pieces.clear();
        points.clear();
        sides.clear();
        if self.hitbox.kind == HitboxKind::Disabled {
            return;
        }
        let body = Hull {
            points: body,
            radius: self.radius,
        };
        let reflected = Bounds::between(-self.extent.min, -self.extent.max).grown(margin);
        let is_solid = self.hitbox.solidity != Solidity::Passable;
        let has_children = core.descendants(node).next().is_some();
        let visit = |piece: SolidPiece<'_>| {
            let SolidPiece { hit, shape, .. } = piece;
            let other = is_solid.then(|| core.get::<CharacterMover>(hit.owner).ok());
            let other = other.flatten();
            // What a character carries is never in its way, nor is one that it has crushed.
            let rides = |other: &CharacterMover| other.floor().is_some_and(|it| it.owner == node);
            if other.is_some_and(|other| rides(other) || other.is_crushed())
                || (has_children && core.ancestors(hit.hitbox).any(|above| above == node))
            {
                return;
            }
            let (first_point, first_side) = (points.len(), sides.len());
            let radius = push_hull(shape, points);
            let points = &points[first_point..];
            let hull = Hull { points, radius };
            push_sides(hull, body, sides);
            let platform = (platforms.iter()).find(|platform| platform.hitbox == hit.hitbox);
            pieces.push(Piece {
                hit,
                points: first_point..first_point + points.len(),
                radius,
                sides: first_side..sides.len(),
                bounds: hull.bounds().plus(reflected),
                one_way: piece.one_way.map(|top| top.as_dvec2()),
                group: platform.map(|platform| platform.group),
                yields: other.is_some(),
            });
        };
        let area = area.plus(self.extent).grown(margin).to_rect();
        for_each_solid(core, area, owner_of(core, node), self.hitbox, visit);
    }

    #[inline]
    fn near(&self, area: Bounds, among: PieceFilter) -> impl Iterator<Item = &Piece> {
        let pieces = self.buffers.pieces.iter();
        pieces.filter(move |piece| piece.bounds.overlaps(area) && among.has(piece))
    }

    #[inline]
    fn at(&self, position: DVec2, among: PieceFilter) -> impl Iterator<Item = &Piece> {
        self.near(Bounds::between(position, position), among)
    }

    #[inline]
    fn obstacle(&self, piece: &Piece) -> Obstacle<'_> {
        Obstacle {
            sides: &self.buffers.sides[piece.sides.clone()],
            radius: piece.radius + self.radius,
            tolerance: self.tolerance,
        }
    }

    fn hull(&self, piece: &Piece) -> Hull<'_> {
        Hull {
            points: &self.buffers.points[piece.points.clone()],
            radius: piece.radius,
        }
    }

    /// Returns how a piece keeps a character that touches it from going in a direction.
    fn blocking(&self, piece: &Piece, position: DVec2, direction: DVec2) -> Option<Separation> {
        let found = self.obstacle(piece).blocking(position, direction)?;
        let Some(top) = piece.one_way else {
            return Some(found);
        };
        if found.gap < -self.tolerance || !faces_top(&found, top) {
            return None;
        }
        // A character that is passing through a row of pieces must not land on a joint of the row.
        let mut entered = self.at(position, PieceFilter::All).filter(|other| {
            other.one_way.is_some()
                && self.obstacle(other).separation(position).gap < -self.tolerance
        });
        let point = || self.contact(piece, position, found).point;
        (!entered.any(|other| self.hull(other).contains(point(), 2.0 * self.tolerance)))
            .then_some(found)
    }

    fn contact(&self, piece: &Piece, position: DVec2, found: Separation) -> Contact {
        let (normal, across) = (found.normal, found.normal.perp());
        let own = self.body().support(-normal, across, self.tolerance);
        let other = self.hull(piece).support(normal, across, self.tolerance);
        let shift = position.dot(across);
        let start = (own.span[0] + shift).max(other.span[0]);
        let end = (own.span[1] + shift).min(other.span[1]);
        Contact {
            hit: piece.hit,
            point: normal * other.reach + across * start.midpoint(end),
            // Adding zero turns -0 into 0.
            normal: normal + 0.0,
            gap: found.gap,
            corner: found.corner.filter(|_| piece.radius == 0.0),
            is_one_way: piece.one_way.is_some(),
        }
    }

    /// Returns how far a character can go in a direction, and what stops it, if anything does within
    /// `limit`.
    pub fn cast(
        &mut self,
        from: DVec2,
        direction: DVec2,
        limit: f64,
        among: PieceFilter,
    ) -> Option<(f64, Contact)> {
        let path = Bounds::between(from, from + direction * limit);
        self.cover(path, self.width / 4.0);
        let (mut first, mut limit) = (None, limit);
        for piece in self.near(path, among) {
            if let Some(distance) = self.obstacle(piece).entry(from, direction)
                && (distance < limit || (distance == limit && first.is_none()))
                && let Some(found) = self.blocking(piece, from + direction * distance, direction)
            {
                (first, limit) = (Some((piece, found)), distance);
            }
        }
        let position = from + direction * limit;
        let (piece, found) = self.surface(first?, position, direction, among);
        Some((limit, self.contact(piece, position, found)))
    }

    /// Chooses, among the pieces that stop a character at one place, the one that is its real surface.
    ///
    /// At a seam, rounding decides which piece is met first, and it may be met on a side or a corner that
    /// the next piece hides. Of pieces that make one surface, this takes the one that is met most squarely.
    fn surface<'a>(
        &'a self,
        mut best: (&'a Piece, Separation),
        position: DVec2,
        direction: DVec2,
        among: PieceFilter,
    ) -> (&'a Piece, Separation) {
        let area = Bounds::between(position, position).grown(NEIGHBOURHOOD * self.tolerance);
        if self.near(area, among).nth(1).is_none() {
            return best;
        }
        let flat = self.flat_surface(best.1.normal, position, direction, among);
        let can_slide = |along: &Separation, past: &Piece| {
            let slide = direction.reject_from_normalized(along.normal);
            slide.length_squared() < 1e-12
                || self.blocking(past, position, slide.normalize()).is_none()
        };
        let overlap = |piece: &Piece, found: &Separation| {
            self.obstacle(piece).overlap_across(position, found.normal)
        };
        let flatten = |found: Separation| match flat {
            Some(normal) if normal != found.normal => Separation {
                normal,
                corner: None,
                ..found
            },
            _ => found,
        };
        let first = best.0;
        best.1 = flatten(best.1);
        for piece in self.at(position, among) {
            if !std::ptr::eq(piece, first)
                && let Some(found) = self.blocking(piece, position, direction).map(flatten)
            {
                let likeness = found.normal.dot(best.1.normal);
                let is_better =
                    if found.corner.is_some() != best.1.corner.is_some() && likeness > SAME_CURVE {
                        found.corner.is_none()
                    } else if likeness > SAME_SURFACE {
                        overlap(piece, &found) > overlap(best.0, &best.1)
                    } else {
                        can_slide(&found, best.0) && !can_slide(&best.1, piece)
                    };
                if is_better {
                    best = (piece, found);
                }
            }
        }
        best
    }

    /// Returns the normal of a side that has all the pieces round a character behind it, if there is one.
    /// No piece hides such a side. `first` is tried first.
    fn flat_surface(
        &self,
        first: DVec2,
        position: DVec2,
        direction: DVec2,
        among: PieceFilter,
    ) -> Option<DVec2> {
        let reach = NEIGHBOURHOOD * self.tolerance;
        let area = Bounds::between(position, position).grown(reach);
        let gap = |piece: &Piece| self.obstacle(piece).separation(position).gap;
        let is_open = |&normal: &DVec2| {
            self.near(area, among).all(|piece| {
                let obstacle = self.obstacle(piece);
                obstacle.is_behind(position, normal) || {
                    // One that faces the side is across a narrow passage from it.
                    let other = obstacle.separation(position);
                    !(-self.tolerance..reach).contains(&other.gap)
                        || other.normal.dot(normal) < -SAME_CURVE
                }
            })
        };
        if is_open(&first) {
            return Some(first);
        }
        let normals_of = |piece: &'_ Piece| {
            let (one_way, is_touched) = (piece.one_way, gap(piece).abs() <= self.tolerance);
            (self.obstacle(piece).exposed_normals(position)).filter(move |normal| {
                is_touched
                    && normal.dot(direction) < 0.0
                    && one_way.is_none_or(|top| normal.dot(top) > ONE_WAY_SIDE)
            })
        };
        self.at(position, among).flat_map(normals_of).find(is_open)
    }

    /// Returns the deepest overlap with a solid piece that is deeper than `depth`.
    pub fn deepest(&mut self, position: DVec2, depth: f64, among: PieceFilter) -> Option<Contact> {
        let is_deep =
            |piece: &Piece, found: &Separation| piece.one_way.is_none() && found.gap < -depth;
        self.deepest_of(position, among, is_deep)
    }

    /// Returns the deepest overlap that is no deeper than `depth`, even with the top of a one-way piece.
    pub fn shallow(&mut self, position: DVec2, depth: f64, among: PieceFilter) -> Option<Contact> {
        self.deepest_of(position, among, |piece, found| {
            (-depth..0.0).contains(&found.gap)
                && piece.one_way.is_none_or(|top| faces_top(found, top))
        })
    }

    /// Returns how far up a character must go to be out of a one-way floor, and out of the one-way pieces
    /// that are level with it. Returns `None` if it is in none of them.
    pub fn depth_in_floor(&mut self, position: DVec2, floor: &Floor, up: DVec2) -> Option<f64> {
        self.cover(Bounds::between(position, position), self.width / 4.0);
        let (normal, tolerance) = (floor.normal, self.tolerance);
        let top = |piece: &Piece| {
            self.hull(piece)
                .support(normal, normal.perp(), tolerance)
                .reach
        };
        let is_floor = |piece: &&Piece| {
            (piece.hit.hitbox, piece.hit.cell) == (floor.hit.hitbox, floor.hit.cell)
        };
        let is_level = |piece: &&Piece| {
            let mut own = self.buffers.pieces.iter().filter(is_floor);
            own.any(|own| (top(own) - top(piece)).abs() <= tolerance)
        };
        (self.at(position, PieceFilter::All))
            .filter(|piece| piece.one_way.is_some())
            .filter(|piece| self.obstacle(piece).separation(position).gap < -tolerance / 2.0)
            .filter(is_level)
            .map(|piece| self.obstacle(piece).exit(position, up))
            .reduce(f64::max)
    }

    fn deepest_of(
        &mut self,
        position: DVec2,
        among: PieceFilter,
        counts: impl Fn(&Piece, &Separation) -> bool,
    ) -> Option<Contact> {
        self.cover(Bounds::between(position, position), self.width / 4.0);
        let (piece, found) = (self.at(position, among))
            .map(|piece| (piece, self.obstacle(piece).separation(position)))
            .filter(|(piece, found)| counts(piece, found))
            .min_by(|a, b| a.1.gap.total_cmp(&b.1.gap))?;
        Some(self.contact(piece, position, found))
    }

    /// Returns whether a straight way from inside some pieces leads into or through another. It must be
    /// covered.
    pub fn enters_another(&self, from: DVec2, direction: DVec2, length: f64) -> bool {
        let path = Bounds::between(from, from + direction * length);
        self.near(path, PieceFilter::AllButOneWay).any(|piece| {
            let obstacle = self.obstacle(piece);
            let stops = |distance: f64| {
                let place = from + direction * distance;
                distance < length - self.tolerance && obstacle.blocking(place, direction).is_some()
            };
            obstacle.separation(from).gap >= -self.tolerance / 2.0
                && obstacle.entry(from, direction).is_some_and(stops)
        })
    }

    /// Yields the obstacles of the solid pieces that a character is inside. Its place must be covered.
    pub fn around(&self, position: DVec2) -> impl Iterator<Item = Obstacle<'_>> {
        (self.at(position, PieceFilter::AllButOneWay))
            .map(|piece| self.obstacle(piece))
            .filter(move |obstacle| obstacle.separation(position).gap < -self.tolerance / 2.0)
    }
}

fn faces_top(found: &Separation, top: DVec2) -> bool {
    let least = found.corner.map_or(ONE_WAY_SIDE, |_| ONE_WAY_CORNER);
    found.normal.dot(top) > least
}
