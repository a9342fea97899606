//! The custom properties of levels, layers, tiles and objects, and reading them with serde.

use pleach::glam::Vec2;
use pleach::{Color, HookResult};
use serde::de::value::{Error, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Error as _, IntoDeserializer, Visitor};
use serde::{Deserialize, Deserializer, Serialize, forward_to_deserialize_any};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A property that refers to an object, which may be in another level.
///
/// Read such a property as an [`Entity`](pleach::Entity) if the object is always in the same level.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ObjectRef {
    /// The [name](crate::Level::name) of the level that has the object.
    pub level: String,
    /// The object's [id](crate::LevelObject::id).
    pub id: String,
}

/// Clones are cheap, since many objects can inherit the same values from a tile or a template.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A property that is not set.
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Arc<str>),
    /// The text is as the file has it, where Tiled puts the alpha first.
    Color(Color, Arc<str>),
    Point(Vec2),
    Object {
        level: Arc<str>,
        id: Arc<str>,
    },
    List(Arc<[Value]>),
    Map(Properties),
}

impl From<&serde_json::Number> for Value {
    fn from(number: &serde_json::Number) -> Self {
        number
            .as_i64()
            .map(Self::Int)
            .or(number.as_f64().map(Self::Float))
            .unwrap_or(Self::Null)
    }
}

/// Values by name. They are the object's own, over those that it inherits.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(Vec<Arc<BTreeMap<String, Value>>>);

impl FromIterator<(String, Value)> for Properties {
    fn from_iter<I: IntoIterator<Item = (String, Value)>>(entries: I) -> Self {
        let entries: BTreeMap<_, _> = entries.into_iter().collect();
        Self(if entries.is_empty() {
            Vec::new()
        } else {
            vec![Arc::new(entries)]
        })
    }
}

impl Properties {
    /// Adds the values of a template or a tile, for the names that these lack.
    pub fn inherit(&mut self, base: &Self) {
        self.0.extend_from_slice(&base.0);
    }

    /// A class's members are inherited one by one.
    pub fn entries(&self) -> BTreeMap<&str, Value> {
        let mut entries = BTreeMap::<&str, Value>::new();
        for (name, value) in self.0.iter().flat_map(|layer| layer.iter()) {
            match (entries.get_mut(name.as_str()), value) {
                (Some(Value::Map(own)), Value::Map(base)) => own.inherit(base),
                (Some(_), _) => {}
                (None, _) => _ = entries.insert(name, value.clone()),
            }
        }
        entries
    }

    pub fn get(&self, name: &str) -> Option<Value> {
        let mut entries = self.entries();
        let name = best_match(name, entries.keys().copied())?;
        entries.remove(name)
    }

    pub fn read<T: DeserializeOwned>(&self) -> HookResult<T> {
        Ok(T::deserialize(Value::Map(self.clone()))?)
    }

    pub fn read_one<T: DeserializeOwned>(&self, name: &str) -> HookResult<T> {
        match self.get(name) {
            Some(value) => Ok(T::deserialize(value).map_err(|error| within(name, &error))?),
            None => match T::deserialize(Value::Null) {
                Ok(none) => Ok(none),
                Err(_) => bail!("it has no property `{name}`"),
            },
        }
    }
}

/// Finds a name as it is written, or else in another style: `maxSpeed` and `Max speed` match `max_speed`.
fn best_match<'a>(name: &str, mut known: impl Iterator<Item = &'a str> + Clone) -> Option<&'a str> {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars()
            .filter(|letter| !matches!(letter, '_' | '-' | ' '))
            .flat_map(char::to_lowercase)
    }
    (known.clone().find(|&other| other == name))
        .or_else(|| known.find(|other| letters(other).eq(letters(name))))
}

fn within(name: &str, error: &Error) -> Error {
    Error::custom(format_args!("property `{name}`: {error}"))
}

impl IntoDeserializer<'_, Error> for Value {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Value {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Self::Null => visitor.visit_unit(),
            Self::Bool(value) => visitor.visit_bool(value),
            Self::Int(value) => visitor.visit_i64(value),
            Self::Float(value) => visitor.visit_f64(value),
            Self::Text(text) | Self::Object { id: text, .. } => visitor.visit_str(&text),
            Self::Color(color, _) => {
                visitor.visit_string(format!("#{:08x}", u32::from_be_bytes(color.to_rgba8())))
            }
            Self::Point(point) => {
                SeqDeserializer::new(point.to_array().into_iter()).deserialize_any(visitor)
            }
            Self::List(items) => {
                SeqDeserializer::new(items.iter().cloned()).deserialize_any(visitor)
            }
            Self::Map(members) => visitor.visit_map(Members::new(&members, &[])),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Self::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Self::Color(_, text) => visitor.visit_str(&text),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    /// Tiled writes an enum that allows several values as one text, with commas.
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Self::Text(text) => {
                let items = text
                    .split_terminator(',')
                    .map(|item| Self::Text(item.trim().into()));
                SeqDeserializer::new(items).deserialize_any(visitor)
            }
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    /// A class with the members `x` and `y` is how Tiled has a vector.
    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self {
            Self::Map(members)
                if length == 2
                    && members
                        .entries()
                        .keys()
                        .all(|name| matches!(*name, "x" | "y")) =>
            {
                let parts = ["x", "y"].map(|name| members.get(name).unwrap_or(Self::Int(0)));
                SeqDeserializer::new(parts.into_iter()).deserialize_any(visitor)
            }
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self {
            Self::Map(members) => visitor.visit_map(Members::new(&members, fields)),
            Self::Object { level, id } => {
                MapDeserializer::new([("level", &*level), ("id", &*id)].into_iter())
                    .deserialize_any(visitor)
            }
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self {
            Self::Text(name) => {
                let name = best_match(&name, variants.iter().copied()).unwrap_or(&name);
                visitor.visit_enum(name.into_deserializer())
            }
            Self::Int(index @ 0..=0xffff) => visitor.visit_enum((index as u32).into_deserializer()),
            _ => self.deserialize_any(visitor),
        }
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char bytes byte_buf unit tuple map identifier ignored_any
    }
}

/// Gives serde the properties that are set, and puts the name of one into its errors.
struct Members<'a> {
    /// Each has its name in the file, and the name of the field that it fills.
    entries: std::vec::IntoIter<(&'a str, &'a str, Value)>,
    current: Option<(&'a str, Value)>,
}

impl<'a> Members<'a> {
    fn new(properties: &'a Properties, fields: &'static [&'static str]) -> Self {
        let entries = properties.entries();
        let field = |name| {
            let found = best_match(name, fields.iter().copied());
            found
                .filter(|field| !entries.contains_key(field))
                .unwrap_or(name)
        };
        let set = entries.iter().filter(|(_, value)| **value != Value::Null);
        let entries: Vec<_> = set
            .map(|(&name, value)| (name, field(name), value.clone()))
            .collect();
        Self {
            entries: entries.into_iter(),
            current: None,
        }
    }
}

impl<'de> de::MapAccess<'de> for Members<'_> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Error> {
        let Some((name, field, value)) = self.entries.next() else {
            return Ok(None);
        };
        self.current = Some((name, value));
        seed.deserialize(field.into_deserializer()).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Error> {
        let (name, value) = (self.current.take())
            .ok_or_else(|| Error::custom("a value was read before its name"))?;
        seed.deserialize(value)
            .map_err(|error| within(name, &error))
    }
}
