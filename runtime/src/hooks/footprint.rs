//! The memory that a table's hooks borrow, so that scattered rows can be asked for before they run.

use super::bind::Binding;
use crate::storage::{ColumnRef, prefetch};
use std::ptr;

/// How many rows are asked for at a time.
pub(super) const AHEAD: usize = 16;

/// About how many bytes a core keeps to itself, less what the rest of a frame needs.
const CACHE: usize = 1 << 19;

const CACHE_LINE: usize = 64;

/// The most cache lines of a row that are asked for. It is either half of these or all, which needs no loop.
const LINES: usize = 8;

/// One cache line of each row.
#[derive(Clone, Copy)]
struct Line {
    first: *const u8,
    stride: usize,
}

pub(super) struct Footprint {
    columns: Vec<ColumnRef>,
    /// As of the last [`locate`](Self::locate). They are never read through, so a stale one is harmless.
    lines: [Line; LINES],
    /// Whether the second half of `lines` is in use.
    is_wide: bool,
    bytes_a_row: usize,
}

impl Footprint {
    /// # Safety
    /// The binding's storage is alive.
    pub unsafe fn of(binding: &Binding) -> Self {
        let bindings = binding
            .parts
            .iter()
            .map(|part| &part.binding)
            .chain([binding]);
        let (mut columns, mut seen, mut bytes_a_row) = (Vec::new(), Vec::new(), 0);
        for &column in bindings.flat_map(|binding| binding.columns.iter().flatten()) {
            // SAFETY: as the caller promises.
            let ty = unsafe { &column.get().ty };
            if !seen.contains(&ty.type_id) {
                columns.push(column);
                seen.push(ty.type_id);
                bytes_a_row += ty.layout.size();
            }
        }
        let first = ptr::from_ref(&LINES).cast();
        Self {
            columns,
            lines: [Line { first, stride: 0 }; LINES],
            is_wide: false,
            bytes_a_row,
        }
    }

    /// Notes where the columns are now. The first line of each comes before the second of any.
    ///
    /// # Safety
    /// The binding's storage is alive.
    pub unsafe fn locate(&mut self) {
        // SAFETY: as the caller promises.
        let columns = self.columns.iter().map(|column| unsafe { column.get() });
        let lines = (0..LINES).map(|line| line * CACHE_LINE).flat_map(|offset| {
            columns.clone().filter_map(move |column| {
                let stride = column.ty.layout.size();
                // A row starts anywhere in a line, so a large one mostly ends in one line more.
                let is_large = stride > CACHE_LINE / 2;
                let overhang = if is_large { CACHE_LINE - 1 } else { 0 };
                (offset < stride + overhang).then(|| Line {
                    first: column.at(0).wrapping_add(offset.min(stride - 1)),
                    stride,
                })
            })
        });
        let mut len = 0;
        for (place, line) in self.lines.iter_mut().zip(lines) {
            (*place, len) = (line, len + 1);
        }
        self.is_wide = len > LINES / 2;
    }

    #[inline(always)]
    pub fn prefetch(&self, row: usize) {
        let fetch = |line: &Line| prefetch(line.first.wrapping_add(row.wrapping_mul(line.stride)));
        let (narrow, wide) = self.lines.split_at(LINES / 2);
        narrow.iter().for_each(fetch);
        if self.is_wide {
            wide.iter().for_each(fetch);
        }
    }
}

/// Whether so many rows of each are more than the cache holds.
pub(super) fn outgrows_cache<'a>(tables: impl Iterator<Item = (&'a Footprint, usize)>) -> bool {
    tables
        .map(|(footprint, rows)| footprint.bytes_a_row.saturating_mul(rows))
        .fold(0, usize::saturating_add)
        > CACHE
}
