//! The ledger's exports.

use std::cell::Cell;

use super::buffers::{lend, lend_entities, lend_entries, lend_ids};
use super::definitions::define;
use super::handles::world_of;
use super::pointers::{array, check_apart, check_options, choose, read_sized, require, store};
use super::status::{answer, guard, perform};
use super::text::{self, entity_and_id};
use super::{tally_buffer, tally_field, tally_key, tally_list, tally_ref, tally_status, tally_text, tally_world};
use crate::base::error;
use crate::stores::QuantityWrite;
use crate::{BatchVerb, Definition, Key, Ledger, QuantityDefinition, Result};

pub const TALLY_HAS_MINIMUM: u32 = 1;
pub const TALLY_HAS_MAXIMUM: u32 = 2;

pub const TALLY_BATCH_GET: u32 = 0;
pub const TALLY_BATCH_SET: u32 = 1;
pub const TALLY_BATCH_ADD: u32 = 2;
pub const TALLY_BATCH_SPEND: u32 = 3;

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_quantity_definition {
    pub size: u32,
    /// TALLY_HAS_ bits. A bound counts only with its bit.
    pub bounds: u32,
    /// The id.
    pub name: tally_text,
    /// What an untouched slot reads.
    pub initial: i64,
    pub minimum: i64,
    pub maximum: i64,
    pub display_name: tally_text,
    pub description: tally_text,
    pub category: tally_text,
    pub icon: tally_text,
    /// What older saves call it. Where a save has several, the first listed wins.
    pub former_ids: *const tally_text,
    pub former_id_count: u32,
    /// The game's own. Reading a definition back leaves them out: see tally_world_get_fields.
    pub fields: *const tally_field,
    pub field_count: u32,
}

/// Registers a quantity, or replaces its definition. New bounds apply from the next write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_ledger_define(
    world: tally_world,
    definition: *const tally_quantity_definition,
    out_key: *mut tally_key,
) -> tally_status {
    perform(out_key, || {
        let given = read_sized(definition, "the definition")?;
        define(world, Definition::Quantity(given.owned()?), given.fields, given.field_count)
    })
}

/// A registered quantity's key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_ledger_key(
    world: tally_world,
    name: *const tally_text,
    out_key: *mut tally_key,
) -> tally_status {
    answer(out_key, || ledger(world).key(&text::owned(name, "the id")?).map(|key| key.0))
}

/// Like tally_ledger_key, but an unregistered id gives the key 0 and no error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_ledger_find(
    world: tally_world,
    quantity: *const tally_ref,
    out_key: *mut tally_key,
) -> tally_status {
    answer(out_key, || Ok(ledger(world).find(tally_ref::read(quantity, "the id")?)?.unwrap_or_default().0))
}

/// Reads a definition back. Its text lasts until `out_buffer` is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_ledger_describe(
    world: tally_world,
    quantity: *const tally_ref,
    out_definition: *mut tally_quantity_definition,
    out_buffer: *mut tally_buffer,
) -> tally_status {
    answer(out_definition, || {
        require(out_buffer, "the buffer handle")?;
        let definition = ledger(world).definition(tally_ref::read(quantity, "the id")?)?;
        let (buffer, view) = lend(definition, |own| {
            let former_ids = text::views(&own.former_ids);
            let view = tally_quantity_definition { former_ids: former_ids.as_ptr(), ..own.into() };
            (former_ids, view)
        })?;
        store(out_buffer, buffer);
        Ok(view)
    })
}

/// Lists, in `item` and in registration order, the quantities of a category or, with null, all of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_ledger_registered(
    world: tally_world,
    category: *const tally_text,
    out_list: *mut tally_list,
) -> tally_status {
    answer(out_list, || {
        let category = text::optional(category, "the category")?;
        lend_ids(ledger(world).registered(category.as_deref())?)
    })
}

/// An untouched slot reads its initial value, and reading stores nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_ledger_get(
    world: tally_world,
    entity: *const tally_ref,
    quantity: *const tally_ref,
    out_value: *mut i64,
) -> tally_status {
    answer(out_value, || entity_and_id(entity, quantity).and_then(|(entity, id)| ledger(world).get(entity, id)))
}

/// Like tally_ledger_get, but an unregistered id is no error: it gives 0 in both results.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_ledger_try_get(
    world: tally_world,
    entity: *const tally_ref,
    quantity: *const tally_ref,
    out_value: *mut i64,
    out_found: *mut u32,
) -> tally_status {
    answer(out_value, || {
        require(out_found, "the found flag")?;
        let value = entity_and_id(entity, quantity).and_then(|(entity, id)| ledger(world).try_get(entity, id))?;
        store(out_found, value.is_some().into());
        Ok(value.unwrap_or(0))
    })
}

/// Gives the value after clamping. It touches the slot even if the value stays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_ledger_set(
    world: tally_world,
    entity: *const tally_ref,
    quantity: *const tally_ref,
    value: i64,
    out_value: *mut i64,
) -> tally_status {
    write(world, entity, quantity, QuantityWrite::Set(value), out_value)
}

/// Gives the value after saturating and clamping.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_ledger_add(
    world: tally_world,
    entity: *const tally_ref,
    quantity: *const tally_ref,
    delta: i64,
    out_value: *mut i64,
) -> tally_status {
    write(world, entity, quantity, QuantityWrite::Add(delta), out_value)
}

/// Takes the whole amount or nothing, and gives 1 or 0 for which. `out_spent` may not be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_ledger_try_spend(
    world: tally_world,
    entity: *const tally_ref,
    quantity: *const tally_ref,
    amount: i64,
    out_spent: *mut u32,
) -> tally_status {
    answer(out_spent, || {
        entity_and_id(entity, quantity)
            .and_then(|(entity, id)| ledger(world).try_spend(entity, id, amount))
            .map(u32::from)
    })
}

/// Moves the whole amount or nothing, and gives 1 or 0 for which. `out_moved` may not be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_ledger_transfer(
    world: tally_world,
    payer: *const tally_ref,
    payee: *const tally_ref,
    quantity: *const tally_ref,
    amount: i64,
    out_moved: *mut u32,
) -> tally_status {
    answer(out_moved, || {
        let (payer, id) = entity_and_id(payer, quantity)?;
        ledger(world).transfer(payer, tally_ref::read(payee, "the receiving entity")?, id, amount).map(u32::from)
    })
}

/// Makes a slot untouched, and gives the initial value that it now reads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_ledger_reset(
    world: tally_world,
    entity: *const tally_ref,
    quantity: *const tally_ref,
    out_value: *mut i64,
) -> tally_status {
    perform(out_value, || {
        let (entity, id) = entity_and_id(entity, quantity)?;
        ledger(world).reset(entity, id)
    })
}

/// Lists the touched values of one entity or, with null, of all: by entity name, then in registration order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_ledger_touched(
    world: tally_world,
    entity: *const tally_ref,
    out_list: *mut tally_list,
) -> tally_status {
    answer(out_list, || match tally_ref::read_optional(entity, "the entity")? {
        Some(entity) => lend_entries(ledger(world).touched(entity)?),
        None => lend_entries(ledger(world).all_touched()?),
    })
}

/// Lists, in `entity` and by name, the entities that have any touched values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_ledger_entities(world: tally_world, out_list: *mut tally_list) -> tally_status {
    answer(out_list, || lend_entities(ledger(world).entities()?))
}

/// Lists one quantity, touched or not, for each entity of tally_ledger_entities.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_ledger_column(
    world: tally_world,
    quantity: *const tally_ref,
    out_list: *mut tally_list,
) -> tally_status {
    answer(out_list, || lend_entries(ledger(world).column(tally_ref::read(quantity, "the id")?)?))
}

/// Applies a TALLY_BATCH_ verb to `count` slots in turn, under one lock, whole or not at all.
///
/// `out_values` takes each slot's new value, and means nothing after a failure. For a write it may be null, or
/// `amounts` itself. TALLY_BATCH_GET ignores `amounts`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_ledger_batch(
    world: tally_world,
    verb: u32,
    entities: *const tally_key,
    quantities: *const tally_key,
    amounts: *const i64,
    out_values: *mut i64,
    count: u32,
) -> tally_status {
    guard(|| {
        let verb = choose(&[BatchVerb::Get, BatchVerb::Set, BatchVerb::Add, BatchVerb::Spend], verb, "batch verb")?;
        let reads = verb == BatchVerb::Get;
        check_apart(out_values, entities, count)?;
        check_apart(out_values, quantities, count)?;
        if !reads && amounts != out_values {
            check_apart(out_values, amounts, count)?;
        }
        // `Key` is a transparent `u64`, and `Cell<i64>` a transparent `i64` that the two arrays may share.
        let entities = array(entities.cast::<Key>(), count, "the entities")?;
        let quantities = array(quantities.cast::<Key>(), count, "the quantities")?;
        let value_count = if out_values.is_null() && !reads { 0 } else { count };
        let values = array(out_values.cast::<Cell<i64>>(), value_count, "the results")?;
        let amounts = array(amounts.cast::<Cell<i64>>(), if reads { 0 } else { count }, "the amounts")?;
        ledger(world).batch(verb, entities, quantities, amounts, values)
    })
}

unsafe fn write(
    world: tally_world,
    entity: *const tally_ref,
    quantity: *const tally_ref,
    write: QuantityWrite,
    out_value: *mut i64,
) -> tally_status {
    perform(out_value, || {
        entity_and_id(entity, quantity).and_then(|(entity, id)| ledger(world).write(entity, id, write))
    })
}

fn ledger(world: tally_world) -> Ledger {
    world_of(world).ledger()
}

/// The TALLY_HAS_ bits of the bounds that are there.
pub(super) fn bound_bits<T>(min: Option<T>, max: Option<T>) -> u32 {
    min.map_or(0, |_| TALLY_HAS_MINIMUM) | max.map_or(0, |_| TALLY_HAS_MAXIMUM)
}

impl tally_quantity_definition {
    unsafe fn owned(&self) -> Result<QuantityDefinition> {
        check_options(self.bounds, TALLY_HAS_MINIMUM | TALLY_HAS_MAXIMUM)?;
        let id = self.name.owned("the id")?;
        let bound = |bit: u32, value: i64| match self.bounds & bit {
            0 if value != 0 => {
                Err(error!(InvalidDefinition, "quantity '{id}': the bound {value} lacks its TALLY_HAS_ bit"))
            }
            set => Ok((set != 0).then_some(value)),
        };
        Ok(QuantityDefinition {
            initial: self.initial,
            min: bound(TALLY_HAS_MINIMUM, self.minimum)?,
            max: bound(TALLY_HAS_MAXIMUM, self.maximum)?,
            display_name: self.display_name.owned("the display name")?,
            description: self.description.owned("the description")?,
            category: self.category.owned("the category")?,
            icon: self.icon.owned("the icon")?,
            former_ids: text::former_ids(self.former_ids, self.former_id_count)?,
            id,
        })
    }
}

impl From<&QuantityDefinition> for tally_quantity_definition {
    fn from(own: &QuantityDefinition) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            bounds: bound_bits(own.min, own.max),
            name: own.id.as_str().into(),
            initial: own.initial,
            minimum: own.min.unwrap_or(0),
            maximum: own.max.unwrap_or(0),
            display_name: own.display_name.as_str().into(),
            description: own.description.as_str().into(),
            category: own.category.as_str().into(),
            icon: own.icon.as_str().into(),
            former_ids: std::ptr::null(),
            former_id_count: own.former_ids.len() as u32,
            fields: std::ptr::null(),
            field_count: 0,
        }
    }
}
