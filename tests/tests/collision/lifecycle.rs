//! Every start gets exactly one end, whatever happens to either side.

use pleach::prelude::*;

use crate::stage::Heard::{End, Start};
use crate::stage::{Ear, Stage, ends, square, starts};

/// Each way to take a hitbox out of play, from a hook.
const REMOVALS: [fn(&mut Ctx, Entity); 4] = [
    |ctx, node| _ = ctx.despawn(node),
    |ctx, node| ctx.detach(node).unwrap(),
    |ctx, node| ctx.remove::<Hitbox>(node).unwrap(),
    |ctx, node| ctx.get_mut::<Hitbox>(node).unwrap().kind = HitboxKind::Disabled,
];

#[test]
fn both_sides_get_one_end_when_one_is_taken_out() {
    for removal in REMOVALS {
        let mut stage = Stage::default();
        let [a, b] = [0.0, 1.0].map(|x| stage.add(x, 0.0, square(9.0)));
        assert_eq!(stage.frame(), starts(a, b));
        stage.with_ctx(a, |ctx| removal(ctx, b)).unwrap();
        assert_eq!(stage.frame(), ends(a, b));
        assert_eq!(stage.frame(), []);
    }
}

#[test]
fn a_start_handler_that_takes_the_other_side_out_gets_one_end() {
    for removal in REMOVALS {
        let mut stage = Stage::default();
        let killer = Ear::reacting(move |hit, ctx| removal(ctx, hit.other));
        let a = stage.add_with(killer, 0.0, 0.0, square(9.0));
        let b = stage.add(0.0, 0.0, square(9.0));
        let heard = [stage.frame(), stage.frame(), stage.frame()].concat();
        let count = |event| heard.iter().filter(|&&heard| heard == event).count();
        assert_eq!((count(Start(a, b)), count(End(a, b))), (1, 1));
        assert_eq!(count(Start(b, a)), count(End(b, a)));
    }
}

#[test]
fn two_bullets_cannot_kill_one_enemy_twice() {
    for removal in REMOVALS {
        let mut stage = Stage::default();
        let bullets = [(); 2].map(|()| {
            let bullet = Ear::reacting(move |hit, ctx| removal(ctx, hit.other));
            stage.add_with(bullet, 0.0, 0.0, square(1.0).passive())
        });
        let enemy = stage.add_with((), 0.0, 0.0, square(9.0));
        let heard = [stage.frame(), stage.frame()].concat();
        assert_eq!(heard, [Start(bullets[0], enemy), End(bullets[0], enemy)]);
    }
}

#[test]
fn a_bullet_that_despawns_itself_hits_exactly_one_of_two_enemies() {
    let mut stage = Stage::default();
    let spent = Ear::reacting(|hit, ctx| _ = ctx.despawn(hit.owner));
    let bullet = stage.add_with(spent, 0.0, 0.0, square(1.0));
    let [enemy, _] = [(); 2].map(|()| stage.add(0.0, 0.0, square(9.0).passive()));
    assert_eq!(
        stage.frame(),
        [starts(bullet, enemy), ends(bullet, enemy)].concat()
    );
}

#[test]
fn a_start_that_was_called_off_comes_later_if_they_still_touch() {
    let mut stage = Stage::default();
    let blink = Ear::reacting(|hit, ctx| REMOVALS[3](ctx, hit.owner));
    let sword = stage.add_with(blink, 0.0, 0.0, square(1.0));
    let [a, b] = [(); 2].map(|()| stage.add(0.0, 0.0, square(9.0).passive()));
    assert_eq!(stage.frame(), starts(sword, a));
    stage.hitbox(sword).kind = HitboxKind::Active;
    assert_eq!(stage.frame(), starts(sword, b));
}

#[test]
fn a_magnet_that_adopts_a_coin_moves_it_once_with_no_second_start() {
    let mut stage = Stage::default();
    let adopt = Ear::reacting(|hit, ctx| ctx.attach_in_place(hit.owner, hit.other).unwrap());
    let magnet = stage.add_with(adopt, 50.0, 0.0, square(20.0));
    let coin = stage.add(55.0, 0.0, square(2.0));
    assert_eq!(stage.frame(), starts(magnet, coin));
    assert_eq!(stage.parent(coin), Some(magnet));
    assert_eq!([stage.frame(), stage.frame()].concat(), []);
    stage.despawn(magnet);
    assert_eq!(stage.frame(), ends(magnet, coin));
}

#[test]
fn a_part_that_changes_owner_ends_its_collision_and_starts_a_new_one() {
    let mut stage = Stage::default();
    let wall = stage.add_with((), 0.0, 0.0, square(9.0));
    let [old, new] = [(); 2].map(|()| stage.add(0.0, 0.0, square(1.0).disabled()));
    let part = stage.spawn(old, square(1.0)).unwrap();
    assert_eq!(stage.frame(), [Start(old, wall)]);
    stage.attach(new, part).unwrap();
    assert_eq!(stage.frame(), [End(old, wall), Start(new, wall)]);
}

#[test]
fn a_node_that_is_attached_again_starts_afresh() {
    let mut stage = Stage::default();
    let [a, b] = [0.0, 1.0].map(|x| stage.add(x, 0.0, square(9.0)));
    stage.frame();
    stage.detach(b).unwrap();
    stage.settle().unwrap();
    assert_eq!(stage.take_log().heard, ends(a, b));
    let root = stage.root();
    stage.attach(root, b).unwrap();
    assert_eq!(stage.frame(), starts(a, b));
}

#[test]
fn a_new_node_does_not_inherit_the_collision_of_the_one_it_replaces() {
    let mut stage = Stage::default();
    let [a, old] = [0.0, 1.0].map(|x| stage.add(x, 0.0, square(9.0)));
    stage.frame();
    stage.despawn(old);
    stage.settle().unwrap();
    let new = stage.add(1.0, 0.0, square(9.0));
    assert_eq!(stage.frame(), [ends(a, old), starts(a, new)].concat());
}

#[test]
fn a_node_that_is_between_parents_when_its_collision_ends_still_hears_of_it() {
    let mut stage = Stage::default();
    let other = stage.add(0.0, 0.0, square(9.0));
    let root = stage.root();
    let cart = stage.spawn(root, ()).unwrap();
    let rider = stage.spawn(cart, (Ear::default(), square(9.0))).unwrap();
    stage.frame();
    stage.attach(root, cart).unwrap();
    stage.despawn(other);
    stage.settle().unwrap();
    assert_eq!(stage.take_log().heard, ends(other, rider));
}

#[test]
fn an_owner_that_leaves_just_after_its_part_hears_its_last_end() {
    let losses: [fn(&mut World, Entity); 3] = [
        |world, part| _ = world.remove::<Hitbox>(part).unwrap(),
        |world, part| world.attach(world.root(), part).unwrap(),
        |world, part| world.insert(part, square(1.0).standalone()).unwrap(),
    ];
    for (loss, removal) in losses
        .into_iter()
        .flat_map(|loss| [0, 1].map(|i| (loss, i)))
    {
        let mut stage = Stage::default();
        let wall = stage.add(0.0, 0.0, square(9.0));
        let root = stage.root();
        let owner = stage.spawn(root, Ear::default()).unwrap();
        let part = stage.spawn(owner, square(1.0)).unwrap();
        assert_eq!(stage.frame(), starts(wall, owner));
        loss(&mut stage, part);
        let leave = |ctx: &mut Ctx| REMOVALS[removal](ctx, owner);
        stage.with_ctx(wall, leave).unwrap();
        stage.settle().unwrap();
        assert_eq!(stage.take_log().heard, ends(wall, owner));
    }
}

#[test]
fn a_node_that_is_taken_out_between_parents_hears_its_last_end() {
    /// Takes its node out once the node has begun to move.
    #[derive(Component)]
    struct Trapdoor(fn(&mut Ctx, Entity));

    #[behavior]
    impl Trapdoor {
        fn on_unmount(&self, node: Entity, ctx: &mut Ctx) {
            self.0(ctx, node);
        }
    }

    for removal in [REMOVALS[0], REMOVALS[1]] {
        let mut stage = Stage::default();
        let wall = stage.add(0.0, 0.0, square(9.0));
        let ears = (Ear::default(), Trapdoor(removal));
        let rider = stage.add_with(ears, 0.0, 0.0, square(1.0));
        let root = stage.root();
        let cart = stage.spawn(root, ()).unwrap();
        assert_eq!(stage.frame(), starts(wall, rider));
        stage.attach(cart, rider).unwrap();
        stage.settle().unwrap();
        assert!(!stage.is_mounted(rider));
        assert_eq!(stage.take_log().heard, ends(wall, rider));
    }
}

#[test]
fn a_part_does_not_go_to_the_owner_of_a_hitbox_that_its_parent_has_lost() {
    let mut stage = Stage::default();
    let wall = stage.add(0.0, 0.0, square(9.0));
    let old = stage.add(0.0, 0.0, square(1.0).disabled());
    let arm = stage.spawn(old, square(1.0).disabled()).unwrap();
    stage.spawn(arm, square(1.0)).unwrap();
    assert_eq!(stage.frame(), starts(wall, old));
    stage.remove::<Hitbox>(arm).unwrap();
    let root = stage.root();
    stage.attach(root, arm).unwrap();
    let heard = [End(wall, old), End(old, wall), Start(wall, arm)];
    assert_eq!(stage.frame(), heard);
}

#[test]
fn the_other_side_can_still_be_read_in_its_last_end() {
    #[derive(Component)]
    struct Scales(Vec<f32>);

    #[behavior]
    impl Scales {
        #[on]
        fn lifted(&mut self, end: &CollisionEnd, ctx: &mut Ctx) -> HookResult {
            self.0.push(ctx.world_position(end.other)?.x);
            Ok(())
        }
    }

    for loses_hitbox_first in [false, true] {
        let mut stage = Stage::default();
        let scales = stage.add_with(Scales(Vec::new()), 0.0, 0.0, square(9.0));
        let load = stage.add_with((), 3.0, 0.0, square(1.0));
        stage.frame();
        if loses_hitbox_first {
            stage.remove::<Hitbox>(load).unwrap();
        }
        stage.despawn(load);
        stage.frame();
        assert_eq!(stage.get::<Scales>(scales).unwrap().0, [3.0]);
    }
}

#[test]
fn clearing_a_world_ends_every_collision_and_leaves_it_usable() {
    let mut stage = Stage::default();
    for _ in 0..2 {
        let [a, b] = [0.0, 1.0].map(|x| stage.add(x, 0.0, square(9.0)));
        assert_eq!(stage.frame(), starts(a, b));
        stage.clear().unwrap();
        stage.shrink_to_fit().unwrap();
        assert_eq!(stage.frame(), ends(a, b));
    }
}
