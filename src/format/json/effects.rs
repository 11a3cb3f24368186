//! The entries of the effects section.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::entries::{SavedEntry, repeated};
use crate::base::{Kind, Result, names};
use crate::format::scalars::{Float, Integer};
use crate::stores::{Run, Running, Stacks};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "an effect entry")]
pub(super) struct EffectEntry {
    entity_id: String,
    effect_id: String,
    millionths_left: Option<Integer<u64>>,
    millionths_to_tick: Option<Integer<u64>>,
    stacks: Vec<RunEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "some stacks of an effect")]
struct RunEntry {
    count: Integer<u32>,
    #[serde(default)]
    source: String,
    scale: Option<Float>,
}

/// What [`RunEntry`] reads.
#[derive(Serialize)]
pub(super) struct WrittenRun<'a> {
    count: u32,
    #[serde(skip_serializing_if = "str::is_empty")]
    source: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    scale: Option<f64>,
}

impl<'a> From<&'a Run> for WrittenRun<'a> {
    fn from(run: &'a Run) -> Self {
        Self { count: run.count, source: &run.source, scale: (run.scale != 1.0).then_some(run.scale) }
    }
}

impl SavedEntry for EffectEntry {
    type All = BTreeMap<(SmolStr, SmolStr), Running>;

    fn add_to(self, all: &mut Self::All) -> Result<()> {
        let Self { entity_id: entity, effect_id: id, millionths_left, millionths_to_tick, stacks } = self;
        names::check_new(Kind::Entity, &entity)?;
        let folded = names::fold_new_id(Kind::Effect, &id)?;
        let run = |run: RunEntry| Run::new(&run.source.into(), run.scale.map_or(1.0, |scale| scale.0), run.count.0);
        let [ends, next_tick] = [millionths_left, millionths_to_tick].map(|time| time.map(|time| time.0));
        let running = Stacks::checked(stacks.into_iter().map(run))
            .and_then(|stacks| Running::checked(ends, next_tick, stacks))
            .map_err(|error| error.within(format_args!("the effect '{id}' of '{entity}'")))?;
        let earlier = all.insert((entity.as_str().into(), folded), running);
        earlier.map_or(Ok(()), |_| Err(repeated(format_args!("the effect '{id}' of '{entity}'"))))
    }
}
