//! From a [`Kit`] or a set of [`Parts`], which are values, to the types that they name.

use super::components::*;
use crate::journal::Id;
use crate::parts::{Extra, KEYS, Kit, Part, Parts, priority_of, value_of};
use crate::tally::Counted;
use pleach::prelude::*;
use pleach::{ComponentSet, Result};

/// A bundle that can be made for an entity from a number.
pub trait Make: Bundle {
    fn make(owner: Id, number: i32) -> Self;
}

macro_rules! make {
    ($($name:ty = |$owner:pat_param, $number:pat_param| $value:expr;)*) => {$(
        impl Make for $name {
            fn make($owner: Id, $number: i32) -> Self {
                $value
            }
        }
    )*};
    (tokens: $($name:ident)*) => {
        make!($($name = |owner, number| {
            let part = Part::$name;
            Self(Token { owner, part, value: value_of(part, number), _counted: Counted::new() })
        };)*);
    };
    (tags: $($name:ident)*) => { make!($($name = |_, _| Self;)*); };
}

type Nothing = ();
type Brood = Children<[(Label, Mover); 2]>;

make!(tokens: Scout Actor Drifter Gate Mover Rank Trailer Valve Watcher);
make!(tags: Batch ByComparison ByRank BySmallRank ByY);
make! {
    Nothing = |_, _| {};
    Label = |owner, _| Self(owner);
    Transform = |_, number| Self::at(0.0, value_of(Part::Transform, number));
    TimeScale = |_, number| Self::new(value_of(Part::TimeScale, number)).unwrap();
    NodeKey = |_, number| Self::new(KEYS[value_of(Part::NodeKey, number) as usize]);
    HitArea = |_, _| Self::everywhere();
    Priority = |_, number| Self(priority_of(number));
    Brood = |owner, number| Self::new([1, 2].map(|child| Make::make(owner + child, number)));
}

impl<A: Make, B: Make> Make for (A, B) {
    fn make(owner: Id, number: i32) -> Self {
        (A::make(owner, number), B::make(owner, number))
    }
}

/// Work that needs a bundle's type.
pub trait WithKit {
    fn run<B: Make>(self) -> Result<()>;
}

/// Work that needs the type of a set of components.
pub trait WithSet {
    fn run<S: ComponentSet>(self) -> Result<()>;
}

macro_rules! nest {
    ($last:ident) => { $last };
    ($first:ident $($rest:ident)+) => { ($first, nest!($($rest)+)) };
}

macro_rules! kits {
    ($([$($part:ident)*] $extra:ident,)*) => {
        pub const KITS: &[Kit] = &[$(Kit { parts: Parts::of(&[$(Part::$part),*]), extra: Extra::$extra }),*];

        pub fn with_kit(kit: Kit, work: impl WithKit) -> Result<()> {
            $(if kit == const { Kit { parts: Parts::of(&[$(Part::$part),*]), extra: Extra::$extra } } {
                return work.run::<nest!($($part)* $extra)>();
            })*
            unreachable!("{kit:?} is not a kit")
        }
    };
}

kits! {
    [] Nothing,
    [Mover] Nothing,
    [Mover Rank Transform] Nothing,
    [Trailer Mover] Priority,
    [Drifter Rank] Nothing,
    [Rank Transform HitArea] Nothing,
    [Actor] Nothing,
    [Transform Actor Rank] Priority,
    [Scout] Nothing,
    [Scout Watcher] Brood,
    [Trailer] Nothing,
    [NodeKey] Nothing,
    [HitArea] Nothing,
    [Watcher] Nothing,
    [Batch] Nothing,
    [ByComparison] Nothing,
    [ByRank] Nothing,
    [BySmallRank] Nothing,
    [ByY] Nothing,
    [TimeScale] Nothing,
    [Gate] Nothing,
    [Valve Mover] Nothing,
}

macro_rules! removals {
    ($([$($part:ident)*])*) => {
        pub const REMOVALS: &[Parts] = &[$(Parts::of(&[$(Part::$part),*])),*];

        pub fn with_set(parts: Parts, work: impl WithSet) -> Result<()> {
            $(if parts == const { Parts::of(&[$(Part::$part),*]) } {
                return work.run::<($($part,)*)>();
            })*
            unreachable!("{parts:?} is not a removal")
        }
    };
}

removals! {
    [TimeScale] [Scout] [Actor] [Batch] [ByComparison] [ByRank] [BySmallRank] [ByY] [Drifter] [Gate]
    [Mover] [Rank] [Trailer] [Valve] [Watcher] [Transform] [Rank Actor] [Mover Scout] [NodeKey] [HitArea]
}
