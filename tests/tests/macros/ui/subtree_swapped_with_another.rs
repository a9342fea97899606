use pleach::prelude::*;

#[derive(Component)]
struct Sheep;

fn swap<'a, 'b>(outer: &mut Subtree<'a, Sheep>, inner: &mut Subtree<'b, Sheep>)
where
    'a: 'b,
{
    std::mem::swap(outer, inner);
}

fn main() {}
