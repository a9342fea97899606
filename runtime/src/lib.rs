//! A component tree for 2D games, stored in archetype tables.

extern crate self as pleach;

pub mod prelude;

mod backend;
mod builtin;
mod canvas;
mod collision;
mod component;
mod error;
mod hooks;
mod input;
mod macro_support;
mod render;
mod routes;
mod storage;
mod support;
mod transform;
mod tree;
mod update_list;
mod world;

#[cfg(feature = "cpu")]
pub use backend::CpuCanvas;
pub use backend::{DrawCall, DrawKind, RecordingCanvas};
#[cfg(feature = "macroquad")]
pub use backend::{MacroquadCanvas, MacroquadInput, Window};
pub use builtin::{NodeKey, TimeScale};
pub use canvas::{
    Anchor, AssetError, Canvas, CanvasState, Color, Font, Geometry, Image, Paint, Path, Rect,
    Segment, TextStyle,
};
pub use collision::{
    CollisionEnd, CollisionShape, CollisionStart, CollisionStay, Contact, Hit, Hitbox, HitboxKind,
    HitboxQuery, Impact, RayHit, ShapeError,
};
pub use component::Component;
pub use error::{Error, Failure, HookError, HookResult, Report, Result};
pub use glam;
pub use hooks::{ChildrenWith, ChildrenWithMut, Subtree};
pub use input::{
    Drag, DragEnd, DragStart, Hover, HoverEnter, HoverLeave, Input, Key, KeyDown, KeyUp, Keys,
    Pointer, PointerButton, Press, PressCancel, Quit, Resize, Scroll, Tap, TextInput,
};
pub use pleach_macros::{Bundle, Component, behavior, custom_traversal, on, order_by, y_sort};
pub use render::{
    Camera, CameraView, Clip, CullBounds, DebugOverlay, HitArea, HitPass, InLayer, Layer, Opacity,
    RenderPass, Scene, Screen, Shape, Sprite, SpriteSheet, Text, Tint, Ungrouped, Viewport,
};
pub use routes::{Route, RouteCovered, RouteUncovered, Router};
#[cfg(feature = "rayon")]
pub use storage::ParallelQuery;
pub use storage::{
    ComponentSet, Entity, EntitySlice, Mounted, Query, ReadOnlyQuery, Stats, With, Without,
};
pub use transform::{SortOrigin, Transform};
pub use world::{
    Bundle, ChildAdded, ChildRemoved, Children, Ctx, Limits, Name, Priority, QueryIter, Requests,
    Spawned, World, WorldView,
};

/// What generated code refers to. It is not public API, and changes without notice.
#[doc(hidden)]
pub mod __private {
    pub use crate::hooks::{Dt, Hooks};
    pub use crate::macro_support::*;
    pub use crate::storage::{Requirements, Values};
    pub use crate::world::Extras;
}
