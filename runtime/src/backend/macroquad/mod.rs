//! A canvas and a window on macroquad.

mod batch;
mod canvas;
mod clip;
mod glyph_atlas;
mod input;
mod tessellate;
mod window;

pub use canvas::MacroquadCanvas;
pub use input::MacroquadInput;
pub use window::Window;
