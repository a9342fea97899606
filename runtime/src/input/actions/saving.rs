//! Saving and loading bindings.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, Deserializer, MapAccess};
use serde::{Serialize, Serializer};

use super::{ActionSet, Binding, Bindings};
use crate::base::{Error, Result, ron_file};
use crate::input::GamepadButton;
use crate::input::names::same_name;

/// # Saving
///
/// These need the feature `serde`, with which `Bindings` can also be a field of your own settings.
impl<A: ActionSet> Bindings<A> {
    /// Writes RON, with a line for each action whose bindings are not its defaults. So the others follow the
    /// defaults of whichever version of the game loads it.
    pub fn save_to_string(&self) -> String {
        ron_file::to_string(self).expect("a map of strings can be written")
    }

    /// Reads what [`save_to_string`](Self::save_to_string) wrote. Case and spaces in names do not matter.
    ///
    /// # Errors
    /// If the text is not such RON, or names an action twice, or an action or a binding that does not exist.
    pub fn load_from_str(text: &str) -> Result<Self> {
        ron_file::from_str(text)
            .map_err(|cause| Error::other(format!("cannot load the bindings: {cause}")))
    }
}

/// A map from the name of each action that has been changed to the names of its bindings.
impl<A: ActionSet> Serialize for Bindings<A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let changed =
            (A::ALL.iter()).filter(|&&action| self.of(action) != action.default_bindings());
        // Some formats need the length first.
        let entries: Vec<_> = changed
            .map(|&action| (action.name(), self.of(action)))
            .collect();
        serializer.collect_map(entries)
    }
}

impl<'de, A: ActionSet> Deserialize<'de> for Bindings<A> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Visitor(PhantomData))
    }
}

struct Visitor<A>(PhantomData<A>);

impl<'de, A: ActionSet> de::Visitor<'de> for Visitor<A> {
    type Value = Bindings<A>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from actions to lists of keys and buttons")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Bindings<A>, M::Error> {
        let (mut bindings, mut is_read) = (Bindings::default(), vec![false; A::ALL.len()]);
        while let Some(name) = map.next_key::<String>()? {
            let action: A = action_named(&name)?;
            if std::mem::replace(&mut is_read[action.__index()], true) {
                return Err(de::Error::custom(format_args!(
                    "`{name}` is listed twice; put its bindings in one list"
                )));
            }
            bindings.set(action, map.next_value::<Vec<Binding>>()?);
        }
        Ok(bindings)
    }
}

fn action_named<A: ActionSet, E: de::Error>(name: &str) -> Result<A, E> {
    let mut actions = A::ALL.iter().copied();
    actions
        .find(|action| same_name(name, action.name()))
        .ok_or_else(|| {
            let names: Vec<_> = A::ALL.iter().map(|action| action.name()).collect();
            E::custom(format_args!(
                "`{name}` is not an action; they are {}",
                names.join(", ")
            ))
        })
}

/// For `#[serde(with)]`: an action as its name, so that its enum need not derive anything.
pub(crate) mod action_name {
    use super::{ActionSet, Deserialize, Deserializer, Serializer, action_named};

    pub fn serialize<A: ActionSet, S: Serializer>(
        action: &A,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(action.name())
    }

    pub fn deserialize<'de, A: ActionSet, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<A, D::Error> {
        action_named(&String::deserialize(deserializer)?)
    }

    /// The same for an `Option`.
    pub mod optional {
        use super::super::Serialize;
        use super::{ActionSet, Deserialize, Deserializer, Serializer, action_named};

        pub fn serialize<A: ActionSet, S: Serializer>(
            action: &Option<A>,
            serializer: S,
        ) -> Result<S::Ok, S::Error> {
            action.map(A::name).serialize(serializer)
        }

        pub fn deserialize<'de, A: ActionSet, D: Deserializer<'de>>(
            deserializer: D,
        ) -> Result<Option<A>, D::Error> {
            let name = Option::<String>::deserialize(deserializer)?;
            name.map(|name| action_named(&name)).transpose()
        }
    }
}

macro_rules! by_name {
    ($($type:ty),*) => {$(
        /// It is its name, in every format.
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
            }
        }
    )*};
}
by_name!(Binding, GamepadButton);
