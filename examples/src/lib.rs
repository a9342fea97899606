//! What the example games share.
