//! A component tree for 2D games, stored in archetype tables.
//!
//! You write objects with hooks, parents, children and a draw order. A [`World`] keeps their
//! components in tables, and runs each hook as a loop over rows. It owns no window and no main loop.
//!
//! # Components and hooks
//!
//! Derive [`Component`](macro@Component) for a type, and put its hooks in a
//! [`#[behavior]`](macro@behavior) block. A hook asks for what it needs: the time, other components
//! of its node, or a [`Ctx`] to reach the rest of the world.
//!
//! ```
//! use pleach::prelude::*;
//!
//! #[derive(Component)]
//! #[component(requires(Transform))]
//! struct Raindrop {
//!     speed: f32,
//! }
//!
//! #[behavior]
//! impl Raindrop {
//!     fn update(&self, dt: f32, transform: &mut Transform, ctx: &mut Ctx) {
//!         transform.position.y += self.speed * dt;
//!         if transform.position.y > 600.0 {
//!             ctx.despawn(ctx.entity());
//!         }
//!     }
//!
//!     fn render(&self, canvas: &mut dyn Canvas) {
//!         canvas.fill_circle(Vec2::ZERO, 2.0, Color::BLUE);
//!     }
//! }
//!
//! let mut world = World::new();
//! let raindrop = world.spawn(world.root(), Raindrop { speed: 400.0 })?;
//! world.update(1.0)?;
//! assert_eq!(world.get::<Transform>(raindrop)?.position.y, 400.0);
//! world.update(1.0)?;
//! assert!(!world.contains(raindrop));
//! # Ok::<(), pleach::Error>(())
//! ```
//!
//! A game's loop makes three calls: [`World::input`], [`World::update`] and [`World::render`].
//!
//! # Where to look
//!
//! | For | See |
//! |---|---|
//! | Changing the world | [`World`], and in a hook [`Ctx`] |
//! | Reading it | [`WorldView`], which both dereference to |
//! | A helper for both | [`WorldMut`] |
//! | What to spawn | [`Bundle`](trait@Bundle), [`children!`], [`Transform`] |
//! | The order of children | [`Priority`], [`#[y_sort]`](macro@y_sort), [`#[order_by]`](macro@order_by) |
//! | Time | [`World::set_paused`], [`TimeScale`], [`#[custom_traversal]`](macro@custom_traversal) |
//! | Many entities at once | [`Query`], [`WorldView::query`], [`World::query_mut`] |
//! | Events | [`#[on]`](macro@on), [`World::send`] |
//! | Drawing | [`Canvas`], [`Sprite`], [`Shape`], [`Text`], [`Camera`], [`Layer`] |
//! | Tile maps | [`TileMap`], [`TileSet`], [`TileGrid`] |
//! | Input | [`HitArea`], [`Tap`], [`Drag`], [`KeyDown`], [`Keys`] |
//! | Controls | [`ActionSet`](derive@ActionSet), [`Actions`], [`Bindings`], [`Gamepads`], [`TouchStick`] |
//! | Collisions | [`Hitbox`], [`CollisionStart`], [`WorldView::hitboxes`] |
//! | Walking and jumping | [`CharacterMover`] |
//! | Loading files | [`Assets`], [`Handle`], [`Asset`] |
//! | Screens and animation | [`Router`], [`Timer`], [`Tween`] |
//! | Game feel | [`Particles`], [`Parallax`], [`AnimationClips`], [`Camera::shake`] |
//! | The whole world, from a hook | [`Ctx::defer`], [`FramePass`] |
//! | Tests | [`World::with_ctx`], [`RecordingCanvas`] |
//! | What went wrong | [`Error`], [`WorldView::dump`] |
//!
//! The repository's `book` folder has a tutorial, a guide, and notes for users of other engines.
//!
//! # Features
//!
//! None is on by default.
//!
//! | Feature | Adds |
//! |---|---|
//! | `macroquad` | `Window`, `MacroquadCanvas` and `MacroquadInput` |
//! | `cpu` | `CpuCanvas`, which draws to memory or a PNG with no display |
//! | `gpu` | The module `gpu`, for writing a canvas on any graphics library |
//! | `png`, `ttf` | Loading an [`Image`] and a [`Font`]. `macroquad` and `cpu` each turn both on |
//! | `shaping` | Kerning, ligatures, complex scripts and right-to-left text. It turns on `ttf`, and changes the widths of text a little |
//! | `jpeg`, `webp` | Loading an [`Image`] in those formats |
//! | `user-files` | `UserFiles`, a place for saves and settings |
//! | `web` | In a browser, fetching [`Assets`] and keeping `UserFiles`, through wasm-bindgen |
//! | `serde` | Saves and prefabs: `World::save_to_string`, `World::load_from_str`, `Prefab`, and serde for the library's types |
//! | `pathfinding` | `PathFinder`, which finds the cheapest way between the cells of a [`TileGrid`] |
//! | `rayon` | `QueryIter::par_for_each` |
//!
//! # Stability
//!
//! Whatever is hidden from these docs, or has a name that begins with two underscores, is there for
//! the macros. It is not public API.
//!
//! [`glam`]'s types are part of the API, so its version changes only in a breaking release. It has the `f32`
//! and `i32` types, such as `Vec2` and `IVec2`. Any release may add to the prelude, and may reword errors and [`WorldView::dump`].

extern crate self as pleach;

pub mod prelude;

mod api;
mod assets;
mod backend;
mod base;
mod canvas;
mod collision;
mod draw;
mod engine;
mod hooks;
mod input;
mod kit;
mod macro_support;
mod pick;
#[cfg(feature = "serde")]
mod save;
mod scripts;
mod storage;
mod tree;
mod update_list;
#[cfg(feature = "user-files")]
mod user_files;
mod world_mut;

pub use api::{ChangeTracker, FramePass, FramePoint};
pub use api::{Ctx, QueryIter, World, WorldView};
pub use assets::{
    Asset, AssetFailed, AssetFile, AssetFuture, AssetLoaded, Assets, Handle, LoadProgress,
};
#[cfg(feature = "cpu")]
pub use backend::CpuCanvas;
#[cfg(feature = "gpu")]
pub use backend::gpu;
pub use backend::{DrawCall, DrawKind, RecordingCanvas};
#[cfg(feature = "macroquad")]
pub use backend::{MacroquadCanvas, MacroquadInput, Window};
pub use base::Component;
pub use base::{Entity, SortOrigin, Transform};
pub use base::{Error, Failure, HookError, HookResult, OrFail, Report, Result};
pub use canvas::{
    Anchor, AssetError, Canvas, CanvasState, Color, Font, Geometry, Image, Paint, Path,
    PlacedSprite, Rect, Segment, TextStyle,
};
pub use canvas::{BlendMode, Culling};
pub use canvas::{TextAlign, TextOutline, TextShadow, TextSpan};
pub use collision::{
    CollisionEnd, CollisionShape, CollisionStart, CollisionStay, Contact, Hit, Hitbox, HitboxKind,
    HitboxQuery, Impact, RayHit, ShapeError, Solidity,
};
pub use draw::Blend;
pub use draw::{
    Camera, CameraView, Clip, CullBounds, DebugOverlay, InLayer, Layer, Opacity, RenderPass, Scene,
    Screen, Shape, Sprite, SpriteSheet, Text, Tint, Ungrouped, Viewport,
};
pub use draw::{FixedResolution, Parallax, SheetGrid};
pub use engine::{
    Bundle, ChildAdded, ChildRemoved, Children, Limits, Name, Priority, Requests, Spawned,
};
pub use glam;
pub use hooks::{ChildrenWith, ChildrenWithMut, Res, ResMut, Subtree};
pub use input::{ActionDown, ActionSet, ActionUp, Actions, InputDevice};
pub use input::{
    AnyButton, Drag, DragEnd, DragStart, Hover, HoverEnter, HoverLeave, Input, Key, KeyDown,
    KeyRepeat, KeyUp, Keys, Pointer, PointerButton, Press, PressCancel, Quit, Resize, Resumed,
    Scroll, Suspended, Tap, TextComposition, TextInput,
};
pub use input::{AutoHitArea, DragTo, HoverWithinEnter, HoverWithinLeave, PressEnd, PressWithin};
pub use input::{Binding, BindingCaptured, BindingConflict, Bindings, ParseInputError};
pub use input::{DoubleTap, LongPress, Pinch};
pub use input::{
    Gamepad, GamepadButton, GamepadConnected, GamepadDisconnected, GamepadDown, GamepadStick,
    GamepadUp, Gamepads, Rumble,
};
pub use kit::{AnimationClip, AnimationClips, AnimationEvent};
pub use kit::{AnimationFinished, Button, ButtonState, SpriteAnimation};
#[cfg(feature = "pathfinding")]
pub use kit::{CellPath, PathFinder};
pub use kit::{
    CellRect, Stagger, Tile, TileDef, TileGrid, TileHitArea, TileMap, TileOrder, TileSet, TileShape,
};
pub use kit::{CharacterMover, SlideHit, SurfaceKind};
pub use kit::{DespawnAfter, Ease, Timeout, Timer, Tween, TweenFinished};
pub use kit::{NodeKey, TimeScale, Transient};
pub use kit::{Particles, Tweenable};
pub use kit::{Route, RouteCovered, RouteUncovered, Router};
pub use kit::{TouchButton, TouchOnly, TouchStick};
pub use pick::{HitArea, HitPass};
#[cfg(feature = "serde")]
pub use pleach_macros::saved;
pub use pleach_macros::{
    ActionSet, Bundle, Component, behavior, custom_traversal, on, order_by, script, y_sort,
};
#[cfg(feature = "serde")]
pub use save::{Prefab, Save, SaveError};
pub use scripts::{Events, Script, ScriptHandle, ScriptOwner, Winner};
pub use storage::Or;
#[cfg(feature = "rayon")]
pub use storage::ParallelQuery;
pub use storage::{ComponentSet, EntitySlice, Mounted, Query, ReadOnlyQuery, Stats, With, Without};
#[cfg(feature = "user-files")]
pub use user_files::UserFiles;
pub use world_mut::WorldMut;

/// What generated code refers to. It is not public API, and changes without notice.
#[doc(hidden)]
pub mod __private {
    pub use crate::engine::Extras;
    pub use crate::hooks::{Dt, Hooks};
    pub use crate::macro_support::*;
    #[cfg(feature = "serde")]
    pub use crate::save::{Before, Current, Decoder, Names, SavedType, submit};
    pub use crate::scripts::{STARTER, start_declared};
    pub use crate::storage::{Requirements, Values};
}
