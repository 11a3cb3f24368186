//! The fields of a declared flag in a definitions file.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::fields::{ids, text};
use crate::base::{Error, error};
use crate::format::scalars::{FlagKind, plain_value};
use crate::stores::FlagDefinition;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Flag {
    key: String,
    kind: Option<FlagKind>,
    default: Option<Box<RawValue>>,
    description: Option<String>,
    former_keys: Option<Vec<String>>,
    #[serde(rename = "fields")]
    _fields: Option<IgnoredAny>,
}

impl TryFrom<Flag> for FlagDefinition {
    type Error = Error;

    fn try_from(flag: Flag) -> Result<Self, Error> {
        let default = match (flag.kind, flag.default.as_deref()) {
            (None | Some(FlagKind::Bool), None) => Ok(false.into()),
            (Some(FlagKind::Int), None) => Ok(0.into()),
            (Some(FlagKind::Float), None) => Ok(0.0.into()),
            (Some(FlagKind::String), None) => Ok("".into()),
            (None, Some(raw)) => plain_value(raw),
            (Some(kind), Some(raw)) => kind.read(raw),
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
