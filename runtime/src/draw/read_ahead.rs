//! Asking for the memory of siblings before they are drawn.
//!
//! In a sorted crowd, or among what culling has left, the rows of a node's children are four cache misses
//! away, one after another. Each node takes those four steps in four separate calls, so that a step reads
//! only what an earlier call asked for, and the misses overlap with drawing.

use super::columns::RecentColumns;
use crate::storage::prefetch;
use crate::tree::{Child, Tree};

/// How many siblings take each step together.
const GROUP: usize = 4;

/// The four groups that follow the one about to be drawn.
type Window = [Child; 4 * GROUP];

/// The siblings of a window count as close if their ids span fewer than this.
const CLOSE: usize = 256;

/// It is called before each node, with the siblings from that one on.
#[inline(always)]
pub(super) fn read_ahead(
    rest: &[Child],
    tree: &Tree,
    columns: &RecentColumns<'_>,
    consulted: &[bool],
) {
    if rest.len().is_multiple_of(GROUP)
        && let Some(siblings) = rest.get(GROUP..).and_then(<[_]>::first_chunk)
        && !are_close(siblings)
    {
        fetch(siblings, tree, columns, consulted);
    }
}

/// Whether they seem to have been made one after another, so that the processor reads ahead by itself.
#[inline(always)]
fn are_close([first, .., last]: &Window) -> bool {
    last.id().index().wrapping_sub(first.id().index()) < CLOSE
}

#[inline(never)]
fn fetch(siblings: &Window, tree: &Tree, columns: &RecentColumns<'_>, consulted: &[bool]) {
    let group = |index: usize| &siblings[index * GROUP..][..GROUP];
    let parents = |index| group(index).iter().filter(|child| !child.is_leaf());
    let lists = |index| parents(index).filter_map(|child| tree.child_list_of(child.id()));

    parents(3).for_each(|child| tree.prefetch_node(child.id()));
    lists(2).for_each(|list| prefetch(list));
    for list in lists(1) {
        prefetch(list.children().as_ptr());
        prefetch(consulted.as_ptr().wrapping_add(list.id().index()));
    }
    group(0).iter().for_each(|child| columns.prefetch(child));
    for list in lists(0) {
        let few = list.children().iter().take(4);
        few.for_each(|child| columns.prefetch(child));
    }
}
