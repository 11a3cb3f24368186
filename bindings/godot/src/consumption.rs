//! `TallyConsumption`.

use std::sync::Arc;

use godot::prelude::*;
use tally::{ConsumptionSettings, Counter, Definition, Key, ResourceDefinition, Result, Smoothing, Store, World};

use crate::ffi::{Facade, WritingAll, methods};
use crate::fields::read_fields;
use crate::integers::Exact;
use crate::names::{Name, write_names};
use crate::options::{Options, within};
use crate::outcome::{invalid, value_or_null};
use crate::session::Session;
use crate::values::{number, read_bool, read_float, read_int, read_narrow, read_text};

/// A smoothed rate per day for each resource: how fast the town eats its grain.
///
/// Get it from `TallyWorld.consumption` or `Tally.consumption`. Report use with `add`, and move time on with
/// `advance`, `update` or a `TallyClock` node.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct TallyConsumption {
    pub session: Arc<Session>,
}

impl Facade for TallyConsumption {
    const STORE: Store = Store::Consumption;

    fn session(&self) -> &Arc<Session> {
        &self.session
    }
}

const RULES: [(&str, Smoothing); 2] = [("accurate", Smoothing::Accurate), ("classic", Smoothing::Classic)];

methods!(
    impl TallyConsumption {
        /// Registers a resource at the next index. The options are `former_ids` and the game's own `fields`.
        #[defaults(VarDictionary::new())]
        fn define(world: World, id: Name, options: AnyDictionary) -> Result<()> {
            let id = id.text()?;
            let (former_ids, fields) = Options::new(&options, &["former_ids", "fields"])
                .and_then(|options| Ok((options.texts("former_ids")?, read_fields(&options)?)))
                .map_err(|error| within(format_args!("resource '{id}'"), &error))?;
            world.define_with_fields(Definition::Resource(ResourceDefinition { id: id.into(), former_ids }), fields).map(drop)
        }

        /// Whether the resource is registered.
        fn is_defined(world: World, id: Name) -> Result<bool> {
            Ok(world.consumption().find(id.text()?)?.is_some())
        }

        /// The resources in registration order, which is the order of the packed arrays.
        fn get_ids(world: World) -> Result<Array<StringName>> {
            write_names(world.consumption().registered()?)
        }

        /// Changes those settings that are given: `rule` (`"accurate"` or `"classic"`), `ticks_per_day`,
        /// `updates_per_day` and `blend`.
        fn configure(world: World, settings: AnyDictionary) -> Result<()> {
            let given = Options::new(&settings, &["rule", "ticks_per_day", "updates_per_day", "blend"])?;
            let current = world.consumption().settings()?;
            world.consumption().configure(ConsumptionSettings {
                rule: given.get("rule", read_rule)?.unwrap_or(current.rule),
                ticks_per_day: given.get("ticks_per_day", read_narrow)?.unwrap_or(current.ticks_per_day),
                updates_per_day: given.get("updates_per_day", read_narrow)?.unwrap_or(current.updates_per_day),
                blend: given.get("blend", read_float)?.unwrap_or(current.blend),
            })
        }

        /// The settings, as `configure` takes them.
        fn get_settings(world: World) -> Result<VarDictionary> {
            let settings = world.consumption().settings()?;
            Ok(vdict! {
                "rule" => RULES[settings.rule as usize].0,
                "ticks_per_day" => settings.ticks_per_day,
                "updates_per_day" => settings.updates_per_day,
                "blend" => settings.blend,
            })
        }

        /// Counts an amount towards the next update.
        fn add(world: World, id: Name, amount: Exact<i64>) -> Result<()> {
            world.consumption().add(id.text()?, amount.get()?)
        }

        /// The consumption per day.
        fn get_rate(world: World, id: Name) -> Result<i64> {
            world.consumption().get(id.text()?)
        }

        /// Like `get_rate`, but an unknown id gives `null` and logs nothing.
        fn try_get_rate(world: World, id: Name) -> Result<Variant> {
            value_or_null(get_rate(world, id))
        }

        /// Folds what was added into each rate.
        fn update(world: World) -> Result<()> {
            world.consumption().update()
        }

        /// Moves the clock on, runs the updates that fall due, and returns how many did.
        fn advance(world: World, ticks: Exact<i64>) -> Result<i64> {
            let ticks = ticks.get()?;
            let ticks = u64::try_from(ticks).map_err(|_| invalid(format_args!("cannot advance by {ticks} ticks")))?;
            world.consumption().advance(ticks).map(u64::cast_signed)
        }

        /// `TallyWorld.advance`, for code that holds only this store, as a `TallyClock` does. On a replica, whose time
        /// is the server's, it does nothing.
        fn advance_world(world: WritingAll, elapsed: f64, day_length: f64) -> Result<i64> {
            if world.is_replica()? {
                return Ok(0);
            }
            world.advance(elapsed, day_length).map(u64::cast_signed)
        }

        /// How many more ticks until the next update falls due.
        fn get_ticks_until_update(world: World) -> Result<i64> {
            world.consumption().ticks_until_update().map(u64::cast_signed)
        }

        /// The resource's `accumulator`, its unrounded rate `smoothed`, and whether it has `started`.
        fn get_state(world: World, id: Name) -> Result<VarDictionary> {
            let Counter { accumulator, smoothed, started } = world.consumption().counter(id.text()?)?;
            Ok(vdict! { "accumulator" => accumulator, "smoothed" => smoothed, "started" => started })
        }

        /// Overwrites those fields of `get_state` that are given.
        fn set_state(world: World, id: Name, state: AnyDictionary) -> Result<()> {
            let (id, given) = (id.text()?, Options::new(&state, &["accumulator", "smoothed", "started"])?);
            let current = world.consumption().counter(id)?;
            let counter = Counter {
                accumulator: given.get("accumulator", read_int)?.unwrap_or(current.accumulator),
                smoothed: given.get("smoothed", read_float)?.unwrap_or(current.smoothed),
                started: given.get("started", read_bool)?.unwrap_or(current.started),
            };
            world.consumption().set_counter(id, counter)
        }

        /// Returns every resource, and the clock, to zero. The world emits `reloaded`.
        fn clear(world: World) -> Result<()> {
            world.reset(Store::Consumption)
        }

        /// The resource's key, for the faster methods.
        fn get_key(world: World, id: Name) -> Result<i64> {
            world.consumption().key(id.text()?).map(number)
        }

        /// `add`, by key.
        fn add_by_key(world: World, key: Exact<Key>, amount: Exact<i64>) -> Result<()> {
            world.consumption().add(key.get()?, amount.get()?)
        }

        /// `get_rate`, by key.
        fn get_rate_by_key(world: World, key: Exact<Key>) -> Result<i64> {
            world.consumption().get(key.get()?)
        }

        /// Adds an amount to each resource, in registration order.
        fn add_all(world: World, amounts: Exact<PackedInt32Array>) -> Result<()> {
            world.consumption().add_all(amounts.get()?.as_slice())
        }

        /// Every rate, in registration order.
        fn get_rates(world: World) -> Result<PackedInt32Array> {
            let mut rates = one_per_resource(world)?;
            world.consumption().read_all(None, Some(rates.as_mut_slice()))?;
            Ok(rates)
        }

        /// What was added to each resource since the last update, in registration order.
        fn get_accumulators(world: World) -> Result<PackedInt32Array> {
            let mut accumulators = one_per_resource(world)?;
            world.consumption().read_all(Some(accumulators.as_mut_slice()), None)?;
            Ok(accumulators)
        }

        /// Loads what `get_accumulators` and `get_rates` gave. Resources past the end return to zero.
        fn load_arrays(
            world: World,
            accumulators: Exact<PackedInt32Array>,
            rates: Exact<PackedInt32Array>,
        ) -> Result<()> {
            world.consumption().load_arrays(accumulators.get()?.as_slice(), rates.get()?.as_slice())
        }
    }
);

fn one_per_resource(world: World) -> Result<PackedInt32Array> {
    let mut array = PackedInt32Array::new();
    array.resize(world.consumption().count()?);
    Ok(array)
}

fn read_rule(variant: &Variant) -> Result<Smoothing> {
    let given = read_text(variant)?;
    let rule = RULES.iter().find(|(name, _)| *name == given).map(|(_, rule)| *rule);
    rule.ok_or_else(|| invalid(format_args!("expected \"accurate\" or \"classic\", not \"{given}\"")))
}
