//! Handles to entities, and the places where their rows are.

use std::fmt;
use std::num::NonZeroU32;

/// A handle to an entity: small, `Copy`, and safe to keep after the entity is gone.
///
/// A handle to a despawned entity is stale for ever; it never comes to mean another one. Handles
/// belong to the world that made them. In another world one is safe to use, but may name any entity.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(C, align(8))]
pub struct Entity {
    pub(super) index: EntityIndex,
    /// Always odd. A slot's generation is even while it is free, so no handle matches a free slot.
    pub(super) generation: NonZeroU32,
}

impl Entity {
    /// The number of the entity's slot, which a later entity may reuse.
    #[inline]
    pub(crate) fn index(self) -> EntityIndex {
        self.index
    }
}

impl fmt::Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}v{}", self.index.0, self.generation.get() / 2)
    }
}

impl fmt::Debug for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// An entity without its generation, for structures that forget it when it is despawned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct EntityIndex(pub(super) u32);

impl EntityIndex {
    #[inline]
    pub fn get(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct TableId(pub u32);

impl TableId {
    /// No table has this id, or the few below it, which the layers above may use as marks.
    pub const NONE: Self = Self(u32::MAX);

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A row of a table, packed so that the next row is the next number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Location(u64);

impl Location {
    pub(crate) const NONE: Self = Self(u64::MAX);

    #[inline]
    pub(crate) const fn new(table: TableId, row: usize) -> Self {
        Self((table.0 as u64) << 32 | row as u64)
    }

    #[inline]
    pub(crate) fn table(self) -> TableId {
        TableId((self.0 >> 32) as u32)
    }

    #[inline]
    pub(crate) fn row(self) -> usize {
        self.0 as u32 as usize
    }

    /// The location `rows` further down the same table.
    #[inline]
    pub(crate) fn offset(self, rows: usize) -> Self {
        Self(self.0.wrapping_add(rows as u64))
    }
}
