//! Hitboxes that collide with what they pass between two frames.

use pleach::glam::vec2;
use pleach::prelude::*;

use crate::events::Solid;
use crate::stage::Heard::{End, Start};
use crate::stage::{Ear, Stage, ends, square, starts};

fn thin_wall() -> Hitbox {
    Hitbox::rect(1.0, 100.0).unwrap().passive()
}

fn bullet() -> Hitbox {
    Hitbox::circle(0.5).unwrap().swept()
}

#[test]
fn only_a_swept_bullet_hits_a_thin_wall_that_it_jumps() {
    let mut stage = Stage::default();
    let swept = stage.add(0.0, 0.0, bullet());
    let plain = stage.add(0.0, 9.0, square(1.0));
    let wall = stage.add(50.0, 0.0, thin_wall());
    stage.settle().unwrap();
    stage.put(swept, 1000.0, 0.0);
    stage.put(plain, 1000.0, 9.0);

    let log = stage.logged_frame();
    assert_eq!(log.heard, starts(swept, wall));
    let contact = log.starts[0].contact;
    assert_eq!(
        (contact.point(), contact.normal),
        (vec2(49.5, 0.0), Vec2::NEG_X)
    );
    assert_eq!(contact.depth, 951.0);
    assert_eq!(stage.frame(), ends(swept, wall));
}

#[test]
fn a_bullet_hits_the_nearest_wall_first() {
    let mut stage = Stage::default();
    let [_, near, _] = [70.0, 30.0, 50.0].map(|x| stage.add_with((), x, 0.0, thin_wall()));
    let spent = Ear::reacting(|hit, ctx| _ = ctx.despawn(hit.owner));
    let shot = stage.add_with(spent, 0.0, 0.0, bullet());
    stage.frame();
    stage.put(shot, 70.0, 0.0);
    assert_eq!(stage.frame(), [Start(shot, near), End(shot, near)]);
}

#[test]
fn a_shot_fired_from_inside_its_target_hits_it() {
    let mut stage = Stage::default();
    let (target, shot) = (
        stage.add(0.0, 0.0, square(9.0)),
        stage.add(2.0, 0.0, bullet()),
    );
    stage.settle().unwrap();
    stage.put(shot, 500.0, 0.0);
    assert_eq!(stage.frame(), starts(target, shot));
}

#[test]
fn two_swept_hitboxes_collide_only_if_they_are_there_at_the_same_time() {
    for (start, expected) in [(-50.0, 2), (-10.0, 0)] {
        let mut stage = Stage::default();
        let (a, b) = (
            stage.add(-50.0, 0.0, bullet()),
            stage.add(0.0, start, bullet()),
        );
        stage.frame();
        stage.put(a, 50.0, 0.0);
        stage.put(b, 0.0, start + 100.0);
        assert_eq!(stage.frame().len(), expected);
    }
}

#[test]
fn a_teleport_can_skip_the_sweep() {
    let mut stage = Stage::default();
    let shot = stage.add(0.0, 0.0, bullet());
    stage.add(50.0, 0.0, thin_wall());
    stage.frame();
    stage.put(shot, 100.0, 0.0);
    stage.hitbox(shot).skip_sweep();
    assert_eq!(stage.frame(), []);
    stage.put(shot, 0.0, 0.0);
    assert_eq!(stage.first_contact().normal, Vec2::X);
}

#[test]
fn a_swept_node_that_steps_out_of_a_wall_stays_on_its_own_side() {
    let mut stage = Stage::default();
    let runner = stage.add_with(Solid, 0.0, 0.0, square(2.0).swept());
    stage.add(50.0, 0.0, thin_wall());
    stage.frame();
    for x in [500.0, 48.5, 50.4, 900.0] {
        stage.put(runner, x, 0.0);
        stage.frame();
        assert_eq!(stage.world_position(runner).unwrap(), vec2(48.5, 0.0));
    }
}
