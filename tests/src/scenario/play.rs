//! Running a scenario, through the public API and macros alone.

use super::parse::{Call, Command, Hook, Id, Kind, NewNode, Scenario};
use pleach::prelude::*;
use pleach::{Error, Result};
use std::collections::HashMap;

#[derive(Component)]
struct A;
#[derive(Component)]
struct B;
#[derive(Component)]
struct C;

/// The state of a run, as a resource.
#[derive(Default)]
struct Script {
    entities: HashMap<Id, Entity>,
    /// The calls to make in each run of each node's hooks.
    calls: HashMap<(Id, Hook, u64), Vec<Call>>,
    runs: HashMap<(Id, Hook), u64>,
    output: Vec<String>,
}

fn print(ctx: &mut Ctx, line: String) {
    ctx.resource_or_default::<Script>().output.push(line);
}

fn entity(world: &WorldView, id: Id) -> Result<Entity> {
    let entity = world.resource::<Script>()?.entities.get(&id).copied();
    entity.ok_or_else(|| Error::other(format!("a hook uses node {id} before it is created")))
}

/// Makes a call on a `World` or a `Ctx`, which take the same ones. A cycle or a bad scale is refused
/// without output.
macro_rules! make_call {
    ($world:expr, $call:expr) => {
        match match $call {
            Call::Add { parent, node } => {
                $world.attach(entity($world, parent)?, entity($world, node)?)
            }
            Call::Remove(node) => $world.detach(entity($world, node)?),
            Call::Priority(node, priority) => $world.set_priority(entity($world, node)?, priority),
            Call::Pause(node, paused) => $world.set_paused(entity($world, node)?, paused),
            Call::Scale(node, scale) => $world
                .get_mut::<TimeScale>(entity($world, node)?)?
                .set(scale),
        } {
            Err(Error::Cycle { .. } | Error::InvalidNumber { .. }) => Ok(()),
            result => result,
        }
    };
}

/// What every node has, the root included.
#[derive(Component)]
#[component(queries(A, B, C))]
struct Label(Id);

#[behavior]
impl Label {
    #[on]
    fn child_added(&self, event: &ChildAdded, ctx: &mut Ctx) -> Result<()> {
        print(
            ctx,
            format!("child-added {} {}", self.0, ctx.get::<Self>(event.child)?.0),
        );
        Ok(())
    }

    #[on]
    fn child_removed(&self, event: &ChildRemoved, ctx: &mut Ctx) -> Result<()> {
        print(
            ctx,
            format!(
                "child-removed {} {}",
                self.0,
                ctx.get::<Self>(event.child)?.0
            ),
        );
        Ok(())
    }
}

/// What every node but the root has.
#[derive(Component)]
struct Actor;

#[behavior]
impl Actor {
    fn on_mount(&self, label: &Label, ctx: &mut Ctx) -> Result<()> {
        act(ctx, label.0, Hook::Mount, format!("mount {}", label.0))
    }

    fn on_unmount(&self, label: &Label, ctx: &mut Ctx) -> Result<()> {
        act(ctx, label.0, Hook::Remove, format!("remove {}", label.0))
    }

    fn update(&self, dt: f32, label: &Label, ctx: &mut Ctx) -> Result<()> {
        act(
            ctx,
            label.0,
            Hook::Update,
            format!("update {} {dt}", label.0),
        )
    }
}

fn act(ctx: &mut Ctx, id: Id, hook: Hook, line: String) -> Result<()> {
    print(ctx, line);
    let script = ctx.resource_mut::<Script>()?;
    let run = script.runs.entry((id, hook)).or_default();
    *run += 1;
    for call in script.calls.remove(&(id, hook, *run)).unwrap_or_default() {
        make_call!(ctx, call)?;
    }
    Ok(())
}

/// Runs a scenario, and returns its output.
///
/// # Errors
/// If the library reports one, as it does for a tree that is too deep.
pub fn play(scenario: &Scenario) -> Result<Vec<String>> {
    let world = &mut World::new();
    world.insert(world.root(), Label(0))?;
    world.insert_resource(Script {
        entities: HashMap::from([(0, world.root())]),
        ..Script::default()
    });
    for &command in &scenario.commands {
        match command {
            Command::Node(node) => create(world, node, scenario)?,
            Command::Call(call) => make_call!(world, call)?,
            Command::On {
                node,
                hook,
                run,
                call,
            } => {
                world
                    .resource_mut::<Script>()?
                    .calls
                    .entry((node, hook, run))
                    .or_default()
                    .push(call);
            }
            Command::Settle => world.settle()?,
            Command::Tick(dt) => {
                world.settle()?;
                world.update_pass(dt)?;
            }
            Command::Tree => observe(world, |world| {
                Ok(format!("tree {}", tree(world, world.root())?))
            })?,
            Command::Query(parent, kind) => {
                observe(world, |world| query(world, entity(world, parent)?, kind))?
            }
            Command::Hit(x, y) => observe(world, |world| hit(world, Vec2::new(x, y)))?,
        }
    }
    Ok(std::mem::take(&mut world.resource_mut::<Script>()?.output))
}

fn create(world: &mut World, node: NewNode, scenario: &Scenario) -> Result<()> {
    let entity = world.spawn_detached((Label(node.id), Actor, Priority(node.priority)))?;
    match node.kind {
        Kind::A => world.insert(entity, A)?,
        Kind::B => world.insert(entity, B)?,
        Kind::C => world.insert(entity, C)?,
    }
    // A time scale is a component, and a hook can only queue its insertion. A scale that a hook sets
    // must act in the same pass, so a node that is ever scaled has the component from the start.
    let is_scaled = scenario.commands.iter().any(|command| {
        matches!(command, Command::Call(Call::Scale(id, _)) | Command::On { call: Call::Scale(id, _), .. } if *id == node.id)
    });
    if node.scale.is_some() || is_scaled {
        world.insert(entity, TimeScale::new(node.scale.unwrap_or(1.0))?)?;
    }
    if let Some([x, y, width, height]) = node.area.map(|area| area.map(|value| value as f32)) {
        let area = HitArea::rect(width, height).anchor(Anchor::TOP_LEFT);
        world.insert(entity, (Transform::at(x, y), area))?;
    }
    world
        .resource_mut::<Script>()?
        .entities
        .insert(node.id, entity);
    Ok(())
}

fn observe(world: &mut World, look: impl FnOnce(&mut World) -> Result<String>) -> Result<()> {
    let line = look(world)?;
    world.resource_mut::<Script>()?.output.push(line);
    Ok(())
}

fn tree(world: &World, node: Entity) -> Result<String> {
    let id = world.get::<Label>(node)?.0;
    let children = world
        .children(node)
        .map(|child| tree(world, child))
        .collect::<Result<Vec<_>>>()?;
    Ok(if children.is_empty() {
        id.to_string()
    } else {
        format!("{id}({})", children.join(" "))
    })
}

fn query(world: &World, parent: Entity, kind: Kind) -> Result<String> {
    match kind {
        Kind::A => list(
            world,
            "query",
            world.children_with::<A>(parent).map(|(child, _)| child),
        ),
        Kind::B => list(
            world,
            "query",
            world.children_with::<B>(parent).map(|(child, _)| child),
        ),
        Kind::C => list(
            world,
            "query",
            world.children_with::<C>(parent).map(|(child, _)| child),
        ),
    }
}

fn hit(world: &mut World, point: Vec2) -> Result<String> {
    let hits: Vec<Entity> = world.hit_test(point)?.collect();
    list(world, "hit", hits)
}

fn list(world: &World, word: &str, nodes: impl IntoIterator<Item = Entity>) -> Result<String> {
    nodes.into_iter().try_fold(word.to_owned(), |line, node| {
        Ok(format!("{line} {}", world.get::<Label>(node)?.0))
    })
}
