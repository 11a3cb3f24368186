//! The exports for a binding that runs its providers and combiners itself, where being called back is slow.

use std::ffi::c_void;
use std::ptr::with_exposed_provenance_mut;

use super::attributes::attributes;
use super::buffers::lend;
use super::ledger::bound_bits;
use super::pointers::unknown_constant;
use super::status::{answer, guard};
use super::text::{entity_and_id, owned};
use super::{tally_buffer, tally_key, tally_modifier, tally_query, tally_ref, tally_status, tally_text, tally_world};
use crate::Key;
use crate::world::Source;

/// A provider has returned. It has to be reported only if it made a call that may ask providers.
pub const TALLY_REPORT_PROVIDED: u32 = 0;
/// A provider failed for `cause`, which is logged. Drop what it gave, and go on.
pub const TALLY_REPORT_PROVIDER_FAILED: u32 = 1;
/// `value` is what the combiner gave or, with no modifiers, the base. It comes back clamped.
pub const TALLY_REPORT_COMBINED: u32 = 2;
pub const TALLY_REPORT_COMBINER_FAILED: u32 = 3;
/// There are modifiers but no combiner.
pub const TALLY_REPORT_NO_COMBINER: u32 = 4;

/// A provider to ask, or one modifier of an effect.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_source {
    /// The provider's user data, or null for a modifier.
    pub provider: *mut c_void,
    /// The low 24 bits of the key of the attribute that the modifier is for.
    pub column: u32,
    pub modifier: tally_modifier,
}

/// What an effective read is to do. No user data in it is released before its buffer is freed.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_plan {
    pub buffer: tally_buffer,
    pub query: tally_query,
    /// The sources and the combiner serve all the attributes, until the version word at `word`, TALLY_WORD_PLANS
    /// or TALLY_WORD_EVERYTHING is above this. The bounds serve all entities, until the last of those is.
    pub stamp: u64,
    pub word: u32,
    pub source_count: u32,
    /// In the order of asking.
    pub sources: *const tally_source,
    /// The combiner's user data, or null if there is no combiner or no source.
    pub combiner: *mut c_void,
    /// The attributes whose effective values are the bounds, or 0. Read them after combining.
    pub minimum_attribute: tally_key,
    pub maximum_attribute: tally_key,
    /// TALLY_HAS_ bits, for the bounds that are numbers.
    pub bounds: u32,
    pub minimum: f64,
    pub maximum: f64,
}

/// For a caller that has attached all of the world's providers and combiners, each with user data.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_attribute_plan(
    world: tally_world,
    entity: *const tally_ref,
    attribute: *const tally_ref,
    out_plan: *mut tally_plan,
) -> tally_status {
    answer(out_plan, || {
        let (entity, id) = entity_and_id(entity, attribute)?;
        let (buffer, header) = lend(attributes(world).plan(entity, id)?, |plan| {
            let sources = Vec::from_iter(plan.sources().into_iter().map(tally_source::from));
            let range = plan.range;
            let header = tally_plan {
                query: (&plan.query).into(),
                stamp: plan.time,
                word: plan.word as u32,
                source_count: sources.len() as u32,
                sources: sources.as_ptr(),
                combiner: with_exposed_provenance_mut(plan.combiner().unwrap_or(0)),
                minimum_attribute: plan.bounded_by[0].0,
                maximum_attribute: plan.bounded_by[1].0,
                bounds: bound_bits(range.min, range.max),
                minimum: range.min.unwrap_or(0.0),
                maximum: range.max.unwrap_or(0.0),
                ..Default::default()
            };
            (sources, header)
        })?;
        Ok(tally_plan { buffer, ..header })
    })
}

/// Says that this thread is following a plan, given by the two tags of its query, and fails if that closes a cycle.
/// The outermost read may put this off until it, or the game's code within it, makes a call that may ask providers.
#[unsafe(no_mangle)]
pub extern "C" fn tally_attribute_begin(world: tally_world, entity_tag: u64, attribute: tally_key) -> tally_status {
    guard(|| attributes(world).begin_read(Key(entity_tag), Key(attribute)))
}

/// Tells Tally of a step in a read that has begun. `what` is a TALLY_REPORT_ constant, and `cause` is read only for a
/// failure. If this fails, so does the read. Otherwise `out_value` takes `value`, clamped if it was combined.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_attribute_report(
    world: tally_world,
    entity: *const tally_ref,
    attribute: *const tally_ref,
    what: u32,
    value: f64,
    cause: *const tally_text,
    out_value: *mut f64,
) -> tally_status {
    answer(out_value, || {
        let (attributes, (entity, id)) = (attributes(world), entity_and_id(entity, attribute)?);
        let cause = || owned(cause, "the cause").map(String::from);
        match what {
            TALLY_REPORT_PROVIDED => attributes.note_provided(entity, id, Ok(())).map(|()| value),
            TALLY_REPORT_PROVIDER_FAILED => attributes.note_provided(entity, id, Err(cause()?)).map(|()| value),
            TALLY_REPORT_COMBINED => attributes.conclude(entity, id, Some(Ok(value))),
            TALLY_REPORT_COMBINER_FAILED => attributes.conclude(entity, id, Some(Err(cause()?))),
            TALLY_REPORT_NO_COMBINER => attributes.conclude(entity, id, None),
            other => Err(unknown_constant(other, "report")),
        }
    })
}

/// Ends the read that this thread last began, however it went, and even if its world has ended.
#[unsafe(no_mangle)]
pub extern "C" fn tally_attribute_end(world: tally_world) -> tally_status {
    guard(|| attributes(world).end_read())
}

impl From<Source<'_>> for tally_source {
    fn from(source: Source) -> Self {
        match source {
            Source::Provider(user) => Self { provider: with_exposed_provenance_mut(user), ..Self::default() },
            Source::Effect(column, modifier) => Self { column, modifier: modifier.into(), ..Self::default() },
        }
    }
}
