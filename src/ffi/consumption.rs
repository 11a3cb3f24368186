//! Consumption's exports.

use super::buffers::lend_ids;
use super::definitions::define;
use super::handles::world_of;
use super::pointers::{array, check_apart, choose, output, read, read_sized};
use super::status::{answer, guard, perform};
use super::text;
use super::{tally_field, tally_key, tally_list, tally_ref, tally_status, tally_text, tally_world};
use crate::{Consumption, ConsumptionSettings, Counter, Definition, ResourceDefinition, Smoothing};

/// An exponential average in doubles.
pub const TALLY_SMOOTHING_ACCURATE: u32 = 0;
/// Integer division and floats, which reads low: a steady 100 per update settles at 3133, not 3200.
pub const TALLY_SMOOTHING_CLASSIC: u32 = 1;

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_resource_definition {
    pub size: u32,
    /// The id.
    pub name: tally_text,
    /// What older saves call it. Where a save has several, the first listed wins.
    pub former_ids: *const tally_text,
    pub former_id_count: u32,
    /// The game's own. Reading a definition back leaves them out: see tally_world_get_fields.
    pub fields: *const tally_field,
    pub field_count: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_consumption_settings {
    pub size: u32,
    /// A TALLY_SMOOTHING_ constant.
    pub rule: u32,
    /// 0 means 262144.
    pub ticks_per_day: u32,
    /// 0 means 32.
    pub updates_per_day: u32,
    /// The share of the distance to the latest rate that one update covers. 0 means 0.3.
    pub blend: f64,
}

/// All the state of one resource.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_counter {
    /// What was added since the last update.
    pub accumulator: i64,
    /// The consumption per day, before rounding.
    pub smoothed: f64,
    /// Not 0 once the resource has had its first update.
    pub started: u32,
}

/// Registers a resource at the next position in the arrays, or replaces its definition in place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_consumption_define(
    world: tally_world,
    definition: *const tally_resource_definition,
    out_key: *mut tally_key,
) -> tally_status {
    perform(out_key, || {
        let given = read_sized(definition, "the definition")?;
        let (id, former_ids) =
            (given.name.owned("the id")?, text::former_ids(given.former_ids, given.former_id_count)?);
        define(world, Definition::Resource(ResourceDefinition { id, former_ids }), given.fields, given.field_count)
    })
}

/// A registered resource's key. Its low 24 bits are the resource's position in the arrays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_consumption_key(
    world: tally_world,
    name: *const tally_text,
    out_key: *mut tally_key,
) -> tally_status {
    answer(out_key, || consumption(world).key(&text::owned(name, "the id")?).map(|key| key.0))
}

/// Like tally_consumption_key, but an unregistered id gives the key 0 and no error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_consumption_find(
    world: tally_world,
    resource: *const tally_ref,
    out_key: *mut tally_key,
) -> tally_status {
    answer(out_key, || Ok(consumption(world).find(tally_ref::read(resource, "the id")?)?.unwrap_or_default().0))
}

/// Lists the resources, in `item` and in registration order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_consumption_registered(world: tally_world, out_list: *mut tally_list) -> tally_status {
    answer(out_list, || lend_ids(consumption(world).registered()?))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_consumption_configure(
    world: tally_world,
    settings: *const tally_consumption_settings,
) -> tally_status {
    guard(|| {
        let (given, default) = (read_sized(settings, "the settings")?, ConsumptionSettings::default());
        consumption(world).configure(ConsumptionSettings {
            rule: choose(&[Smoothing::Accurate, Smoothing::Classic], given.rule, "smoothing rule")?,
            ticks_per_day: unless_zero(given.ticks_per_day, default.ticks_per_day),
            updates_per_day: unless_zero(given.updates_per_day, default.updates_per_day),
            blend: unless_zero(given.blend, default.blend),
        })
    })
}

/// The settings in force.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_consumption_describe(
    world: tally_world,
    out_settings: *mut tally_consumption_settings,
) -> tally_status {
    answer(out_settings, || {
        let ConsumptionSettings { rule, ticks_per_day, updates_per_day, blend } = consumption(world).settings()?;
        let size = size_of::<tally_consumption_settings>() as u32;
        Ok(tally_consumption_settings { size, rule: rule as u32, ticks_per_day, updates_per_day, blend })
    })
}

/// Adds to the resource's accumulator, saturating.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_consumption_add(
    world: tally_world,
    resource: *const tally_ref,
    amount: i64,
) -> tally_status {
    guard(|| consumption(world).add(tally_ref::read(resource, "the id")?, amount))
}

/// Adds an amount to each resource in registration order. A shorter array leaves the later ones alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_consumption_add_all(
    world: tally_world,
    amounts: *const i32,
    count: u32,
) -> tally_status {
    guard(|| consumption(world).add_all(array(amounts, count, "the amounts")?))
}

/// The consumption per day.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_consumption_get(
    world: tally_world,
    resource: *const tally_ref,
    out_rate: *mut i64,
) -> tally_status {
    answer(out_rate, || consumption(world).get(tally_ref::read(resource, "the id")?))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_consumption_get_counter(
    world: tally_world,
    resource: *const tally_ref,
    out_counter: *mut tally_counter,
) -> tally_status {
    answer(out_counter, || {
        let Counter { accumulator, smoothed, started } =
            consumption(world).counter(tally_ref::read(resource, "the id")?)?;
        Ok(tally_counter { accumulator, smoothed, started: started.into() })
    })
}

/// Overwrites a resource's state, as an editor does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_consumption_set_counter(
    world: tally_world,
    resource: *const tally_ref,
    counter: *const tally_counter,
) -> tally_status {
    guard(|| {
        let tally_counter { accumulator, smoothed, started } = read(counter, "the counter")?;
        consumption(world)
            .set_counter(tally_ref::read(resource, "the id")?, Counter { accumulator, smoothed, started: started != 0 })
    })
}

/// Fills the arrays in registration order, saturating, and gives the number of resources. Any of the three may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_consumption_read_all(
    world: tally_world,
    out_accumulators: *mut i32,
    out_rates: *mut i32,
    capacity: u32,
    out_count: *mut u32,
) -> tally_status {
    perform(out_count, || {
        check_apart(out_accumulators, out_rates, capacity)?;
        let accumulators = output(out_accumulators, capacity, "the accumulators")?;
        consumption(world).read_all(accumulators, output(out_rates, capacity, "the rates")?).map(|count| count as u32)
    })
}

/// Loads the positional form of a save. Resources past the end of the arrays return to zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_consumption_load_arrays(
    world: tally_world,
    accumulators: *const i32,
    rates: *const i32,
    count: u32,
) -> tally_status {
    guard(|| {
        consumption(world)
            .load_arrays(array(accumulators, count, "the accumulators")?, array(rates, count, "the rates")?)
    })
}

/// Folds every accumulator into its rate, and zeroes it.
#[unsafe(no_mangle)]
pub extern "C" fn tally_consumption_update(world: tally_world) -> tally_status {
    guard(|| consumption(world).update())
}

/// Moves the clock on, runs the updates that fall due, and gives how many did. The accurate rule spreads what was
/// added over all the ticks since the last update, these included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_consumption_advance(
    world: tally_world,
    ticks: u64,
    out_updates: *mut u64,
) -> tally_status {
    perform(out_updates, || consumption(world).advance(ticks))
}

/// How many more ticks until the next update falls due.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_consumption_ticks_until_update(world: tally_world, out_ticks: *mut u64) -> tally_status {
    answer(out_ticks, || consumption(world).ticks_until_update())
}

fn consumption(world: tally_world) -> Consumption {
    world_of(world).consumption()
}

fn unless_zero<T: Default + PartialEq>(given: T, default: T) -> T {
    if given == T::default() { default } else { given }
}
