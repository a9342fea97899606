//! Borrowing a component as its own type or as a trait object, and listing children by either.

use crate::base::{Component, Entity, Error, Result, opaque_debug};
use crate::engine::Core;
use crate::storage::{Borrow, Column, Location, Slot, TableId};
use crate::tree::{Child, Match, Node};
use std::any::{TypeId, type_name};

use std::iter::FusedIterator;
use std::marker::PhantomData;
use std::ops::Range;

/// Turns the address of one component type into a `D`.
pub(super) struct Caster<D: ?Sized> {
    shared: Box<dyn Fn(*mut u8) -> *const D>,
    unique: Box<dyn Fn(*mut u8) -> *mut D>,
}

impl<D: ?Sized + 'static> Caster<D> {
    pub fn new<T: 'static>(shared: fn(&T) -> &D, unique: fn(&mut T) -> &mut D) -> Self {
        Self {
            // SAFETY: only `Found::shared` calls this, on a `T` that it may read.
            shared: Box::new(move |value| shared(unsafe { &*value.cast() })),
            // SAFETY: only `Found::unique` calls this, on a `T` that it may write.
            unique: Box::new(move |value| unique(unsafe { &mut *value.cast() })),
        }
    }
}

/// The column in which one table has a `T`: of that very type if there is no caster.
struct Found<'w, T: ?Sized> {
    column: &'w Column,
    /// The column's first row and the size of one, copied out for loops.
    base: *mut u8,
    stride: usize,
    caster: Option<&'w Caster<T>>,
}

impl<T: ?Sized> Clone for Found<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for Found<'_, T> {}

impl<'w, T: ?Sized + 'static> Found<'w, T> {
    /// Only a sized type can be a component; a pointer to anything else is wider.
    const IS_SIZED: bool = size_of::<*mut T>() == size_of::<*mut u8>();

    /// Stops the build if a call that is for traits is given another type, which would never match.
    const IS_TRAIT: () = assert!(
        !Self::IS_SIZED,
        "a call that ends in `_as` takes a `dyn Trait`; for a component, use `get`, `has` or `children_with`"
    );

    #[cold]
    #[inline(never)]
    fn of(core: &'w Core, table: TableId) -> Option<Self> {
        let (component, caster) = if Self::IS_SIZED {
            (TypeId::of::<T>(), None)
        } else {
            let trait_impl = core
                .plans
                .get(table)
                .trait_impls
                .iter()
                .find(|trait_impl| trait_impl.object == TypeId::of::<T>())?;
            (
                trait_impl.component,
                Some(trait_impl.caster.downcast_ref()?),
            )
        };
        let column = core.storage.table(table).column(component)?;
        Some(Self {
            column,
            base: column.at(0),
            stride: column.ty.layout.size(),
            caster,
        })
    }

    #[inline(always)]
    fn at(self, row: usize) -> *mut u8 {
        self.base.wrapping_add(row * self.stride)
    }

    #[inline(always)]
    fn caster(self) -> Option<&'w Caster<T>> {
        self.caster.filter(|_| !Self::IS_SIZED)
    }

    #[inline]
    fn check_loan(self, core: &Core, location: Location, unique: bool) -> Result<()> {
        let ty = &self.column.ty;
        core.storage.check_loan(location, || Borrow {
            type_id: ty.type_id,
            name: ty.name,
            unique,
        })
    }

    #[inline(never)]
    fn is_free(self, core: &Core, location: Location, unique: bool) -> bool {
        self.check_loan(core, location, unique).is_ok()
    }

    /// # Safety
    /// The table has this row, and for `'w` nothing writes it.
    #[inline]
    unsafe fn shared(self, row: usize) -> &'w T {
        let value = self.at(row);
        // SAFETY: as the caller promises. Without a caster the column holds `T`, which is sized.
        unsafe {
            &*self.caster().map_or_else(
                || std::mem::transmute_copy(&value),
                |caster| (caster.shared)(value),
            )
        }
    }

    /// # Safety
    /// The table has this row, and for `'w` nothing else uses it.
    #[inline]
    unsafe fn unique(self, row: usize) -> &'w mut T {
        let value = self.at(row);
        // SAFETY: as in `shared`.
        unsafe {
            &mut *self.caster().map_or_else(
                || std::mem::transmute_copy(&value),
                |caster| (caster.unique)(value),
            )
        }
    }
}

impl Core {
    fn find_trait_impl<T: ?Sized + 'static>(
        &self,
        entity: Entity,
        unique: bool,
    ) -> Result<(Found<'_, T>, usize)> {
        let () = Found::<T>::IS_TRAIT;
        let location = self.storage.locate(entity)?;
        let found = Found::of(self, location.table());
        let found = found.ok_or(Error::MissingComponent {
            entity,
            component: type_name::<T>(),
        })?;
        found.check_loan(self, location, unique)?;
        if unique {
            self.storage.mark(location, found.column.watched());
        }
        Ok((found, location.row()))
    }

    pub(crate) fn get_as<T: ?Sized + 'static>(&self, entity: Entity) -> Result<&T> {
        let (found, row) = self.find_trait_impl(entity, false)?;
        // SAFETY: the value is not lent mutably, and `&self` keeps out every other writer.
        Ok(unsafe { found.shared(row) })
    }

    pub(crate) fn get_as_mut<T: ?Sized + 'static>(&mut self, entity: Entity) -> Result<&mut T> {
        let (found, row) = self.find_trait_impl(entity, true)?;
        // SAFETY: the value is not lent, and `&mut self` keeps out every other user.
        Ok(unsafe { found.unique(row) })
    }

    pub(crate) fn has_as<T: ?Sized + 'static>(&self, entity: Entity) -> bool {
        let () = Found::<T>::IS_TRAIT;
        let has = |at: Location| self.plans.get(at.table()).implements(TypeId::of::<T>());
        self.storage.locate(entity).is_ok_and(has)
    }

    #[inline]
    pub(crate) fn children_with<T: Component>(&self, parent: Entity) -> ChildrenWith<'_, T> {
        ChildrenWith(Matches::new(self, parent))
    }

    #[inline]
    pub(crate) fn children_as<T: ?Sized + 'static>(&self, parent: Entity) -> ChildrenWith<'_, T> {
        let () = Found::<T>::IS_TRAIT;
        ChildrenWith(Matches::new(self, parent))
    }

    #[inline]
    pub(crate) fn children_with_mut<T: Component>(
        &mut self,
        parent: Entity,
    ) -> ChildrenWithMut<'_, T> {
        ChildrenWithMut::new(Matches::new(self, parent))
    }

    #[inline]
    pub(crate) fn children_as_mut<T: ?Sized + 'static>(
        &mut self,
        parent: Entity,
    ) -> ChildrenWithMut<'_, T> {
        let () = Found::<T>::IS_TRAIT;
        ChildrenWithMut::new(Matches::new(self, parent))
    }
}

/// Finds the matching children, each at most once.
struct Matches<'w, T: ?Sized> {
    core: &'w Core,
    nodes: &'w [Node],
    slots: &'w [Slot],
    children: &'w [Child],
    cached: &'w [Match],
    /// The slots after the last that the cache has seen.
    unscanned: Range<usize>,
    /// The last table that matched, and the last that did not.
    recent: Option<Found<'w, T>>,
    matching: TableId,
    lacking: TableId,
}

impl<'w, T: ?Sized + 'static> Matches<'w, T> {
    #[inline]
    fn new(core: &'w Core, parent: Entity) -> Self {
        let node = core.node(parent);
        let children = node.map_or(&[][..], |node| core.tree.children(node));
        let cache = node.and_then(|node| core.tree.read_cache(node, TypeId::of::<T>()));
        let (cached, scanned) = cache.unwrap_or_default();
        let front = node.map_or(0, |node| core.tree.front(node));
        let passed = if front == 0 {
            0
        } else {
            cached.partition_point(|found| found.slot() < front)
        };
        Self {
            core,
            nodes: core.tree.nodes(),
            slots: core.storage.directory().slots(),
            children,
            cached: &cached[passed..],
            unscanned: scanned.max(front)..children.len(),
            recent: None,
            matching: TableId::NONE,
            lacking: TableId::NONE,
        }
    }

    #[inline(always)]
    fn next(&mut self, unique: bool) -> Option<(Entity, Found<'w, T>, usize)> {
        // Most children are cached, and of the same table as the last.
        if let [next, rest @ ..] = self.cached
            && self.children[next.slot()].node().is_some()
            && let slot = &self.slots[next.entity.get()]
            && slot.location().table() == self.matching
            && let Some(found) = self.recent
        {
            self.cached = rest;
            return Some((slot.entity(next.entity), found, slot.location().row()));
        }
        loop {
            let entity = match self.cached.split_off_first() {
                Some(found) => self.children[found.slot()].node().map(|_| found.entity),
                None => (self.children[self.unscanned.next()?].record(self.nodes))
                    .map(|node| node.entity),
            };
            let Some(entity) = entity else { continue };
            let slot = &self.slots[entity.get()];
            let location = slot.location();
            let found = if location.table() == self.matching {
                self.recent
            } else if location.table() == self.lacking {
                continue;
            } else {
                self.look_up(location, unique)
            };
            if let Some(found) = found {
                return Some((slot.entity(entity), found, location.row()));
            }
        }
    }

    /// Finds a row's column, unless the running hook borrows the component. That hook's table is
    /// never cached, so that each of its rows is checked here.
    ///
    /// No call that it makes is given `self`, which can therefore live in registers.
    #[inline(always)]
    fn look_up(&mut self, location: Location, unique: bool) -> Option<Found<'w, T>> {
        let Some(found) = Found::of(self.core, location.table()) else {
            self.lacking = location.table();
            return None;
        };
        if location.table() == self.core.storage.lent().table() {
            return found.is_free(self.core, location, unique).then_some(found);
        }
        (self.matching, self.recent) = (location.table(), Some(found));
        Some(found)
    }
}

/// The iterator of [`WorldView::children_with`](crate::WorldView::children_with) and
/// [`WorldView::children_as`](crate::WorldView::children_as).
#[must_use = "iterators are lazy"]
pub struct ChildrenWith<'w, T: ?Sized>(Matches<'w, T>);

impl<'w, T: ?Sized + 'static> Iterator for ChildrenWith<'w, T> {
    type Item = (Entity, &'w T);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (entity, found, row) = self.0.next(false)?;
        // SAFETY: the value is not lent mutably, and the core is shared for `'w`.
        Some((entity, unsafe { found.shared(row) }))
    }
}

impl<T: ?Sized + 'static> FusedIterator for ChildrenWith<'_, T> {}

/// The iterator of [`World::children_with_mut`](crate::World::children_with_mut) and
/// [`World::children_as_mut`](crate::World::children_as_mut).
#[must_use = "iterators are lazy"]
pub struct ChildrenWithMut<'w, T: ?Sized>(Matches<'w, T>, Yielded<'w, T>);

/// The mutable borrows that an iterator has handed out.
struct Yielded<'w, T: ?Sized> {
    /// The slot after that of the last child yielded.
    next_slot: usize,
    items: PhantomData<&'w mut T>,
}

impl<'w, T: ?Sized + 'static> ChildrenWithMut<'w, T> {
    #[inline]
    fn new(matches: Matches<'w, T>) -> Self {
        let yielded = Yielded {
            next_slot: 0,
            items: PhantomData,
        };
        Self(matches, yielded)
    }

    /// The calls that only queue, to use inside the loop.
    pub fn requests(&self) -> crate::Requests<'w> {
        self.0.core.requests()
    }
}

impl<'w, T: ?Sized + 'static> Iterator for ChildrenWithMut<'w, T> {
    type Item = (Entity, &'w mut T);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (entity, found, row) = self.0.next(true)?;
        let Matches {
            core, nodes, slots, ..
        } = self.0;
        // An entity has one node, which has one slot. So if the slots ascend, no entity comes twice.
        let record = &slots[entity.index().get()];
        let slot = nodes[record.tag().0 as usize].slot();
        assert!(
            std::mem::replace(&mut self.1.next_slot, slot + 1) <= slot,
            "a child is listed once"
        );
        core.storage.mark(record.location(), found.column.watched());
        // SAFETY: the value is not lent, the core is borrowed uniquely for `'w`, and this row has not
        // been yielded before.
        Some((entity, unsafe { found.unique(row) }))
    }
}

impl<T: ?Sized + 'static> FusedIterator for ChildrenWithMut<'_, T> {}

opaque_debug!([T: ?Sized] ChildrenWith<'_, T>);
opaque_debug!([T: ?Sized] ChildrenWithMut<'_, T>);
