//! Components of odd sizes and alignments, which check their own bytes and addresses.

use pleach::ComponentSet;
use pleach::prelude::*;
use std::any::type_name;
use std::cell::RefCell;
use std::collections::BTreeMap;

/// A component's type name.
pub type TypeName = &'static str;

/// An entity's components, each with the byte that its own bytes follow from. It is 0 for a
/// component of no size.
pub type Row = BTreeMap<TypeName, u8>;

thread_local! {
    static ALIVE: RefCell<BTreeMap<(TypeName, u8), isize>> = RefCell::default();
}

/// How many values there are that have a `Drop`, by type and stamp.
pub fn alive() -> BTreeMap<(TypeName, u8), isize> {
    ALIVE.with_borrow_mut(|alive| {
        alive.retain(|_, count| *count != 0);
        alive.clone()
    })
}

fn count(name: TypeName, stamp: u8, change: isize) {
    ALIVE.with_borrow_mut(|alive| *alive.entry((name, stamp)).or_default() += change);
}

pub fn has_drop(name: TypeName) -> bool {
    name.contains("Owning")
}

/// One component type.
pub trait Blob: Component + Group {
    fn stamp(&self) -> u8;
}

/// A component, or a tuple of them.
pub trait Group: Bundle + ComponentSet {
    fn new(stamp: u8) -> Self;
    fn list(&self, into: &mut Vec<(TypeName, u8)>);

    fn listed(&self) -> Vec<(TypeName, u8)> {
        let mut list = Vec::new();
        self.list(&mut list);
        list
    }
}

/// `N` bytes with the alignment of `A`, and no `Drop`.
#[derive(Component)]
#[repr(C)]
pub struct Plain<A: 'static, const N: usize>([A; 0], [u8; N]);

impl<A, const N: usize> Blob for Plain<A, N> {
    fn stamp(&self) -> u8 {
        assert!(
            std::ptr::from_ref(self).is_aligned(),
            "{}",
            type_name::<Self>()
        );
        let stamp = self.1.first().copied().unwrap_or(0);
        assert_eq!(self.1, Self::new(stamp).1, "a value is torn");
        stamp
    }
}

impl<A, const N: usize> Group for Plain<A, N> {
    fn new(stamp: u8) -> Self {
        Self(
            [],
            std::array::from_fn(|index| {
                stamp
                    .wrapping_add(index as u8)
                    .wrapping_mul(index as u8 | 1)
            }),
        )
    }

    fn list(&self, into: &mut Vec<(TypeName, u8)>) {
        into.push((type_name::<Self>(), self.stamp()));
    }
}

/// The same with a `Drop`, which is counted.
#[derive(Component)]
pub struct Owning<A: 'static, const N: usize>(Plain<A, N>);

impl<A, const N: usize> Blob for Owning<A, N> {
    fn stamp(&self) -> u8 {
        self.0.stamp()
    }
}

impl<A, const N: usize> Group for Owning<A, N> {
    fn new(stamp: u8) -> Self {
        let value = Self(Plain::new(stamp));
        count(type_name::<Self>(), value.stamp(), 1);
        value
    }

    fn list(&self, into: &mut Vec<(TypeName, u8)>) {
        into.push((type_name::<Self>(), self.stamp()));
    }
}

impl<A, const N: usize> Drop for Owning<A, N> {
    fn drop(&mut self) {
        count(type_name::<Self>(), self.stamp(), -1);
    }
}

/// What [`Needy`] requires.
pub type Needed = Owning<u16, 6>;

/// Brings a [`Needed`] with a stamp of 7 to an entity that has none.
#[derive(Component)]
#[component(requires(Needed = Needed::new(7)))]
pub struct Needy(u8);

impl Blob for Needy {
    fn stamp(&self) -> u8 {
        self.0
    }
}

impl Group for Needy {
    fn new(stamp: u8) -> Self {
        Self(stamp)
    }

    fn list(&self, into: &mut Vec<(TypeName, u8)>) {
        into.push((type_name::<Self>(), self.0));
    }
}

impl<A: Group, B: Group> Group for (A, B) {
    fn new(stamp: u8) -> Self {
        (A::new(stamp), B::new(stamp.wrapping_add(85)))
    }

    fn list(&self, into: &mut Vec<(TypeName, u8)>) {
        self.0.list(into);
        self.1.list(into);
    }
}

#[repr(align(64))]
pub struct Line;

#[repr(align(4096))]
pub struct Page;

pub type Tag = Plain<u8, 0>;
pub type WideTag = Plain<Line, 0>;
pub type OwningTag = Owning<Page, 0>;
pub type B1 = Plain<u8, 1>;
pub type B2 = Owning<u8, 2>;
pub type B3 = Plain<u8, 3>;
pub type B4 = Plain<u32, 4>;
pub type B7 = Owning<u8, 7>;
pub type B8 = Plain<u8, 8>;
pub type B12 = Plain<u32, 12>;
pub type B16 = Owning<u128, 16>;
pub type B17 = Plain<u8, 17>;
pub type B24 = Plain<u64, 24>;
pub type B32 = Plain<u64, 32>;
pub type B33 = Owning<u8, 33>;
pub type B64 = Plain<Line, 64>;
pub type B131 = Plain<u8, 131>;
pub type B4096 = Owning<Page, 5>;
