//! Finding the boxes in an area or along a path.

use glam::Vec2;

use super::bands::Band;
use super::columns::Run;
use super::{Broadphase, count_steps};
use crate::collision::aabb::Aabb;

impl Broadphase {
    /// Yields once each slot whose box overlaps `area`.
    pub fn overlapping(&self, area: Aabb) -> impl Iterator<Item = u32> {
        self.tiers_across(area).flat_map(move |(top, runs)| {
            runs.iter().flat_map(move |run| {
                let entries = self.columns.near(run, area);
                count_steps(1 + entries.len());
                entries
                    .filter(move |&i| self.columns.bounds(i).overlaps(area))
                    .map(|i| self.order.entries()[i])
                    .filter(move |entry| !entry.is_guest || run.band == top)
                    .map(|entry| entry.slot)
            })
        })
    }

    /// Calls `visit` with each slot whose box `mover` meets on its way, some of them twice.
    ///
    /// `visit` returns how far it is still worth looking, which is at most `limit`.
    pub fn along(
        &self,
        mover: Aabb,
        direction: Vec2,
        mut limit: f32,
        mut visit: impl FnMut(u32) -> f32,
    ) {
        let mover = mover.padded();
        let path = |from, to| mover.swept(direction, from, to).padded();
        for (_, runs) in self.tiers_across(path(0.0, limit)) {
            for run in in_order(runs.iter(), direction.y) {
                count_steps(1);
                let Some((enter, leave)) = mover.passage(direction, limit, run.bounds) else {
                    continue;
                };
                let mut area = path(enter, leave);
                for i in in_order(self.columns.near(run, area), direction.x) {
                    let bounds = self.columns.bounds(i);
                    if bounds.overlaps(area) && mover.passage(direction, limit, bounds).is_some() {
                        limit = visit(self.order.entries()[i].slot);
                        area = path(enter.min(limit), leave.min(limit));
                    } else if direction.x >= 0.0 && bounds.min.x > area.max.x {
                        break;
                    }
                }
            }
        }
    }

    /// Yields, for each tier, the band that holds the top of `area` and the runs that it crosses.
    fn tiers_across(&self, area: Aabb) -> impl Iterator<Item = (Band, &[Run])> {
        let rows = [area.min.y, area.max.y].map(|y| self.spacing.row(y));
        let mut rest = &self.columns.runs[..];
        std::iter::from_fn(move || {
            let tier = rest.first()?.band.tier();
            let runs;
            (runs, rest) = rest.split_at(rest.partition_point(|run| run.band.tier() == tier));
            let [top, bottom] = rows.map(|row| Band::holding(row, tier));
            let runs = &runs[runs.partition_point(|run| run.band < top)..];
            Some((top, &runs[..runs.partition_point(|run| run.band <= bottom)]))
        })
    }
}

/// Yields the items backwards if `heading` is negative, so that the nearest come first.
fn in_order<I: DoubleEndedIterator>(mut items: I, heading: f32) -> impl Iterator<Item = I::Item> {
    std::iter::from_fn(move || {
        if heading < 0.0 {
            items.next_back()
        } else {
            items.next()
        }
    })
}
