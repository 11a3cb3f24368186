//! The fields of an effect in a definitions file.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::fields::{ids, text};
use crate::base::{Error, Result, error};
use crate::format::scalars::{Float, Integer};
use crate::stores::{Effect, EffectAdd, EffectDefinition, EffectModifier};

/// Its numbers are parsed only once its id is known, so that an error can name it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct EffectFields {
    id: String,
    duration: Option<Box<RawValue>>,
    every: Option<Box<RawValue>>,
    max_stacks: Option<Box<RawValue>>,
    modifiers: Option<Vec<Modifier>>,
    add: Option<Vec<Add>>,
    display_name: Option<String>,
    description: Option<String>,
    former_ids: Option<Vec<String>>,
    #[serde(rename = "fields")]
    _fields: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a modifier, such as {\"attribute\": \"speed\", \"value\": 2}")]
struct Modifier {
    attribute: String,
    value: Box<RawValue>,
    kind: Option<Box<RawValue>>,
    order: Option<Integer<i32>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an add, such as {\"quantity\": \"gold\", \"amount\": 5}")]
struct Add {
    quantity: Option<String>,
    attribute: Option<String>,
    amount: Box<RawValue>,
}

fn float(field: &str, raw: &RawValue) -> Result<f64> {
    Float::parse(raw).map(|number| number.0).map_err(|cause| bad_number(field, cause))
}

fn integer<T: TryFrom<i64>>(field: &str, raw: &RawValue) -> Result<T> {
    Integer::parse(raw).map(|number| number.0).map_err(|cause| bad_number(field, cause))
}

fn bad_number(field: &str, cause: String) -> Error {
    error!(InvalidDefinition, "`{field}`: {cause}").in_field(field)
}

fn list<T, U>(field: &str, items: Option<Vec<T>>, checked: fn(T) -> Result<U>) -> Result<Vec<U>> {
    items.into_iter().flatten().map(checked).collect::<Result<_>>().map_err(|error| error.in_field(field))
}

impl Modifier {
    fn checked(self) -> Result<EffectModifier> {
        // The names are those of the kinds that the flat-then-percent combiner knows.
        let kind = match self.kind.as_deref().map(|raw| (raw.get().to_ascii_lowercase(), raw)) {
            None => 0,
            Some((name, _)) if name == r#""flat""# => 0,
            Some((name, _)) if name == r#""percent""# => 1,
            Some((_, raw)) => {
                integer("kind", raw).map_err(|error| error!(InvalidDefinition, r#"{error}, "flat" or "percent""#))?
            }
        };
        let order = self.order.unwrap_or_default().0;
        Ok(EffectModifier { attribute: self.attribute.into(), value: float("value", &self.value)?, kind, order })
    }
}

impl Add {
    fn checked(self) -> Result<EffectAdd> {
        match (self.quantity, self.attribute) {
            (Some(id), None) => Ok(EffectAdd::Quantity { id: id.into(), amount: integer("amount", &self.amount)? }),
            (None, Some(id)) => Ok(EffectAdd::Attribute { id: id.into(), amount: float("amount", &self.amount)? }),
            _ => Err(error!(InvalidDefinition, "an add needs just one of `quantity` and `attribute`")),
        }
    }
}

impl TryFrom<EffectFields> for Effect {
    type Error = Error;

    fn try_from(fields: EffectFields) -> Result<Self> {
        let definition = || {
            Ok(EffectDefinition {
                id: fields.id.as_str().into(),
                duration: fields.duration.map(|raw| float("duration", &raw)).transpose()?,
                every: fields.every.map(|raw| float("every", &raw)).transpose()?,
                max_stacks: fields.max_stacks.map_or(Ok(1), |raw| integer("maxStacks", &raw))?,
                modifiers: list("modifiers", fields.modifiers, Modifier::checked)?,
                adds: list("add", fields.add, Add::checked)?,
                display_name: text(fields.display_name),
                description: text(fields.description),
                former_ids: ids(fields.former_ids),
            })
        };
        definition().map(Self::from).map_err(|error: Error| error.within(format_args!("effect '{:.64}'", fields.id)))
    }
}
