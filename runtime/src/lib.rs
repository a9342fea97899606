//! A component tree for 2D games, stored in archetype tables.

mod canvas;

pub use canvas::{
    Anchor, AssetError, Canvas, CanvasState, Color, Geometry, Image, Paint, Path, Rect, Segment,
};
pub use glam;
