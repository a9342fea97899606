use crate::support::*;
use pleach::Error;
use pleach::prelude::*;
use std::future::poll_fn;
use std::sync::mpsc;
use std::task::Poll;

#[test]
fn an_event_wakes_a_script_in_the_next_update() -> Test {
    let (mut world, node) = start();
    world.start_script(node, async |me: Script| -> HookResult {
        loop {
            say(&me, me.event::<Ping>().await.0);
        }
    })?;
    world.send(node, Ping(0))?;
    assert_eq!(frames(&mut world, 2, 0.1), "|");
    world.send(node, Ping(1))?;
    assert_eq!(frames(&mut world, 2, 0.1), "1|");
    world.broadcast(Ping(2));
    assert_eq!(frame(&mut world, 0.1), "2");
    let child = world.spawn(node, ())?;
    world.bubble(child, Ping(3))?;
    assert_eq!(frame(&mut world, 0.1), "3");
    Ok(())
}

#[test]
fn a_loop_misses_no_event_that_an_earlier_node_sends_in_each_frame() -> Test {
    let (mut world, sender) = start();
    let node = world.spawn(world.root(), ())?;
    world.start_script(sender, async move |me: Script| {
        for number in 0..3 {
            me.with(|_, ctx| ctx.send(node, Ping(number)))??;
            me.next_frame().await;
        }
        Ok(())
    })?;
    world.start_script(node, async |me: Script| -> HookResult {
        loop {
            say(&me, me.event::<Ping>().await.0);
        }
    })?;
    assert_eq!(frames(&mut world, 5, 0.1), "|0|1|2|");
    Ok(())
}

#[test]
fn a_stream_keeps_every_event_until_its_node_has_gone() -> Test {
    let (mut world, node) = start();
    let other = world.spawn(world.root(), ())?;
    world.start_script(node, async move |me: Script| {
        let mut pings = me.events::<Ping>(other)?;
        me.wait(1.0).await;
        while let Ok(Ping(number)) = pings.next().await {
            say(&me, number);
        }
        say(&me, "gone");
        Ok(())
    })?;
    world.update(0.0)?;
    (1..=3).try_for_each(|number| world.send(other, Ping(number)))?;
    assert_eq!(frames(&mut world, 2, 0.5), "|1 2 3");
    world.despawn(other);
    assert_eq!(frame(&mut world, 0.5), "gone");
    Ok(())
}

#[test]
fn input_collisions_and_timers_can_be_awaited() -> Test {
    let (mut world, node) = start();
    world.insert(node, (HitArea::circle(5.0), Hitbox::circle(5.0)?))?;
    world.start_script(node, async |me: Script| {
        me.event::<Tap>().await;
        say(&me, format!("{:?}", me.event::<KeyDown>().await.key));
        me.event::<CollisionStart>().await;
        say(&me, "hit");
        me.with(|_, ctx| ctx.insert(ctx.entity(), Timer::after(0.1)))??;
        me.event::<Timeout>().await;
        say(&me, "rang");
        Ok(())
    })?;
    world.update(0.1)?;
    world.tap(Vec2::ZERO)?;
    world.update(0.1)?;
    world.input(Input::KeyDown(Key::Space))?;
    assert_eq!(frame(&mut world, 0.1), "Space");
    world.spawn(world.root(), (Transform::IDENTITY, Hitbox::circle(5.0)?))?;
    assert_eq!(frames(&mut world, 4, 0.1), "|hit||rang");
    Ok(())
}

#[derive(Component)]
struct Hovered;

#[behavior]
impl Hovered {
    #[on]
    fn entered(&self, _: &HoverEnter, mut log: ResMut<Log>) {
        log.0.push("behind".into());
    }
}

#[test]
fn a_node_stops_handling_an_event_when_the_wait_is_over() -> Test {
    let (mut world, behind) = start();
    world.insert(behind, (Hovered, HitArea::circle(5.0)))?;
    let front = world.spawn(world.root(), HitArea::circle(5.0))?;
    world.start_script(front, async |me: Script| {
        me.race(me.event::<HoverEnter>(), me.wait(1.0)).await;
        Ok(())
    })?;
    frames(&mut world, 2, 1.0);
    world.input(Input::move_to(Vec2::ZERO))?;
    assert_eq!(said(&mut world), "behind");
    Ok(())
}

#[test]
fn a_condition_is_asked_at_once_and_then_in_each_update() -> Test {
    let (mut world, node) = start();
    world.start_script(node, async |me: Script<Transform>| {
        me.until(|_, _| true).await?;
        say(&me, "at-once");
        me.until(|transform, _| transform.position.x > 0.0).await?;
        say(&me, "moved");
        Ok(())
    })?;
    assert_eq!(frames(&mut world, 2, 0.1), "at-once|");
    world.get_mut::<Transform>(node)?.position.x = 1.0;
    assert_eq!(frame(&mut world, 0.1), "moved");
    Ok(())
}

#[test]
fn a_tween_that_loses_a_race_stops_where_it_was() -> Test {
    let (mut world, node) = start();
    let other = world.spawn(world.root(), Transform::IDENTITY)?;
    world.start_script(node, async move |me: Script| {
        me.race(
            me.tween_on(other, Tween::move_by(Vec2::X * 8.0, 2.0)),
            me.wait(0.5),
        )
        .await;
        me.tween(Tween::fade_to(0.5, 0.0)).await?;
        Ok(())
    })?;
    frames(&mut world, 4, 0.75);
    assert_eq!(world.world_position(other)?.x, 2.0);
    assert_eq!(world.get::<Opacity>(node)?.0, 0.5);
    assert_eq!(world.child_count(node) + world.child_count(other), 0);
    Ok(())
}

fn animation() -> SpriteAnimation {
    let image = Image::from_fn(2, 1, |_, _| Color::WHITE).unwrap();
    SpriteAnimation::new(&SpriteSheet::new(image, 2, 1).unwrap(), 0..2, 0.25)
}

#[test]
fn an_animation_is_awaited_to_its_end_unless_it_has_none() -> Test {
    for (animation, dt, expected) in [
        (animation().once(), 0.25, "||true"),
        (animation().then_despawn(), 0.25, "||true"),
        (animation().then_despawn(), 9.0, "|true|"),
        (animation(), 0.25, "|false|"),
    ] {
        let (mut world, node) = start();
        let actor = world.spawn(world.root(), ())?;
        world.start_script(node, async move |me: Script| {
            me.with(|_, ctx| ctx.insert(actor, animation))??;
            say(&me, me.animation(actor).await.is_ok());
            Ok(())
        })?;
        assert_eq!(frames(&mut world, 3, dt), expected);
    }
    Ok(())
}

#[test]
fn a_script_gets_the_value_of_another() -> Test {
    let (mut world, node) = start();
    world.start_script(node, async move |me: Script| {
        let inner = async |me: Script| {
            me.wait(0.5).await;
            Ok(7)
        };
        let handle = me.with(|_, ctx| ctx.start_script(node, inner))??;
        say(&me, handle.await?);
        Ok(())
    })?;
    assert_eq!(frames(&mut world, 5, 0.5), "|||7|");
    Ok(())
}

#[test]
fn a_route_returns_its_value_or_nothing() -> Test {
    let (mut world, router) = start();
    world.insert(router, Router::new())?;
    let game = world.push_route(router, Route::opaque(), ())?;
    world.start_script(game, async |me: Script| -> HookResult {
        loop {
            match me.push_route::<u32>(Route::overlay().stop_time(), ()).await {
                Ok(answer) => say(&me, format!("{answer:?}")),
                Err(error) => say(&me, error),
            }
        }
    })?;
    assert_eq!(frames(&mut world, 2, 0.1), "|");
    world.pop_route_with(router, 3_u32)?;
    assert_eq!(frame(&mut world, 0.1), "Some(3)");
    world.pop_route(router)?;
    assert_eq!(frame(&mut world, 0.1), "None");
    world.detach(world.get::<Router>(router)?.top().unwrap())?;
    assert_eq!(frame(&mut world, 0.1), "None");
    world.pop_route_with(router, 3_i32)?;
    assert_eq!(
        frame(&mut world, 0.1),
        "the route returned a `i32`, but the script waits for a `u32`"
    );
    Ok(())
}

#[test]
fn whatever_has_gone_is_an_error_and_never_a_hang() -> Test {
    for goes_first in [true, false] {
        let (mut world, node) = start();
        let other = world.spawn(world.root(), (Transform::IDENTITY, animation().once()))?;
        world.set_paused(other, true)?;
        let handle = world.start_script(other, async |_: Script| Ok(()))?;
        if goes_first {
            world.despawn(other);
        }
        world.start_script(node, async move |me: Script| {
            let tween = me.tween_on(other, Tween::rotate_by(1.0, 1.0).forever());
            let event = async { me.event_of::<Ping>(other).await.map(drop) };
            let all = me.join(me.join(tween, event), me.join(me.animation(other), handle));
            let (((a, b), (c, d)), ()) = me.join(all, me.despawned(other)).await;
            say(
                &me,
                [a, b, c, d]
                    .iter()
                    .all(|result| matches!(result, Err(Error::Gone { .. }))),
            );
            Ok(())
        })?;
        let before = frames(&mut world, 2, 0.1);
        world.despawn(other);
        assert_eq!(
            [before, frame(&mut world, 0.1)],
            if goes_first {
                ["true|", ""]
            } else {
                ["|", "true"]
            }
        );
    }
    Ok(())
}

#[test]
fn any_future_can_be_awaited_and_woken_from_another_thread() -> Test {
    let (mut world, node) = start();
    let (sender, wakers) = mpsc::channel();
    world.start_script(node, async move |me: Script| {
        let mut sender = Some(sender);
        poll_fn(|cx| match sender.take() {
            Some(sender) => sender
                .send(cx.waker().clone())
                .map_or(Poll::Ready(()), |()| Poll::Pending),
            None => Poll::Ready(()),
        })
        .await;
        say(&me, "woken");
        Ok(())
    })?;
    assert_eq!(frames(&mut world, 3, 0.1), "||");
    let waker = wakers.recv().unwrap();
    std::thread::scope(|scope| _ = scope.spawn(|| waker.wake_by_ref()));
    assert_eq!(frame(&mut world, 0.1), "woken");
    drop(world);
    waker.wake();
    Ok(())
}

#[test]
fn a_script_can_await_what_uses_its_own_component() -> Test {
    let (mut world, node) = start();
    world.insert(node, animation().once())?;
    world.start_script(node, async |me: Script<Transform>| {
        me.tween(Tween::move_by(Vec2::X, 0.25)).await?;
        say(&me, me.with(|transform, _| transform.position.x)?);
        Ok(())
    })?;
    world.start_script(node, async |me: Script<SpriteAnimation>| {
        me.animation(me.entity()).await?;
        say(&me, "played");
        Ok(())
    })?;
    assert_eq!(frames(&mut world, 3, 0.25), "|1|played");
    Ok(())
}

#[test]
fn the_end_of_an_animation_counts_though_a_handler_starts_a_loop() -> Test {
    #[derive(Component)]
    struct Knight(fn(&mut SpriteAnimation));

    #[behavior]
    impl Knight {
        #[on]
        fn finished(&self, _: &AnimationFinished, animation: &mut SpriteAnimation) {
            self.0(animation);
        }
    }

    for knight in [
        Knight(|own| *own = animation()),
        Knight(SpriteAnimation::restart),
    ] {
        let (mut world, node) = start();
        let actor = world.spawn(world.root(), (knight, animation().once()))?;
        world.start_script(node, async move |me: Script| {
            say(&me, me.animation(actor).await.is_ok());
            Ok(())
        })?;
        assert_eq!(frames(&mut world, 3, 0.25), "||true");
    }
    Ok(())
}

#[test]
fn a_script_tweens_a_paused_node_in_its_own_time() -> Test {
    let (mut world, node) = start();
    let actor = world.spawn(world.root(), Transform::IDENTITY)?;
    world.set_paused(actor, true)?;
    world.start_script(node, async move |me: Script| {
        Ok(me.tween_on(actor, Tween::move_by(Vec2::X, 0.5)).await?)
    })?;
    frames(&mut world, 3, 0.25);
    assert_eq!(world.world_position(actor)?, Vec2::X);
    Ok(())
}
