//! Timers, tweens and the other ready-made components.

mod despawn_after;
mod ease;
mod support;
mod timer;
mod tween;
