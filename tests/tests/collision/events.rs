//! Which hitboxes collide, and who hears what.

use std::f32::consts::FRAC_PI_2;

use pleach::glam::vec2;
use pleach::prelude::*;

use crate::stage::Heard::{End, Start};
use crate::stage::{Ear, Stage, ends, square, starts};

#[test]
fn a_small_box_inside_a_large_one_starts_once_and_ends_when_it_leaves() {
    let mut stage = Stage::default();
    let (large, small) = (
        stage.add(0.0, 0.0, square(100.0)),
        stage.add(0.0, 0.0, square(2.0)),
    );
    assert_eq!(stage.frame(), starts(large, small));
    for x in [10.0, 49.0, 51.0] {
        stage.put(small, x, 0.0);
        let log = stage.logged_frame();
        assert_eq!((log.heard.len(), log.stays.len()), (0, 2));
    }
    stage.put(small, 52.0, 0.0);
    let log = stage.logged_frame();
    assert_eq!(
        (log.heard, log.stays),
        (ends(large, small).to_vec(), vec![])
    );
}

#[test]
fn boxes_side_by_side_collide_at_their_shared_corners_only() {
    let mut stage = Stage::default();
    for x in [0.0, 10.0] {
        stage.add(x, 0.0, square(10.0).anchor(Anchor::TOP_LEFT));
    }
    let log = stage.logged_frame();
    let normals: Vec<_> = log
        .starts
        .iter()
        .map(|start| start.contact.normal)
        .collect();
    assert_eq!(normals, [Vec2::NEG_X, Vec2::X]);
    for start in log.starts {
        assert_eq!(start.contact.points(), [vec2(10.0, 0.0), vec2(10.0, 10.0)]);
    }
}

#[test]
fn a_shape_that_grows_and_shrinks_round_a_body_causes_no_more_events() {
    let mut stage = Stage::default();
    let field = stage.add(0.0, 0.0, Hitbox::circle(20.0).unwrap());
    let body = stage.add(3.0, 0.0, square(2.0));
    assert_eq!(stage.frame(), starts(field, body));
    for size in [50.0, 8.0, 900.0, 10.0] {
        stage.hitbox(field).shape = CollisionShape::circle(size).unwrap();
        assert_eq!(stage.frame(), []);
        stage.insert(field, square(size)).unwrap();
        assert_eq!(stage.frame(), []);
        stage.get_mut::<Transform>(field).unwrap().scale = vec2(size, -1.0);
        assert_eq!(stage.frame(), []);
    }
}

#[test]
fn a_hitbox_is_placed_by_all_of_its_ancestors() {
    let mut stage = Stage::default();
    let root = stage.root();
    stage.insert(root, Transform::at(100.0, 0.0)).unwrap();
    let mut turned = Transform::IDENTITY.rotated(FRAC_PI_2);
    turned.scale = vec2(-3.0, 1.0);
    let arm = stage.spawn(root, turned).unwrap();
    let elbow = stage.spawn(arm, ()).unwrap();
    let ball = (
        Ear::default(),
        Transform::at(10.0, 0.0),
        Hitbox::circle(1.0).unwrap(),
    );
    let ball = stage.spawn(elbow, ball).unwrap();
    // The ball is now an ellipse, 2 wide and 6 tall, 30 above the root.
    stage.add(1.7, -30.0, square(1.0));
    let above = stage.add(0.0, -33.3, square(1.0));
    let mut heard = stage.frame();
    heard.sort();
    assert_eq!(heard, starts(ball, above));
}

#[test]
fn passive_hitboxes_collide_only_with_active_ones() {
    let mut stage = Stage::default();
    let walls = [(); 2].map(|()| stage.add(0.0, 0.0, square(9.0).passive()));
    stage.add(0.0, 0.0, square(9.0).disabled());
    assert_eq!(stage.frame(), []);
    let ball = stage.add(0.0, 0.0, square(1.0));
    assert_eq!(stage.frame(), walls.map(|wall| starts(wall, ball)).concat());
}

#[test]
fn each_mask_must_have_a_layer_of_the_other() {
    let mut stage = Stage::default();
    let a = stage.add(0.0, 0.0, square(9.0).layers(0b001).mask(0b110));
    let b = stage.add(0.0, 0.0, square(9.0).layers(0b010).mask(0b100));
    assert_eq!(stage.frame(), []);
    stage.hitbox(b).mask = 0b101;
    assert_eq!(stage.frame(), starts(a, b));
    stage.hitbox(b).layers = 0b001;
    assert_eq!(stage.frame(), ends(a, b));
}

#[test]
fn the_parts_of_an_object_report_to_it_and_ignore_each_other() {
    let mut stage = Stage::default();
    let ship = stage.add(0.0, 0.0, square(10.0));
    let wing = stage
        .spawn(ship, (Transform::at(8.0, 0.0), square(10.0)))
        .unwrap();
    let tip = (
        Ear::default(),
        Transform::at(8.0, 0.0),
        square(10.0).part_of_parent(),
    );
    let tip = stage.spawn(wing, tip).unwrap();
    assert_eq!(stage.frame(), []);

    let rock = stage.add(20.0, 0.0, square(2.0));
    let log = stage.logged_frame();
    assert_eq!(
        log.heard,
        [Start(tip, rock), Start(ship, rock), Start(rock, ship)]
    );
    let names = |e: &CollisionStart| [e.owner, e.hitbox, e.other, e.other_hitbox];
    assert_eq!(names(&log.starts[1]), [ship, tip, rock, rock]);
    assert_eq!(names(&log.starts[2]), [rock, rock, ship, tip]);
    assert_eq!(
        Vec::from_iter(stage.touching(ship).map(|hit| hit.owner)),
        [rock]
    );
    assert_eq!(stage.touching(wing).count(), 0);

    stage.despawn(ship);
    assert_eq!(
        stage.frame(),
        [End(tip, rock), End(ship, rock), End(rock, ship)]
    );
    assert_eq!(stage.touching(rock).count(), 0);
}

#[test]
fn a_child_that_is_an_object_of_its_own_collides_with_its_parent() {
    let mut stage = Stage::default();
    let room = stage.add(0.0, 0.0, square(50.0));
    let cat = stage
        .spawn(room, (Ear::default(), square(1.0).passive()))
        .unwrap();
    let mat = stage
        .spawn(room, square(1.0).passive().standalone())
        .unwrap();
    assert_eq!(
        stage.frame(),
        [Start(room, cat), Start(cat, room), Start(room, mat)]
    );
}

#[test]
fn a_part_can_keep_a_collision_from_its_owner() {
    let mut stage = Stage::default();
    let knight = stage.add_with(Ear::default(), 0.0, 0.0, square(1.0).disabled());
    let shield = Ear::reacting(|_, ctx| ctx.stop_propagation());
    let shield = stage
        .spawn(knight, (shield, square(9.0).part_of_parent()))
        .unwrap();
    stage.settle().unwrap();
    let arrow = stage.add(0.0, 0.0, square(1.0));
    assert_eq!(stage.frame(), [Start(shield, arrow), Start(arrow, knight)]);
    stage.put(arrow, 99.0, 0.0);
    assert_eq!(stage.frame(), [End(shield, arrow), End(arrow, knight)]);
}

#[test]
fn a_paused_node_gets_starts_and_ends_but_no_stays() {
    let mut stage = Stage::default();
    let root = stage.root();
    let level = stage.spawn(root, ()).unwrap();
    let sleeper = stage.spawn(level, (Ear::default(), square(9.0))).unwrap();
    stage.set_paused(level, true).unwrap();
    stage.settle().unwrap();
    let walker = stage.add(0.0, 0.0, square(9.0));
    let log = stage.logged_frame();
    assert_eq!(log.heard, starts(sleeper, walker));
    assert_eq!(
        Vec::from_iter(log.stays.iter().map(|stay| stay.owner)),
        [walker]
    );
    stage.put(walker, 99.0, 0.0);
    assert_eq!(stage.frame(), ends(sleeper, walker));
}

#[test]
fn a_nan_transform_takes_one_hitbox_out_and_is_reported_once() {
    let mut stage = Stage::default();
    let [a, lost, c] = [0.0, 5.0, 99.0].map(|x| stage.add(x, 0.0, square(9.0)));
    assert_eq!(stage.frame(), starts(a, lost));

    stage.put(lost, f32::NAN, 0.0);
    stage.put(c, 0.0, 0.0);
    stage.settle().unwrap();
    let error = stage.update(1.0).unwrap_err();
    assert_eq!(
        Vec::from_iter(error.failures().iter().map(|f| f.entity())),
        [lost]
    );
    assert!(error.to_string().contains("NaN"), "{error}");
    assert_eq!(stage.frame(), [ends(a, lost), starts(a, c)].concat());

    stage.put(lost, 0.0, 0.0);
    assert_eq!(stage.frame(), [starts(a, lost), starts(lost, c)].concat());
    stage.put(lost, 0.0, f32::INFINITY);
    assert!(stage.update(1.0).is_err());
}

#[derive(Component)]
pub struct Solid;

#[behavior]
impl Solid {
    #[on]
    fn step_out(&self, hit: &CollisionStay, transform: &mut Transform) {
        transform.position += hit.contact.normal * hit.contact.depth;
    }
}

#[test]
fn stepping_out_of_two_tiles_of_one_floor_moves_a_node_once() {
    let mut stage = Stage::default();
    for x in [-5.0, 5.0] {
        stage.add(x, 5.0, square(10.0).passive());
    }
    let player = stage.add_with(Solid, 0.0, -3.0, square(8.0));
    stage.frame();
    assert_eq!(stage.world_position(player).unwrap(), vec2(0.0, -4.0));
}

#[test]
fn the_phase_can_be_run_by_itself() {
    let mut stage = Stage::default();
    stage.collision_pass().unwrap();
    let [a, b] = [0.0, 1.0].map(|x| stage.add(x, 0.0, square(9.0)));
    stage.settle().unwrap();
    assert_eq!(stage.take_log().heard, []);
    stage.collision_pass().unwrap();
    assert_eq!(stage.take_log().heard, starts(a, b));
}

#[test]
fn handlers_see_children_in_the_order_that_the_update_pass_gave_them() -> pleach::Result<()> {
    #[derive(Component)]
    struct Riser(Option<Entity>);

    #[behavior]
    impl Riser {
        fn update(&self, node: Entity, ctx: &mut Ctx) -> pleach::Result<()> {
            ctx.set_priority(node, 1)
        }

        #[on]
        fn hit(&mut self, _: &CollisionStart, ctx: &mut Ctx) {
            self.0 = ctx.children(ctx.root()).last();
        }
    }

    let mut world = World::new();
    let riser = world.spawn(world.root(), (Riser(None), Hitbox::circle(5.0)?))?;
    world.spawn(world.root(), Hitbox::circle(5.0)?)?;
    world.update(1.0)?;
    assert_eq!(world.get::<Riser>(riser)?.0, Some(riser));
    Ok(())
}
