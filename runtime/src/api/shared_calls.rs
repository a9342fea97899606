//! The calls that [`World`] and [`Ctx`] both offer, with the same arguments and the same meaning.

use super::{Ctx, QueryIter, World, for_world_and_ctx};
use crate::base::{Component, Entity, Result};
use crate::engine::{Bundle, Spawned};
use crate::hooks::ChildrenWithMut;
use crate::storage::{Query, Scope, With};
use crate::tree::{Action, Flag, SiblingPosition};

for_world_and_ctx! {
    as basic_calls;

    /// # Changing the tree
    ///
    /// A change to a mounted node is a request, which the next [`settle`](World::settle) carries out.
    /// The last request for a node wins, except that a despawn is final.
    impl {
        /// Makes a node under `parent`. Its components can be used at once; it mounts in the next
        /// settle, if its parent is in the tree by then.
        ///
        /// # Errors
        /// If `parent` is stale, the bundle holds a component twice, or a [limit](crate::Limits) is
        /// reached. The bundle is dropped.
        #[inline]
        pub fn spawn(&mut self, parent: Entity, bundle: impl Bundle) -> Result<Entity> {
            let (values, extras) = bundle.__split();
            self.core.spawn_node(parent, values, extras)
        }

        /// Makes a node under the parent of `sibling`, such as a bullet for a gun.
        ///
        /// # Errors
        /// As for [`spawn`](Self::spawn), and if `sibling` has no parent and is not waiting for one.
        pub fn spawn_beside(&mut self, sibling: Entity, bundle: impl Bundle) -> Result<Entity> {
            let parent = self.core.parent_now_or_soon(sibling)?;
            self.spawn(parent, bundle)
        }

        /// Makes an entity outside the tree. Queries see it, none of its hooks run, and it takes no memory
        /// in the tree until it is [attached](Self::attach).
        ///
        /// # Errors
        /// As for [`spawn`](Self::spawn).
        #[inline]
        pub fn spawn_detached(&mut self, bundle: impl Bundle) -> Result<Entity> {
            let (values, extras) = bundle.__split();
            self.core.spawn_loose(values, extras)
        }

        /// Makes a node under `parent` for each bundle, in that order, and returns their handles.
        ///
        /// # Errors
        /// As for [`spawn`](Self::spawn). If a hook reaches its limit part of the way through, or the
        /// iterator panics, the nodes made so far stay.
        pub fn spawn_batch<B: Bundle>(
            &mut self,
            parent: Entity,
            bundles: impl IntoIterator<Item = B>,
        ) -> Result<Spawned<'_>> {
            self.core.spawn_all(Some(parent), bundles.into_iter().map(B::__split))
        }

        /// Makes an entity outside the tree for each bundle, and returns their handles in that order.
        ///
        /// # Errors
        /// As for [`spawn_batch`](Self::spawn_batch).
        #[inline]
        pub fn spawn_batch_detached<B: Bundle>(
            &mut self,
            bundles: impl IntoIterator<Item = B>,
        ) -> Result<Spawned<'_>> {
            self.core.spawn_all(None, bundles.into_iter().map(B::__split))
        }

        /// Puts `child` and its subtree under `parent`, after the siblings of its priority. A mounted
        /// node is unmounted and mounted again, even if `parent` is its parent already.
        ///
        /// # Errors
        /// If a handle is stale or is being despawned, `child` is the root, the move would make a cycle,
        /// or a [limit](crate::Limits) is reached.
        pub fn attach(&mut self, parent: Entity, child: Entity) -> Result<()> {
            self.core.request_attach(parent, child, Action::Attach)
        }

        /// Like [`attach`](Self::attach), but rewrites the child's [`Transform`](crate::Transform) when
        /// it arrives, so that it stays where it is in the world. A transform cannot hold a shear, so a
        /// turned node that leaves or joins an unevenly scaled parent keeps only its position exactly.
        ///
        /// # Errors
        /// As for `attach`, and if the child has no `Transform`.
        pub fn attach_in_place(&mut self, parent: Entity, child: Entity) -> Result<()> {
            self.core.request_attach(parent, child, Action::AttachInPlace)
        }

        /// Takes a node out of its parent. It keeps its components and children, and can be attached
        /// again.
        ///
        /// # Errors
        /// If the handle is stale, or is the root's.
        pub fn detach(&self, entity: Entity) -> Result<()> {
            self.core.requests().detach(entity)
        }

        /// Drops an entity and its subtree in the next settle, after their unmount hooks.
        ///
        /// Returns whether this call is what despawns it. A second call, or one with a stale handle, is
        /// harmless and returns false. So does one for the root, which the next settle reports.
        #[inline]
        pub fn despawn(&self, entity: Entity) -> bool {
            self.core.requests().despawn(entity)
        }

        /// Despawns a node's children, those that are still waiting to mount included. One that has been
        /// asked to move away or to detach is spared, as it would be if the node were despawned.
        pub fn despawn_children(&self, parent: Entity) {
            if let Some(parent) = self.core.node(parent) {
                self.core.tree.despawn_children(parent);
            }
        }

        /// Despawns every entity that has a `T`, in the tree or out of it. The root is left alone.
        #[allow(clippy::needless_borrow, reason = "a `World` owns the core that a `Ctx` borrows")]
        pub fn despawn_all<T: Component>(&self) {
            let entities = QueryIter::<(Entity, With<T>)>::shared(&self.core, Scope::All).map(|(entity, ())| entity);
            entities.filter(|&entity| entity != self.root()).for_each(|entity| _ = self.despawn(entity));
        }

        /// Calls a closure with `self` and each child that a node has now, in child order, so that it
        /// can do anything to them. A child that has left by its turn is passed over.
        ///
        /// # Errors
        /// If the handle is stale. The closure's first error ends the loop and is returned.
        pub fn for_each_child(
            &mut self,
            parent: Entity,
            visit: impl FnMut(&mut Self, Entity) -> Result<()>,
        ) -> Result<()> {
            let mut visit = visit;
            let turns = self.core.push_children(parent)?;
            let result = turns.clone().try_for_each(|turn| match self.core.handles.get(turn) {
                Some(&child) if self.parent(child) == Some(parent) => visit(self, child),
                _ => Ok(()),
            });
            self.core.handles.truncate(turns.start);
            result
        }
    }

    /// # Order and switches
    ///
    /// Each of these fails only if the handle is stale, unless it says otherwise.
    #[allow(clippy::missing_errors_doc, reason = "stated once, above")]
    impl {
        /// Sets a node's priority: higher ones update later and draw in front. The next settle sorts
        /// the siblings, keeping the order of those with equal priorities.
        #[inline]
        pub fn set_priority(&mut self, entity: Entity, priority: i32) -> Result<()> {
            self.core.change_priority(entity, priority)
        }

        /// Moves a node in front of the siblings of its priority, at the end of the next settle. No hook
        /// runs. Under an ordering, this only breaks ties. It fails for a node with no parent.
        pub fn bring_to_front(&mut self, entity: Entity) -> Result<()> {
            self.core.request_reorder(entity, SiblingPosition::Last)
        }

        /// Moves a node behind the siblings of its priority, as [`bring_to_front`](Self::bring_to_front)
        /// moves it before them.
        pub fn send_to_back(&mut self, entity: Entity) -> Result<()> {
            self.move_to_index(entity, 0)
        }

        /// Moves a node to an index among its siblings, or as near to it as its priority allows, as
        /// [`bring_to_front`](Self::bring_to_front) does. Each call shifts the siblings in between, so
        /// to rearrange thousands at once, set their priorities instead.
        pub fn move_to_index(&mut self, entity: Entity, index: usize) -> Result<()> {
            self.core.request_reorder(entity, SiblingPosition::Index(index))
        }

        /// Switches a node's `#[y_sort]` or `#[order_by]` off or on. While it is off, the children keep
        /// the order that they have.
        pub fn set_ordering_enabled(&mut self, entity: Entity, enabled: bool) -> Result<()> {
            let node = self.core.set_flag(entity, Flag::OrderingOff, !enabled)?;
            self.core.tree.touch(node);
            Ok(())
        }

        /// Stops or resumes the `update` and `late_update` hooks of a node and its subtree, from the
        /// next pass on. A paused node still draws and gets events.
        #[allow(clippy::needless_borrow, reason = "a `World` owns the core that a `Ctx` borrows")]
        pub fn set_paused(&mut self, entity: Entity, paused: bool) -> Result<()> {
            if !paused && self.is_paused(entity) {
                crate::input::wake(&mut self.core, entity);
            }
            self.core.set_flag(entity, Flag::Paused, paused).map(drop)
        }

        /// Hides or shows a node and its subtree. A hidden node is neither drawn nor picked, but still
        /// updates.
        pub fn set_hidden(&mut self, entity: Entity, hidden: bool) -> Result<()> {
            self.core.set_flag(entity, Flag::Hidden, hidden).map(drop)
        }

        /// Blocks or unblocks input to a node and its subtree.
        #[allow(clippy::needless_borrow, reason = "a `World` owns the core that a `Ctx` borrows")]
        pub fn set_input_blocked(&mut self, entity: Entity, blocked: bool) -> Result<()> {
            if !blocked && self.is_input_blocked(entity) {
                crate::input::wake(&mut self.core, entity);
            }
            self.core.set_flag(entity, Flag::InputBlocked, blocked).map(drop)
        }
    }

    /// # Changing components
    impl {
        /// Borrows a component, to change it.
        ///
        /// # Errors
        /// If the handle is stale, the entity has no `T`, or it is lent to the running hook.
        #[inline]
        pub fn get_mut<T: Component>(&mut self, entity: Entity) -> Result<&mut T> {
            self.core.storage.get_mut(entity)
        }

        /// Borrows a component as a trait that it is declared to implement, to change it.
        ///
        /// # Errors
        /// As for [`get_mut`](Self::get_mut).
        pub fn get_as_mut<T: ?Sized + 'static>(&mut self, entity: Entity) -> Result<&mut T> {
            self.core.get_as_mut(entity)
        }

        /// Like [`children_with`](crate::WorldView::children_with), to change the components. A child
        /// whose `T` is lent to the running hook is left out.
        #[inline]
        pub fn children_with_mut<T: Component>(&mut self, parent: Entity) -> ChildrenWithMut<'_, T> {
            self.core.children_with_mut(parent)
        }

        /// Like [`children_as`](crate::WorldView::children_as), to change the components.
        #[inline]
        pub fn children_as_mut<T: ?Sized + 'static>(&mut self, parent: Entity) -> ChildrenWithMut<'_, T> {
            self.core.children_as_mut(parent)
        }

        /// Reads and changes every entity that matches `Q`, in the tree or out of it.
        ///
        /// # Errors
        /// If `Q` borrows a component twice, once mutably, or would reach one that is lent to the running
        /// hook.
        #[inline]
        #[allow(clippy::needless_borrow, reason = "a `World` owns the core that a `Ctx` borrows")]
        pub fn query_mut<Q: Query>(&mut self) -> Result<QueryIter<'_, Q>> {
            QueryIter::unique(&mut self.core, Scope::All)
        }

        /// Borrows several components of one entity.
        ///
        /// # Errors
        /// As for [`query_mut`](Self::query_mut), and if the handle is stale or does not match.
        #[inline]
        pub fn query_one_mut<Q: Query>(&mut self, entity: Entity) -> Result<Q::Item<'_>> {
            self.core.storage.query_one_mut::<Q>(entity)
        }

        /// Borrows `A` from one entity and `B` from another, at once.
        ///
        /// # Errors
        /// As for [`query_one_mut`](Self::query_one_mut), and if the two are the same entity.
        pub fn query_pair_mut<A: Query, B: Query>(
            &mut self,
            a: Entity,
            b: Entity,
        ) -> Result<(A::Item<'_>, B::Item<'_>)> {
            self.core.storage.query_pair_mut::<A, B>(a, b)
        }

        /// Borrows `Q` from several entities at once.
        ///
        /// # Errors
        /// As for [`query_one_mut`](Self::query_one_mut), and if an entity is given twice.
        pub fn query_many_mut<Q: Query, const N: usize>(
            &mut self,
            entities: [Entity; N],
        ) -> Result<[Q::Item<'_>; N]> {
            self.core.storage.query_many_mut::<Q, N>(entities)
        }
    }

    /// # Resources
    ///
    /// A world holds at most one resource of each type. Any `'static` type will do.
    ///
    /// One that the running hook takes as a [`Res`](crate::Res) or [`ResMut`](crate::ResMut) is lent to it.
    /// A call that has no error to return leaves a lent resource alone, and the frame reports that.
    impl {
        /// Adds a resource, and returns the one that it replaces.
        pub fn insert_resource<R: 'static>(&mut self, resource: R) -> Option<R> {
            self.core.insert_resource(resource)
        }

        /// Takes a resource out.
        pub fn remove_resource<R: 'static>(&mut self) -> Option<R> {
            self.core.remove_resource()
        }

        /// Borrows a resource, to change it.
        ///
        /// # Errors
        /// If there is none, or it is lent.
        #[inline]
        pub fn resource_mut<R: 'static>(&mut self) -> Result<&mut R> {
            self.core.storage.resource_mut()
        }

        /// Borrows a resource, to change it, first adding its default if there is none. If it is lent,
        /// this gives a default that is not kept.
        #[inline]
        pub fn resource_or_default<R: Default + 'static>(&mut self) -> &mut R {
            self.core.resource_or_default()
        }
    }

    /// # Events
    ///
    /// Any `'static` type is an event, handled with `#[on]`. Events are queued, and delivered in the
    /// order sent: when the running pass or lifecycle step is over, or from outside a hook in the next
    /// settle. One for a node that is waiting to mount is delivered once it has. A node that
    /// [is leaving](crate::WorldView::is_leaving) gets none.
    impl {
        /// Sends an event to one node.
        ///
        /// # Errors
        /// If the handle is stale, the entity is neither in the tree nor on its way there, or a
        /// [limit](crate::Limits) is reached.
        pub fn send<E: 'static>(&self, to: Entity, event: E) -> Result<()> {
            self.core.requests().send(to, event)
        }

        /// Like [`send`](Self::send), but the event waits until the settle has carried out every request,
        /// those that hooks make meanwhile included. Later events overtake it.
        ///
        /// # Errors
        /// As for `send`.
        pub fn send_deferred<E: 'static>(&self, to: Entity, event: E) -> Result<()> {
            self.core.requests().send_deferred(to, event)
        }

        /// Sends an event to a node and then to each of its ancestors, until a handler calls
        /// [`stop_propagation`](Ctx::stop_propagation). The ancestors get it even if the node is
        /// leaving.
        ///
        /// # Errors
        /// As for [`send`](Self::send).
        pub fn bubble<E: 'static>(&self, from: Entity, event: E) -> Result<()> {
            self.core.requests().bubble(from, event)
        }

        /// Sends an event to every node that handles it, in tree order, until a handler calls
        /// [`stop_propagation`](Ctx::stop_propagation).
        pub fn broadcast<E: 'static>(&self, event: E) {
            self.core.requests().broadcast(event);
        }
    }
}
