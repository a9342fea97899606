//! The handle through which a component takes over the drawing of its subtree.

use std::fmt;

use glam::{Affine2, Vec2};

use super::bounds::Bounds;
use super::columns::RecentColumns;
use super::context::{Contexts, KeptContext};
use super::debug::DebugOverlay;
use super::layers::{Recordings, ScopeId, ScopeKind, Units};
use super::output::Output;
use super::visit::{Part, Visited};
use super::walker::Caches;
use super::{CullBounds, position};
use crate::base::{Entity, Error, Result};
use crate::canvas::{BlendMode, Canvas, CanvasState, Color, Rect};
use crate::engine::Core;
use crate::pick::{self, Picks};
use crate::tree::{Child, Flag, NodeId};

/// What lasts for one scope of the walk.
#[derive(Clone, Copy)]
pub(crate) struct State {
    /// From the current node's coordinates to the screen.
    pub transform: Affine2,
    pub tint: Color,
    /// A box on the screen around what the clips leave.
    pub visible: Rect,
    /// The point being picked is outside a clip.
    pub clipped_out: bool,
    /// The walk is drawing this overlay, and not the nodes themselves.
    pub overlay: Option<DebugOverlay>,
    pub current: Visited,
    /// How many of the current node's take-over hooks are running.
    pub hooks_entered: usize,
    pub part: Part,
    /// Whether the current node is drawn as part of a layer's unit, and not by a camera within that.
    pub is_in_layer: bool,
    /// While the current node's hooks are being recorded, the innermost scope that they have begun.
    pub recording: Option<ScopeId>,
}

/// Stacks and buffers. Whatever a level of recursion must keep goes here, and not on the call stack.
#[derive(Default)]
pub(crate) struct Scratch {
    saved: Vec<State>,
    pub(super) draw_levels: Vec<position::Level>,
    /// The entries that culling has left, to which the levels of a draw or a pick may refer.
    pub unculled: Vec<Child>,
    pub pick_levels: Vec<pick::Level>,
    /// The nodes that are now drawing something from elsewhere in the tree.
    pub jumps: Vec<NodeId>,
    /// The way down to a layer's unit, from its end.
    pub(super) path: Vec<NodeId>,
    pub(super) units: Units,
    pub(super) recordings: Recordings,
    pub picks: Picks,
    pub(super) label: String,
}

impl Scratch {
    pub fn open_scopes(&self) -> usize {
        self.saved.len()
    }

    /// Whether the last walk ended in a panic.
    pub fn was_interrupted(&self) -> bool {
        !self.saved.is_empty()
    }
}

/// Lets a `render_subtree` hook decide whether, where and how its node and the node's children draw.
///
/// A node that has the hook draws only what the hook asks for. The hook is also run to find what
/// lies under a pointer, and on the way to a descendant that draws in a [`Layer`](crate::Layer).
/// That keeps picking the exact reverse of drawing, and means that it may run several times a frame.
/// Where it is on the way to many such descendants, what it asked for in one run may serve for the rest.
/// If several components of a node have the hook, each wraps the next.
///
/// ```
/// use pleach::prelude::*;
///
/// /// Draws its children over a dark copy of them.
/// #[derive(Component)]
/// struct DropShadow(Vec2);
///
/// #[behavior]
/// impl DropShadow {
///     fn render_subtree(&self, pass: &mut RenderPass) {
///         pass.with_transform(Affine2::from_translation(self.0), |pass| {
///             pass.with_tint(Color::BLACK.with_alpha(0.4), |pass| pass.draw_children());
///         });
///         pass.draw();
///     }
/// }
/// ```
pub struct RenderPass<'w> {
    pub(crate) core: &'w Core,
    pub(crate) caches: &'w Caches,
    pub(crate) scratch: &'w mut Scratch,
    pub(crate) columns: RecentColumns<'w>,
    /// The boxes by which it passes over subtrees, if it does.
    pub(crate) bounds: Option<&'w mut Bounds>,
    pub(super) output: Output<'w>,
    /// The point of the screen, if this is a pick.
    pub(crate) point: Option<Vec2>,
    pub(crate) state: State,
    /// How many take-over hooks and layers are running.
    pub(super) nesting: usize,
    screen_size: Vec2,
}

impl RenderPass<'_> {
    /// Draws the node and then its children, as if it had no such hook.
    pub fn draw(&mut self) {
        self.hand_on(self.state.part);
    }

    /// Draws the node without its children.
    pub fn draw_self(&mut self) {
        self.hand_on(self.state.part.own());
    }

    /// Draws the node's children in order, without the node.
    pub fn draw_children(&mut self) {
        self.hand_on(self.state.part.children());
    }

    /// Draws one child with its subtree, unless it is hidden.
    ///
    /// # Errors
    /// If it is not a child of the node.
    pub fn draw_child(&mut self, child: Entity) -> Result<()> {
        let part = self.part_for_child(child)?;
        self.hand_on(part);
        Ok(())
    }

    /// Draws any node with its subtree as if it were a child of this one, unless it is hidden or
    /// out of the tree. A [`Camera`](crate::Camera) shows its scene this way.
    ///
    /// # Errors
    /// If the handle is stale, or the subtree is already being drawn and so would never end.
    pub fn draw_node(&mut self, entity: Entity) -> Result<()> {
        self.core.storage.locate(entity)?;
        let is_shown = |&node: &NodeId| {
            self.core.tree[node].is_mounted() && !self.core.is_under(node, Flag::Hidden)
        };
        match self.core.node(entity).filter(is_shown) {
            Some(target) if self.state.part.includes_own() => self.jump(target),
            _ => Ok(()),
        }
    }

    /// Lends the canvas, in the current coordinates. `draw` is called only if the node itself is
    /// being drawn, so never while picking.
    pub fn paint(&mut self, draw: impl FnOnce(&mut dyn Canvas)) {
        if self.state.part.includes_own()
            && self.state.overlay.is_none()
            && let Some(canvas) = self.canvas()
        {
            draw(canvas);
        }
    }

    /// Moves, turns or scales whatever `draw` draws. Picking follows.
    pub fn with_transform<R>(
        &mut self,
        transform: Affine2,
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        self.save();
        self.state.transform *= transform;
        self.record_scope(|| ScopeKind::Transform(transform));
        let result = draw(self);
        self.restore();
        result
    }

    /// Multiplies the colours of whatever `draw` draws by `tint`. Its alpha acts as an opacity.
    pub fn with_tint<R>(&mut self, tint: Color, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.save();
        self.state.tint = self.state.tint * tint;
        self.record_scope(|| ScopeKind::Tint(tint));
        let result = draw(self);
        self.restore();
        result
    }

    /// Sets how whatever `draw` draws combines with what lies under it.
    pub fn with_blend<R>(&mut self, mode: BlendMode, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.save();
        self.record_scope(|| ScopeKind::Blend(mode));
        let outer = self.output.replace_blend(mode);
        let result = draw(self);
        self.output.replace_blend(outer);
        self.restore();
        result
    }

    /// Keeps only what `draw` draws inside `rect`. Nothing outside it can be picked.
    pub fn with_clip<R>(&mut self, rect: Rect, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.save();
        self.begin_clip(rect);
        let result = draw(self);
        self.restore();
        if self.state.recording.is_none() {
            self.output.pop_clip();
            self.output.set_unclipped(self.state.visible);
        }
        result
    }

    /// Offers a value to the hooks that `draw` runs, which read it with
    /// [`WorldView::render_context`](crate::WorldView::render_context). It hides any outer value of the same type.
    pub fn with_context<T: Clone + 'static, R>(
        &mut self,
        value: T,
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        self.save();
        let core = self.core;
        self.record_scope(|| ScopeKind::Context(KeptContext::new(core, value.clone())));
        Contexts::with_stack(self.core, |stack| stack.push(value));
        let result = draw(self);
        Contexts::with_stack(self.core, Vec::<T>::pop);
        self.restore();
        result
    }

    /// Tells whether any of `rect`, in the current coordinates, might be on screen and unclipped.
    pub fn is_visible(&self, rect: Rect) -> bool {
        CullBounds(rect).is_seen(&self.state.transform, self.state.visible)
    }

    /// Returns the size of the canvas, or that of the [`Screen`](crate::Screen) while picking.
    pub fn screen_size(&self) -> Vec2 {
        self.screen_size
    }
}

impl<'w> RenderPass<'w> {
    #[inline(always)]
    pub(super) fn new(
        caches: &'w Caches,
        bounds: Option<&'w mut Bounds>,
        scratch: &'w mut Scratch,
        output: Output<'w>,
        outer: &CanvasState,
        screen_size: Vec2,
    ) -> Self {
        let core = output.core();
        // A panic may have left something in each of these.
        scratch.saved.clear();
        scratch.draw_levels.clear();
        scratch.unculled.clear();
        scratch.pick_levels.clear();
        scratch.jumps.clear();
        scratch.path.clear();
        scratch.units.clear();
        Self {
            core,
            caches,
            scratch,
            columns: RecentColumns::new(core, &caches.traits),
            bounds,
            output,
            point: None,
            state: State {
                transform: outer.transform,
                tint: outer.tint,
                visible: Rect::from_size(screen_size),
                clipped_out: false,
                overlay: None,
                current: Visited::of(core, NodeId::ROOT),
                hooks_entered: 0,
                part: Part::All,
                is_in_layer: false,
                recording: None,
            },
            nesting: 0,
            screen_size,
        }
    }

    /// Visits a part of the current node on behalf of its hook.
    #[inline]
    pub(crate) fn hand_on(&mut self, part: Part) {
        self.proceed(part);
        self.output.flush_hooks();
    }

    /// An entry of a node's list or, for `NodeId::NONE`, one of those that culling has left.
    #[inline(always)]
    pub(crate) fn entry(&self, parent: NodeId, slot: usize) -> Child {
        let lists = position::Lists {
            tree: &self.core.tree,
            unculled: &self.scratch.unculled,
        };
        lists.of(parent)[slot].clone()
    }

    #[inline]
    pub(super) fn save(&mut self) {
        self.scratch.saved.push(self.state);
    }

    #[inline]
    pub(super) fn restore(&mut self) {
        self.state = self
            .scratch
            .saved
            .pop()
            .expect("every restore follows a save");
    }

    /// The canvas, brought up to date with the state, unless this is a pick.
    #[inline]
    pub(super) fn canvas(&mut self) -> Option<&mut dyn Canvas> {
        self.output.canvas(self.state.transform, self.state.tint)
    }

    fn begin_clip(&mut self, rect: Rect) {
        let on_screen = rect.transformed(self.state.transform);
        // An endless clip has no box, and leaves the old one.
        if on_screen.size().is_finite() {
            self.state.visible = self.state.visible.intersection(on_screen);
        }
        self.record_scope(|| ScopeKind::Clip(rect));
        match self.point {
            None if self.state.recording.is_some() => {}
            None => {
                (self.output).push_clip(rect, self.state.transform, self.state.tint);
                self.output.set_unclipped(self.state.visible);
            }
            Some(_) => self.state.clipped_out |= !rect.contains(self.local_point()),
        }
    }

    pub(crate) fn part_for_child(&self, child: Entity) -> Result<Part> {
        let (tree, current) = (&self.core.tree, self.state.current.node);
        match self
            .core
            .node(child)
            .filter(|&node| tree[node].parent() == Some(current))
        {
            Some(node) if tree[node].has(Flag::Hidden) => Ok(Part::Nothing),
            Some(node) => Ok(self.state.part.child(node)),
            None => Err(Error::NotAChild {
                parent: self.core.entity(current),
                child,
            }),
        }
    }
}

impl fmt::Debug for RenderPass<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RenderPass")
            .field("transform", &self.state.transform)
            .finish_non_exhaustive()
    }
}
