//! The floor: plain loops over `Vec`s.

use std::hint::black_box;

use pleach_harness::scripts::tables::{Payload, add_entities, advance, payload};
use pleach_harness::scripts::tree::{Kind, Op, Script, add_node};
use pleach_harness::{Checksum, Contender, DT};

use crate::nodes::{Alpha, Behavior, TracedAlpha};

/// Updates the nodes of a still, wide tree of one type.
#[derive(Default)]
pub struct SliceNodes {
    nodes: Vec<Alpha>,
    traced: Vec<TracedAlpha>,
}

impl SliceNodes {
    /// Takes the nodes that `script` starts with.
    pub fn new(script: Script) -> Self {
        let mut slice = Self::default();
        for op in script.set_up {
            match op {
                Op::Add(node) if node.kind == Kind::Alpha => slice.nodes.push(Alpha::new(node.id)),
                Op::Add(node) => slice.traced.push(TracedAlpha::new(node.id)),
                _ => unimplemented!("a slice cannot play {op:?}"),
            }
        }
        slice
    }
}

impl Contender for SliceNodes {
    fn frame(&mut self) {
        let dt = black_box(DT);
        for node in &mut self.nodes {
            node.update(dt);
        }
        for node in &mut self.traced {
            node.update(dt);
        }
    }

    fn checksum(&mut self) -> Checksum {
        let mut sum = Checksum::default();
        let states = self.nodes.iter().map(Alpha::state);
        for state in states.chain(self.traced.iter().map(TracedAlpha::state)) {
            add_node(&mut sum, 1, state);
        }
        sum
    }
}

/// Reads one column and writes another.
pub struct SliceColumns(Vec<Payload>, Vec<Payload>);

impl SliceColumns {
    /// Makes two columns of `rows`.
    pub fn new(rows: u32) -> Self {
        let column = |column| (0..rows).map(|index| payload(index, column)).collect();
        Self(column(0), column(1))
    }
}

impl Contender for SliceColumns {
    fn frame(&mut self) {
        /// As parameters, the slices are known not to overlap, which lets the loop be vectorised.
        #[inline(never)]
        fn advance_all(a: &mut [Payload], b: &[Payload]) {
            a.iter_mut().zip(b).for_each(|(a, b)| advance(a, b));
        }
        advance_all(&mut self.0, &self.1);
    }

    fn checksum(&mut self) -> Checksum {
        let row = |(&a, &b)| [Some(a), Some(b), None, None, None, None, None, None];
        let rows: Vec<_> = self.0.iter().zip(&self.1).map(row).collect();
        add_entities(Checksum::default(), &rows, &rows)
    }
}
