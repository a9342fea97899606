//! Moving freely: through the air, or in a game that is seen from above.

use glam::DVec2;

use super::SurfaceKind;
use super::character::{Character, MOST_STRETCH, Upright};
use super::hull::Bounds;
use super::surroundings::{Contact, PieceFilter};

/// One step turns at most this many times.
pub(super) const MOST_TURNS: usize = 8;

impl Character<'_> {
    /// Moves by the velocity, and by gravity, for some time.
    pub fn advance(&mut self, dt: f64) {
        let gravity =
            (self.upright).map_or(DVec2::ZERO, |it| it.up * -f64::from(self.mover.gravity));
        if self.upright.is_some_and(|it| it.is_rising(self.velocity)) {
            self.mover.floor = None;
        }
        let fall = if self.mover.floor.is_some() {
            DVec2::ZERO
        } else {
            gravity
        };
        let distance = (self.velocity + fall * dt / 2.0).length() * dt;
        let steps = self.steps_for(distance);
        let (dt, stride) = (dt / f64::from(steps), distance / f64::from(steps));
        let margin = (self.upright).map_or(0.0, |it| it.step_height + it.drop_over(stride));
        // A wall slows it only while it is in the way, as it would over several short frames.
        let wish = self.velocity;
        for step in 0..steps {
            let ahead = Bounds::between(self.position, self.position + wish * dt);
            self.near.cover(ahead, margin.max(stride));
            if step == 0 {
                self.climb_out_of_floor();
                self.leave_overlaps();
            }
            let Some(upright) = self.upright else {
                self.glide(wish * dt);
                continue;
            };
            let distance = wish.dot(upright.across()) * dt;
            if self.mover.floor.is_some() {
                self.walk(distance, upright);
            } else {
                // The mean of the two velocities gives the same arc at any frame rate.
                let rise = (self.velocity + gravity * dt / 2.0).dot(upright.up) * dt;
                self.velocity += gravity * dt;
                self.fly(upright.across() * distance + upright.up * rise, upright);
            }
        }
    }

    /// Goes as far along a straight line as it can. If stopped, it returns by what, and the share of the
    /// motion that is left.
    pub fn go(&mut self, motion: DVec2, among: PieceFilter) -> Option<(Contact, f64)> {
        let length = motion.length();
        if length <= self.near.tolerance * 1e-9 {
            return None;
        }
        let direction = motion / length;
        let Some((distance, contact)) = self.near.cast(self.position, direction, length, among)
        else {
            self.position += motion;
            return None;
        };
        self.position += direction * distance;
        Some((contact, 1.0 - distance / length))
    }

    /// Moves, sliding along whatever it meets, and returns whether it came to a stop in a corner.
    pub fn slide(
        &mut self,
        mut wish: DVec2,
        among: PieceFilter,
        mut met: impl FnMut(&mut Self, &Contact),
    ) -> bool {
        let (mut motion, mut last_normal) = (wish, None);
        for _ in 0..MOST_TURNS {
            let from = self.position;
            let Some((contact, left)) = self.go(motion, among) else {
                return false;
            };
            met(self, &contact);
            wish *= left;
            motion = wish - contact.normal * wish.dot(contact.normal).min(0.0);
            if self.is_cornered(from, motion, last_normal.replace(contact.normal)) {
                return true;
            }
        }
        false
    }

    /// Returns whether a motion leads back into the surface that the character touched at `from`.
    fn is_cornered(&self, from: DVec2, motion: DVec2, last_normal: Option<DVec2>) -> bool {
        last_normal.is_some_and(|normal| {
            motion.dot(normal) < motion.length() * -1e-3
                && self.position.distance(from) <= self.near.tolerance
        })
    }

    fn glide(&mut self, motion: DVec2) {
        let met = |this: &mut Self, contact: &Contact| this.run_into(contact, SurfaceKind::Wall);
        if self.slide(motion, PieceFilter::All, met) {
            self.velocity = DVec2::ZERO;
        }
    }

    /// Moves through the air, and walks the rest of the way if it lands.
    fn fly(&mut self, mut wish: DVec2, upright: Upright) {
        let (up, across) = (upright.up, upright.across());
        let (mut motion, mut last_normal) = (wish, None);
        for _ in 0..MOST_TURNS {
            let from = self.position;
            let Some((contact, left)) = self.go(motion, PieceFilter::All) else {
                return;
            };
            wish *= left;
            let (normal, kind) = (contact.normal, upright.kind_of(contact.normal));
            if wish.dot(up) <= 0.0
                && let Some(floor) = self.footing(&contact, upright)
            {
                self.stand_on(&floor, upright);
                return self.walk(wish.dot(across), upright);
            }
            self.run_into(&contact, kind);
            if kind == SurfaceKind::Ceiling {
                wish -= up * wish.dot(up).max(0.0);
            }
            let gives_way = if kind == SurfaceKind::Wall {
                across
            } else {
                up
            };
            motion = deflect(wish, normal, gives_way);
            if self.is_cornered(from, motion, last_normal.replace(normal)) {
                if wish.dot(up) > 0.0 && kind == SurfaceKind::Wall && normal.dot(up) < 0.0 {
                    self.run_into(&contact, SurfaceKind::Ceiling);
                }
                // What stopped its way across need not stop its rise or its fall.
                if wish.dot(across) == 0.0 {
                    if wish.dot(up) > 0.0 {
                        self.run_into(&contact, SurfaceKind::Ceiling);
                    }
                    return;
                }
                self.velocity = self.velocity.project_onto_normalized(up);
                wish = up * wish.dot(up);
                (motion, last_normal) = (wish, None);
            }
        }
    }
}

/// Returns a motion that does not go into a surface, by changing it only along `axis`.
pub(super) fn deflect(motion: DVec2, normal: DVec2, axis: DVec2) -> DVec2 {
    let turned = motion - axis * (motion.dot(normal).min(0.0) / axis.dot(normal));
    turned.clamp_length_max(motion.length() * MOST_STRETCH)
}
