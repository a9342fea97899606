//! A world whose nodes write down the collision events that they get.

use std::ops::{Deref, DerefMut};

use pleach::Contact;
use pleach::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Heard {
    /// The listener, and the other owner.
    Start(Entity, Entity),
    End(Entity, Entity),
}

#[derive(Default)]
pub struct Log {
    pub heard: Vec<Heard>,
    pub starts: Vec<CollisionStart>,
    pub stays: Vec<CollisionStay>,
}

type Reaction = Box<dyn Fn(&CollisionStart, &mut Ctx)>;

/// Logs its node's events, and may react to a start.
#[derive(Component, Default)]
pub struct Ear(Option<Reaction>);

impl Ear {
    pub fn reacting(reaction: impl Fn(&CollisionStart, &mut Ctx) + 'static) -> Self {
        Self(Some(Box::new(reaction)))
    }
}

#[behavior]
impl Ear {
    #[on]
    fn start(&self, event: &CollisionStart, node: Entity, ctx: &mut Ctx) {
        let log = ctx.resource_or_default::<Log>();
        log.heard.push(Heard::Start(node, event.other));
        log.starts.push(*event);
        if let Some(reaction) = &self.0 {
            reaction(event, ctx);
        }
    }

    #[on]
    fn stay(&self, event: &CollisionStay, ctx: &mut Ctx) {
        ctx.resource_or_default::<Log>().stays.push(*event);
    }

    #[on]
    fn end(&self, event: &CollisionEnd, node: Entity, ctx: &mut Ctx) {
        let log = ctx.resource_or_default::<Log>();
        log.heard.push(Heard::End(node, event.other));
    }
}

pub fn square(side: f32) -> Hitbox {
    Hitbox::rect(side, side).unwrap()
}

#[derive(Default)]
pub struct Stage(World);

impl Stage {
    /// Spawns a listening node under the root.
    pub fn add(&mut self, x: f32, y: f32, hitbox: Hitbox) -> Entity {
        self.add_with(Ear::default(), x, y, hitbox)
    }

    pub fn add_with(&mut self, ear: impl Bundle, x: f32, y: f32, hitbox: Hitbox) -> Entity {
        let root = self.root();
        self.spawn(root, (ear, Transform::at(x, y), hitbox))
            .unwrap()
    }

    pub fn put(&mut self, node: Entity, x: f32, y: f32) {
        self.get_mut::<Transform>(node).unwrap().position = Vec2::new(x, y);
    }

    pub fn hitbox(&mut self, node: Entity) -> &mut Hitbox {
        self.get_mut(node).unwrap()
    }

    pub fn take_log(&mut self) -> Log {
        std::mem::take(self.resource_or_default())
    }

    /// Runs a frame, and returns all that was logged since the last.
    pub fn logged_frame(&mut self) -> Log {
        self.update(1.0).unwrap();
        self.take_log()
    }

    pub fn frame(&mut self) -> Vec<Heard> {
        self.logged_frame().heard
    }

    /// Runs a frame, and returns the contact of its first start.
    pub fn first_contact(&mut self) -> Contact {
        self.logged_frame().starts[0].contact
    }
}

impl Deref for Stage {
    type Target = World;

    fn deref(&self) -> &World {
        &self.0
    }
}

impl DerefMut for Stage {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.0
    }
}

pub fn starts(a: Entity, b: Entity) -> [Heard; 2] {
    [Heard::Start(a, b), Heard::Start(b, a)]
}

pub fn ends(a: Entity, b: Entity) -> [Heard; 2] {
    [Heard::End(a, b), Heard::End(b, a)]
}
