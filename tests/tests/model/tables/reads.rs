//! Every kind of query, against the map.

use super::Tables;
use super::blobs::Blob;
use pleach::prelude::*;
use std::any::type_name;

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable();
    items
}

impl Tables {
    fn stamp<T>(&self, entity: Entity) -> Option<u8> {
        self.rows.get(&entity)?.get(type_name::<T>()).copied()
    }

    pub(super) fn read<A: Blob, B: Blob>(&mut self) {
        self.query::<A, B>();
        self.rewrite::<A>();
        self.borrow_several::<A, B>();
    }

    fn query<A: Blob, B: Blob>(&self) {
        let world = &self.world;
        let expected: Vec<(Entity, u8, Option<u8>)> = (self.rows.keys())
            .filter_map(|&it| Some((it, self.stamp::<A>(it)?, self.stamp::<B>(it))))
            .collect();
        let query = || world.query::<(Entity, &A, Option<&B>)>();
        let stamps = |(it, a, b): (Entity, &A, Option<&B>)| (it, a.stamp(), b.map(B::stamp));
        assert_eq!(query().size_hint(), (expected.len(), Some(expected.len())));
        assert_eq!(sorted(query().map(stamps)), expected);

        // Some rows one at a time, and the rest in bulk.
        let mut rest = query();
        let mut found: Vec<_> = rest.by_ref().take(2).map(stamps).collect();
        rest.for_each(|item| found.push(stamps(item)));
        assert_eq!(sorted(found), expected);

        let sliced = world.query::<&A>().slices().flatten().map(A::stamp);
        assert_eq!(sorted(sliced), sorted(expected.iter().map(|row| row.1)));

        let those = |keep: &dyn Fn(Entity) -> bool| {
            sorted(expected.iter().map(|row| row.0).filter(|&it| keep(it)))
        };
        let with = world
            .query::<(Entity, With<A>, With<B>)>()
            .map(|item| item.0);
        assert_eq!(sorted(with), those(&|it| self.stamp::<B>(it).is_some()));
        let without = world.query::<(Entity, &A, Without<B>)>().map(|item| item.0);
        assert_eq!(sorted(without), those(&|it| self.stamp::<B>(it).is_none()));
        let mounted = world.query::<(Entity, &A, Mounted)>().map(|item| item.0);
        assert_eq!(sorted(mounted), those(&|it| self.mounted.contains(&it)));

        let staying = those(&|it| !self.doomed.contains(&it));
        assert_eq!(
            world.single::<A>().ok(),
            staying.first().copied().filter(|_| staying.len() == 1)
        );
    }

    fn rewrite<A: Blob>(&mut self) {
        assert!(self.world.query_mut::<(&mut A, &A)>().is_err());
        let next = |stamp: u8| A::new(stamp.wrapping_add(1));
        self.world
            .query_mut::<&mut A>()
            .unwrap()
            .for_each(|a| *a = next(a.stamp()));
        for stamp in self
            .rows
            .values_mut()
            .filter_map(|row| row.get_mut(type_name::<A>()))
        {
            *stamp = next(*stamp).stamp();
        }
    }

    fn borrow_several<A: Blob, B: Blob>(&mut self) {
        let (x, y) = (self.handle(), self.handle());
        let pair = self
            .stamp::<A>(x)
            .zip(self.stamp::<B>(y))
            .filter(|_| x != y);
        let got = self.world.query_pair_mut::<&mut A, &B>(x, y).ok();
        assert_eq!(got.map(|(a, b)| (a.stamp(), b.stamp())), pair);

        let pair = self
            .stamp::<A>(x)
            .zip(self.stamp::<A>(y))
            .filter(|_| x != y);
        let got = self.world.query_many_mut::<&mut A, 2>([x, y]).ok();
        assert_eq!(got.map(|[a, b]| (a.stamp(), b.stamp())), pair);
    }
}
