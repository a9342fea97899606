//! Platforms that hold only from above.

use pleach::{CharacterMover, prelude::*};

use crate::support::*;

fn add_row(stage: &mut Stage, y: f32) {
    for index in -3..12 {
        stage.add(ledge(index as f32 * 16.0, y, 16.0, 4.0));
    }
}

#[test]
fn it_jumps_up_through_lands_and_drops_one_row_at_a_time() {
    side_on(|stage| {
        stage.add(block(-100.0, 0.0, 200.0, 8.0));
        add_row(stage, -30.0);
        add_row(stage, -36.0);
        stage.mover().velocity.y = -300.0;
        stage.watch(0.7, |stage| assert!(!stage.mover().is_on_ceiling()));
        for y in [-36.0, -30.0] {
            assert_eq!(stage.position(), v(0.0, y));
            assert!(stage.mover().drop_through());
            stage.run(0.3);
        }
        assert!(!stage.mover().drop_through());
        stage.run(0.1);
        assert_eq!(stage.position(), Vec2::ZERO);
    });
}

#[test]
fn a_jump_that_falls_short_is_not_caught_on_the_joints() {
    side_on(|stage| {
        add_row(stage, -21.0);
        stage.steer(160.0, 0.0);
        stage.mover().velocity.y = -190.0;
        stage.watch(0.5, |stage| assert_eq!(stage.mover().hits().count(), 0));
    });
}

#[test]
fn a_slope_of_pieces_can_be_climbed_and_dropped_through() {
    side_on(|stage| {
        stage.add(block(-100.0, 0.0, 300.0, 8.0));
        for index in 0..6 {
            let (x, y) = (16.0 + index as f32 * 16.0, index as f32 * -8.0);
            let (place, hitbox) = polygon(&[(x, y), (x + 16.0, y - 8.0), (x + 16.0, y)]);
            stage.add((place, hitbox.one_way()));
        }
        stage.steer(150.0, 0.0);
        stage.watch(0.5, |stage| assert!(stage.mover().is_on_floor()));
        assert!(stage.position().y < -29.0);
        stage.steer(0.0, 0.0);
        assert!(stage.mover().drop_through());
        stage.run(0.5);
        stage.assert_at(75.0, 0.0, 0.01);
    });
}

#[test]
fn it_does_not_drop_while_a_solid_floor_holds_it_too() {
    let mut stage = Stage::side_on(Body::Box, 60.0, Vec2::ZERO);
    stage.add(block(-24.0, 0.0, 20.0, 8.0));
    stage.add(ledge(-4.0, 0.0, 40.0, 8.0));
    stage.step();
    stage.mover().drop_through();
    stage.watch(0.1, |stage| assert!(stage.mover().is_on_floor()));
    assert_eq!(stage.position(), Vec2::ZERO);
}

#[test]
fn it_drops_through_a_lift_whichever_way_that_goes() {
    for speed in [-200.0, 200.0] {
        side_on(|stage| {
            let lift = stage.add((ledge(-20.0, 0.0, 40.0, 4.0), drift(0.0, speed)));
            stage.run(0.2);
            assert!(stage.mover().drop_through());
            stage.watch(0.5, |stage| assert!(!stage.mover().is_on_floor()));
            assert!(stage.position().y > stage.transform(lift).position.y + 100.0);
        });
    }
}

#[test]
fn a_lift_leaves_it_at_a_ceiling_without_crushing_it() {
    side_on(|stage| {
        stage.add(block(-50.0, 10.0, 100.0, 8.0));
        stage.add(block(-50.0, -48.0, 100.0, 8.0));
        stage.add((ledge(-20.0, 0.0, 40.0, 4.0), drift(0.0, -100.0)));
        stage.watch(1.0, |stage| assert!(!stage.mover().is_crushed()));
        assert_eq!(stage.position(), v(0.0, 10.0));
    });
}

#[test]
fn the_top_turns_with_the_node() {
    for_each_stage(CharacterMover::top_down(), |stage| {
        let gate = solid(Hitbox::rect(100.0, 0.0).unwrap()).one_way();
        stage.add((Transform::at(20.0, 0.0).rotated(90_f32.to_radians()), gate));
        stage.steer(100.0, 0.0);
        stage.run(0.5);
        stage.assert_at(50.0, 0.0, 0.01);
        stage.steer(-100.0, 0.0);
        stage.run(0.5);
        stage.assert_at(26.0, 0.0, 0.01);
    });
}

#[test]
fn it_stays_on_top_as_it_grows() {
    for (speed, factor) in [(0.0, 1.05), (0.0, 2.0), (-30.0, 1.05), (30.0, 2.0)] {
        side_on(|stage| {
            let (hero, half) = (stage.hero, stage.body.height() / 2.0);
            let centered = stage.body.hitbox().anchor(Anchor::CENTER);
            stage
                .world
                .insert(hero, (centered, Transform::at(0.0, -half)))
                .unwrap();
            let lift = stage.add((ledge(-50.0, 0.0, 100.0, 2.0), drift(0.0, speed)));
            stage.run(0.1);
            stage.transform(hero).scale = Vec2::splat(factor);
            stage.run(0.2);
            let top = stage.transform(lift).position.y;
            stage.assert_at(0.0, top - half * factor, 0.01);
            assert!(stage.mover().drop_through());
            stage.run(0.5);
            assert!(!stage.mover().is_on_floor());
        });
    }
}

#[test]
fn it_stays_on_a_row_as_it_tilts_over_a_joint_and_ignores_the_row_above() {
    for x in [-8.0, -2.0, 0.0, 2.0] {
        for angle in [-0.05_f32, 0.05] {
            let mut stage = Stage::side_on(Body::Box, 60.0, v(x, 0.0));
            add_row(&mut stage, 0.0);
            add_row(&mut stage, -6.0);
            stage.run(0.1);
            stage.transform(stage.hero).rotation = angle;
            stage.run(0.5);
            stage.assert_at(x, -6.0 * angle.abs().sin(), 0.01);
        }
    }
}

#[test]
fn it_falls_if_the_game_moves_it_down_into_its_floor() {
    side_on(|stage| {
        add_row(stage, 0.0);
        stage.add(block(-100.0, 30.0, 200.0, 8.0));
        stage.run(0.1);
        stage.transform(stage.hero).position.y += 1.0;
        stage.run(0.5);
        stage.assert_at(0.0, 30.0, 0.001);
    });
}

#[test]
fn it_is_still_on_a_rising_lift_after_a_short_pause() {
    for frames in [1, 4] {
        side_on(|stage| {
            let lift = stage.add((ledge(-30.0, 0.0, 60.0, 4.0), drift(0.0, -25.0)));
            stage.run(0.2);
            stage.world.set_paused(stage.hero, true).unwrap();
            (0..frames).for_each(|_| stage.step());
            stage.world.set_paused(stage.hero, false).unwrap();
            stage.watch(0.2, |stage| {
                let top = stage.transform(lift).position.y;
                stage.assert_at(0.0, top, 0.001);
            });
        });
    }
}
