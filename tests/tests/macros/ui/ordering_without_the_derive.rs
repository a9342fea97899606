use pleach::prelude::*;

#[y_sort]
struct Meadow;

fn main() {}
