//! Being carried and pushed by solids that have moved.
//!
//! The solids are at their new places by now. A character is first carried by its floor. Then, for each
//! other motion, it starts from where it would be if it had moved along, and slides to where it is. What
//! that path meets has run into the character, however thin or fast it is, and pushes it.

use glam::{Affine2, DAffine2, DMat2, DVec2, Vec2};

use super::SurfaceKind;
use super::character::Character;
use super::surroundings::{Contact, PieceFilter};
use crate::Entity;
use crate::collision::SolidMove;

/// A solid that moves by more than this many times a character's size at once has been teleported.
const LONGEST_PUSH: f64 = 10.0;

/// When a crushed character that has room stops counting as crushed. That is once a frame, so that
/// every hook can see it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Release {
    Now,
    Later,
}

/// A solid hitbox that has moved near a character.
#[derive(Clone, Copy)]
pub(super) struct Platform {
    pub hitbox: Entity,
    /// The index of the first platform that moved in the same way. They push as one, so that the seams
    /// between them do not.
    pub group: usize,
    /// How far it has moved, at the place of the character.
    shift: DVec2,
    /// How much further turning or scaling may have moved it, at the character's edges.
    spread: f64,
}

impl Character<'_> {
    /// Follows what has happened since the character was last placed.
    pub fn catch_up(&mut self, moves: &[SolidMove], position: Vec2, release: Release) {
        let size = self.near.size;
        let was_crushed = self.mover.crushed_by.is_some();
        let Some(place) = self.mover.place else {
            // Its floor may have risen while it was paused or out of the tree.
            self.climb_out_of_floor();
            return self.arrive();
        };
        let nudge = (self.parent.transform_vector2(position - place.position)).as_dvec2();
        if nudge.length() > size {
            return self.arrive();
        }
        // A parent that moves takes the character along, through anything.
        let before = place.parent.as_daffine2().transform_point2(self.start[0]);
        let expected = self.list_platforms(moves, before, mirrors(place.parent, self.parent));
        let has_platforms = !self.near.buffers.platforms.is_empty();
        if let Some(expected) = expected {
            let carry = expected - self.position;
            self.mover.carried += carry.as_vec2();
            let steps = self.steps_for(carry.length());
            for _ in 0..steps {
                self.slide(carry / f64::from(steps), PieceFilter::Before(0), |_, _| {});
            }
        }
        let expected = expected.unwrap_or(self.start[1]);

        let (mut crusher, mut spread) = (None, 0.0_f64);
        for index in 0..self.near.buffers.platforms.len() {
            let platform = self.near.buffers.platforms[index];
            if platform.group == index {
                crusher = self.be_pushed(platform, before).or(crusher);
                spread = spread.max(platform.spread);
            }
        }
        if has_platforms || was_crushed {
            match crusher.or_else(|| self.squeeze_out(PieceFilter::Unyielding)) {
                Some(contact) => self.crush(&contact),
                None if release == Release::Now => self.mover.crushed_by = None,
                None => {}
            }
        } else {
            self.leave_overlaps();
        }
        if let Some(upright) = self.upright.filter(|_| self.mover.floor.is_some()) {
            // A game that moves it down into a one-way floor means it to fall.
            if nudge.dot(upright.up) >= -self.near.tolerance / 2.0 {
                self.climb_out_of_floor();
            }
            let aside = (self.position - expected).dot(upright.across());
            let jump = self.velocity;
            self.find_floor(spread + upright.drop_over(aside), upright);
            // A jump that the game has asked for begins with the next move.
            if upright.is_rising(jump) {
                self.velocity = jump;
            }
        }
    }

    /// Starts afresh, after it has mounted, been paused or been teleported.
    fn arrive(&mut self) {
        (self.mover.floor, self.mover.crushed_by) = (None, None);
        self.leave_overlaps();
        if let Some(upright) = self.upright.filter(|it| !it.is_rising(self.velocity)) {
            self.find_floor(0.0, upright);
        }
    }

    /// Lists the solids whose moves may matter, the floor first. If the floor has moved, it returns where
    /// that would take a character that was at `before`. `is_mirrored` tells whether its parent has been
    /// mirrored since.
    fn list_platforms(
        &mut self,
        moves: &[SolidMove],
        before: DVec2,
        is_mirrored: bool,
    ) -> Option<DVec2> {
        let (extent, floor) = (self.near.extent, self.mover.floor);
        let anchor = floor.map_or(extent.min.midpoint(extent.max), |floor| {
            let (down, across) = (-floor.normal, floor.normal.perp());
            let feet = self.near.body().support(down, across, self.near.tolerance);
            down * feet.reach + across * feet.span[0].midpoint(feet.span[1])
        });
        let (size, tolerance) = (self.near.size, self.near.tolerance);
        let measure = |hitbox| measure(moves, hitbox, before + anchor, size, is_mirrored);
        let floor = floor.and_then(|floor| measure(floor.hit.hitbox));
        let expected = floor.map(|floor| before + floor.shift);
        let area = (self.bounds_along(before, self.position).to_rect()).union(
            self.bounds_along(before, expected.unwrap_or(before))
                .to_rect(),
        );

        let (node, rest) = (self.node, expected.unwrap_or(self.position) - before);
        let platforms = &mut self.near.buffers.platforms;
        platforms.extend(floor);
        for &SolidMove { hitbox, bounds, .. } in moves {
            if bounds.intersects(area)
                && hitbox != node
                && platforms.iter().all(|known| known.hitbox != hitbox)
                && let Some(mut platform) = measure(hitbox)
                && platform.shift.distance(rest) <= LONGEST_PUSH * size
            {
                let is_alike =
                    |known: &&Platform| known.shift.distance(platform.shift) <= tolerance / 4.0;
                let alike = platforms.iter().find(is_alike);
                platform.group = alike.map_or(platforms.len(), |known| known.group);
                platforms.push(platform);
            }
        }
        expected
    }

    /// Is pushed by one group of platforms, and returns the contact with it if there is no room.
    fn be_pushed(&mut self, platform: Platform, before: DVec2) -> Option<Contact> {
        let (here, group) = (self.position, PieceFilter::Group(platform.group));
        let tolerance = self.near.tolerance;
        self.position = before + platform.shift;
        if platform.spread > 0.0 {
            for _ in 0..2 {
                let overlap =
                    (self.near).shallow(self.position, platform.spread + tolerance, group);
                self.position -= overlap.map_or(DVec2::ZERO, |it| it.normal * it.gap);
            }
        }
        let mut pusher = None;
        self.slide(here - self.position, group, |_, met| pusher = Some(*met));
        let push = std::mem::replace(&mut self.position, here) - here;
        let pusher = pusher.filter(|_| push.length() > tolerance * 1e-6)?;

        let shortfall = self.shove(push, PieceFilter::Before(platform.group));
        match (self.kind_of(&pusher), self.upright) {
            (SurfaceKind::Floor, Some(upright)) if self.mover.floor.is_none() => {
                self.stand_on(&pusher, upright);
            }
            (kind, _) => self.run_into(&pusher, kind),
        }
        (shortfall > tolerance && !pusher.is_one_way).then_some(pusher)
    }
}

/// Adds up the moves of one hitbox, as they are at a point. Returns `None` if it has made none, or has
/// been teleported.
///
/// Mirroring sweeps through nothing, so it counts only for a character that `is_mirrored` along with it.
fn measure(
    moves: &[SolidMove],
    hitbox: Entity,
    point: DVec2,
    size: f64,
    is_mirrored: bool,
) -> Option<Platform> {
    let mut own = moves.iter().filter(|moved| moved.hitbox == hitbox);
    let first = own.next().filter(|first| !first.is_teleport)?;
    let last = own.try_fold(first, |_, next| (!next.is_teleport).then_some(next))?;
    let [from, to]: [DAffine2; 2] = [first.from, last.to].map(|pose| pose.as_daffine2());
    let mut change = DMat2::ZERO;
    if from.matrix2 != to.matrix2
        && from.matrix2.determinant() != 0.0
        && (is_mirrored || !mirrors(first.from, last.to))
    {
        change = to.matrix2 * from.matrix2.inverse() - DMat2::IDENTITY;
    }
    let shift = to.translation - from.translation + change * (point - from.translation);
    shift.is_finite().then(|| Platform {
        hitbox,
        group: 0,
        shift,
        spread: size * (change.x_axis.length() + change.y_axis.length()).min(1.0),
    })
}

/// Returns whether one pose is a mirror image of the other.
fn mirrors(from: Affine2, to: Affine2) -> bool {
    f64::from(from.matrix2.determinant()) * f64::from(to.matrix2.determinant()) < 0.0
}
