//! What a `ChangeTracker` lists.

use pleach::{ChangeTracker, Result, prelude::*};

#[derive(Component)]
#[component(tracked)]
struct Shelf(u32);

#[derive(Component)]
struct Dust(u32);

#[derive(Component)]
struct Restock;

#[behavior]
impl Restock {
    fn update(&self, shelf: &mut Shelf) {
        shelf.0 += 1;
    }
}

/// Enough shelves that a write to one does not stand for its whole table.
fn shop() -> Result<(World, ChangeTracker, Entity)> {
    let mut world = World::new();
    let shelf = || {
        (
            Shelf(0),
            Dust(0),
            Text::new("Jam"),
            Transform::IDENTITY,
            children![Dust(0), Dust(1)],
        )
    };
    let first = world.spawn(world.root(), shelf())?;
    world.spawn_batch(world.root(), (0..20).map(|_| shelf()))?;
    world.update(0.1)?;
    let mut tracker = ChangeTracker::new::<Shelf>(&mut world);
    assert_eq!(tracker.read(&mut world).len(), 21);
    Ok((world, tracker, first))
}

#[test]
fn each_kind_of_change_is_listed_once_however_many_frames_have_passed() -> Result<()> {
    let child = |world: &World, shelf| world.children(shelf).last().unwrap();
    type Change<'a> = &'a dyn Fn(&mut World, Entity) -> Result<()>;
    let changes: [(Change<'_>, bool); 10] = [
        (
            &|world, shelf| world.get_mut::<Shelf>(shelf).map(|shelf| shelf.0 = 1),
            true,
        ),
        (
            &|world, shelf| world.get_mut::<Text>(shelf).map(|text| text.set("Tea")),
            true,
        ),
        (&|world, shelf| world.set_hidden(shelf, true), true),
        (&|world, shelf| world.remove::<Dust>(shelf).map(drop), true),
        (&|world, shelf| world.spawn(shelf, ()).map(drop), true),
        (
            &|world, shelf| world.send_to_back(child(world, shelf)),
            true,
        ),
        (
            &|world, shelf| world.set_hidden(child(world, shelf), true),
            true,
        ),
        (
            &|world, shelf| world.get_mut::<Dust>(shelf).map(|dust| dust.0 = 1),
            false,
        ),
        (
            &|world, shelf| {
                world
                    .get_mut::<Transform>(shelf)
                    .map(|place| place.rotation = 1.0)
            },
            false,
        ),
        (
            &|world, shelf| world.set_hidden(shelf, true).and(world.detach(shelf)),
            false,
        ),
    ];
    for (index, (change, is_listed)) in changes.into_iter().enumerate() {
        let (mut world, mut tracker, shelf) = shop()?;
        change(&mut world, shelf)?;
        (0..3).try_for_each(|_| world.update(0.1))?;
        assert_eq!(
            tracker.read(&mut world),
            Vec::from_iter(is_listed.then_some(shelf)),
            "change {index}"
        );
        assert_eq!(tracker.read(&mut world), [], "change {index}");
    }
    Ok(())
}

#[test]
fn two_trackers_both_see_what_a_hook_writes() -> Result<()> {
    let (mut world, mut first, shelf) = shop()?;
    let mut second = ChangeTracker::new::<Restock>(&mut world);
    world.insert(shelf, Restock)?;
    for _ in 0..3 {
        world.update(0.1)?;
        assert_eq!(
            [first.read(&mut world), second.read(&mut world)],
            [[shelf]; 2]
        );
    }
    Ok(())
}

#[test]
fn a_tracker_starts_afresh_in_another_world() -> Result<()> {
    let ((mut old, mut tracker, shelf), (mut new, ..)) = (shop()?, shop()?);
    assert_eq!(tracker.read(&mut new).len(), 21);
    old.set_hidden(shelf, true)?;
    old.update(0.1)?;
    assert_eq!(tracker.read(&mut new), []);
    Ok(())
}

#[custom_traversal]
#[derive(Component)]
#[component(tracked)]
struct Shutter(fn(&mut Subtree<Self>));

#[behavior]
impl Shutter {
    fn update_subtree(subtree: &mut Subtree<Self>, _dt: f32) {
        (subtree.get().0)(subtree);
    }
}

#[test]
fn a_traversal_that_borrows_its_component_mutably_is_listed() -> Result<()> {
    for (shutter, is_listed) in [
        (Shutter(|subtree| _ = subtree.get_mut()), true),
        (Shutter(|subtree| subtree.with_ctx(|_, _| {})), true),
        (Shutter(|subtree| _ = subtree.get()), false),
    ] {
        let mut world = World::new();
        let node = world.spawn(world.root(), shutter)?;
        world.update(0.1)?;
        let mut tracker = ChangeTracker::new::<Shutter>(&mut world);
        tracker.read(&mut world);
        world.update(0.1)?;
        assert_eq!(tracker.read(&mut world).contains(&node), is_listed);
    }
    Ok(())
}
