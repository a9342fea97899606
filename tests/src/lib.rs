//! Support for the integration tests.

pub mod heap;
pub mod scenario;
pub mod soak;
