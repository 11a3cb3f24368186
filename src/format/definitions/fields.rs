//! The fields of a definitions file. schema/definitions.schema.json describes the same ones.

use serde::Deserialize;
use serde::de::{Deserializer, Error as _, IgnoredAny};
use serde_json::value::RawValue;
use smol_str::SmolStr;

use crate::format::scalars::{Float, Integer};
use crate::stores::{
    AttributeDefinition, Bound, ConsumptionSettings, QuantityDefinition, ResourceDefinition, Smoothing,
};

/// Here and below, `null` is the same as leaving a field out. Each entry is read by itself, as are its own `fields`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "an object of definitions")]
pub(super) struct Fields<'a> {
    #[serde(rename = "$schema")]
    _schema: Option<IgnoredAny>,
    pub game_version: Option<Integer>,
    #[serde(borrow)]
    pub quantities: Option<Vec<&'a RawValue>>,
    pub attributes: Option<Vec<&'a RawValue>>,
    pub resources: Option<Vec<&'a RawValue>>,
    pub effects: Option<Vec<&'a RawValue>>,
    pub flags: Option<Vec<&'a RawValue>>,
    pub declared_flags_only: Option<bool>,
    pub consumption: Option<&'a RawValue>,
    pub flag_renames: Option<Vec<&'a RawValue>>,
    pub entity_renames: Option<Vec<&'a RawValue>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Quantity {
    id: String,
    initial: Option<Integer>,
    min: Option<Integer>,
    max: Option<Integer>,
    display_name: Option<String>,
    description: Option<String>,
    category: Option<String>,
    icon: Option<String>,
    former_ids: Option<Vec<String>>,
    #[serde(rename = "fields")]
    _fields: Option<IgnoredAny>,
}

impl From<Quantity> for QuantityDefinition {
    fn from(fields: Quantity) -> Self {
        Self {
            id: fields.id.into(),
            initial: fields.initial.unwrap_or_default().0,
            min: fields.min.map(|min| min.0),
            max: fields.max.map(|max| max.0),
            display_name: text(fields.display_name),
            description: text(fields.description),
            category: text(fields.category),
            icon: text(fields.icon),
            former_ids: ids(fields.former_ids),
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Attribute {
    id: String,
    default: Option<Float>,
    #[serde(default, deserialize_with = "bound")]
    min: Bound,
    #[serde(default, deserialize_with = "bound")]
    max: Bound,
    display_name: Option<String>,
    description: Option<String>,
    former_ids: Option<Vec<String>>,
    #[serde(rename = "fields")]
    _fields: Option<IgnoredAny>,
}

impl From<Attribute> for AttributeDefinition {
    fn from(fields: Attribute) -> Self {
        Self {
            id: fields.id.into(),
            default: fields.default.unwrap_or_default().0,
            min: fields.min,
            max: fields.max,
            display_name: text(fields.display_name),
            description: text(fields.description),
            former_ids: ids(fields.former_ids),
        }
    }
}

fn bound<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Bound, D::Error> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Reference {
        attribute: String,
    }
    let Some(raw) = Option::<&RawValue>::deserialize(deserializer)? else { return Ok(Bound::None) };
    let fixed = Float::parse(raw).map(|limit| Bound::Fixed(limit.0));
    fixed.or_else(|_| Reference::deserialize(raw).map(|other| Bound::Attribute(other.attribute.into()))).map_err(|_| {
        D::Error::custom(format_args!(r#"the bound {:.64} is neither a number nor {{"attribute": "id"}}"#, raw.get()))
    })
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Resource {
    id: String,
    former_ids: Option<Vec<String>>,
    #[serde(rename = "fields")]
    _fields: Option<IgnoredAny>,
}

impl From<Resource> for ResourceDefinition {
    fn from(fields: Resource) -> Self {
        Self { id: fields.id.into(), former_ids: ids(fields.former_ids) }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Settings {
    rule: Option<Rule>,
    ticks_per_day: Option<Integer<u32>>,
    updates_per_day: Option<Integer<u32>>,
    blend: Option<Float>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Rule {
    Accurate,
    Classic,
}

impl Settings {
    /// What the file leaves out stays as it is.
    pub fn over(self, present: ConsumptionSettings) -> ConsumptionSettings {
        ConsumptionSettings {
            rule: match self.rule {
                Some(Rule::Accurate) => Smoothing::Accurate,
                Some(Rule::Classic) => Smoothing::Classic,
                None => present.rule,
            },
            ticks_per_day: self.ticks_per_day.map_or(present.ticks_per_day, |ticks| ticks.0),
            updates_per_day: self.updates_per_day.map_or(present.updates_per_day, |updates| updates.0),
            blend: self.blend.map_or(present.blend, |blend| blend.0),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rename {
    pub from: String,
    pub to: String,
}

pub(super) fn text(field: Option<String>) -> SmolStr {
    field.unwrap_or_default().into()
}

pub(super) fn ids(field: Option<Vec<String>>) -> Vec<SmolStr> {
    field.into_iter().flatten().map(SmolStr::from).collect()
}
