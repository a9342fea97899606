//! The recursive half of the walk: hooks that take over, and jumps to elsewhere in the tree.
//!
//! These functions are on the call stack once for each level of such nodes, so they keep few locals.

use super::{RenderPass, Traits};
use crate::base::{Error, HookError, Result};
use crate::engine::Core;
use crate::pick::HitPass;
use crate::storage::Location;
use crate::tree::{Child, Flag, NodeId};

/// A mounted node and its row.
#[derive(Clone, Copy)]
pub(crate) struct Visited {
    pub node: NodeId,
    pub at: Location,
}

impl Visited {
    #[inline]
    pub fn of(core: &Core, node: NodeId) -> Self {
        Self {
            node,
            at: core.location(node),
        }
    }
}

impl From<&Child> for Visited {
    #[inline(always)]
    fn from(child: &Child) -> Self {
        Self {
            node: child.id(),
            at: child.location(),
        }
    }
}

/// How much of the current node's subtree is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Nothing,
    All,
    Own,
    Children,
    Child(NodeId),
    /// Only a descendant, for the layer that it draws in. It is at or below this child.
    Toward(NodeId, Target),
    /// Only one sprite of the node's [group](super::SpriteGroup), for the layer that sorts them.
    GroupSprite,
}

/// What a layer wants drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Target {
    pub node: NodeId,
    pub unit_part: UnitPart,
}

/// How much of a node is one unit of a layer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum UnitPart {
    Subtree,
    Own,
    /// The node itself, without the sprites of its [group](super::SpriteGroup).
    OwnWithoutGroup,
    GroupSprite,
}

impl Target {
    pub(super) fn part(self) -> Part {
        match self.unit_part {
            UnitPart::Subtree => Part::All,
            UnitPart::Own | UnitPart::OwnWithoutGroup => Part::Own,
            UnitPart::GroupSprite => Part::GroupSprite,
        }
    }
}

impl Part {
    pub fn includes_own(self) -> bool {
        matches!(self, Self::All | Self::Own)
    }

    pub fn own(self) -> Self {
        match self {
            Self::All | Self::Own => Self::Own,
            Self::GroupSprite => self,
            _ => Self::Nothing,
        }
    }

    pub fn children(self) -> Self {
        match self {
            Self::All => Self::Children,
            Self::Own | Self::GroupSprite => Self::Nothing,
            other => other,
        }
    }

    pub fn child(self, child: NodeId) -> Self {
        match self {
            Self::All | Self::Children => Self::Child(child),
            Self::Child(wanted) | Self::Toward(wanted, _) if wanted == child => self,
            _ => Self::Nothing,
        }
    }
}

impl RenderPass<'_> {
    pub(super) fn run(&mut self) {
        let root = self.state.current;
        if !self.traits(root).has(Traits::SCENE) && !self.core.tree[root.node].has(Flag::Hidden) {
            self.visit_placed(root, Part::All);
        }
    }

    #[inline]
    pub(crate) fn traits(&self, node: Visited) -> Traits {
        self.caches.traits.of(node.at.table())
    }

    /// Visits a node, given the transform of its parent.
    pub(super) fn visit_placed(&mut self, node: Visited, part: Part) {
        self.save();
        self.enter(node);
        self.visit(node, part);
        self.restore();
    }

    /// Moves from a parent's coordinates to its child's.
    fn enter(&mut self, node: Visited) {
        let columns = self.columns.get(node.at.table());
        self.state.transform = columns.place(node.at.row(), &self.state.transform);
    }

    /// Applies the decorators of a node that does not take over. Returns false if it is culled.
    fn decorate(&mut self, node: Visited) -> bool {
        let (columns, state) = (self.columns.get(node.at.table()), &mut self.state);
        !columns.traits.has(Traits::DECORATED)
            || (columns.decorate(node.at.row(), &state.transform, state.tint, state.visible))
                .inspect(|&tint| state.tint = tint)
                .is_some()
    }

    /// Visits a node, given its own transform, inside a scope that the caller has saved.
    fn visit(&mut self, node: Visited, part: Part) {
        if (self.point.is_none() || self.is_pickable(node)) && self.decorate(node) {
            (self.state.current, self.state.hooks_entered) = (node, 0);
            self.proceed(part);
        }
    }

    /// Hands a part of the current node to its next hook, or visits that part if no hook is left.
    pub(super) fn proceed(&mut self, part: Part) {
        if part == Part::Nothing || self.state.clipped_out || self.run_next_hook(part) {
            return;
        }
        if let Some(scope) = self.state.recording {
            return self.record_request(part, scope);
        }
        if part.includes_own() {
            self.visit_own();
        }
        match part {
            Part::All | Part::Children if self.traits(self.state.current).has(Traits::LAYER) => {
                self.visit_layer();
            }
            Part::All | Part::Children => self.visit_descendants(),
            Part::Child(child) => self.visit_child(child),
            Part::Toward(_, target) => self.descend(self.state.current.node, target),
            Part::GroupSprite => self.visit_group(),
            Part::Own | Part::Nothing => {}
        }
    }

    fn visit_child(&mut self, child: NodeId) {
        let child = Visited::of(self.core, child);
        if !self.draws_elsewhere(child) {
            self.visit_placed(child, Part::All);
        }
    }

    fn run_next_hook(&mut self, part: Part) -> bool {
        if !self.traits(self.state.current).has(Traits::TAKES_OVER) {
            return false;
        }
        if let (0, Part::Toward(child, target)) = (self.state.hooks_entered, part)
            && self.replay_hooks(child, target)
        {
            return true;
        }
        if !self.nest() {
            return true;
        }
        let (core, at) = (self.core, self.state.current.at);
        let outer = (self.state.hooks_entered, self.state.part);
        (self.state.hooks_entered, self.state.part) = (outer.0 + 1, part);
        let ran = core.run_render_subtree(at, outer.0, self)
            || self.point.is_some() && core.run_hit_test(at, outer.0, &mut HitPass::new(self));
        (self.state.hooks_entered, self.state.part) = outer;
        self.nesting -= 1;
        ran
    }

    /// Counts one more running hook or layer, unless the call stack might not hold it.
    pub(super) fn nest(&mut self) -> bool {
        self.output.flush_hooks();
        // In an unoptimised build a hook takes about as much stack as three scopes. The allowance is
        // a little more than one built-in decorator on every level.
        let depth = usize::from(self.core.budget.limits.depth);
        let has_room = 3 * self.nesting + self.scratch.open_scopes() <= 5 * depth + 64;
        if has_room {
            self.nesting += 1;
        } else {
            let node = self.core.entity(self.state.current.node);
            let reason = "too many decorators, cameras and layers are nested, so this subtree is left \
                out; use fewer, or raise `Limits::depth`";
            self.core
                .report(node, "World", "render", || HookError::new(reason));
        }
        has_room
    }

    #[inline(never)]
    fn visit_own(&mut self) {
        let (node, transform) = (self.state.current, self.state.transform);
        if self.point.is_some() {
            self.pick_own();
        } else if self.state.overlay.is_some() {
            self.annotate(node, transform);
        } else {
            let columns = self.columns.get(node.at.table());
            self.output
                .draw(columns, node.at.row(), &transform, self.state.tint);
        }
    }

    /// Loops over the descendants, and recurses for each that is special.
    fn visit_descendants(&mut self) {
        if self.core.tree[self.state.current.node].is_leaf() {
            return;
        }
        let base = match self.point {
            None => self.begin_drawing_children(),
            Some(_) => self.begin_picking_children(),
        };
        loop {
            self.save();
            let special = match self.point {
                None => self.draw_until_special(base),
                Some(_) => self.pick_until_special(base),
            };
            if let Some(special) = special {
                self.visit(special, Part::All);
            }
            self.restore();
            if special.is_none() {
                return;
            }
        }
    }

    /// Whether a node is drawn by a camera or a layer, in place of its parent.
    #[inline]
    pub(crate) fn draws_elsewhere(&self, node: Visited) -> bool {
        let traits = self.traits(node);
        traits.has(Traits::SCENE)
            || traits.has(Traits::MEMBER) && !self.caches.members.is_misplaced(node.node)
    }

    /// Goes from a node down to one descendant, through the decorators and hooks of those between.
    pub(super) fn descend(&mut self, from: NodeId, target: Target) {
        self.save();
        if let Some((stop, part)) = self.move_to_first_hook(from, target) {
            self.visit(stop, part);
        }
        self.restore();
    }

    /// Moves the state down from a node towards a target. Returns the first node on the way that takes
    /// over, or else the target, and the part of it that is wanted; `None` if the target is culled.
    #[inline(never)]
    fn move_to_first_hook(&mut self, from: NodeId, target: Target) -> Option<(Visited, Part)> {
        let way = self
            .core
            .tree
            .lineage(target.node)
            .take_while(|&node| node != from);
        self.scratch.path.clear();
        self.scratch.path.extend(way);
        loop {
            let node = Visited::of(self.core, self.scratch.path.pop()?);
            self.enter(node);
            match self.scratch.path.last() {
                None => return Some((node, target.part())),
                Some(&next) if self.traits(node).has(Traits::TAKES_OVER) => {
                    return Some((node, Part::Toward(next, target)));
                }
                Some(_) => self.decorate(node).then_some(())?,
            }
        }
    }

    /// Moves the state from a node down into a descendant, with that one's decorators applied. Returns
    /// false if a node on the way takes over, and `None` if one is culled.
    pub(super) fn move_down(&mut self, from: NodeId, node: NodeId) -> Option<bool> {
        if node == from {
            return Some(true);
        }
        let (stop, _) = self.move_to_first_hook(
            from,
            Target {
                node,
                unit_part: UnitPart::Subtree,
            },
        )?;
        if self.traits(stop).has(Traits::TAKES_OVER) {
            return Some(false);
        }
        self.decorate(stop).then_some(true)
    }

    /// Visits a node from elsewhere in the tree as if it were a child of the current one.
    pub(super) fn jump(&mut self, target: NodeId) -> Result<()> {
        self.check_jump(target)?;
        let is_blocked = self.point.is_some() && self.core.is_under(target, Flag::InputBlocked);
        if !self.state.clipped_out && !is_blocked {
            self.scratch.jumps.push(self.state.current.node);
            let was_in_layer = std::mem::take(&mut self.state.is_in_layer);
            self.visit_placed(Visited::of(self.core, target), Part::All);
            self.state.is_in_layer = was_in_layer;
            self.scratch.jumps.pop();
            self.output.flush_hooks();
        }
        Ok(())
    }

    #[inline(never)]
    fn check_jump(&self, target: NodeId) -> Result<()> {
        let mut origins = self.scratch.jumps.iter().chain([&self.state.current.node]);
        if !origins.any(|&origin| self.core.tree.is_within(origin, target)) {
            return Ok(());
        }
        let target = self.core.entity(target);
        Err(Error::other(format!(
            "{target} is already being drawn, so drawing it here would never end"
        )))
    }
}
