//! The fields of a declared flag in a definitions file.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::entry::without_position;
use super::fields::{ids, text};
use crate::base::{Error, Value, error};
use crate::format::numbers::{Float, Integer};
use crate::stores::FlagDefinition;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Flag {
    key: String,
    kind: Option<Kind>,
    default: Option<Box<RawValue>>,
    description: Option<String>,
    former_keys: Option<Vec<String>>,
    #[serde(rename = "fields")]
    _fields: Option<IgnoredAny>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Bool,
    Int,
    Float,
    String,
}

impl TryFrom<Flag> for FlagDefinition {
    type Error = Error;

    fn try_from(flag: Flag) -> Result<Self, Error> {
        let default = match (flag.kind, flag.default.as_deref()) {
            (None | Some(Kind::Bool), None) => Ok(false.into()),
            (Some(Kind::Int), None) => Ok(0.into()),
            (Some(Kind::Float), None) => Ok(0.0.into()),
            (Some(Kind::String), None) => Ok("".into()),
            (None, Some(raw)) => plain_value(raw),
            (Some(Kind::Int), Some(raw)) => Integer::parse(raw).map(|whole| Value::Int(whole.0)),
            (Some(Kind::Float), Some(raw)) => Float::parse(raw).map(|float| Value::Float(float.0)),
            (Some(kind), Some(raw)) => match (kind, plain_value(raw)) {
                (Kind::Bool, Ok(value @ Value::Bool(_))) | (Kind::String, Ok(value @ Value::Text(_))) => Ok(value),
                (Kind::Bool, _) => Err(format!("{:.64} is neither true nor false", raw.get())),
                _ => Err(format!("{:.64} is not a string", raw.get())),
            },
        };
        let default = default.map_err(|cause| {
            error!(InvalidDefinition, "flag '{:.64}': the default {cause}", flag.key).in_field("default")
        })?;
        Ok(Self {
            key: flag.key.into(),
            default,
            description: text(flag.description),
            former_keys: ids(flag.former_keys),
        })
    }
}

/// A bool, a string or a number. A number with a point or an exponent is a float.
pub(super) fn plain_value(raw: &RawValue) -> Result<Value, String> {
    match raw.get() {
        "true" => Ok(true.into()),
        "false" => Ok(false.into()),
        text if text.starts_with('"') => {
            String::deserialize(raw).map(|text| text.as_str().into()).map_err(|cause| without_position(&cause))
        }
        text if text.starts_with(['[', '{']) => Err(format!("{text:.64} is not a bool, a number or a string")),
        text if text.contains(['.', 'e', 'E']) => Float::parse(raw).map(|float| Value::Float(float.0)),
        _ => Integer::parse(raw).map(|whole| Value::Int(whole.0)),
    }
}
