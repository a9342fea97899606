use pleach::prelude::*;

#[derive(Component)]
struct Health(u32);

#[derive(Component)]
struct Sheep;

#[behavior]
impl Sheep {
    fn update(&mut self, ctx: &mut Ctx) -> HookResult {
        let root = ctx.root();
        let health = ctx.get_mut::<Health>(root)?;
        ctx.spawn(root, Health(1))?;
        health.0 += 1;
        Ok(())
    }
}

fn main() {
    let mut world = World::new();
    world.spawn(world.root(), Sheep).unwrap();
}
