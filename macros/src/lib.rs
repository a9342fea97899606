//! The macros of Pleach.
