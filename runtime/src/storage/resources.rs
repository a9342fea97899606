//! The world's resources, which are lent to hooks as components are.
//!
//! A hook that takes a resource is given its address. While that hook can reach the world, every other
//! way to the resource is checked against the hook's borrows.

use super::{Borrow, Storage, TypeTable};
use crate::base::{Error, Panics, Result};
use std::any::{TypeId, type_name};
use std::cell::RefCell;
use std::ptr::NonNull;
use std::rc::Rc;

#[derive(Default)]
pub(super) struct Resources {
    values: TypeTable,
    /// The types that have been taken out, to be put back.
    held: Rc<RefCell<Vec<TypeId>>>,
}

/// A resource that has been taken out.
pub struct HeldResource<R> {
    pub value: Box<R>,
    /// The list of the world that it came from, which need not be the one that it is put back in.
    held: Rc<RefCell<Vec<TypeId>>>,
}

impl Resources {
    #[inline]
    fn is_held(&self, resource: TypeId) -> bool {
        self.held.borrow().contains(&resource)
    }

    pub fn drop_each(&mut self, panics: &mut Panics) {
        self.values.drop_each(panics);
    }
}

impl Storage {
    /// The address of a resource, for a hook that is about to be lent it.
    #[inline(always)]
    pub fn expose_resource<R: 'static>(&self) -> Option<NonNull<R>> {
        self.resources.values.expose()
    }

    /// Refuses a borrow that one of the running hook's own would alias.
    #[inline(always)]
    fn check_resource_loan(&self, borrow: impl FnOnce() -> Borrow) -> Result<()> {
        if self.lends_resources() {
            return self.check_resource_borrows(borrow());
        }
        Ok(())
    }

    #[inline(always)]
    fn lends_resources(&self) -> bool {
        self.borrows()
            .is_some_and(|borrows| !borrows.resources.is_empty())
    }

    #[inline(never)]
    fn check_resource_borrows(&self, borrow: Borrow) -> Result<()> {
        let holder = self.borrows().filter(|borrows| {
            borrows
                .resources
                .iter()
                .any(|lent| lent.conflicts_with(borrow))
        });
        // One that the hook has added itself was not there to be lent.
        match holder.filter(|_| self.resources.values.is_exposed(borrow.type_id)) {
            Some(holder) => Err(Error::ResourceLent {
                resource: borrow.name,
                hook: holder.hook,
            }),
            None => Ok(()),
        }
    }

    /// Refuses to replace or remove a resource that anything holds.
    #[inline(always)]
    pub fn check_resource_is_free<R: 'static>(&self) -> Result<()> {
        if self.resources.is_held(TypeId::of::<R>()) {
            return Err(self.absence_of(Borrow::unique::<R>()));
        }
        self.check_resource_loan(Borrow::unique::<R>)
    }

    /// The error for a resource that is not there.
    #[cold]
    pub fn absence_of(
        &self,
        Borrow {
            type_id,
            name: resource,
            ..
        }: Borrow,
    ) -> Error {
        if self.resources.is_held(type_id) {
            Error::ResourceLent {
                resource,
                hook: "with_resource",
            }
        } else {
            Error::MissingResource { resource }
        }
    }

    /// All but the commonest case is out of line, so that a hook which calls this stays small enough to be
    /// inlined into its loop.
    #[inline(always)]
    pub fn resource<R: 'static>(&self) -> Result<&R> {
        if !self.lends_resources()
            && let Some(value) = self.resources.values.get_from_first_bucket()
        {
            return Ok(value);
        }
        self.find_resource()
    }

    #[cold]
    #[inline(never)]
    fn find_resource<R: 'static>(&self) -> Result<&R> {
        self.check_resource_loan(Borrow::shared::<R>)?;
        self.resources
            .values
            .get()
            .ok_or_else(|| self.absence_of(Borrow::shared::<R>()))
    }

    #[inline(always)]
    pub fn resource_mut<R: 'static>(&mut self) -> Result<&mut R> {
        self.check_resource_loan(Borrow::unique::<R>)?;
        if self.resources.values.get::<R>().is_none() {
            return Err(self.absence_of(Borrow::unique::<R>()));
        }
        Ok(self
            .resources
            .values
            .get_mut()
            .expect("it has just been found"))
    }

    /// It panics unless the resource [is free](Self::check_resource_is_free).
    #[inline]
    pub fn resource_or_default<R: Default + 'static>(&mut self) -> &mut R {
        assert!(
            self.check_resource_is_free::<R>().is_ok(),
            "{}",
            type_name::<R>()
        );
        self.resources.values.get_or_insert_with(R::default)
    }

    pub fn insert_resource<R: 'static>(&mut self, value: R) -> Result<Option<R>> {
        self.check_resource_is_free::<R>()?;
        Ok(self.resources.values.insert(value))
    }

    pub fn remove_resource<R: 'static>(&mut self) -> Result<Option<R>> {
        self.check_resource_is_free::<R>()?;
        Ok(self.resources.values.remove().map(|value| *value))
    }

    /// Takes a resource out, and keeps its place until it is [put back](Self::put_resource_back).
    pub fn hold_resource<R: 'static>(&mut self) -> Result<HeldResource<R>> {
        self.check_resource_is_free::<R>()?;
        let value = self
            .resources
            .values
            .remove()
            .ok_or_else(|| self.absence_of(Borrow::unique::<R>()))?;
        let held = Rc::clone(&self.resources.held);
        held.borrow_mut().push(TypeId::of::<R>());
        Ok(HeldResource { value, held })
    }

    /// No row may be on loan.
    pub fn put_resource_back<R: 'static>(&mut self, resource: HeldResource<R>) {
        assert!(!self.is_lending());
        let HeldResource { value, held } = resource;
        held.borrow_mut().retain(|&held| held != TypeId::of::<R>());
        drop(self.resources.values.remove::<R>());
        self.resources.values.insert_box(value);
    }
}
