//! The world as a store of detached entities.

use pleach::prelude::*;
use pleach_harness::scripts::tables::{Job, Row, Store, advance};

pleach_harness::table_components!(#[derive(Component)]);

pub(crate) struct PleachStore(World);

impl Store for PleachStore {
    type Handle = Entity;

    fn new(_: Job) -> Self {
        Self(World::new())
    }

    #[inline]
    fn spawn1(&mut self, index: u32) -> Entity {
        self.0.spawn_detached(A::of(index)).unwrap()
    }

    #[inline]
    fn spawn2(&mut self, index: u32) -> Entity {
        self.0.spawn_detached((A::of(index), B::of(index))).unwrap()
    }

    #[inline]
    fn spawn8(&mut self, index: u32) -> Entity {
        self.0.spawn_detached(eight(index)).unwrap()
    }

    fn spawn_batch(&mut self, count: u32) {
        self.0
            .spawn_batch_detached((0..count).map(|index| (A::of(index), B::of(index))))
            .unwrap();
    }

    #[inline]
    fn despawn(&mut self, entity: Entity) {
        self.0.despawn(entity);
    }

    fn settle(&mut self) {
        self.0.settle().unwrap();
    }

    #[inline]
    fn insert1(&mut self, entity: Entity, index: u32) {
        self.0.insert(entity, C::of(index)).unwrap();
    }

    #[inline]
    fn remove1(&mut self, entity: Entity) {
        self.0.remove::<C>(entity).unwrap();
    }

    #[inline]
    fn insert3(&mut self, entity: Entity, index: u32) {
        self.0
            .insert(entity, (C::of(index), D::of(index), E::of(index)))
            .unwrap();
    }

    #[inline]
    fn remove3(&mut self, entity: Entity) {
        self.0.remove::<(C, D, E)>(entity).unwrap();
    }

    fn tag(&mut self, entity: Entity, tag: u32) {
        with_tag!(tag, tag => self.0.insert(entity, tag).unwrap());
    }

    fn iterate(&mut self) {
        let rows = self.0.query_mut::<(&mut A, &B)>().unwrap();
        rows.for_each(|(a, b)| advance(&mut a.0, &b.0));
    }

    #[inline]
    fn get(&mut self, entity: Entity) -> f32 {
        self.0.get::<A>(entity).unwrap().0[0]
    }

    fn entities(&mut self) -> Vec<Entity> {
        self.0
            .query::<(Entity, &A)>()
            .map(|(entity, _)| entity)
            .collect()
    }

    fn read(&mut self, entity: Entity) -> Row {
        macro_rules! read {
            ($($column:ty)*) => { [$(self.0.get::<$column>(entity).ok().map(|c| c.0)),*] };
        }
        read!(A B C D E F G H)
    }
}
