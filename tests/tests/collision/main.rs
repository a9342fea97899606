//! Collision detection, from single shapes up to events in a world.

mod events;
mod lifecycle;
mod oracle;
mod property;
mod queries;
mod random;
mod shapes;
mod stage;
mod swept;
