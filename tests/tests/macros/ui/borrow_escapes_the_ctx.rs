use pleach::prelude::*;

#[derive(Component)]
struct Health(u32);

fn keep(ctx: &mut Ctx<'static>) -> &'static mut Health {
    ctx.get_mut(ctx.entity()).unwrap()
}

fn main() {}
