use pleach::prelude::*;

fn swap<'a: 'b, 'b>(outer: &mut Ctx<'a>, inner: &mut Ctx<'b>) {
    std::mem::swap(outer, inner);
}

fn main() {}
