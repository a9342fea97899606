//! Moving and destroying rows. None of this may happen while a row is on loan.

use super::spawn::write_required;
use super::transition::Route;
use super::{ComponentSet, Entity, EntityIndex, Location, Storage, Table, TableId, Values};
use crate::error::Result;

/// A row that moved within its table.
#[derive(Clone, Copy)]
pub(crate) struct Shift {
    pub entity: EntityIndex,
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
    pub fn insert<V: Values>(&mut self, entity: Entity, values: V) -> Result<Option<Shift>> {
        debug_assert!(!self.is_lending());
        let from = self.locate(entity)?;
        let route = self.insertion::<V>(from.table())?;
        // SAFETY: the route leads from the entity's table and is that of `V`. Once the replaced
        // values are dropped nothing can unwind, and every column of the new row is filled: by
        // `write_required`, by `move_row` or from `values`.
        unsafe {
            let moves = route.destination != from.table();
            let row = if moves {
                self.free_row(route.destination)
            } else {
                from.row()
            };
            if route.has_required {
                write_required(route, row);
            }
            for column in &route.transition().replaced {
                column.get().drop_row(from.row(), &mut self.panics);
            }
            values.write(&mut { route.given }, row);
            Ok(if moves {
                self.move_row(entity.index, from, route)
            } else {
                None
            })
        }
    }

    /// Takes components out. Also returns the row that filled the entity's old place.
    #[inline(always)]
    pub fn remove<S: ComponentSet>(&mut self, entity: Entity) -> Result<(S, Option<Shift>)> {
        debug_assert!(!self.is_lending());
        let from = self.locate(entity)?;
        let route = self.removal::<S>(from.table(), entity)?;
        self.free_row(route.destination);
        // SAFETY: the route leads from the entity's table and is that of `S`. The values that are
        // read are the ones that `move_row` leaves behind.
        unsafe {
            let values = S::read(&mut { route.given }, from.row());
            Ok((values, self.move_row(entity.index, from, route)))
        }
    }

    /// Drops an entity's components and frees its slot. Returns the row that filled its place.
    #[inline]
    pub fn despawn(&mut self, entity: EntityIndex) -> Option<Shift> {
        debug_assert!(!self.is_lending());
        let slot = self.slots.at(entity);
        assert!(slot.is_live() && !slot.is_mounted());
        let location = slot.location;
        // SAFETY: a live slot names a row. Each value in it is dropped once, with any panic held
        // back, and then overwritten or left beyond the table's length.
        unsafe {
            let table = self.tables.get_unchecked(location.table().index());
            let (row, last) = (location.row(), table.len() - 1);
            if table.needs_drop {
                for column in table.columns() {
                    column.drop_row(row, &mut self.panics);
                }
            }
            if row != last {
                for column in table.columns() {
                    column.copy(column.at(last), column.at(row));
                }
            }
            self.slots.release(entity);
            self.close_gap(location)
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

    /// The row after a table's last, which is made to fit.
    #[inline(always)]
    fn free_row(&mut self, table: TableId) -> usize {
        let table = &mut self.tables[table.index()];
        if table.is_full() {
            table.reserve(1);
        }
        table.len()
    }

    /// Carries a row's kept values to the end of the route's destination, and commits that row.
    ///
    /// # Safety
    /// `entity` is at `from`, and the route leads from that table to another that is not full. The
    /// values that are not carried have been taken out, and the new ones written.
    #[inline(always)]
    unsafe fn move_row(
        &mut self,
        entity: EntityIndex,
        from: Location,
        route: Route,
    ) -> Option<Shift> {
        // SAFETY: as the caller promises; source and destination differ, so no copy overlaps.
        unsafe {
            let tables = self.tables.as_mut_ptr();
            let source: &mut Table = &mut *tables.add(from.table().index());
            let destination: &mut Table = &mut *tables.add(route.destination.index());
            let (row, last, new_row) = (from.row(), source.len() - 1, destination.len());
            for &(column, target) in &route.transition().carried {
                let column = column.get();
                let (place, tail) = (column.at(row), column.at(last));
                if let Some(target) = target {
                    column.copy(place, target.get().at(new_row));
                }
                if row != last {
                    column.copy(tail, place);
                }
            }
            destination.push(entity);
            let slot = self.slots.at_mut(entity);
            slot.location = Location::new(route.destination, new_row);
            if slot.is_mounted() {
                source.mounted -= 1;
                destination.mounted += 1;
            }
            self.close_gap(from)
        }
    }

    /// Records that a table's last row has been copied over `gap`, unless `gap` is the last.
    #[inline(always)]
    fn close_gap(&mut self, gap: Location) -> Option<Shift> {
        let entities = &mut self.tables[gap.table().index()].entities;
        let entity = entities.pop()?;
        *entities.get_mut(gap.row())? = entity;
        self.slots.at_mut(entity).location = gap;
        Some(Shift {
            entity,
            from: Location::new(gap.table(), entities.len()),
            to: gap,
        })
    }
}
