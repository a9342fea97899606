use std::cell::Cell;

use glam::Vec2;

use super::Broadphase;
use crate::collision::aabb::Aabb;

thread_local! {
    pub(super) static STEPS: Cell<usize> = const { Cell::new(0) };
}

struct Random(u64);

impl Random {
    fn unit(&mut self) -> f32 {
        self.0 = (self.0.wrapping_mul(6_364_136_223_846_793_005)).wrapping_add(1);
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    fn point(&mut self, reach: f32) -> Vec2 {
        (Vec2::new(self.unit(), self.unit()) * 2.0 - 1.0) * reach
    }

    /// Makes a box on whole numbers, so that many touch, with sizes that span several tiers.
    fn any_box(&mut self) -> Aabb {
        let min = self.point(400.0).round();
        let mut side = || (self.unit().powi(8) * 11.0 + self.unit() * 4.0).exp2() - 1.0;
        let max = min + Vec2::new(side(), side()).round();
        match (self.unit() * 100.0) as u32 {
            0..10 => Aabb::EMPTY,
            10 => Aabb::around(Vec2::ZERO, Vec2::new(1.0, f32::MAX)),
            11 => Aabb::around(Vec2::new(min.x, 1e30), Vec2::ONE),
            _ => Aabb { min, max },
        }
    }
}

fn at(x: f32, y: f32, width: f32, height: f32) -> Aabb {
    let min = Vec2::new(x, y);
    let max = min + Vec2::new(width, height);
    Aabb { min, max }
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}

#[test]
fn pairs_areas_and_paths_match_a_plain_search() {
    for seed in 0..6 {
        let mut random = Random(seed);
        let mut broadphase = Broadphase::default();
        let mut boxes = Vec::new();
        for tick in 0..30 {
            boxes.extend((0..[3, 12, 60][tick % 3] / (1 + seed)).map(|_| random.any_box()));
            for bounds in &mut boxes {
                *bounds = if tick % 10 == 9 || random.unit() < 0.05 {
                    random.any_box()
                } else {
                    bounds.translated(random.point(6.0).round())
                };
            }
            broadphase.update(&boxes);
            let slots = || (0..).zip(boxes.iter().copied());

            let mut pairs = Vec::new();
            broadphase.pairs(|a, b| pairs.push((a.min(b), a.max(b))));
            let expected = slots().flat_map(|(a, first)| {
                slots()
                    .filter(move |&(b, second)| a < b && first.overlaps(second))
                    .map(move |(b, _)| (a, b))
            });
            assert_eq!(sorted(pairs), Vec::from_iter(expected), "seed {seed}");

            let area = random.any_box();
            let expected = slots().filter(|(_, bounds)| bounds.overlaps(area));
            assert_eq!(
                sorted(broadphase.overlapping(area).collect()),
                Vec::from_iter(expected.map(|(slot, _)| slot)),
            );

            let mover = Aabb::around(random.point(400.0), Vec2::splat(random.unit() * 20.0));
            let direction = [random.point(1.0).normalize(), Vec2::NEG_X, Vec2::Y][tick % 3];
            let limit = [300.0, f32::INFINITY][tick % 2];
            let mut met = Vec::new();
            broadphase.along(mover, direction, limit, |slot| {
                met.push(slot);
                limit
            });
            for (slot, bounds) in slots().filter(|(_, bounds)| !bounds.is_empty()) {
                let meets = mover.passage(direction, limit, bounds).is_some();
                assert!(!meets || met.contains(&slot), "seed {seed} missed {slot}");
            }
        }
    }
}

#[test]
fn a_pile_that_overfills_the_queues_gives_each_pair_once() {
    for count in [127, 128, 129, 256, 400] {
        let mut broadphase = Broadphase::default();
        broadphase.update(&vec![at(0.0, -1.0, 2.0, 2.0); count as usize]);
        let mut pairs = Vec::new();
        broadphase.pairs(|a, b| pairs.push((a.min(b), a.max(b))));
        let expected = (0..count).flat_map(|a: u32| (a + 1..count).map(move |b| (a, b)));
        assert!(sorted(pairs).into_iter().eq(expected), "{count} boxes");
    }
}

const MANY: usize = 20_000;

/// Spawns a layout at once, holds it, then has every box swap places with another.
#[track_caller]
fn assert_near_linear(layout: impl FnMut(f32) -> Aabb) {
    let mut boxes: Vec<Aabb> = (0..MANY).map(|i| i as f32).map(layout).collect();
    let mut broadphase = Broadphase::default();
    for tick in 0..4 {
        STEPS.set(0);
        broadphase.update(&boxes);
        broadphase.pairs(|_, _| {});
        let per_box = STEPS.get() / MANY;
        assert!(per_box <= 30, "{per_box} steps a box in tick {tick}");
        if tick > 0 {
            boxes.reverse();
        }
    }
}

#[test]
fn a_crowd_takes_near_linear_work() {
    let mut random = Random(1);
    assert_near_linear(|_| Aabb::around(random.point(5000.0), Vec2::splat(17.0)));
}

#[test]
fn a_column_takes_near_linear_work() {
    assert_near_linear(|i| at(0.0, i * 10.0, 10.0, 10.0));
    assert_near_linear(|i| at(0.0, i * 1e-3, 1e6, 1e-3));
    assert_near_linear(|i| at(0.0, i, 0.0, 0.0));
}

#[test]
fn a_floor_takes_near_linear_work() {
    assert_near_linear(|i| at(i * 10.0, 0.0, 10.0, 10.0));
    assert_near_linear(|i| at(i * 10.0, 0.0, 10.0, 1e6));
}

#[test]
fn a_few_huge_or_distant_boxes_do_not_slow_a_column() {
    assert_near_linear(|i| match i as u32 {
        0..4 => at(-1e9, -1e9, 2e9, 2e9),
        4..8 => at(0.0, 1e30, 1.0, 1.0),
        _ => at(0.0, i * 10.0, 10.0, 10.0),
    });
}

#[test]
fn a_column_beside_a_tall_fence_takes_near_linear_work() {
    assert_near_linear(|i| match i as u32 % 2 {
        0 => at(-20.0, i * 5.0, 10.0, 10.0),
        _ => at(i * 5.0, 0.0, 5.0, 1e5),
    });
}

#[test]
fn a_small_query_looks_at_few_boxes() {
    let tile = |i: usize| at((i % 200 * 10) as f32, (i / 200 * 10) as f32, 10.0, 10.0);
    let mut broadphase = Broadphase::default();
    broadphase.update(&Vec::from_iter((0..MANY).map(tile)));
    STEPS.set(0);
    assert_eq!(
        broadphase.overlapping(at(505.0, 505.0, 1.0, 1.0)).count(),
        1
    );
    assert!(STEPS.get() < 50, "{} steps", STEPS.get());
}
