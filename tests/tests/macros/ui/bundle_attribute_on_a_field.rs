use pleach::prelude::*;

#[derive(Bundle)]
struct Animal {
    #[bundle]
    name: Name,
}

fn main() {}
