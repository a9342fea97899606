//! Moving and destroying rows. None of this may happen while a row is on loan.

use super::archetype_key_cache::Edge;
use super::slots::{Slot, Slots};
use super::spawn::write_required;
use super::{ComponentSet, Entity, EntityIndex, Location, Storage, Table, TableId, Tag, Values};
use crate::base::Result;

/// The row of a mounted entity that moved within its table. No layer above records where the
/// others are.
#[derive(Clone, Copy)]
pub(crate) struct RowMove {
    pub tag: Tag,
    pub from: Location,
    pub to: Location,
}

impl Storage {
    /// Checks that [`insert`](Self::insert) would succeed.
    pub fn check_insert<V: Values>(&mut self, entity: Entity) -> Result<()> {
        self.insertion::<V>(self.locate(entity)?.table()).map(drop)
    }

    /// Checks that [`remove`](Self::remove) would succeed.
    pub fn check_remove<S: ComponentSet>(&mut self, entity: Entity) -> Result<()> {
        self.removal::<S>(self.locate(entity)?.table(), entity)
            .map(drop)
    }

    /// Adds or replaces components. Returns the row that filled the entity's old place.
    #[inline(always)]
    pub fn insert<V: Values>(&mut self, entity: Entity, values: V) -> Result<Option<RowMove>> {
        assert!(!self.is_lending());
        let from = self.locate(entity)?;
        let edge = self.insertion::<V>(from.table())?;
        // SAFETY: the edge leads from the entity's table and is that of `V`. Once the replaced
        // values are dropped nothing can unwind, and every column of the new row is filled: by
        // `write_required`, by `move_row` or from `values`.
        unsafe {
            let moves = edge.destination != from.table();
            let row = if moves {
                self.free_row(edge)
            } else {
                from.row()
            };
            if edge.required > 0 {
                write_required(edge.transition(), row);
            }
            for column in &edge.transition().replaced {
                column.get().drop_row(from.row(), &mut self.panics);
                self.mark(from, column.get().watched());
                if moves {
                    column.get().swap_remove(
                        from.row(),
                        self.table(from.table()).len() - 1,
                        None,
                        0,
                    );
                }
            }
            values.write(&mut { edge.given }, row);
            Ok(if moves {
                self.move_row(entity.index, from, edge)
            } else {
                None
            })
        }
    }

    /// Takes components out. Also returns the row that filled the entity's old place.
    #[inline(always)]
    pub fn remove<S: ComponentSet>(&mut self, entity: Entity) -> Result<(S, Option<RowMove>)> {
        assert!(!self.is_lending());
        let from = self.locate(entity)?;
        let edge = self.removal::<S>(from.table(), entity)?;
        self.free_row(edge);
        // SAFETY: the edge leads from the entity's table and is that of `S`. The values that are
        // read are the ones that `move_row` leaves behind.
        unsafe {
            let last = self.tables.get_unchecked(from.table().index()).len() - 1;
            let values = S::swap_remove(&mut { edge.given }, from.row(), last);
            Ok((values, self.move_row(entity.index, from, edge)))
        }
    }

    /// Drops an entity's components and frees its slot. Returns the row that filled its place.
    #[inline(always)]
    pub fn despawn(&mut self, entity: EntityIndex) -> Option<RowMove> {
        assert!(!self.is_lending());
        let slot = self.slots.at(entity);
        assert!(slot.is_live());
        let (location, was_mounted) = (slot.location, slot.is_mounted());
        self.slots.release(entity);
        // SAFETY: a live slot names a row. Each value in it is dropped once, with any panic held
        // back, and then overwritten or left beyond the table's length.
        unsafe {
            let table = self.tables.get_unchecked_mut(location.table().index());
            table.mounted -= usize::from(was_mounted);
            if table.needs_drop {
                table.drop_row(location.row(), &mut self.panics);
            }
            let last = table.len() - 1;
            if location.row() != last {
                for column in table.columns() {
                    column.swap_remove(location.row(), last, None, 0);
                }
            }
            close_gap(table, &mut self.slots, location)
        }
    }

    /// Exchanges two rows of one table.
    pub fn swap_rows(&mut self, table: TableId, a: usize, b: usize) {
        assert!(!self.is_lending() && a != b);
        let rows = &mut self.tables[table.index()];
        rows.entities.swap(a, b);
        for column in rows.columns() {
            // SAFETY: the swap above checked that both rows exist; they differ, and are unborrowed.
            unsafe {
                std::ptr::swap_nonoverlapping(column.at(a), column.at(b), column.ty.layout.size())
            };
        }
        for row in [a, b] {
            self.slots.at_mut(rows.entities[row]).location = Location::new(table, row);
        }
    }

    /// Sets the bit that the `Mounted` filter reads, and returns the entity's location.
    #[inline]
    pub fn set_mounted(&mut self, entity: EntityIndex, mounted: bool) -> Location {
        let slot = self.slots.at_mut(entity);
        let table = &mut self.tables[slot.location.table().index()];
        table.mounted = table.mounted + usize::from(mounted) - usize::from(slot.is_mounted());
        slot.set_mounted(mounted);
        slot.location
    }

    #[inline]
    pub fn mounter(&mut self) -> Mounter<'_> {
        Mounter {
            slots: self.slots.all_mut(),
            tables: &mut self.tables,
        }
    }

    /// The row after the last of an edge's destination table, which grows if it is full.
    #[inline(always)]
    fn free_row(&mut self, edge: Edge) -> usize {
        // SAFETY: an edge's destination is a table of this storage.
        let table = unsafe { self.tables.get_unchecked_mut(edge.destination.index()) };
        if table.is_full() {
            table.reserve(1);
        }
        table.len()
    }

    /// Carries a row's kept values to the end of the edge's destination, and commits that row.
    ///
    /// # Safety
    /// `entity` is at `from`, and the edge leads from that table to another that is not full. The
    /// columns that are not carried have closed their gaps, and the new values are written.
    #[inline(always)]
    unsafe fn move_row(
        &mut self,
        entity: EntityIndex,
        from: Location,
        edge: Edge,
    ) -> Option<RowMove> {
        // SAFETY: as the caller promises; source and destination differ, so no copy overlaps.
        unsafe {
            let tables = self.tables.as_mut_ptr();
            let source: &mut Table = &mut *tables.add(from.table().index());
            let destination: &mut Table = &mut *tables.add(edge.destination.index());
            let (row, last, new_row) = (from.row(), source.len() - 1, destination.len());
            destination.push(entity);
            let slot = self.slots.of_row(entity);
            slot.location = Location::new(edge.destination, new_row);
            if slot.is_mounted() {
                source.mounted -= 1;
                destination.mounted += 1;
            }
            let shift = close_gap(source, &mut self.slots, from);
            // This comes last, so that little has to stay in registers across the loop.
            for &(column, target) in &edge.transition().carried {
                column
                    .get()
                    .swap_remove(row, last, Some(target.get()), new_row);
            }
            shift
        }
    }
}

/// Records that a table's last row has been copied over `gap`, and shortens the table.
///
/// # Safety
/// `gap` is a row of the table, and the slots are those of its storage.
#[inline(always)]
unsafe fn close_gap(table: &mut Table, slots: &mut Slots, gap: Location) -> Option<RowMove> {
    // SAFETY: as the caller promises.
    unsafe {
        let entity = table.entities.pop().unwrap_unchecked();
        *table.entities.get_mut(gap.row())? = entity;
        let slot = slots.of_row(entity);
        let from = std::mem::replace(&mut slot.location, gap);
        slot.is_mounted().then(|| RowMove {
            tag: slot.tag(),
            from,
            to: gap,
        })
    }
}

/// Sets the mounted bit of one entity after another.
pub(crate) struct Mounter<'w> {
    slots: &'w mut [Slot],
    tables: &'w mut [Table],
}

impl Mounter<'_> {
    /// Marks an unmounted entity as mounted, if its table passes a test, and returns where it is.
    #[inline(always)]
    pub fn mount_if(
        &mut self,
        entity: EntityIndex,
        test: impl FnOnce(TableId) -> bool,
    ) -> Option<Location> {
        let slot = &mut self.slots[entity.get()];
        let table = slot.location.table();
        test(table).then(|| {
            slot.set_mounted(true);
            self.tables[table.index()].mounted += 1;
            slot.location
        })
    }
}
