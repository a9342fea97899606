//! What the example games share: their command line, their two loops and random numbers.

mod keys;
mod options;
mod rng;
mod runner;

pub use keys::{hold, steer, strike};
pub use rng::Rng;
pub use runner::{DT, Example};
