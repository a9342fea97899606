//! Attempts, from safe code, to alias or move a row that is lent to a hook.

use crate::support::*;
use crate::traversals::{Driver, driver};
use pleach::Error;
use pleach::prelude::*;

trait Counter {
    fn bump(&mut self);
}

/// Holds itself and a `Number` mutably, and a `Tag` shared, while it runs a script.
#[derive(Component)]
#[component(implements(dyn Counter), requires(Number, Tag))]
struct Holder {
    script: fn(&mut Ctx) -> HookResult,
    runs: Vec<u32>,
}

fn holder(script: fn(&mut Ctx) -> HookResult) -> Holder {
    Holder {
        script,
        runs: Vec::new(),
    }
}

impl Counter for Holder {
    fn bump(&mut self) {
        self.runs.push(0);
    }
}

#[behavior]
impl Holder {
    fn update(&mut self, ctx: &mut Ctx, number: &mut Number, _tag: &Tag) -> HookResult {
        number.0 += 1;
        (self.script)(ctx)?;
        number.0 += 1;
        self.runs.push(number.0);
        Ok(())
    }
}

#[track_caller]
fn assert_lent<T>(result: pleach::Result<T>) {
    assert!(matches!(refusal(result), Error::Lent { .. }));
}

#[test]
fn no_call_reaches_what_the_running_hook_holds() -> Test {
    let (mut world, root) = start();
    let greedy = holder(|ctx| {
        let (me, root) = (ctx.entity(), ctx.root());
        assert_says(
            &refusal(ctx.get::<Number>(me)),
            &["`Number`", "`update`", "use the hook's own"],
        );
        assert_lent(ctx.get::<Holder>(me));
        assert_lent(ctx.get_mut::<Number>(me));
        assert_lent(ctx.get_mut::<Tag>(me));
        assert_lent(ctx.get_as::<dyn Counter>(me));
        assert_lent(ctx.get_as_mut::<dyn Counter>(me));
        assert_lent(ctx.query::<Option<&Number>>());
        assert_lent(ctx.query_mut::<(Entity, &mut Tag)>());
        assert_lent(ctx.query_one::<&Number>(me));
        assert_lent(ctx.query_one_mut::<Option<&mut Tag>>(me));
        assert_lent(ctx.query_pair_mut::<Entity, &Number>(root, me));
        assert_lent(ctx.query_many_mut::<Option<&Number>, 2>([root, me]));

        let view: &WorldView = ctx;
        assert_eq!(view.query::<&Number>().slices().flatten().count(), 2);
        assert_eq!(ctx.others_mut::<&mut Holder>()?.count(), 2);
        assert_eq!(ctx.children_as::<dyn Counter>(root).count(), 2);
        assert_eq!(ctx.children_with_mut::<Tag>(root).count(), 2);
        Ok(())
    });
    world.spawn_batch(root, [holder(|_| Ok(())), greedy, holder(|_| Ok(()))])?;
    world.update(1.0)
}

#[test]
fn a_hook_reaches_the_rest_of_its_own_node() -> Test {
    let (mut world, root) = start();
    let modest = holder(|ctx| {
        let me = ctx.entity();
        ctx.get::<Tag>(me)?;
        ctx.get_mut::<Transform>(me)?.rotation = 1.0;
        assert_eq!(ctx.query::<(&Tag, With<Number>)>()?.count(), 1);
        assert_eq!(ctx.query_mut::<(&mut Number, Without<Tag>)>()?.count(), 0);
        Ok(())
    });
    let node = world.spawn(root, (modest, Transform::IDENTITY))?;
    world.update(1.0)?;
    assert_eq!(world.get::<Transform>(node)?.rotation, 1.0);
    Ok(())
}

#[test]
fn a_hook_sees_what_an_earlier_one_wrote_to_its_row() -> Test {
    let (mut world, root) = start();
    let nudge = || {
        holder(|ctx| {
            ctx.others_mut::<&mut Number>()?
                .for_each(|number| number.0 += 10);
            Ok(())
        })
    };
    world.spawn_batch(root, [nudge(), nudge(), nudge()])?;
    world.update(1.0)?;
    assert!(
        world
            .query::<&Holder>()
            .map(|holder| holder.runs[0])
            .eq([2, 12, 22])
    );
    assert!(world.query::<&Number>().all(|number| number.0 == 22));
    Ok(())
}

#[test]
fn spawning_into_the_running_archetype_moves_nothing_under_the_hook() -> Test {
    let (mut world, root) = start();
    let breeder = || {
        holder(|ctx| {
            let before = std::ptr::from_ref(ctx.get::<Transform>(ctx.entity())?);
            for n in 0..100 {
                let child = ctx.spawn(ctx.root(), (holder(|_| Ok(())), Transform::IDENTITY))?;
                ctx.get_as_mut::<dyn Counter>(child)?.bump();
                if n % 10 == 0 {
                    ctx.despawn(child);
                }
            }
            assert_eq!(ctx.query::<&Transform>()?.count(), ctx.entity_count());
            assert!(std::ptr::eq(before, ctx.get::<Transform>(ctx.entity())?));
            Ok(())
        })
    };
    let parents = [breeder(), breeder(), breeder()].map(|breeder| (breeder, Transform::IDENTITY));
    let parents: Vec<_> = world.spawn_batch(root, parents)?.collect();
    frame(&mut world)?;
    frame(&mut world)?;
    for parent in parents {
        assert_eq!(world.get::<Holder>(parent)?.runs, [2, 4]);
    }
    assert_eq!(world.child_count(root), 3 + 2 * 3 * 90);
    assert_eq!(world.query::<&Holder>().slices().count(), 1);
    Ok(())
}

#[test]
fn a_table_can_grow_between_two_of_its_runs() -> Test {
    let (mut world, root) = start();
    let first = world.spawn(root, holder(|_| Ok(())))?;
    let grow = once(When::Update, |ctx| {
        ctx.spawn_batch_detached((0..1000).map(|_| holder(|_| Ok(()))))?;
        Ok(())
    });
    world.spawn(root, grow)?;
    let last = world.spawn(root, holder(|_| Ok(())))?;
    frame(&mut world)?;
    for node in [first, last] {
        assert_eq!(world.get::<Holder>(node)?.runs, [2]);
    }
    Ok(())
}

#[test]
fn a_hook_can_remove_and_despawn_what_it_holds() -> Test {
    let (mut world, root) = start();
    let suicidal = holder(|ctx| {
        ctx.insert(ctx.entity(), Number(7))?;
        ctx.remove::<Holder>(ctx.entity())?;
        ctx.despawn(ctx.entity());
        Ok(())
    });
    world.spawn(root, suicidal)?;
    let neighbour = world.spawn(root, holder(|_| Ok(())))?;
    frame(&mut world)?;
    frame(&mut world)?;
    assert_eq!(world.get::<Holder>(neighbour)?.runs, [2, 4]);
    assert_eq!(world.entity_count(), 1);
    Ok(())
}

#[test]
fn a_traversal_holds_its_component_only_between_its_calls() -> Test {
    let (mut world, root) = start();
    let lender = driver(|subtree, dt| {
        subtree.with_ctx(|me, ctx| {
            assert_lent(ctx.get::<Driver>(ctx.entity()));
            ctx.spawn_batch_detached((0..50).map(|_| driver(|_, _| {})))
                .unwrap();
            me.1 += 1.0;
        });
        subtree.update(dt);
        subtree.get_mut().1 *= 2.0;
        note(subtree.world().get::<Driver>(subtree.entity()).unwrap().1);
    });
    let top = world.spawn(root, lender)?;
    let meddler = on(When::Update, move |ctx| {
        ctx.spawn_batch_detached((0..1000).map(|_| driver(|_, _| {})))?;
        ctx.get_mut::<Driver>(top)?.1 += 10.0;
        Ok(())
    });
    world.spawn(top, meddler)?;
    assert_eq!(frame(&mut world)?, "22");
    Ok(())
}

#[test]
fn parameters_that_alias_through_a_type_alias_are_refused() -> Test {
    type Again = Number;
    type Context<'w> = Ctx<'w>;

    #[derive(Component)]
    struct Twice;

    #[behavior]
    impl Twice {
        fn update(&self, _a: &mut Number, _b: Option<&Again>) {
            note("ran");
        }

        fn on_mount(&self, _a: &mut Ctx, _b: &mut Context) {
            note("ran");
        }
    }

    let (mut world, root) = start();
    world.spawn(root, (Twice, Number(0)))?;
    let error = refusal(world.update(1.0));
    assert_says(&error, &["`Ctx", "`Number` is borrowed twice"]);
    assert_eq!((error.failures().len(), notes().as_str()), (2, ""));
    Ok(())
}

#[test]
fn forgetting_an_iterator_locks_nothing() -> Test {
    use std::mem::forget;

    let (mut world, root) = start();
    let leaky = holder(|ctx| {
        forget(ctx.others_mut::<&mut Number>()?);
        forget(ctx.others::<&Number>().slices());
        Ok(())
    });
    world.spawn(root, leaky)?;
    forget(world.query_mut::<&mut Number>()?);
    frame(&mut world)?;
    world.spawn(root, Number(1))?;
    frame(&mut world)?;
    assert_eq!(
        world
            .query_mut::<&mut Number>()?
            .map(|number| number.0)
            .sum::<u32>(),
        5
    );
    Ok(())
}

#[test]
fn a_world_can_be_replaced_in_the_middle_of_its_own_loop() -> Test {
    let (mut world, _) = start();
    let parent = world.spawn_detached(children![owned("a"), owned("b")])?;
    world.for_each_child(parent, |world, _| {
        *world = World::new();
        Ok(())
    })?;
    assert_eq!(frame(&mut world)?, "drop a, drop b");
    Ok(())
}

#[test]
fn a_lent_resource_goes_to_the_world_that_takes_its_own_world_s_place() -> Test {
    let (mut world, mut other) = (World::new(), World::new());
    world.insert_resource(Number(1));
    other.insert_resource(Number(2));
    world.with_resource(|world, _: &mut Number| std::mem::swap(world, &mut other))?;
    assert_eq!(world.resource::<Number>()?.0, 1);

    other.insert_resource(Number(3));
    other.settle()?;
    assert_eq!(other.resource::<Number>()?.0, 3);
    Ok(())
}

#[test]
fn a_handle_from_another_world_is_checked_like_any_other() -> Test {
    let (mut other, _) = start();
    let foreign: Vec<_> = other.spawn_batch_detached((0..50).map(Number))?.collect();
    let (mut world, root) = start();
    let own: Vec<_> = world.spawn_batch(root, [Tag; 10])?.collect();
    own.iter()
        .step_by(2)
        .for_each(|&node| _ = world.despawn(node));
    world.settle()?;
    for &handle in &foreign {
        assert!(world.get::<Number>(handle).is_err());
        assert_eq!(
            world.insert(handle, Tick("x")).is_ok(),
            world.contains(handle)
        );
    }
    assert_eq!(frame(&mut world)?, "x, x, x, x, x");
    Ok(())
}

#[test]
fn a_component_or_bundle_written_by_hand_behaves_like_a_derived_one() -> Test {
    use pleach::__private::{Extras, Requirements, Values};

    struct Plain;

    impl Component for Plain {
        fn __requires(required: &mut Requirements) {
            required.add(|| Self);
            required.add(|| owned("first"));
            required.add(|| owned("second"));
        }
    }

    struct Doubled;

    impl Bundle for Doubled {
        fn __split(self) -> (impl Values, impl Extras) {
            ((Plain.__split().0, Plain.__split().0), ())
        }
    }

    let (mut world, root) = start();
    assert_says(&refusal(world.spawn(root, Doubled)), &["`Plain`", "twice"]);
    world.spawn(root, Plain)?;
    drop(world);
    assert_eq!(notes(), "drop first");
    Ok(())
}
