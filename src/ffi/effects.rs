//! The exports that apply, remove, read and advance effects.

use super::attributes::attributes;
use super::buffers::lend_each;
use super::effect_definitions::{TALLY_HAS_DURATION, TALLY_HAS_SCALE, effects, optional};
use super::handles::world_of;
use super::pointers::{check_options, read_sized};
use super::status::{answer, guard, perform};
use super::text::{self, entity_and_id};
use super::{tally_buffer, tally_named, tally_ref, tally_status, tally_text, tally_world};
use crate::{ActiveEffect, Application, EffectStatus, Result};

/// What sets one application of an effect apart from another.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_application {
    pub size: u32,
    /// TALLY_HAS_DURATION and TALLY_HAS_SCALE.
    pub options: u32,
    /// Whatever gave it, such as an item's id. It may be empty.
    pub source: tally_text,
    /// Multiplies this stack's modifiers and adds.
    pub scale: f64,
    /// In place of the definition's.
    pub duration: f64,
}

/// One entity's stacks of one effect. All is 0 if it has none.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_effect_status {
    pub stacks: u32,
    /// Infinity if it lasts until it is removed.
    pub remaining: f64,
    /// Infinity if it has no period.
    pub until_tick: f64,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_active_effect {
    pub entity: tally_named,
    pub effect: tally_named,
    pub status: tally_effect_status,
    /// Of the newest stack.
    pub source: tally_text,
    /// Of the newest stack.
    pub scale: f64,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_active_effects {
    pub buffer: tally_buffer,
    pub effects: *const tally_active_effect,
    pub count: u32,
}

/// Adds a stack and starts the duration afresh. At the maximum the stack replaces the oldest of its source, or else the
/// oldest. `application` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_effect_apply(
    world: tally_world,
    entity: *const tally_ref,
    effect: *const tally_ref,
    application: *const tally_application,
    out_stacks: *mut u32,
) -> tally_status {
    perform(out_stacks, || {
        let (entity, id) = entity_and_id(entity, effect)?;
        effects(world).apply_with(entity, id, &tally_application::read(application)?)
    })
}

/// Removes the stacks that match all that is not null, and counts them. One of the three must be given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_effect_remove(
    world: tally_world,
    entity: *const tally_ref,
    effect: *const tally_ref,
    source: *const tally_text,
    out_removed: *mut u64,
) -> tally_status {
    perform(out_removed, || {
        let (entity, id) =
            (tally_ref::read_optional(entity, "the entity")?, tally_ref::read_optional(effect, "the id")?);
        let source = text::optional(source, "the source")?;
        effects(world).remove_matching(entity, id, source.as_deref())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_effect_get(
    world: tally_world,
    entity: *const tally_ref,
    effect: *const tally_ref,
    out_status: *mut tally_effect_status,
) -> tally_status {
    answer(out_status, || {
        entity_and_id(entity, effect).and_then(|(entity, id)| effects(world).status(entity, id)).map(Into::into)
    })
}

/// Lists the effects of one entity or, with null, of all: by entity name, then by folded id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_effect_list(
    world: tally_world,
    entity: *const tally_ref,
    out_list: *mut tally_active_effects,
) -> tally_status {
    answer(out_list, || {
        let rows = effects(world).active(tally_ref::read_optional(entity, "the entity")?)?;
        let (buffer, effects, count) = lend_each(rows, |own| own.into())?;
        Ok(tally_active_effects { buffer, effects, count })
    })
}

/// Clamps every base of the entity and of its descendants to its bounds, as the end of an effect does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_attribute_settle(world: tally_world, entity: *const tally_ref) -> tally_status {
    guard(|| attributes(world).settle(tally_ref::read(entity, "the entity")?))
}

/// The clock. Advances effects by `elapsed`, and consumption by `elapsed` / `day_length` days unless that length is 0.
/// Both are in the game's own unit of time.
///
/// With `out_ticks`, consumption's whole ticks are not run but given, for a later tally_consumption_advance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_advance(
    world: tally_world,
    elapsed: f64,
    day_length: f64,
    out_ticks: *mut u64,
) -> tally_status {
    match out_ticks.is_null() {
        true => guard(|| world_of(world).advance(elapsed, day_length).map(drop)),
        false => answer(out_ticks, || world_of(world).advance_leaving_ticks(elapsed, day_length)),
    }
}

impl tally_application {
    /// A null pointer stands for the default application.
    pub(super) unsafe fn read(application: *const Self) -> Result<Application> {
        if application.is_null() {
            return Ok(Application::default());
        }
        let Self { options, source, scale, duration, .. } = read_sized(application, "the application")?;
        check_options(options, TALLY_HAS_DURATION | TALLY_HAS_SCALE)?;
        Ok(Application {
            source: source.owned("the source")?,
            scale: optional(scale, options & TALLY_HAS_SCALE, "TALLY_HAS_SCALE")?.unwrap_or(1.0),
            duration: optional(duration, options & TALLY_HAS_DURATION, "TALLY_HAS_DURATION")?,
        })
    }
}

impl From<EffectStatus> for tally_effect_status {
    fn from(EffectStatus { stacks, remaining, until_tick }: EffectStatus) -> Self {
        Self { stacks, remaining, until_tick }
    }
}

impl From<&ActiveEffect> for tally_active_effect {
    fn from(ActiveEffect { entity, effect, status, source, scale }: &ActiveEffect) -> Self {
        let (status, source) = ((*status).into(), source.as_str().into());
        Self { entity: entity.into(), effect: effect.into(), status, source, scale: *scale }
    }
}
