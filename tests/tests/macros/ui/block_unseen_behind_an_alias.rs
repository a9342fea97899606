use pleach::prelude::*;

#[derive(Component)]
struct Pen<T>(T);

type SmallPen = Pen<u8>;

#[behavior]
impl SmallPen {
    fn update(&mut self) {}
}

fn main() {}
