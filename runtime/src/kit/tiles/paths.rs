//! Finding the cheapest way between two cells. The search is the crate `pathfinding`'s.

use glam::IVec2;
use pathfinding::directed::{astar::astar, dijkstra::dijkstra_reach};

use super::grid::GridKind;
use super::{CellRect, TileGrid};
use crate::{Error, Result};

/// What a step across a side counts as, and one across a corner. Whole numbers tie exactly, so that a search
/// does not wander among equal ways, and 99 / 70 is very nearly the root of two.
const SIDE: u64 = 70;
const CORNER: u64 = 99;

/// Finds the cheapest way between cells of a [`TileGrid`]. Needs the feature `pathfinding`.
///
/// A closure says what it costs to step into a cell: at least 1, or `None` if the cell is blocked. It can
/// read any number of maps, and anything else. A search allocates, so keep its result and do not repeat it in
/// every frame.
///
/// ```
/// use pleach::{CellRect, TileDef, TileGrid, TileMap, TileSet, prelude::*};
/// use pleach::PathFinder;
///
/// # let mut tiles = TileSet::new();
/// # tiles.add(TileDef::invisible(16.0, 16.0))?;
/// let mut walls = TileMap::new(&tiles, TileGrid::square(16.0)?);
/// walls.fill(CellRect::new(2, 0, 1, 3), 0)?;
///
/// let finder = PathFinder::new(walls.grid(), CellRect::new(0, 0, 5, 5));
/// let path = finder.find((0, 0), (4, 0), |cell| walls.get(cell).is_none().then_some(1))?;
/// assert_eq!(path.map(|path| path.cost), Some(10.0));
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PathFinder {
    grid: TileGrid,
    area: CellRect,
    has_diagonals: bool,
    max_visits: usize,
}

/// A way that a [`PathFinder`] has found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CellPath {
    /// Each cell on it, with the start and the goal.
    pub cells: Vec<IVec2>,
    /// What its steps cost together.
    pub cost: f32,
}

impl PathFinder {
    /// Makes a finder that keeps within an area, such as a map's [used cells](crate::TileMap::used_cells), and
    /// steps between cells that share a side.
    pub fn new(grid: TileGrid, area: CellRect) -> Self {
        Self {
            grid,
            area,
            has_diagonals: false,
            max_visits: 1 << 20,
        }
    }

    /// Also steps between cells that share only a corner, at √2 times the cost, if both cells beside that corner
    /// are open. Hexagons have no such neighbours.
    #[must_use]
    pub fn diagonals(mut self) -> Self {
        self.has_diagonals = self.grid.neighbors(IVec2::ZERO).len() == 4;
        self
    }

    /// Sets how many cells a search may visit before it gives up with an error. The default is 1,048,576.
    #[must_use]
    pub fn max_visits(mut self, cells: usize) -> Self {
        self.max_visits = cells;
        self
    }

    /// Returns the cheapest path, or `None` if there is none within the area. The start itself may be blocked.
    ///
    /// # Errors
    /// If a cost is 0, or the search visits more than [`max_visits`](Self::max_visits) cells.
    pub fn find(
        &self,
        start: impl Into<IVec2>,
        goal: impl Into<IVec2>,
        cost: impl FnMut(IVec2) -> Option<u32>,
    ) -> Result<Option<CellPath>> {
        let (start, goal) = (start.into(), goal.into());
        let mut search = Search::new(self, cost);
        if !self.area.contains(start) || goal != start && search.cost_of(goal).is_none() {
            return search.finish(None);
        }
        let estimate = |&cell: &IVec2| self.least_cost(cell, goal);
        let found = astar(
            &start,
            |&cell| search.steps_from(cell),
            estimate,
            |&cell| cell == goal,
        );
        search.finish(found.map(|(cells, total)| CellPath {
            cells,
            cost: in_steps(total),
        }))
    }

    /// Lists the cells that can be reached for at most `budget`, each with its cost, cheapest first. The start is
    /// among them if it is within the area.
    ///
    /// # Errors
    /// If the budget is negative or NaN, or as for [`find`](Self::find).
    pub fn reachable(
        &self,
        start: impl Into<IVec2>,
        budget: f32,
        cost: impl FnMut(IVec2) -> Option<u32>,
    ) -> Result<Vec<(IVec2, f32)>> {
        if budget.is_nan() || budget < 0.0 {
            return Err(Error::other(format!(
                "the budget of a search must be zero or more, but is {budget}"
            )));
        }
        let (start, mut search) = (start.into(), Search::new(self, cost));
        let found = dijkstra_reach(&start, |&cell| search.steps_from(cell))
            .map(|reached| (reached.node, in_steps(reached.total_cost)))
            .take_while(|&(cell, total)| total <= budget && self.area.contains(cell))
            .collect();
        search.finish(found)
    }

    /// What the way between two cells would cost if each cell cost 1.
    fn least_cost(&self, from: IVec2, to: IVec2) -> u64 {
        let apart = |a: i32, b: i32| u64::from(a.abs_diff(b));
        let (a, b) = match self.grid.kind {
            GridKind::Staggered { stagger, side } => {
                let (from, to) = (stagger.swap(from), stagger.swap(to));
                let halves = |cell: IVec2| i64::from(cell.x) * 2 + i64::from(stagger.shift(cell.y));
                let (across, down) = (halves(from).abs_diff(halves(to)), apart(from.y, to.y));
                if side > 0.0 {
                    return SIDE * down.max((across + down) / 2);
                }
                // These are the distances along the diamonds' own two axes.
                ((across + down) / 2, across.abs_diff(down) / 2)
            }
            _ => (apart(from.x, to.x), apart(from.y, to.y)),
        };
        match self.has_diagonals {
            true => CORNER * a.min(b) + SIDE * a.abs_diff(b),
            false => SIDE * (a + b),
        }
    }
}

fn in_steps(total: u64) -> f32 {
    (total as f64 / SIDE as f64) as f32
}

/// Once it has a fault, every cell is blocked, which ends the search.
struct Search<'a, F> {
    finder: &'a PathFinder,
    cost: F,
    visits: usize,
    fault: Option<Error>,
}

impl<'a, F: FnMut(IVec2) -> Option<u32>> Search<'a, F> {
    fn new(finder: &'a PathFinder, cost: F) -> Self {
        Self {
            finder,
            cost,
            visits: 0,
            fault: None,
        }
    }

    fn cost_of(&mut self, cell: IVec2) -> Option<u64> {
        let is_open = self.fault.is_none() && self.finder.area.contains(cell);
        let cost = is_open.then(|| (self.cost)(cell))??;
        if cost == 0 {
            self.fault = Some(Error::other(format!(
                "a step must cost at least 1, but that into the cell {cell} costs 0"
            )));
        }
        Some(cost.into())
    }

    fn steps_from(&mut self, cell: IVec2) -> impl Iterator<Item = (IVec2, u64)> + use<F> {
        let PathFinder {
            grid, max_visits, ..
        } = *self.finder;
        self.visits += 1;
        if self.visits > max_visits && self.fault.is_none() {
            self.fault = Some(Error::other(format!(
                "a search has visited {max_visits} cells and not finished; search a smaller area, or raise `max_visits`"
            )));
        }
        let mut steps = [None; 8];
        for (step, next) in steps.iter_mut().zip(grid.neighbors(cell)) {
            *step = self.cost_of(next).map(|cost| (next, cost * SIDE));
        }
        for side in (0..4).filter(|_| self.finder.has_diagonals) {
            let turned = (side + 1) % 4;
            if let (Some((first, _)), Some(_)) = (steps[side], steps[turned]) {
                let next = grid.neighbors(first).nth(turned);
                steps[4 + side] = next.and_then(|next| Some((next, self.cost_of(next)? * CORNER)));
            }
        }
        steps.into_iter().flatten()
    }

    fn finish<T>(self, found: T) -> Result<T> {
        self.fault.map_or(Ok(found), Err)
    }
}
