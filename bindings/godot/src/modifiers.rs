//! Providers and combiners that scripts supply, and the dictionaries that they exchange.

use std::sync::Arc;

use godot::prelude::*;
use tally::{Error, ErrorKind, Explanation, Modifier, Query, Result};

use crate::names::share_name;
use crate::options::Options;
use crate::outcome::invalid;
use crate::script::{Script, Signature};
use crate::text;
use crate::values::{mismatch, read_float, read_list, read_narrow, write_optional};

pub fn provider(given: &Variant) -> Result<Arc<Script>> {
    Script::from_variant(given, "get_modifiers", Signature(&["entity", "id"]))
}

pub fn combiner(given: &Variant) -> Result<Arc<Script>> {
    Script::from_variant(given, "combine", Signature(&["entity", "id", "base", "modifiers"]))
}

pub fn provide(provider: &Script, query: &Query) -> Result<Vec<Modifier>> {
    let (entity, id) = (share_name(&query.entity)?, share_name(&query.attribute)?);
    provider.call([&entity, &id])?.map_or(Ok(Vec::new()), |given| read_list(&given, read))
}

pub fn combine(combiner: &Script, query: &Query, modifiers: &[Modifier]) -> Result<f64> {
    let (entity, id) = (share_name(&query.entity)?, share_name(&query.attribute)?);
    let combined = combiner.call([&entity, &id, &query.base.to_variant(), &write_all(modifiers)?.to_variant()])?;
    read_float(&combined.ok_or_else(|| Error::new(ErrorKind::CallbackFailed, "its object has been freed"))?)
}

pub fn write_explanation(explanation: &Explanation) -> Result<VarDictionary> {
    Ok(vdict! {
        "base" => explanation.base,
        "modifiers" => &write_all(&explanation.modifiers)?,
        "failed_providers" => explanation.failed_providers,
        "combined" => explanation.combined,
        "min" => &write_optional(explanation.min),
        "max" => &write_optional(explanation.max),
        "value" => explanation.value,
    })
}

fn read(given: &Variant) -> Result<Modifier> {
    let dictionary = given.try_to().map_err(|_| mismatch("a dictionary for each modifier", given))?;
    let fields = Options::new(&dictionary, &["value", "kind", "order", "source"])?;
    Ok(Modifier {
        value: fields.get("value", read_float)?.ok_or_else(|| invalid("a modifier has no 'value'"))?,
        kind: fields.get("kind", read_narrow)?.unwrap_or_default(),
        order: fields.get("order", read_narrow)?.unwrap_or_default(),
        source: fields.text("source")?,
        ..Modifier::default()
    })
}

fn write_all(modifiers: &[Modifier]) -> Result<Array<VarDictionary>> {
    let write = |Modifier { value, kind, order, source, .. }: &Modifier| {
        Ok(vdict! { "value" => *value, "kind" => *kind, "order" => *order, "source" => &text::write(source)? })
    };
    modifiers.iter().map(write).collect()
}
