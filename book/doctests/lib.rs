//! One module for the README and for each page of the book, so that their code runs as doctests.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));
