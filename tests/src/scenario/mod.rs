//! Lifecycle scenarios: a small text format, and a player that runs it through the public API.
//!
//! `tests/scenarios/README.md` describes the format.

mod parse;
mod play;

pub use parse::{ParseError, Scenario, parse};
pub use play::play;
