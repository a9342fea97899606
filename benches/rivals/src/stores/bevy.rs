use bevy_ecs::prelude::{DetectChangesMut, Entity, QueryState, With, World};
use pleach_harness::scripts::tables::{Job, Row, Store, advance};

use super::*;

/// bevy_ecs, with cached queries and without change detection.
pub struct Bevy {
    world: World,
    pairs: QueryState<(&'static mut A, &'static B)>,
    firsts: QueryState<&'static A>,
}

impl Store for Bevy {
    type Handle = Entity;

    fn new(_: Job) -> Self {
        let mut world = World::new();
        Self {
            pairs: world.query(),
            firsts: world.query(),
            world,
        }
    }

    #[inline]
    fn spawn1(&mut self, index: u32) -> Entity {
        self.world.spawn(A::of(index)).id()
    }

    #[inline]
    fn spawn2(&mut self, index: u32) -> Entity {
        self.world.spawn((A::of(index), B::of(index))).id()
    }

    #[inline]
    fn spawn8(&mut self, index: u32) -> Entity {
        self.world.spawn(eight(index)).id()
    }

    fn spawn_batch(&mut self, count: u32) {
        self.world
            .spawn_batch((0..count).map(|index| (A::of(index), B::of(index))));
    }

    #[inline]
    fn despawn(&mut self, entity: Entity) {
        self.world.despawn(entity);
    }

    #[inline]
    fn insert1(&mut self, entity: Entity, index: u32) {
        self.world.entity_mut(entity).insert(C::of(index));
    }

    #[inline]
    fn remove1(&mut self, entity: Entity) {
        self.world.entity_mut(entity).remove::<C>();
    }

    #[inline]
    fn insert3(&mut self, entity: Entity, index: u32) {
        self.world
            .entity_mut(entity)
            .insert((C::of(index), D::of(index), E::of(index)));
    }

    #[inline]
    fn remove3(&mut self, entity: Entity) {
        self.world.entity_mut(entity).remove::<(C, D, E)>();
    }

    fn tag(&mut self, entity: Entity, tag: u32) {
        with_tag!(tag, tag => { self.world.entity_mut(entity).insert(tag); });
    }

    fn iterate(&mut self) {
        let rows = self.pairs.iter_mut(&mut self.world);
        rows.for_each(|(mut a, b)| advance(&mut a.bypass_change_detection().0, &b.0));
    }

    #[inline]
    fn get(&mut self, entity: Entity) -> f32 {
        self.firsts.get(&self.world, entity).unwrap().0[0]
    }

    fn entities(&mut self) -> Vec<Entity> {
        self.world
            .query_filtered::<Entity, With<A>>()
            .iter(&self.world)
            .collect()
    }

    fn read(&mut self, entity: Entity) -> Row {
        macro_rules! read {
            ($($column:ty)*) => { [$(self.world.get::<$column>(entity).map(|c| c.0)),*] };
        }
        read!(A B C D E F G H)
    }
}
