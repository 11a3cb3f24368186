//! Calls the providers and combiners that scripts supply.

use tally::{Explanation, Modifier, Query};

use crate::convert::names::share_name;
use crate::prelude::*;
use crate::scripts::combiners::read_kind;
use crate::scripts::script::Script;

described!(modifier: Modifier => value, kind, order, source, tag);
described!(steps: Explanation => base, modifiers, failed_providers, combined, min, max, value);

impl Read for Modifier {
    fn read(given: &Variant) -> Result<Self> {
        let options = Options::new(&Read::read(given)?, &["value", "kind", "order", "source", "tag"])?;
        Ok(Self {
            value: options.require("value")?,
            kind: read_kind(&options)?,
            order: options.or_default("order")?,
            source: options.or_default("source")?,
            // Any int will do, since the instance id of a `RefCounted` is negative.
            tag: options.or_default::<i64>("tag")?.cast_unsigned(),
        })
    }
}

pub fn provide(provider: &Script, query: &Query) -> Result<Vec<Modifier>> {
    let (entity, id) = (share_name(&query.entity)?, share_name(&query.attribute)?);
    provider.call([&entity, &id])?.as_ref().map_or(Ok(Vec::new()), Vec::read)
}

pub fn combine(combiner: &Script, query: &Query, modifiers: &[Modifier]) -> Result<f64> {
    let (entity, id) = (share_name(&query.entity)?, share_name(&query.attribute)?);
    let combined = combiner.call([&entity, &id, &query.base.to_variant(), &describe_all(modifiers)?.to_variant()])?;
    f64::read(&combined.ok_or_else(|| Error::new(ErrorKind::CallbackFailed, "its object has been freed"))?)
}
