//! Choosing the layers to spawn and a rule for each object, before anything is spawned.

use crate::model::{self, Look};
use crate::properties::{Properties, Value};
use crate::rules::ObjectRule;
use crate::{Level, LevelLayer, LevelObject, LevelRules};
use pleach::HookResult;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

pub struct PlannedLayer<'a> {
    /// Its index in the level.
    pub index: usize,
    pub layer: &'a model::Layer,
    pub objects: Vec<(&'a model::Object, &'a ObjectRule<'a>)>,
}

/// One error names every class that lacks a rule, and every feature that is not supported.
pub fn plan<'a>(level: &'a Level, rules: &'a LevelRules<'a>) -> HookResult<Vec<PlannedLayer<'a>>> {
    let layers = &level.data.layers;
    let mut referred = HashSet::new();
    let of_objects = layers
        .iter()
        .flat_map(model::Layer::objects)
        .map(|object| &object.properties);
    for properties in of_objects
        .chain(layers.iter().map(|layer| &layer.properties))
        .chain([&level.data.properties])
    {
        note_references(properties, &mut referred);
    }

    let (mut planned, mut is_skipped, mut unknown) = (Vec::new(), Vec::new(), BTreeMap::new());
    for (index, layer) in layers.iter().enumerate() {
        let is_in_skipped = layer.parent.is_some_and(|parent| is_skipped[parent]);
        is_skipped
            .push(is_in_skipped || rules.skips.iter().any(|test| test(&LevelLayer::new(layer))));
        if is_skipped[index] {
            continue;
        }
        let mut objects = Vec::new();
        for object in layer.objects() {
            let needs_none = object.class.is_empty()
                && (!matches!(object.look, Look::Nothing) || referred.contains(&*object.id));
            let rule = rules
                .rule_for(object, layer)
                .or(needs_none.then_some(&ObjectRule::Show));
            match rule.or(rules.otherwise.as_ref()) {
                Some(ObjectRule::Ignore) => {}
                Some(rule) => objects.push((object, rule)),
                None => {
                    let key = (
                        &*object.class,
                        if object.class.is_empty() {
                            &*layer.name
                        } else {
                            ""
                        },
                    );
                    unknown
                        .entry(key)
                        .or_insert((layer, LevelObject::new(level, object)));
                }
            }
        }
        planned.push(PlannedLayer {
            index,
            layer,
            objects,
        });
    }

    let describe =
        |(model::Layer { name, .. }, object): (&model::Layer, LevelObject)| match object.class() {
            "" => format!("{object:?} has no class, and no rule is named after its layer `{name}`"),
            class => format!("the class `{class}` has no rule ({object:?} in layer `{name}`)"),
        };
    let mut faults: Vec<_> = unknown.into_values().map(describe).collect();
    if !faults.is_empty() {
        faults.push("add one to the `LevelRules` with `object`, `show` or `ignore`".into());
    }
    if !rules.allows_unsupported && level.unsupported().next().is_some() {
        faults.extend(level.unsupported().map(String::from));
        faults.push(
            "change that in the editor, or accept it with `LevelRules::allow_unsupported`".into(),
        );
    }
    if !faults.is_empty() {
        bail!("{}", faults.join("; "));
    }
    Ok(planned)
}

fn note_references(properties: &Properties, ids: &mut HashSet<Arc<str>>) {
    fn note(value: &Value, ids: &mut HashSet<Arc<str>>) {
        match value {
            Value::Object { id, .. } => _ = ids.insert(id.clone()),
            Value::List(items) => items.iter().for_each(|item| note(item, ids)),
            Value::Map(members) => note_references(members, ids),
            _ => {}
        }
    }
    properties
        .entries()
        .values()
        .for_each(|value| note(value, ids));
}
