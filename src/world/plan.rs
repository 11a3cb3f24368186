//! Effective reads whose providers and combiner the host runs itself. The core says who is asked and in which order,
//! and the host may remember that until a version word says otherwise.

use super::effective::{EffectiveRead, within_bound};
use super::nesting::Nested;
use super::providers::Chain;
use super::{Attributes, Modifier, Query};
use crate::base::callback::Outcome;
use crate::base::{Error, ErrorKind, Key, Named, Ref, Result, names};
use crate::events::Versions;
use crate::state::Contents;
use crate::stores::{AttributeDefinition, Bound, Range};

/// All that one read needs. It keeps its providers and its combiner from being released.
pub(crate) struct Plan {
    pub query: Query,
    /// The position of its version word, and the time at which it was current.
    pub word: usize,
    pub time: u64,
    /// The bounds that are numbers, and [the others](bounding_keys).
    pub range: Range,
    pub bounded_by: [Key; 2],
    chain: Chain,
}

/// Where modifiers come from.
pub(crate) enum Source<'a> {
    /// By its label.
    Provider(usize),
    /// An effect's modifier, for the attribute in this column.
    Effect(u32, &'a Modifier),
}

impl Plan {
    /// For all the entity's attributes, in order.
    pub fn sources(&self) -> Vec<Source<'_>> {
        let columns = self.chain.effect_columns.iter().flatten();
        let mut effects = columns.zip(&self.chain.effects).map(|(&column, modifier)| Source::Effect(column, modifier));
        let (mut sources, mut taken) = (Vec::new(), 0);
        for (effects_before, own) in &self.chain.providers {
            sources.extend(effects.by_ref().take(effects_before - std::mem::replace(&mut taken, *effects_before)));
            sources.extend(own.values().map(|provider| Source::Provider(provider.label)));
        }
        sources.extend(effects);
        sources
    }

    pub fn combiner(&self) -> Option<usize> {
        self.chain.combiner.as_ref().map(|combiner| combiner.label)
    }
}

/// The attributes whose effective values are the minimum and the maximum, or null keys.
pub(crate) fn bounding_keys(contents: &Contents, entity: Ref, bounded: &AttributeDefinition) -> Result<[Key; 2]> {
    let key_of = |bound: &Bound| {
        let Bound::Attribute(id) = bound else { return Ok(Key::default()) };
        match contents.definitions.resolve::<AttributeDefinition>(Ref::Name(id)) {
            Ok(found) => Ok(found.key),
            Err(error) => Err(within_bound(error, &contents.state.entities.describe(entity)?.name, &bounded.id)),
        }
    };
    Ok([key_of(&bounded.min)?, key_of(&bounded.max)?])
}

impl Attributes {
    pub(crate) fn plan(self, entity: Ref, id: Ref) -> Result<Plan> {
        let mut read = EffectiveRead::new(self.0, None);
        read.chain.effect_columns = Some(Vec::new());
        let id = read.gather(entity, id)?.query.attribute.tag.into();
        let word = Versions::plan_word(names::digest(&read.query.entity.name));
        // If a definition has come in between, the plan's time is already out of date.
        let contents = &self.0.lock()?.journal;
        let definition = &contents.definitions.resolve::<AttributeDefinition>(id)?.value;
        let (range, bounded_by) = (Range::fixed(definition), bounding_keys(contents, entity, definition)?);
        Ok(Plan { query: read.query, word, time: read.time, range, bounded_by, chain: read.chain })
    }

    /// Marks a read as under way on this thread, unless that closes a cycle. A provider may already have removed the
    /// entity, so its tag need not be live.
    pub(crate) fn begin_read(self, entity: Key, id: Key) -> Result<()> {
        let core = self.0.lock()?;
        let attribute = core.journal.definitions.resolve::<AttributeDefinition>(id.into())?.spelt();
        let held = core.journal.state.entities.by_ref(entity.into());
        let entity = held.map_or_else(|| Named { name: "?".into(), tag: entity, keyed: false }, |held| held.named());
        drop(core);
        Nested::enter(self.0, &Query { entity, attribute, base: 0.0 }).map(Nested::leave_to_host)
    }

    /// Fails if a read within the provider met a cycle through the one under way. Otherwise logs its failure, if any.
    pub(crate) fn note_provided(self, entity: Ref, id: Ref, outcome: Outcome) -> Result<()> {
        Nested::check()?;
        let Err(cause) = outcome else { return Ok(()) };
        let logger = self.0.lock()?.logger.clone();
        EffectiveRead::new(self.0, None)
            .gather(entity, id)?
            .report(&logger, &Error::new(ErrorKind::CallbackFailed, cause));
        Ok(())
    }

    /// Clamps what the combiner gave, or the base. `None` stands for modifiers with no combiner.
    pub(crate) fn conclude(self, entity: Ref, id: Ref, combined: Option<Outcome<f64>>) -> Result<f64> {
        let mut read = EffectiveRead::new(self.0, None);
        read.gather(entity, id)?;
        let combined = combined.map(|outcome| outcome.map_err(|cause| Error::new(ErrorKind::CallbackFailed, cause)));
        let combined = read.accept_combined(combined)?;
        Ok(read.range()?.clamp(combined))
    }

    pub(crate) fn end_read(self) -> Result<()> {
        Nested::take_from_host(self.0).map(drop)
    }
}
