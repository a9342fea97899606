//! What nearly every game uses: `use pleach::prelude::*;`.
//!
//! It leaves out [`Result`](crate::Result) and [`Error`](crate::Error), so that they shadow nothing.

pub use crate::{Anchor, Canvas, Color, Rect};
pub use crate::{
    Bundle, ChildAdded, ChildRemoved, Children, Component, Ctx, Entity, HookError, HookResult,
    Mounted, Name, NodeKey, Priority, SortOrigin, Subtree, TimeScale, Transform, With, Without,
    World, WorldView, behavior, children, custom_traversal, on, order_by, y_sort,
};
pub use glam::{Affine2, Vec2};
