//! A component tree for 2D games, stored in archetype tables.

pub use glam;
