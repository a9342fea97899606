//! Collision detection, from single shapes up to events in a world.

mod oracle;
mod random;
mod shapes;
