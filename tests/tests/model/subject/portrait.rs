//! Reading all there is to read of an entity.

use super::components::*;
use crate::journal::{Float, Id, Portrait};
use crate::parts::{Part, Parts};
use pleach::prelude::*;

pub fn id_of(world: &WorldView, entity: Entity) -> Id {
    world
        .get::<Label>(entity)
        .expect("every entity has a label")
        .0
}

/// Whether an entity has a component, and its value if it has one that is not lent.
fn read(world: &WorldView, entity: Entity, id: Id, part: Part) -> (bool, Option<f32>) {
    let token = |token: &Token| {
        assert_eq!((token.owner, token.part), (id, part));
        token.value
    };
    macro_rules! read {
        (tokens: $($token:ident)*, tags: $($tag:ident)*, $($other:ident => $value:expr,)*) => {
            match part {
                $(Part::$token => (world.has::<$token>(entity), world.get::<$token>(entity).ok().map(|it| token(&it.0))),)*
                $(Part::$tag => (world.has::<$tag>(entity), None),)*
                $(Part::$other => (world.has::<$other>(entity), world.get::<$other>(entity).ok().map($value)),)*
            }
        };
    }
    read! {
        tokens: Scout Actor Drifter Gate Mover Rank Trailer Valve Watcher,
        tags: Batch ByComparison ByRank BySmallRank ByY NodeKey HitArea,
        TimeScale => |scale| scale.get(),
        Transform => |transform| transform.position.y,
    }
}

pub fn parts_of(world: &WorldView, entity: Entity) -> Parts {
    let id = world.get::<Label>(entity).map_or(0, |label| label.0);
    let parts = Part::ALL
        .into_iter()
        .filter(|&part| read(world, entity, id, part).0);
    Parts::of(&parts.collect::<Vec<_>>())
}

pub fn portrait(world: &WorldView, entity: Entity) -> Option<Box<Portrait>> {
    let priority = world.priority(entity)?;
    let id = |entity| id_of(world, entity);
    let (mut parts, mut values, own_id) = (Parts::default(), Vec::new(), id(entity));
    for part in Part::ALL {
        if let (true, value) = read(world, entity, own_id, part) {
            parts = parts.plus(Parts::of(&[part]));
            values.extend(value.map(|value| (part, Float(value))));
        }
    }
    let owner = |child, token: &Token| {
        assert_eq!(token.owner, id(child));
        token.owner
    };
    assert_eq!(world.child_count(entity), world.children(entity).count());
    Some(Box::new(Portrait {
        parent: world.parent(entity).map(id),
        children: world.children(entity).map(id).collect(),
        is_mounted: world.is_mounted(entity),
        is_leaving: world.is_leaving(entity),
        is_despawning: world.is_despawning(entity),
        priority,
        switches: [
            world.is_paused(entity),
            world.is_hidden(entity),
            world.is_input_blocked(entity),
            !world.is_ordering_enabled(entity),
        ],
        parts,
        values,
        world_y: Float(world.world_position(entity).unwrap().y),
        watcher_above: world.ancestor_with::<Watcher>(entity).map(id),
        moving_children: world
            .children_with::<Mover>(entity)
            .map(|(child, it)| owner(child, &it.0))
            .collect(),
        ranked_children: world
            .children_with::<Rank>(entity)
            .map(|(child, it)| owner(child, &it.0))
            .collect(),
        valued_children: world
            .children_as::<dyn Valued>(entity)
            .map(|(child, it)| (owner(child, it.token()), it.token().part))
            .collect(),
    }))
}
