use ::sparsey::{Entity, World};
use pleach_harness::scripts::tables::{Job, Row, Store, advance};

use super::*;

/// sparsey. Its components are grouped for iteration alone, as groups slow everything else.
pub struct Sparsey(World);

impl Store for Sparsey {
    type Handle = Entity;

    fn new(job: Job) -> Self {
        let mut builder = World::builder();
        if job == Job::Iterate2 {
            builder.add_group::<(A, B)>();
        }
        builder
            .register::<A>()
            .register::<B>()
            .register::<C>()
            .register::<D>();
        builder
            .register::<E>()
            .register::<F>()
            .register::<G>()
            .register::<H>();
        Self(builder.build())
    }

    #[inline]
    fn spawn1(&mut self, index: u32) -> Entity {
        self.0.create((A::of(index),))
    }

    #[inline]
    fn spawn2(&mut self, index: u32) -> Entity {
        self.0.create((A::of(index), B::of(index)))
    }

    #[inline]
    fn spawn8(&mut self, index: u32) -> Entity {
        self.0.create(eight(index))
    }

    fn spawn_batch(&mut self, count: u32) {
        self.0
            .extend((0..count).map(|index| (A::of(index), B::of(index))));
    }

    #[inline]
    fn despawn(&mut self, entity: Entity) {
        self.0.destroy(entity);
    }

    #[inline]
    fn insert1(&mut self, entity: Entity, index: u32) {
        self.0.insert(entity, (C::of(index),));
    }

    #[inline]
    fn remove1(&mut self, entity: Entity) {
        self.0.delete::<(C,)>(entity);
    }

    #[inline]
    fn insert3(&mut self, entity: Entity, index: u32) {
        self.0
            .insert(entity, (C::of(index), D::of(index), E::of(index)));
    }

    #[inline]
    fn remove3(&mut self, entity: Entity) {
        self.0.delete::<(C, D, E)>(entity);
    }

    fn tag(&mut self, entity: Entity, tag: u32) {
        fn insert<T: Send + Sync + 'static>(world: &mut World, entity: Entity, tag: T) {
            world.register::<T>();
            world.insert(entity, (tag,));
        }
        with_tag!(tag, tag => insert(&mut self.0, entity, tag));
    }

    fn iterate(&mut self) {
        self.0
            .for_each::<(&mut A, &B)>(|(a, b)| advance(&mut a.0, &b.0));
    }

    #[inline]
    fn get(&mut self, entity: Entity) -> f32 {
        self.0.borrow::<A>().get(entity).unwrap().0[0]
    }

    fn entities(&mut self) -> Vec<Entity> {
        self.0.borrow::<A>().entities().to_vec()
    }

    fn read(&mut self, entity: Entity) -> Row {
        macro_rules! read {
            ($($column:ty)*) => { [$(self.0.borrow::<$column>().get(entity).map(|c| c.0)),*] };
        }
        read!(A B C D E F G H)
    }
}
