//! Solids that carry, push and crush.

use pleach::{CharacterMover, prelude::*};

use crate::support::*;

#[test]
fn it_is_on_a_lift_from_the_first_frame_and_knows_its_speed() {
    side_on(|stage| {
        let lift = stage.add((block(-20.0, 0.0, 40.0, 2.0), drift(50.0, 400.0)));
        stage.watch(0.2, |stage| {
            let top = stage.transform(lift).position;
            stage.assert_at(top.x + 20.0, top.y, 0.001);
            assert!(
                stage
                    .mover()
                    .floor_velocity()
                    .abs_diff_eq(v(50.0, 400.0), 0.1)
            );
        });
    });
}

#[test]
fn a_fast_thin_lift_catches_it_in_a_fall() {
    for platform in [block, ledge] {
        side_on(|stage| {
            let lift = stage.add((platform(-20.0, 130.0, 40.0, 0.0), drift(0.0, -700.0)));
            stage.mover().velocity.y = 500.0;
            stage.run(0.3);
            let top = stage.transform(lift).position.y;
            stage.assert_at(0.0, top, 0.001);
            assert!(stage.mover().is_on_floor());
        });
    }
}

#[test]
fn a_ledge_takes_it_off_a_lift_and_a_wall_holds_it_back() {
    side_on(|stage| {
        let lift = stage.add((block(-200.0, 0.0, 240.0, 2.0), drift(100.0, 0.0)));
        stage.add(block(16.0, -100.0, 10.0, 99.0));
        stage.run(0.3);
        stage.assert_at(10.0, 0.0, 0.001);
        let ground = stage.add(block(0.0, 15.0, 40.0, 10.0));
        stage.world.insert(lift, drift(0.0, 100.0)).unwrap();
        stage.watch(0.3, |stage| assert!(stage.mover().is_on_floor()));
        stage.assert_at(10.0, 15.0, 0.001);
        assert_eq!(stage.mover().floor().unwrap().hitbox, ground);
    });
}

#[test]
fn a_fast_thin_piston_pushes_it_along_and_up_a_slope() {
    side_on(|stage| {
        stage.add(block(-100.0, 0.0, 400.0, 10.0));
        stage.add(polygon(&[(50.0, 0.0), (250.0, -100.0), (250.0, 0.0)]));
        let piston = stage.add((block(-30.0, -200.0, 1.0, 200.0), drift(400.0, 0.0)));
        stage.watch(0.5, |stage| {
            assert!(depth_in_solids(stage) < 0.02 && !stage.mover().is_crushed());
        });
        assert!((stage.position().x - 177.0).abs() < 0.02 && stage.mover().is_on_floor());
        assert_eq!(stage.mover().wall().unwrap().hitbox, piston);
    });
}

#[test]
fn a_press_crushes_it_without_putting_it_through_the_floor_and_lets_it_go() {
    for speed in [20.0, 100.0] {
        side_on(|stage| {
            stage.add(block(-100.0, 0.0, 200.0, 1.0));
            let y = -stage.body.height() - 20.0 - speed * 0.15;
            let press = stage.add((block(-40.0, y, 80.0, 20.0), drift(0.0, speed)));
            stage.watch(0.1, |stage| assert!(!stage.mover().is_crushed()));
            stage.run(0.1);
            assert_eq!(stage.mover().crushed_by().unwrap().hitbox, press);
            assert_eq!(stage.position(), Vec2::ZERO);

            stage.world.insert(press, drift(0.0, -speed)).unwrap();
            stage.run(0.1);
            assert!(!stage.mover().is_crushed() && stage.mover().is_on_floor());
            assert_eq!(stage.position(), Vec2::ZERO);
        });
    }
}

#[test]
fn a_lift_crushes_it_against_a_ceiling_and_two_pistons_between_them() {
    side_on(|stage| {
        stage.add((block(-40.0, 0.0, 80.0, 20.0), drift(0.0, -50.0)));
        stage.add(block(-100.0, -stage.body.height() - 8.0, 200.0, 1.0));
        stage.run(0.2);
        assert!(stage.mover().is_crushed());
        stage.assert_at(0.0, -7.0, 0.02);
    });
    for_each_stage(CharacterMover::top_down(), |stage| {
        stage.add((block(-31.0, -50.0, 20.0, 100.0), drift(50.0, 0.0)));
        stage.add((block(16.0, -50.0, 20.0, 100.0), drift(-50.0, 0.0)));
        stage.run(0.2);
        assert!(stage.mover().is_crushed() && stage.position().y == 0.0);
    });
}

#[test]
fn it_rides_a_seesaw() {
    for one_way in [false, true] {
        side_on(|stage| {
            let plank = solid(Hitbox::rect(200.0, 4.0).unwrap().anchor(Anchor::TOP_CENTER));
            let plank = if one_way { plank.one_way() } else { plank };
            let spin = Drift {
                spin: -0.5,
                ..Drift::default()
            };
            stage.add((Transform::at(-60.0, 0.0), plank, spin));
            stage.watch(1.0, |stage| {
                assert!(stage.mover().is_on_floor() && depth_in_solids(stage) < 0.02);
            });
            stage.assert_at(-7.3, -31.0, 2.5);
        });
    }
}

#[test]
fn a_teleported_solid_neither_carries_nor_sweeps() {
    side_on(|stage| {
        let floor = stage.add(block(-20.0, 0.0, 40.0, 2.0));
        let [near, far] = [-30.0, -300.0].map(|x| stage.add(block(x, -30.0, 2.0, 30.0)));
        stage.step();
        stage.transform(far).position.x = 300.0;
        for node in [near, floor] {
            stage.transform(node).position.x = 60.0;
            stage.world.get_mut::<Hitbox>(node).unwrap().skip_sweep();
        }
        stage.step();
        assert!(stage.position().x == 0.0 && !stage.mover().is_on_floor());
    });
}

#[test]
fn a_solid_that_was_moved_while_disabled_does_not_sweep() {
    side_on(|stage| {
        stage.add(block(-100.0, 0.0, 200.0, 2.0));
        let door = stage.add(block(-30.0, -30.0, 2.0, 30.0));
        for (kind, x) in [(HitboxKind::Disabled, 30.0), (HitboxKind::Passive, 30.0)] {
            stage.step();
            stage.world.get_mut::<Hitbox>(door).unwrap().kind = kind;
            stage.transform(door).position.x = x;
        }
        stage.step();
        assert_eq!(stage.position(), Vec2::ZERO);
    });
}

fn add_crate(stage: &mut Stage, x: f32, y: f32) -> Entity {
    let parts = (Runner::default(), CharacterMover::side_on(GRAVITY));
    stage.add((parts, Body::Box.hitbox().solid(), Transform::at(x, y)))
}

#[test]
fn a_stack_of_solid_characters_rides_as_one() {
    for speed in [-150.0, 150.0] {
        side_on(|stage| {
            add_crate(stage, 0.0, 20.0);
            let lift = stage.add((block(-20.0, 40.0, 40.0, 2.0), drift(40.0, speed)));
            add_crate(stage, 0.0, 40.0);
            stage.watch(0.3, |stage| {
                let top = stage.transform(lift).position;
                stage.assert_at(top.x + 20.0, top.y - 40.0, 0.001);
                assert!(stage.mover().is_on_floor() && !stage.mover().is_crushed());
            });
        });
    }
}

#[test]
fn a_push_is_handed_on_through_solid_characters() {
    side_on(|stage| {
        stage.add(block(-100.0, 0.0, 300.0, 2.0));
        add_crate(stage, -14.0, 0.0);
        add_crate(stage, -28.0, 0.0);
        stage.add((block(-40.0, -30.0, 2.0, 30.0), drift(100.0, 0.0)));
        stage.run(0.5);
        stage.assert_at(42.0, 0.0, 0.01);
    });
}

#[derive(Component)]
struct Follower(Entity, Vec2);

#[behavior]
impl Follower {
    fn late_update(&mut self, ctx: &mut Ctx) -> HookResult {
        self.1 = ctx.world_position(self.0)?;
        Ok(())
    }
}

#[test]
fn late_update_sees_it_carried() {
    let mut stage = Stage::side_on(Body::Box, 10.0, Vec2::ZERO);
    let camera = stage.add(Follower(stage.hero, Vec2::ZERO));
    stage.add((block(-20.0, 0.0, 40.0, 2.0), drift(0.0, -100.0)));
    stage.step();
    assert_eq!(
        stage.world.get::<Follower>(camera).unwrap().1,
        v(0.0, -10.0)
    );
}

#[test]
fn mirroring_a_solid_does_not_push_what_is_beside_it() {
    side_on(|stage| {
        stage.add(block(-100.0, 0.0, 200.0, 8.0));
        stage.add(block(-46.0, -100.0, 20.0, 100.0));
        let guard = solid(Hitbox::rect(20.0, 40.0).unwrap());
        let guard = stage.add((Transform::at(-16.0, -20.0), guard));
        stage.steer(-60.0, 0.0);
        for scale in [1.0, -1.0, 1.0] {
            stage.transform(guard).scale.x = scale;
            stage.watch(0.1, |stage| {
                stage.assert_at(0.0, 0.0, 0.001);
                assert!(!stage.mover().is_crushed());
            });
        }
    });
}

#[test]
fn a_mirrored_platform_carries_only_by_its_movement() {
    side_on(|stage| {
        let deck = solid(Hitbox::rect(100.0, 10.0).unwrap());
        let deck = stage.add((Transform::at(-40.0, 5.0), deck, drift(10.0, 0.0)));
        for scale in [1.0, -1.0, 1.0] {
            stage.transform(deck).scale.x = scale;
            stage.watch(0.1, |stage| {
                let x = stage.transform(deck).position.x;
                stage.assert_at(x + 40.0, 0.0, 0.001);
                assert!(
                    stage
                        .mover()
                        .floor_velocity()
                        .abs_diff_eq(v(10.0, 0.0), 0.1)
                );
            });
        }
    });
}

#[test]
fn a_character_that_is_mirrored_with_its_floor_keeps_its_place_on_it() {
    side_on(|stage| {
        let ship = stage.add(Transform::at(-40.0, 0.0));
        stage
            .world
            .spawn(ship, block(-50.0, 0.0, 100.0, 10.0))
            .unwrap();
        stage.world.attach(ship, stage.hero).unwrap();
        stage.transform(stage.hero).position.x = 40.0;
        stage.run(0.1);
        stage.transform(ship).scale.x = -1.0;
        stage.watch(0.1, |stage| stage.assert_at(-80.0, 0.0, 0.001));
    });
}

#[test]
fn a_character_that_makes_no_move_notices_that_its_floor_has_gone() {
    let exits: [fn(&mut World, Entity); 3] = [
        |world, floor| _ = world.despawn(floor),
        |world, floor| _ = world.detach(floor),
        |world, floor| {
            world.get_mut::<Hitbox>(floor).unwrap().solidity = pleach::Solidity::Passable
        },
    ];
    for exit in exits {
        let mut stage = Stage::side_on(Body::Box, 60.0, Vec2::ZERO);
        stage.world.remove::<Runner>(stage.hero).unwrap();
        let floor = stage.add(block(-20.0, 0.0, 40.0, 2.0));
        stage.step();
        assert!(stage.mover().is_on_floor());
        exit(&mut stage.world, floor);
        stage.step();
        assert!(!stage.mover().is_on_floor());
    }
}
