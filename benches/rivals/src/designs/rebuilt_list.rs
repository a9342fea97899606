//! A flattened update list that is built anew after any change to the tree.
//!
//! It models the update pass alone, for trees of one node type without roles or priorities.

use pleach_harness::Checksum;
use pleach_harness::scripts::tree::{Id, Kind, NewNode, ROOT, State, Tree};

use crate::nodes::{Alpha, Behavior};

#[derive(Clone, Default)]
struct Record {
    parent: Id,
    /// Its place among its parent's children.
    slot: u32,
    row: u32,
    children: Vec<Id>,
}

/// The root is nobody's child, so its id can mark a removed one.
const TOMBSTONE: Id = ROOT;

/// Nodes in one table, updated through runs of neighbouring rows.
#[derive(Default)]
pub struct RebuiltList {
    records: Vec<Record>,
    rows: Vec<Alpha>,
    runs: Vec<std::ops::Range<usize>>,
    is_stale: bool,
    is_traced: bool,
}

impl RebuiltList {
    /// Lists the subtree of `parent`, and sweeps out its tombstones on the way.
    fn flatten(&mut self, parent: Id) {
        let mut children = std::mem::take(&mut self.records[parent as usize].children);
        let mut slot = 0;
        children.retain(|&id| {
            if id == TOMBSTONE {
                return false;
            }
            let record = &mut self.records[id as usize];
            record.slot = slot;
            slot += 1;
            let row = record.row as usize;
            match self.runs.last_mut() {
                Some(run) if run.end == row => run.end += 1,
                _ => self.runs.push(row..row + 1),
            }
            if !record.children.is_empty() {
                self.flatten(id);
            }
            true
        });
        self.records[parent as usize].children = children;
    }

    fn visit_below(&self, parent: Id, depth: u32, visitor: &mut dyn FnMut(u32, State)) {
        for &id in &self.records[parent as usize].children {
            visitor(
                depth,
                self.rows[self.records[id as usize].row as usize].state(),
            );
            self.visit_below(id, depth + 1, visitor);
        }
    }
}

impl Tree for RebuiltList {
    type Handle = Id;

    fn new() -> (Self, Id) {
        (
            Self {
                records: vec![Record::default()],
                ..Self::default()
            },
            ROOT,
        )
    }

    fn add(&mut self, parent: Id, NewNode { id, kind, .. }: NewNode) -> Id {
        if id as usize >= self.records.len() {
            self.records.resize(id as usize + 1, Record::default());
        }
        let siblings = &mut self.records[parent as usize].children;
        let (slot, row) = (siblings.len() as u32, self.rows.len() as u32);
        siblings.push(id);
        self.records[id as usize] = Record {
            parent,
            slot,
            row,
            children: Vec::new(),
        };
        self.rows.push(Alpha::new(id));
        self.is_stale = true;
        self.is_traced = kind == Kind::TracedAlpha;
        id
    }

    fn remove(&mut self, node: Id) {
        let Record {
            parent,
            slot,
            row,
            ref children,
        } = self.records[node as usize];
        assert!(children.is_empty(), "the model removes leaves only");
        self.records[parent as usize].children[slot as usize] = TOMBSTONE;
        self.rows.swap_remove(row as usize);
        if let Some(moved) = self.rows.get(row as usize) {
            self.records[moved.id as usize].row = row;
        }
        self.is_stale = true;
    }

    fn settle(&mut self) {
        if std::mem::take(&mut self.is_stale) {
            self.runs.clear();
            self.flatten(ROOT);
        }
    }

    fn update(&mut self, dt: f32) {
        self.settle();
        for run in &self.runs {
            for node in &mut self.rows[run.clone()] {
                node.update(dt);
            }
        }
        if self.is_traced {
            let rows = self.runs.iter().cloned().flatten();
            rows.for_each(|row| pleach_harness::trace(self.rows[row].id));
        }
    }

    fn visit(&mut self, visitor: &mut dyn FnMut(u32, State)) {
        self.visit_below(ROOT, 1, visitor);
    }

    fn prioritise(&mut self, _: Id, _: i32) {
        panic!("the model has no priorities");
    }

    fn render(&mut self, _: &mut Checksum) {
        panic!("the model does not draw");
    }

    fn query(&mut self, _: Id, _: &mut Checksum) {
        panic!("the model has no queries");
    }
}
