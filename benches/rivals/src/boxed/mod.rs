//! Hand-written trees: a `Box<dyn Behavior>` in each node, and children in a `Vec<Node>`.
//!
//! Each scene has a node type of its own, so that none carries a field it has no use for.

mod movers;
pub(crate) mod sort;
mod taps;
mod tree;
mod y_sort;

pub use movers::BoxedMovers;
pub use taps::BoxedTaps;
pub use tree::BoxedTree;
pub use y_sort::BoxedYSort;
