use pleach::Result;
use pleach::prelude::*;

use crate::scene::*;
use crate::v;

fn listens(name: &'static str) -> impl Bundle {
    (
        Tag(name),
        on(|e: &KeyDown, ctx| note(ctx, format_args!("{:?}", e.key))),
        on(|e: &KeyRepeat, ctx| note(ctx, format_args!("{:?}*", e.key))),
        on(|e: &KeyUp, ctx| note(ctx, format_args!("-{:?}", e.key))),
    )
}

#[test]
fn keys_go_last_to_first_skipping_blocked_nodes_until_stopped() -> Result<()> {
    let mut world = World::new();
    let [_, b, c, d] = ["a", "b", "c", "d"].map(|name| add(&mut world, children![listens(name)]));
    world.insert(b, stops::<KeyDown>())?;
    world.set_input_blocked(c, true)?;
    world.set_hidden(d, true)?;
    assert_eq!(play(&mut world, [Input::KeyDown(Key::A)]), "d:A b:A");
    Ok(())
}

#[test]
fn held_keys_repeat_and_are_released_with_the_focus() -> Result<()> {
    let mut world = World::new();
    add(&mut world, listens("a"));
    let inputs = [
        Input::KeyUp(Key::Q),
        Input::KeyDown(Key::W),
        Input::KeyDown(Key::W),
        Input::KeyDown(Key::Right),
    ];
    assert_eq!(play(&mut world, inputs), "a:W a:W* a:Right");
    assert_eq!(
        world.resource::<Keys>()?.direction(),
        v(1.0, -1.0).normalize()
    );
    assert_eq!(play(&mut world, [Input::FocusLost]), "a:-Right a:-W");
    assert_eq!(world.resource::<Keys>()?.held().count(), 0);
    Ok(())
}

#[test]
fn a_resize_reaches_even_a_blocked_node_but_typing_does_not() -> Result<()> {
    let mut world = World::new();
    let handlers = (
        on(|e: &Resize, ctx| note(ctx, e.size * e.scale)),
        on(|e: &TextInput, ctx| note(ctx, e.character)),
    );
    let node = add(&mut world, (Tag("a"), handlers));
    assert_eq!(play(&mut world, [Input::Text('é')]), "a:é");
    world.set_input_blocked(node, true)?;
    let resize = Input::Resize {
        size: v(30.0, 20.0),
        scale: 2.0,
    };
    assert_eq!(play(&mut world, [Input::Text('x'), resize]), "a:[60, 40]");
    assert_eq!(world.resource::<Screen>()?.size(), v(30.0, 20.0));
    Ok(())
}
