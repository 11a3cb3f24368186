//! Writes as C# makes them: the library calls no handler, and says which calls are due.

use std::collections::HashMap;
use std::ptr::null_mut;
use std::sync::{Arc, Mutex, OnceLock, Weak};

use tally::ffi::*;
use tally::{ErrorKind, Step, Value};

use super::actions::FLAGS;
use super::client::{Client, ask, done, step_of};
use super::naive::{self, Outcome};
use super::remembered::{Remembered, value_of};
use crate::binding::{Due, Written, play_turn};
use crate::probe::Probe;

pub struct Puller {
    client: Client,
    handlers: Mutex<HashMap<tally_subscription, Weak<Probe>>>,
    pub remembered: OnceLock<Remembered>,
    /// Each flag's value just before its last pulled write, and the stamp of that read.
    earlier_flags: Mutex<[(Value, u64); FLAGS.len()]>,
}

impl Puller {
    pub fn new(client: Client) -> Arc<Self> {
        let (handlers, remembered, earlier_flags) = Default::default();
        Arc::new(Self { client, handlers, remembered, earlier_flags })
    }

    pub fn add_handler(&self, subscription: tally_subscription, probe: &Arc<Probe>) {
        self.handlers.lock().unwrap().insert(subscription, Arc::downgrade(probe));
    }

    /// Like [`Client::call`], which does the steps that have no pulled form.
    pub fn call(&self, step: &Step, takes_briefs: bool) -> Outcome<Option<Value>> {
        let (world, tally_step { verb, entity, item, payee, value, .. }) = (self.client.0, step_of(step));
        let (store, find): (_, unsafe extern "C" fn(_, _, _) -> _) = match step {
            Step::Set { .. } | Step::Add { .. } | Step::Spend { .. } | Step::Transfer { .. } | Step::Reset { .. } => {
                (TALLY_STORE_LEDGER, tally_ledger_find)
            }
            Step::SetBase { .. } | Step::AddBase { .. } | Step::AddBaseSingle { .. } | Step::ResetBase { .. } => {
                (TALLY_STORE_ATTRIBUTES, tally_attribute_find)
            }
            Step::SetFlag { flag, value } => return self.set_flag(naive::name(flag), value, takes_briefs),
            _ => return self.client.call(step),
        };
        let id @ 1.. = ask(|out| unsafe { find(world, &item, out) })? else { return self.client.call(step) };
        let (options, entities) = (u32::from(takes_briefs) * TALLY_WRITE_BRIEFS, [entity, payee]);
        let mut written = Written::default();
        done(unsafe {
            match verb {
                TALLY_STEP_TRANSFER => tally_world_write_transfer(
                    world,
                    options,
                    entities.as_ptr(),
                    id,
                    value.integer,
                    &mut written.0,
                    &mut written.1,
                ),
                _ => tally_world_write(world, verb | options, &entity, id, bits_of(value), &mut written.0),
            }
        })?;
        if written.0.outcome == TALLY_WRITTEN_NEEDS_BOUNDS {
            let read = |key| match key {
                0 => Ok(f64::NAN),
                _ => ask(|out| unsafe {
                    tally_attribute_get(world, &entity, &tally_ref { key, ..Default::default() }, out)
                }),
            };
            let bounds = [read(written.0.change.old_bits)?, read(written.0.change.new_bits)?];
            let (verb, operand) = (verb | options, f64::from_bits(bits_of(value)));
            done(unsafe {
                tally_world_write_within(world, verb, &entity, id, operand, bounds.as_ptr(), &mut written.0)
            })?;
        }
        self.deliver(&written, store, entities, item, &[Value::None, Value::None]);
        match (written.0.outcome, verb, store) {
            (TALLY_WRITTEN_NOTHING, ..) => Err(ErrorKind::Declined),
            (_, TALLY_STEP_SPEND | TALLY_STEP_TRANSFER, _) => Ok(None),
            (.., TALLY_STORE_LEDGER) => Ok(Some(written.0.bits.cast_signed().into())),
            _ => Ok(Some(f64::from_bits(written.0.bits).into())),
        }
    }

    fn set_flag(&self, flag: &str, new: &Value, takes_briefs: bool) -> Outcome<Option<Value>> {
        let (world, item, value) = (self.client.0, crate::calls::name(flag), tally_value::from(new));
        let position = FLAGS.iter().position(|&own| own == flag).unwrap();
        let memo = self.remembered.get().map(|remembered| &remembered.flags[position]);
        // Some writes come with a text that is out of date, which the library must notice.
        if let Some(memo) = memo.filter(|_| value.kind != TALLY_VALUE_INT) {
            let present = self.client.call(&Step::GetFlag { flag: flag.into() })?.unwrap();
            let stamp = memo.remember(world, TALLY_STORE_FLAGS, "", flag).unwrap().stamp;
            self.earlier_flags.lock().unwrap()[position] = (present, stamp);
        }
        let (old, text_stamp) = self.earlier_flags.lock().unwrap()[position].clone();
        let rest =
            tally_flag_write { memo: memo.map_or(null_mut(), |memo| memo.as_ptr()), text_stamp, text: value.text };
        let (kind, mut written) = (value.kind | (u32::from(takes_briefs) * TALLY_WRITE_BRIEFS), Written::default());
        done(unsafe { tally_world_write_flag(world, kind, &item, bits_of(value), &rest, &mut written.0) })?;
        self.deliver(&written, TALLY_STORE_FLAGS, Default::default(), item, &[old, new.clone()]);
        Ok(None)
    }

    /// The other arguments are what a brief leaves out. `texts` are the old and the new value, if those are text.
    fn deliver(&self, written: &Written, store: u32, who: [tally_ref; 2], item: tally_ref, texts: &[Value; 2]) {
        let named = |given: tally_ref| tally_named { name: given.name, ..Default::default() };
        play_turn(self.client.0, self.remembered.get().map(|own| own.words), written, |subscription, due| {
            let handler = self.handlers.lock().unwrap()[&subscription].upgrade().unwrap();
            match due {
                Due::Changes(changes) => handler.hear(changes),
                Due::Brief(position, brief) => {
                    let old = value_of(brief.old_kind.into(), brief.old_bits, &texts[0]);
                    let new = value_of(brief.new_kind.into(), brief.new_bits, &texts[1]);
                    let (entity, item, cause) = (named(who[position]), named(item), brief.cause.into());
                    let (old_value, new_value) = ((&old).into(), (&new).into());
                    handler.hear(&[tally_change { store, cause, direction: 0, entity, item, old_value, new_value }]);
                }
            }
        });
    }
}

fn bits_of(value: tally_value) -> u64 {
    if value.kind == TALLY_VALUE_FLOAT { value.number.to_bits() } else { value.integer.cast_unsigned() }
}
