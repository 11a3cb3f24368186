//! `TallyConsumption`.

use tally::{ConsumptionSettings, Counter, Definition, ResourceDefinition, Smoothing};

use crate::convert::outcome::value_or_null;
use crate::convert::values::{choose, written_as};
use crate::ffi::WritingAll;
use crate::prelude::*;
use crate::stores::catalog;

/// A smoothed rate per day for each resource: how fast the town eats its grain.
///
/// Get it from `TallyWorld.consumption` or `Tally.consumption`. Report use with `add`, and move time on with
/// `advance`, `update` or a `TallyClock` node.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct TallyConsumption {
    pub session: Arc<Session>,
}

const RULES: [(&str, Smoothing); 2] = [("accurate", Smoothing::Accurate), ("classic", Smoothing::Classic)];

record!(ConsumptionSettings => rule, ticks_per_day, updates_per_day, blend);
record!(Counter => accumulator, smoothed, started);
written_as! { Smoothing => |rule| RULES[*rule as usize].0; }

impl Read for Smoothing {
    fn read(given: &Variant) -> Result<Self> {
        choose("rules", &RULES, &SmolStr::read(given)?)
    }
}

methods!(
    impl TallyConsumption {
        /// Registers a resource at the next index. The options are `former_ids` and the game's own `fields`.
        #[defaults(VarDictionary::new())]
        fn define(world: World, id: Name, options: AnyDictionary) -> Result<()> {
            let id = &*id;
            catalog::define(world, ("resource", id), ResourceDefinition::new(id), &options, |read| {
                Definition::Resource(ResourceDefinition { id: id.into(), ..read })
            })
        }

        /// Changes those settings that are given: `rule` (`"accurate"` or `"classic"`), `ticks_per_day`,
        /// `updates_per_day` and `blend`.
        fn configure(world: World, settings: AnyDictionary) -> Result<()> {
            world.consumption().configure(world.consumption().settings()?.updated(&settings)?)
        }

        /// The settings, as `configure` takes them.
        fn get_settings(world: World) -> Result<VarDictionary> {
            world.consumption().settings()?.describe()
        }

        /// Counts an amount towards the next update.
        fn add(world: World, id: Name, amount: i64) -> Result<()> {
            world.consumption().add(&*id, amount)
        }

        /// The consumption per day.
        #[quiet(try_get_rate)]
        fn get_rate(world: World, id: Name) -> Result<i64> {
            world.consumption().get(&*id)
        }

        /// Folds what was added into each rate.
        fn update(world: World) -> Result<()> {
            world.consumption().update()
        }

        /// Moves the clock on, runs the updates that fall due, and returns how many did.
        fn advance(world: World, ticks: u64) -> Result<i64> {
            world.consumption().advance(ticks).map(u64::cast_signed)
        }

        /// `TallyWorld.advance` for a `TallyClock`, which holds only this store. A failure gives `null` and logs
        /// nothing. On a replica, whose time is the server's, it does nothing.
        fn try_advance_world(world: WritingAll, elapsed: f64, day_length: f64) -> Result<Variant> {
            let updates = if world.is_replica()? { Ok(0) } else { world.advance(elapsed, day_length) };
            value_or_null(updates.map(u64::cast_signed))
        }

        /// How many more ticks until the next update falls due.
        fn get_ticks_until_update(world: World) -> Result<i64> {
            world.consumption().ticks_until_update().map(u64::cast_signed)
        }

        /// The resource's `accumulator`, its unrounded rate `smoothed`, and whether it has `started`.
        fn get_state(world: World, id: Name) -> Result<VarDictionary> {
            world.consumption().counter(&*id)?.describe()
        }

        /// Overwrites those fields of `get_state` that are given.
        fn set_state(world: World, id: Name, state: AnyDictionary) -> Result<()> {
            world.consumption().set_counter(&*id, world.consumption().counter(&*id)?.updated(&state)?)
        }

        /// `add`, by key.
        fn add_by_key(world: World, key: Key, amount: i64) -> Result<()> {
            world.consumption().add(key, amount)
        }

        /// `get_rate`, by key.
        fn get_rate_by_key(world: World, key: Key) -> Result<i64> {
            world.consumption().get(key)
        }

        /// Adds an amount to each resource, in registration order.
        fn add_all(world: World, amounts: PackedInt32Array) -> Result<()> {
            world.consumption().add_all(amounts.as_slice())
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
        fn load_arrays(world: World, accumulators: PackedInt32Array, rates: PackedInt32Array) -> Result<()> {
            world.consumption().load_arrays(accumulators.as_slice(), rates.as_slice())
        }
    }
);

fn one_per_resource(world: World) -> Result<PackedInt32Array> {
    let mut array = PackedInt32Array::new();
    array.resize(world.consumption().count()?);
    Ok(array)
}
