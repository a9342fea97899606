use std::collections::HashMap;

use pleach::PathFinder;
use pleach::glam::IVec2;
use pleach::{CellRect, TileGrid, TileMap, prelude::*};

use crate::support::*;

const AREA: CellRect = CellRect::new(-5, -6, 11, 12);

/// Relaxes every step until nothing changes. It finds neighbours by the corners that cells share.
fn cheapest(
    grid: TileGrid,
    has_diagonals: bool,
    start: IVec2,
    costs: &HashMap<IVec2, u32>,
) -> HashMap<IVec2, f32> {
    let shared = |a: IVec2, b: IVec2| {
        let is_shared = |corner: &Vec2| {
            grid.cell_corners(b)
                .any(|other| corner.distance(other) < 1e-3)
        };
        grid.cell_corners(a).filter(is_shared).count()
    };
    let mut steps = Vec::new();
    for from in AREA.cells() {
        let near = CellRect::new(from.x - 2, from.y - 2, 5, 5).cells();
        for to in near.clone().filter(|to| costs.contains_key(to)) {
            let beside = near.clone().filter(|&cell| {
                costs.contains_key(&cell) && shared(cell, from) == 2 && shared(cell, to) == 2
            });
            match shared(from, to) {
                2 => steps.push((from, to, costs[&to] as f32)),
                1 if has_diagonals && beside.count() == 2 => {
                    steps.push((from, to, costs[&to] as f32 * 2_f32.sqrt()))
                }
                _ => {}
            }
        }
    }
    let (mut totals, mut is_changing) = (HashMap::from([(start, 0.0)]), true);
    while std::mem::take(&mut is_changing) {
        for &(from, to, cost) in &steps {
            let total = totals
                .get(&from)
                .map_or(f32::INFINITY, |before| before + cost);
            if total < totals.get(&to).copied().unwrap_or(f32::INFINITY) {
                totals.insert(to, total);
                is_changing = true;
            }
        }
    }
    totals
}

#[test]
fn a_path_is_the_cheapest_on_every_grid() -> pleach::Result<()> {
    let mut rng = fastrand::Rng::with_seed(6);
    for (grid, has_diagonals) in grids()
        .into_iter()
        .flat_map(|grid| [(grid, false), (grid, true)])
    {
        let cost = |cell| (rng.u8(..5) > 0).then(|| (cell, if rng.u8(..4) == 0 { 5 } else { 1 }));
        let costs: HashMap<_, _> = AREA.cells().filter_map(cost).collect();
        let (finder, start) = (
            PathFinder::new(grid, AREA),
            IVec2::new(rng.i32(-2..2), rng.i32(-2..2)),
        );
        let finder = if has_diagonals {
            finder.diagonals()
        } else {
            finder
        };
        let (expected, cost) = (cheapest(grid, has_diagonals, start, &costs), |cell| {
            costs.get(&cell).copied()
        });
        assert!(expected.len() > 20);
        for goal in AREA.cells() {
            match (finder.find(start, goal, cost)?, expected.get(&goal)) {
                (Some(path), Some(total)) => {
                    assert!((path.cost - total).abs() < 0.01, "{grid:?} {goal}");
                    assert_eq!((path.cells[0], path.cells.last()), (start, Some(&goal)));
                    assert!(path.cells[1..].iter().all(|cell| costs.contains_key(cell)));
                }
                (path, total) => assert_eq!((path, total), (None, None)),
            }
        }
        let near = finder.reachable(start, 6.5, cost)?;
        assert_eq!(
            near.len(),
            expected.values().filter(|&&total| total <= 6.5).count()
        );
        assert!(near.is_sorted_by_key(|&(_, total)| total));
        assert!(
            near.iter()
                .all(|(cell, total)| (expected[cell] - total).abs() < 0.01)
        );
    }
    Ok(())
}

#[test]
fn a_search_of_open_ground_keeps_near_the_path() -> pleach::Result<()> {
    for grid in grids() {
        let finder = PathFinder::new(grid, TileMap::RANGE).max_visits(2000);
        for finder in [finder, finder.diagonals()] {
            assert!(
                finder
                    .find((-300, 201), (400, -500), |_| Some(1))?
                    .is_some()
            );
        }
    }
    Ok(())
}

#[test]
fn a_search_keeps_within_its_area() -> pleach::Result<()> {
    let finder = PathFinder::new(squares(), AREA);
    let outside_or_wall = |cell: IVec2| (cell.x != 0 || !AREA.contains(cell)).then_some(1);
    assert_eq!(finder.find((-1, 0), (1, 0), outside_or_wall)?, None);
    assert_eq!(finder.find((-6, 0), (-1, 0), |_| Some(1))?, None);
    assert_eq!(finder.reachable((-6, 0), 9.0, |_| Some(1))?, []);
    Ok(())
}

#[test]
fn a_free_step_or_an_endless_search_is_an_error() {
    let finder = PathFinder::new(squares(), TileMap::RANGE).max_visits(500);
    let error = finder.find((0, 0), (3, 0), |_| Some(0)).unwrap_err();
    assert!(error.to_string().contains("at least 1"), "{error}");

    let moat = |cell: IVec2| (cell.abs().max_element() != 1).then_some(1);
    let error = finder.find((9, 9), (0, 0), moat).unwrap_err();
    assert!(error.to_string().contains("max_visits"), "{error}");
    assert!(finder.reachable((9, 9), f32::INFINITY, moat).is_err());
}

#[test]
fn a_budget_that_is_negative_or_nan_is_an_error() -> pleach::Result<()> {
    let finder = PathFinder::new(squares(), AREA);
    for budget in [f32::NAN, -1.0] {
        let error = finder.reachable((0, 0), budget, |_| Some(1)).unwrap_err();
        assert!(error.to_string().contains("budget"), "{error}");
    }
    assert_eq!(
        finder.reachable((0, 0), 0.0, |_| Some(1))?,
        [(IVec2::ZERO, 0.0)]
    );
    Ok(())
}
