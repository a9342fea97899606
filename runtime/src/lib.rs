//! A component tree for 2D games, stored in archetype tables.

mod backend;
mod canvas;
mod input;

#[cfg(feature = "cpu")]
pub use backend::CpuCanvas;
pub use backend::{DrawCall, DrawKind, RecordingCanvas};
#[cfg(feature = "macroquad")]
pub use backend::{MacroquadCanvas, MacroquadInput};
pub use canvas::{
    Anchor, AssetError, Canvas, CanvasState, Color, Font, Geometry, Image, Paint, Path, Rect,
    Segment, TextStyle,
};
pub use glam;
pub use input::{Input, Key, Pointer, PointerButton};
