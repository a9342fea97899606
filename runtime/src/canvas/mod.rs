//! The drawing surface and the values that are drawn on it. Nothing here knows of the world.

mod asset_error;
mod color;
mod geometry;
mod image;
mod paint;
mod path;
mod rect;
mod state;
mod stroke;
mod surface;

pub use asset_error::AssetError;
pub use color::Color;
pub use geometry::Geometry;
pub use image::Image;
pub use paint::Paint;
pub use path::{Path, Segment};
pub use rect::{Anchor, Rect};
pub use state::CanvasState;
pub use surface::Canvas;
