//! A camera's shake, which is a function of time and so the same at any frame rate.

use glam::Vec2;

use crate::base::random::Noise;

/// How many times a second the view turns round.
const TURNS: f64 = 24.0;

/// The shakes that are dying away. The view moves by the strongest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Shakes {
    all: [Shake; 4],
    /// The seconds since the camera was last at rest.
    time: f64,
    /// How often it has begun to shake, so that no two shakes look alike.
    count: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Shake {
    distance: f32,
    seconds: f32,
    end: f64,
}

impl Shake {
    fn seconds_left(&self, time: f64) -> f32 {
        (self.end - time).max(0.0) as f32
    }

    fn reach(&self, time: f64) -> f32 {
        match self.seconds > 0.0 {
            true => self.distance * (self.seconds_left(time) / self.seconds),
            false => 0.0,
        }
    }
}

impl Shakes {
    /// Adds one, and drops the one that will be missed least, which may be the new one.
    pub fn add(&mut self, distance: f32, seconds: f32) {
        if !self.is_active() {
            self.stop();
            self.count = self.count.wrapping_add(1);
        }
        let time = self.time;
        let new = Shake {
            distance,
            seconds,
            end: time + f64::from(seconds),
        };
        let [a, b, c, d] = self.all;
        let all = [a, b, c, d, new];
        let worth = |index: usize| {
            let (shake, reach) = (all[index], all[index].reach(time));
            let mut as_strong = (0..all.len())
                .filter(|&other| other != index && all[other].reach(time) >= reach)
                .peekable();
            let is_strongest = as_strong.peek().is_none();
            // Shakes fade evenly, so one that is as strong now and lasts as long hides this one throughout.
            let is_ever_felt = as_strong.all(|other| all[other].end < shake.end);
            (is_strongest, is_ever_felt, reach * shake.seconds_left(time))
        };
        let least = (0..all.len()).reduce(|a, b| if worth(b) < worth(a) { b } else { a });
        if let Some(least) = least.and_then(|index| self.all.get_mut(index)) {
            *least = new;
        }
    }

    pub fn stop(&mut self) {
        (self.all, self.time) = Default::default();
    }

    pub fn is_active(&self) -> bool {
        self.all.iter().any(|shake| shake.end > self.time)
    }

    pub fn advance(&mut self, dt: f32) {
        if self.is_active() {
            self.time += f64::from(dt.min(f32::MAX));
        }
    }

    /// How far the view is moved now, if it is.
    pub fn offset(&self) -> Option<Vec2> {
        let reaches = self.all.iter().map(|shake| shake.reach(self.time));
        let reach = reaches.fold(0.0, f32::max);
        (reach > 0.0).then(|| {
            let turns = self.time * TURNS;
            let (turn, share) = (turns as u64, turns.fract() as f32);
            let share = share * share * (3.0 - 2.0 * share);
            reach
                * self
                    .turning_point(turn)
                    .lerp(self.turning_point(turn.wrapping_add(1)), share)
        })
    }

    /// A point of the unit circle, about opposite the one before, so that even a short shake is felt.
    fn turning_point(&self, turn: u64) -> Vec2 {
        let heading = Noise::new(self.count.into(), u64::MAX).unit();
        let stray = Noise::new(self.count.into(), turn).unit() * 0.4;
        let side = (turn % 2) as f32 * 0.5;
        Vec2::from_angle((heading + stray + side) * std::f32::consts::TAU)
    }
}
