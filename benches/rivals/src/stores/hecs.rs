use ::hecs::{Entity, World};
use pleach_harness::scripts::tables::{Job, Row, Store, advance};

use super::*;

/// hecs, through its `&mut` calls, which skip the run-time borrow checks.
pub struct Hecs(World);

impl Store for Hecs {
    type Handle = Entity;

    fn new(_: Job) -> Self {
        Self(World::new())
    }

    #[inline]
    fn spawn1(&mut self, index: u32) -> Entity {
        self.0.spawn((A::of(index),))
    }

    #[inline]
    fn spawn2(&mut self, index: u32) -> Entity {
        self.0.spawn((A::of(index), B::of(index)))
    }

    #[inline]
    fn spawn8(&mut self, index: u32) -> Entity {
        self.0.spawn(eight(index))
    }

    fn spawn_batch(&mut self, count: u32) {
        self.0
            .spawn_batch((0..count).map(|index| (A::of(index), B::of(index))));
    }

    #[inline]
    fn despawn(&mut self, entity: Entity) {
        self.0.despawn(entity).unwrap();
    }

    #[inline]
    fn insert1(&mut self, entity: Entity, index: u32) {
        self.0.insert_one(entity, C::of(index)).unwrap();
    }

    #[inline]
    fn remove1(&mut self, entity: Entity) {
        self.0.remove_one::<C>(entity).unwrap();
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
        with_tag!(tag, tag => self.0.insert_one(entity, tag).unwrap());
    }

    fn iterate(&mut self) {
        for (a, b) in self.0.query_mut::<(&mut A, &B)>() {
            advance(&mut a.0, &b.0);
        }
    }

    #[inline]
    fn get(&mut self, entity: Entity) -> f32 {
        self.0.query_one_mut::<&A>(entity).unwrap().0[0]
    }

    fn entities(&mut self) -> Vec<Entity> {
        self.0
            .query_mut::<(Entity, &A)>()
            .into_iter()
            .map(|(entity, _)| entity)
            .collect()
    }

    fn read(&mut self, entity: Entity) -> Row {
        macro_rules! read {
            ($($column:ty)*) => { [$(self.0.get::<&$column>(entity).ok().map(|c| c.0)),*] };
        }
        read!(A B C D E F G H)
    }
}
