//! Components written with the public macros, as a game would write them.

mod node_key;
mod time_scale;

pub use node_key::NodeKey;
pub use time_scale::TimeScale;
