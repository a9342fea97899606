//! Drawing the tree.
//!
//! There is no draw list. A [`RenderPass`] walks the child lists, whose entries name their rows. Most
//! nodes go through one [loop](fused), which hands the canvas their sprites in [batches](output). The
//! walk only [recurses](visit) where a node takes over with a hook, or is a layer.
//!
//! Picking is the same walk with another loop, so it is the reverse of drawing by construction.

mod batch;
mod bounds;
mod camera;
mod camera_focus;
mod camera_shake;
mod camera_tracking;
mod camera_view;
mod columns;
mod context;
mod debug;
mod decorators;
mod fixed_resolution;
mod fused;
mod layers;
mod orders;
mod output;
mod parallax;
mod pass;
mod pixel_grid;
mod position;
mod read_ahead;
mod screen;
mod shape;
mod sprite;
mod sprite_group;
mod sprite_sheet;
mod text;
mod viewport;
mod visit;
mod walker;

pub(crate) use bounds::Probe;
pub(crate) use camera::SeenThrough;
pub use camera::{Camera, Scene};
pub use camera_view::CameraView;
pub(crate) use camera_view::{camera_view, place as place_on_screen};
pub(crate) use columns::{Columns, TableTraits, Traits};
pub(crate) use context::render_context;
pub use debug::DebugOverlay;
pub use decorators::{Blend, Clip, CullBounds, Opacity, Tint};
pub use fixed_resolution::FixedResolution;
pub(crate) use fixed_resolution::room_size;
pub use layers::{InLayer, Layer, Ungrouped};
pub use parallax::Parallax;
pub use pass::RenderPass;
pub use screen::Screen;
pub use shape::Shape;
pub(crate) use sprite::Sizing;
pub use sprite::Sprite;
pub(crate) use sprite_group::{GroupBatch, SpriteGroup, SpriteKey};
pub use sprite_sheet::{SheetGrid, SpriteSheet};
pub use text::Text;
pub use viewport::Viewport;
pub(crate) use visit::{Part, Visited};
pub(crate) use walker::Walker;
