//! Calls the providers and combiners that scripts supply.

use tally::{Explanation, Modifier, Query};

use crate::convert::names::share_name;
use crate::convert::records::read_item;
use crate::prelude::*;
use crate::scripts::script::Script;

record!(Modifier => value, kind, order, source);
described!(steps: Explanation => base, modifiers, failed_providers, combined, min, max, value);

impl Read for Modifier {
    fn read(given: &Variant) -> Result<Self> {
        read_item(given, &["value"])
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
