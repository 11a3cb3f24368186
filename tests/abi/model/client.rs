//! The C ABI in the model's types.

use std::ptr::{null, null_mut};

use smol_str::SmolStr;
use tally::ffi::*;
use tally::{
    Application, AttributeDefinition, Cause, ConsumptionSettings, EffectDefinition, ErrorKind, Filter, FlagDefinition,
    Ids, LoadMode, OwnedRef, QuantityDefinition, Step, Store, Value,
};

use super::naive::{Event, Outcome};
use crate::calls::{self, filter, get, items, key, last_error, last_message, name, ok, read, size, text, try_get};

#[derive(Clone, Copy)]
pub struct Client(pub tally_world);

pub fn kind(status: tally_status) -> ErrorKind {
    match status {
        TALLY_ERROR_INVALID_ARGUMENT => ErrorKind::InvalidArgument,
        TALLY_ERROR_INVALID_HANDLE => ErrorKind::InvalidHandle,
        TALLY_ERROR_INVALID_KEY => ErrorKind::InvalidKey,
        TALLY_ERROR_INVALID_DEFINITION => ErrorKind::InvalidDefinition,
        TALLY_ERROR_UNKNOWN_ID => ErrorKind::UnknownId,
        TALLY_ERROR_DECLINED => ErrorKind::Declined,
        TALLY_ERROR_CYCLE => ErrorKind::Cycle,
        _ => panic!("no action should give status {status}: {}", last_message()),
    }
}

pub fn done(status: tally_status) -> Outcome<()> {
    if status == TALLY_OK { Ok(()) } else { Err(kind(status)) }
}

pub fn ask<T>(call: impl FnOnce(*mut T) -> tally_status) -> Outcome<T> {
    try_get(call).map_err(kind)
}

/// A list's failure comes with the position of its step.
pub fn listed(status: tally_status) -> Result<(), (ErrorKind, Option<usize>)> {
    done(status).map_err(|kind| (kind, last_error().step.try_into().ok()))
}

fn target(owned: &OwnedRef) -> tally_ref {
    match owned {
        OwnedRef::Name(own) => name(own),
        OwnedRef::Key(own) => key(own.0),
    }
}

unsafe fn value_of(value: &tally_value) -> Value {
    match value.kind {
        TALLY_VALUE_NONE => Value::None,
        TALLY_VALUE_BOOL => Value::Bool(value.integer != 0),
        TALLY_VALUE_INT => Value::Int(value.integer),
        TALLY_VALUE_FLOAT => Value::Float(value.number),
        _ => read(value.text).into(),
    }
}

/// `store` is the subscription's, which for a reloaded notice is not the change's.
pub unsafe fn event_of(store: Store, change: &tally_change) -> Event {
    use Cause::*;
    Event {
        store,
        entity: read(change.entity.name).into(),
        id: read(change.item.name).into(),
        old: value_of(&change.old_value),
        new: value_of(&change.new_value),
        cause: [Set, Add, Spend, Transfer, Reset, Remove, Load, Rollback, Apply, Expire, Dispel, Tick, Settle]
            [change.cause as usize],
    }
}

pub fn filter_of(own: &Filter) -> tally_filter {
    let mut made = filter(own.store as u32);
    match &own.ids {
        Ids::All => {}
        Ids::One(id) => made.item = target(id),
        Ids::Prefix(prefix) => made.prefix = text(prefix),
    }
    made.entity = own.entity.as_ref().map(target).unwrap_or_default();
    made.threshold = own.threshold.unwrap_or(0);
    made.options = u32::from(own.threshold.is_some()) * TALLY_FILTER_THRESHOLD
        + u32::from(own.whole_batch) * TALLY_FILTER_WHOLE_BATCH;
    made
}

fn application_of(step: &Step) -> tally_application {
    let Step::ApplyEffect { application: Application { source, scale, duration }, .. } = step else {
        return Default::default();
    };
    let options = TALLY_HAS_SCALE | duration.map_or(0, |_| TALLY_HAS_DURATION);
    let (size, duration) = (size::<tally_application>(), duration.unwrap_or(0.0));
    tally_application { size, options, source: text(source), scale: *scale, duration }
}

/// Without an effect's application, which is passed by pointer and so must be kept by the caller.
pub fn step_of(step: &Step) -> tally_step {
    let slot = |verb, entity, id, value| calls::step(verb, target(entity), target(id), value);
    let flag = |verb, flag, value: &Value| calls::step(verb, tally_ref::default(), target(flag), value.into());
    let (int, float, none) = (calls::int, calls::float, tally_value::default());
    match step {
        Step::Get { entity, id } => slot(TALLY_STEP_GET, entity, id, none),
        Step::Set { entity, id, value } => slot(TALLY_STEP_SET, entity, id, int(*value)),
        Step::Add { entity, id, delta } => slot(TALLY_STEP_ADD, entity, id, int(*delta)),
        Step::Spend { entity, id, amount } => slot(TALLY_STEP_SPEND, entity, id, int(*amount)),
        Step::Transfer { from, to, id, amount } => {
            tally_step { payee: target(to), ..slot(TALLY_STEP_TRANSFER, from, id, int(*amount)) }
        }
        Step::Grant { entity, id, amount } => slot(TALLY_STEP_GRANT, entity, id, int(*amount)),
        Step::RequireAtLeast { entity, id, amount } => slot(TALLY_STEP_REQUIRE_AT_LEAST, entity, id, int(*amount)),
        Step::RequireAtMost { entity, id, amount } => slot(TALLY_STEP_REQUIRE_AT_MOST, entity, id, int(*amount)),
        Step::Reset { entity, id } => slot(TALLY_STEP_RESET, entity, id, none),
        Step::GetFlag { flag: key } => flag(TALLY_STEP_GET_FLAG, key, &Value::None),
        Step::SetFlag { flag: key, value } => flag(TALLY_STEP_SET_FLAG, key, value),
        Step::RequireFlag { flag: key, value } => flag(TALLY_STEP_REQUIRE_FLAG, key, value),
        Step::GetBase { entity, id } => slot(TALLY_STEP_GET_BASE, entity, id, none),
        Step::SetBase { entity, id, value } => slot(TALLY_STEP_SET_BASE, entity, id, float(*value)),
        Step::AddBase { entity, id, delta } => slot(TALLY_STEP_ADD_BASE, entity, id, float(*delta)),
        Step::AddBaseSingle { entity, id, delta } => {
            slot(TALLY_STEP_ADD_BASE_SINGLE, entity, id, float((*delta).into()))
        }
        Step::ResetBase { entity, id } => slot(TALLY_STEP_RESET_BASE, entity, id, none),
        Step::ApplyEffect { entity, id, .. } => slot(TALLY_STEP_APPLY_EFFECT, entity, id, none),
        Step::RemoveEffect { entity, id } => slot(TALLY_STEP_REMOVE_EFFECT, entity, id, none),
        Step::RequireEffect { entity, id, stacks } => {
            slot(TALLY_STEP_REQUIRE_EFFECT, entity, id, int((*stacks).into()))
        }
    }
}

impl Client {
    pub fn create(host: tally_host) -> Self {
        Self(get(|out| unsafe { tally_world_create(host, out) }))
    }

    pub fn define_quantity(self, definition: &QuantityDefinition) {
        ok(unsafe { tally_ledger_define(self.0, &definition.into(), null_mut()) });
    }

    pub fn define_attribute(self, definition: &AttributeDefinition) {
        ok(unsafe { tally_attribute_define(self.0, &definition.into(), null_mut()) });
    }

    pub fn define_effect(self, own: &EffectDefinition) -> Outcome<()> {
        let (modifiers, adds) =
            (Vec::from_iter(own.modifiers.iter().map(Into::into)), Vec::from_iter(own.adds.iter().map(Into::into)));
        let definition = tally_effect_definition {
            size: size::<tally_effect_definition>(),
            name: text(&own.id),
            options: own.duration.map_or(0, |_| TALLY_HAS_DURATION) | own.every.map_or(0, |_| TALLY_HAS_PERIOD),
            duration: own.duration.unwrap_or(0.0),
            period: own.every.unwrap_or(0.0),
            max_stacks: own.max_stacks,
            modifiers: modifiers.as_ptr(),
            modifier_count: modifiers.len() as u32,
            adds: adds.as_ptr(),
            add_count: adds.len() as u32,
            ..Default::default()
        };
        done(unsafe { tally_effect_define(self.0, &definition, null_mut()) })
    }

    pub fn define_flag(self, own: &FlagDefinition) {
        let former = Vec::from_iter(own.former_keys.iter().map(|key| text(key)));
        ok(unsafe { tally_flag_define(self.0, &tally_flag_definition { former_keys: former.as_ptr(), ..own.into() }) });
    }

    pub fn define_resource(self, id: &str) {
        let size = size::<tally_resource_definition>();
        let definition = tally_resource_definition { size, name: text(id), ..Default::default() };
        ok(unsafe { tally_consumption_define(self.0, &definition, null_mut()) });
    }

    pub fn configure(self, ConsumptionSettings { rule, blend, .. }: ConsumptionSettings) {
        let size = size::<tally_consumption_settings>();
        let settings = tally_consumption_settings { size, rule: rule as u32, blend, ..Default::default() };
        ok(unsafe { tally_consumption_configure(self.0, &settings) });
    }

    pub fn load(self, save: &str, store: Store, mode: LoadMode) -> Outcome<()> {
        done(unsafe { tally_world_load(self.0, store as u32, &text(save), mode as u32, null_mut()) })
    }

    /// Loads the world's own save, in the compact form.
    pub fn reload_compact(self, mode: LoadMode) {
        let compact = get(|out| unsafe { tally_world_save_compact(self.0, out) });
        ok(unsafe { tally_world_load(self.0, TALLY_STORE_WORLD, &compact.text, mode as u32, null_mut()) });
        ok(tally_buffer_free(compact.buffer));
    }

    pub fn save(self, by_snapshot: bool) -> Outcome<String> {
        if !by_snapshot {
            return ask(|out| unsafe { tally_world_save(self.0, TALLY_STORE_WORLD, out) }).map(calls::take);
        }
        let snapshot = ask(|out| unsafe { tally_snapshot_create(self.0, out) })?;
        let text = calls::take(get(|out| unsafe { tally_snapshot_save(snapshot, out) }));
        ok(tally_snapshot_destroy(snapshot));
        Ok(text)
    }

    pub fn apply(self, steps: &[Step], options: u32) -> Result<Vec<Value>, (ErrorKind, Option<usize>)> {
        let applications = Vec::from_iter(steps.iter().map(application_of));
        let steps = Vec::from_iter(
            steps.iter().zip(&applications).map(|(step, own)| tally_step { application: own, ..step_of(step) }),
        );
        let (mut results, mut strings, count) = (vec![tally_value::default(); steps.len()], 0, steps.len() as u32);
        listed(unsafe {
            tally_world_apply(self.0, steps.as_ptr(), count, options, results.as_mut_ptr(), &mut strings)
        })?;
        let results = results.iter().map(|result| unsafe { value_of(result) }).collect();
        if strings != 0 {
            ok(tally_buffer_free(strings));
        }
        Ok(results)
    }

    /// Does a step through the single call that matches it. The value is `None` where that call gives none.
    pub fn call(self, step: &Step) -> Outcome<Option<Value>> {
        let (world, tally_step { entity, item, payee, value, .. }) = (self.0, step_of(step));
        let (e, id, tally_value { integer, number, .. }) = (&entity, &item, value);
        let paid = |paid: Outcome<u32>| if paid? == 1 { Ok(None) } else { Err(ErrorKind::Declined) };
        let value = unsafe {
            match step {
                Step::Spend { .. } => return paid(ask(|out| tally_ledger_try_spend(world, e, id, integer, out))),
                Step::Transfer { .. } => {
                    return paid(ask(|out| tally_ledger_transfer(world, e, &payee, id, integer, out)));
                }
                Step::SetFlag { .. } => return done(tally_flag_set(world, id, &value, null_mut())).map(|()| None),
                Step::Get { .. } => ask(|out| tally_ledger_get(world, e, id, out))?.into(),
                Step::Set { .. } => ask(|out| tally_ledger_set(world, e, id, integer, out))?.into(),
                Step::Add { .. } => ask(|out| tally_ledger_add(world, e, id, integer, out))?.into(),
                Step::Reset { .. } => ask(|out| tally_ledger_reset(world, e, id, out))?.into(),
                Step::GetFlag { .. } => {
                    let mut room = [0; 32];
                    value_of(&ask(|out| tally_flag_get(world, id, out, room.as_mut_ptr(), 32))?)
                }
                Step::ApplyEffect { .. } => {
                    i64::from(ask(|out| tally_effect_apply(world, e, id, &application_of(step), out))?).into()
                }
                Step::RemoveEffect { .. } => {
                    return done(tally_effect_remove(world, e, id, null(), null_mut())).map(|()| None);
                }
                Step::Grant { .. }
                | Step::RequireAtLeast { .. }
                | Step::RequireAtMost { .. }
                | Step::RequireFlag { .. }
                | Step::RequireEffect { .. } => {
                    self.apply(std::slice::from_ref(step), 0).map_err(|(kind, _)| kind)?.remove(0)
                }
                Step::GetBase { .. } => ask(|out| tally_attribute_get_base(world, e, id, out))?.into(),
                Step::SetBase { .. } => ask(|out| tally_attribute_set_base(world, e, id, number, out))?.into(),
                Step::AddBase { .. } => ask(|out| tally_attribute_add_base(world, e, id, number, out))?.into(),
                Step::AddBaseSingle { delta, .. } => {
                    ask(|out| tally_attribute_add_base_single(world, e, id, *delta, out))?.into()
                }
                Step::ResetBase { .. } => ask(|out| tally_attribute_reset_base(world, e, id, out))?.into(),
            }
        };
        Ok(Some(value))
    }
}

/// Copies out each entry's entity, item and value, and frees the list.
pub fn rows(call: impl FnOnce(*mut tally_list) -> tally_status) -> Vec<(SmolStr, SmolStr, Value)> {
    let list = get(call);
    let row =
        |row: &tally_entry| unsafe { (read(row.entity.name).into(), read(row.item.name).into(), value_of(&row.value)) };
    let rows = unsafe { items(list.entries, list.count) }.iter().map(row).collect();
    ok(tally_buffer_free(list.buffer));
    rows
}
