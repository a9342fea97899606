use pleach::prelude::*;

// The compiler lists the first eight components by name. These keep the built-in ones off that list.
macro_rules! components {
    ($($name:ident)*) => {$(#[derive(Component)] struct $name;)*};
}
components!(A1 A2 A3 A4 A5 A6 A7 A8);

struct Sheep;

fn main() {
    let world = World::new();
    let _ = world.get::<Sheep>(world.root());
}
