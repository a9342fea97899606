//! Turning a level into nodes.

mod layers;
mod plan;
mod target;
mod tiles;

pub use target::{Boxed, boxed};

use crate::model::{self, Look};
use crate::rules::ObjectRule;
use crate::{Level, LevelLayer, LevelObject, LevelRules};
use plan::PlannedLayer;
use pleach::{Ctx, Entity, HookResult, Name, Opacity, OrFail, Transform, World};
use std::collections::HashMap;
use target::Target;
use tiles::TileSets;

/// Adds [`spawn_level`](Self::spawn_level) to [`World`] and [`Ctx`]. The trait is sealed.
///
/// A helper for both takes `&mut impl SpawnLevel`, which also has every call of [`WorldMut`](pleach::WorldMut).
pub trait SpawnLevel: Target + Sized {
    /// Spawns a level under `parent`, as one node with a child for each layer. Despawn that node to be rid of it.
    ///
    /// In a hook, the nodes have their places and names at once, and what the rules give them once it has returned.
    ///
    /// # Errors
    /// If an object has no rule, a rule fails, the level has something that is [not supported](Level::unsupported),
    /// or as for [`World::spawn`]. The error names the file and the object, and no node of the level is mounted.
    fn spawn_level(
        &mut self,
        parent: Entity,
        level: &Level,
        rules: &LevelRules,
    ) -> HookResult<SpawnedLevel> {
        let spawned = plan::plan(level, rules).and_then(|plan| {
            let node = self.spawn(
                parent,
                (Name::new(level.name().to_owned()), Transform::IDENTITY),
            )?;
            let mut spawned = SpawnedLevel {
                node,
                level: level.clone(),
                layers: Vec::new(),
                objects: Vec::new(),
            };
            let filled = fill(self, &mut spawned, &plan, rules);
            filled
                .map(|()| spawned)
                .inspect_err(|_| _ = self.despawn(node))
        });
        spawned.or_fail(format_args!("cannot spawn {}", level.place()))
    }
}

impl SpawnLevel for World {}
impl SpawnLevel for Ctx<'_> {}

/// The nodes that [`spawn_level`](SpawnLevel::spawn_level) has made.
#[derive(Clone, Debug)]
pub struct SpawnedLevel {
    node: Entity,
    level: Level,
    /// Each with its index in the level.
    layers: Vec<(usize, Entity)>,
    objects: Vec<SpawnedObject>,
}

#[derive(Clone, Debug)]
struct SpawnedObject {
    /// Its id, its name and its class.
    keys: [String; 3],
    node: Entity,
}

impl SpawnedLevel {
    /// Returns the level's node, which has all the others under it.
    pub fn entity(&self) -> Entity {
        self.node
    }

    /// Returns the node of the first layer that has this name or class.
    ///
    /// # Errors
    /// If there is none, or it was skipped.
    pub fn layer(&self, name: &str) -> HookResult<Entity> {
        let found = self
            .layers
            .iter()
            .find(|&&(index, _)| self.level.data.layers[index].is_called(name));
        found
            .map(|&(_, node)| node)
            .or_fail(format_args!("{} has no layer `{name}`", self.level.place()))
    }

    /// Returns the node of the first object that has this [id](LevelObject::id), or else this name, or else this class.
    ///
    /// # Errors
    /// If there is none, or it was left out.
    pub fn object(&self, name: &str) -> HookResult<Entity> {
        let found = (0..3).find_map(|key| {
            self.objects
                .iter()
                .find(|object| !name.is_empty() && object.keys[key] == name)
        });
        found.map(|object| object.node).or_fail(format_args!(
            "{} has no object `{name}`",
            self.level.place()
        ))
    }
}

impl model::Layer {
    fn is_called(&self, name: &str) -> bool {
        self.name == name || !name.is_empty() && self.class == name
    }
}

/// Every node is made before any rule runs, so that objects can refer to one another. Every rule has run before any
/// bundle is inserted, so that a failure leaves nothing queued.
fn fill(
    world: &mut impl Target,
    spawned: &mut SpawnedLevel,
    plan: &[PlannedLayer],
    rules: &LevelRules,
) -> HookResult {
    let level = spawned.level.clone();
    let view = |data| LevelObject::new(&level, data).styled(rules.style);
    let (mut tile_sets, mut bundles) = (TileSets::new(&level, rules), Vec::new());
    let (mut layer_nodes, mut object_nodes) = (HashMap::new(), HashMap::new());
    for &PlannedLayer {
        index,
        layer,
        ref objects,
    } in plan
    {
        let parent = layer
            .parent
            .map_or(spawned.node, |parent| layer_nodes[&parent]);
        let node = layers::spawn(world, parent, layer, &mut tile_sets, &mut bundles);
        let node = node.or_fail(format_args!("layer `{}`", layer.name))?;
        layer_nodes.insert(index, node);
        spawned.layers.push((index, node));
        for &(data, _) in objects {
            let name = [&data.name, &data.class]
                .into_iter()
                .find(|name| !name.is_empty());
            let name = name.map_or_else(|| format!("object {}", data.id), ToString::to_string);
            let node = world.spawn(node, (Name::new(name), view(data).transform()))?;
            if !data.is_visible {
                world.set_hidden(node, true)?;
            }
            if data.opacity != 1.0 {
                bundles.push((node, boxed(Opacity(data.opacity))));
            }
            object_nodes.entry(data.id.clone()).or_insert(node);
            spawned.objects.push(SpawnedObject {
                keys: [&*data.id, &data.name, &data.class].map(String::from),
                node,
            });
        }
    }

    let known = level.clone();
    let find = move |id: &str| match (object_nodes.get(id), known.object(id)) {
        (Some(&node), _) => Ok(node),
        (None, Some(object)) => Err(format!(
            "it refers to {object:?}, which the rules leave out"
        )),
        (None, None) => Err(format!(
            "this level has no object {id}; if another level has it, read it as an `ObjectRef`"
        )),
    };
    Entity::resolving(find, || -> HookResult {
        let mut nodes = spawned.objects.iter().map(|object| object.node);
        for (PlannedLayer { layer, objects, .. }, &(_, node)) in plan.iter().zip(&spawned.layers) {
            for (_, make) in rules
                .layers
                .iter()
                .filter(|(name, _)| layer.is_called(name))
            {
                bundles.push((
                    node,
                    make(&LevelLayer::new(layer))
                        .or_fail(format_args!("layer `{}`", layer.name))?,
                ));
            }
            for (&(data, rule), node) in objects.iter().zip(&mut nodes) {
                let object = view(data);
                let bundle = match rule {
                    ObjectRule::Make(make) => make(&object),
                    _ => shown(&object, &data.look),
                };
                bundles.push((
                    node,
                    bundle.or_fail(format_args!(
                        "layer `{}`: {} {object:?}",
                        layer.name,
                        or_plain(data)
                    ))?,
                ));
            }
        }
        Ok(())
    })?;
    bundles
        .into_iter()
        .try_for_each(|(node, bundle)| Ok(world.insert_boxed(node, bundle)?))
}

fn or_plain(object: &model::Object) -> &str {
    if object.class.is_empty() {
        "plain"
    } else {
        &object.class
    }
}

fn shown(object: &LevelObject, look: &Look) -> HookResult<Boxed> {
    Ok(match look {
        Look::Nothing => boxed(()),
        Look::Text(_) => boxed(object.text()?),
        Look::Picture {
            animation: Some(_), ..
        } => boxed((object.sprite()?, object.animation()?)),
        Look::Picture { .. } | Look::Unsupported(_) => boxed(object.sprite()?),
    })
}
