//! Seeded random numbers, and how long a run is.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// SplitMix64.
#[derive(Clone, Default)]
pub struct Rng(pub u64);

impl Rng {
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    }

    pub fn below(&mut self, end: usize) -> usize {
        (self.bits() % end as u64) as usize
    }

    /// From `-spread` to `spread`.
    pub fn around_zero(&mut self, spread: usize) -> i32 {
        self.below(spread * 2 + 1) as i32 - spread as i32
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var_os(name).map_or(default, |text| {
        let number = text.to_str().and_then(|text| text.parse().ok());
        number.unwrap_or_else(|| panic!("{name} must be a whole number, but is {text:?}"))
    })
}

/// Plays episodes until they have made this test's share of the run's operations. Each is given a
/// generator of its own, and returns how many operations it made.
pub fn episodes(percent: u64, mut play: impl FnMut(Rng) -> usize) {
    let wanted = setting("PLEACH_OPS", 150_000) * percent / 100;
    let first = setting("PLEACH_SEED", 1);
    let (mut seed, mut made) = (first, 0);
    while made < wanted.max(1) {
        let rng = Rng(Rng(seed).bits());
        made += catch_unwind(AssertUnwindSafe(|| play(rng))).unwrap_or_else(|panic| {
            eprintln!("to play this episode alone: PLEACH_SEED={seed} PLEACH_OPS=1");
            resume_unwind(panic)
        }) as u64;
        seed = seed.wrapping_add(1);
    }
    println!("{made} operations in {} episodes", seed.wrapping_sub(first));
}
