//! Drawing, cameras, layers, input and routes.

mod geometry;

use pleach::glam::Vec2;

const fn v(x: f32, y: f32) -> Vec2 {
    Vec2::new(x, y)
}
