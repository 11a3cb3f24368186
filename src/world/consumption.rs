//! Consumption: writers add to an accumulator, and each update folds it into a smoothed rate per day.

use super::{Definition, World};
use crate::base::value::finite;
use crate::base::{Error, Key, Named, Ref, Result, error};
use crate::state::Journal;
use crate::stores::{ConsumptionSettings, Counter, Counters, ResourceDefinition};

#[derive(Clone, Copy, Debug)]
pub struct Consumption(pub(super) World);

impl Consumption {
    /// Registers a resource at the next index, or replaces its definition in place.
    pub fn define(self, definition: ResourceDefinition) -> Result<Key> {
        self.0.define_with_fields(Definition::Resource(definition), Vec::new())
    }

    /// [`Key::index`] is the resource's position in the arrays.
    pub fn key(self, id: &str) -> Result<Key> {
        self.0.key_of::<ResourceDefinition>(id)
    }

    /// Like [`Self::key`], but an unregistered id is no error.
    pub fn find<'a>(self, id: impl Into<Ref<'a>>) -> Result<Option<Key>> {
        self.0.lock()?.journal.definitions.resources.find_key(id.into())
    }

    /// The ids in registration order.
    pub fn registered(self) -> Result<Vec<Named>> {
        Ok(self.0.lock()?.journal.definitions.resources.list(|_| true))
    }

    pub fn count(self) -> Result<usize> {
        Ok(self.0.lock()?.journal.state.counters.len())
    }

    pub fn configure(self, settings: ConsumptionSettings) -> Result<()> {
        self.0.define(|all| settings.validate().map(|()| all.consumption = settings))
    }

    pub fn settings(self) -> Result<ConsumptionSettings> {
        Ok(self.0.lock()?.journal.definitions.consumption)
    }

    /// Adds to the resource's accumulator, saturating.
    pub fn add<'a>(self, id: impl Into<Ref<'a>>, amount: i64) -> Result<()> {
        self.0.write_quietly(|journal| {
            let index = journal.definitions.resolve::<ResourceDefinition>(id.into())?.index();
            journal.count(|counters, _| counters.add(index, amount));
            Ok(())
        })
    }

    /// Adds an amount to each resource in registration order. A shorter array leaves the later ones alone.
    pub fn add_all(self, amounts: &[i32]) -> Result<()> {
        self.0.write_quietly(|journal| {
            check_count(amounts.len(), journal).map(|()| journal.count(|counters, _| counters.add_all(amounts)))
        })
    }

    /// The consumption per day.
    pub fn get<'a>(self, id: impl Into<Ref<'a>>) -> Result<i64> {
        self.counter(id).map(|counter| counter.rate())
    }

    pub fn counter<'a>(self, id: impl Into<Ref<'a>>) -> Result<Counter> {
        let journal = &self.0.lock()?.journal;
        Ok(journal.state.counters.get(journal.definitions.resolve::<ResourceDefinition>(id.into())?.index()))
    }

    /// Overwrites a resource's state, as an editor does.
    pub fn set_counter<'a>(self, id: impl Into<Ref<'a>>, counter: Counter) -> Result<()> {
        self.0.write_quietly(|journal| {
            let id = journal.definitions.resolve::<ResourceDefinition>(id.into())?;
            let about = |error: Error| error.within(format_args!("resource '{}'", id.value.id));
            let (index, smoothed) = (id.index(), finite(counter.smoothed).map_err(about)?);
            journal.count(|counters, _| counters.put(index, Counter { smoothed, ..counter }));
            Ok(())
        })
    }

    /// Fills the arrays given in registration order, saturating, and returns the number of resources.
    pub fn read_all(self, accumulators: Option<&mut [i32]>, rates: Option<&mut [i32]>) -> Result<usize> {
        let counters = &self.0.lock()?.journal.state.counters;
        let count = counters.len();
        if let Some(short) = accumulators.iter().chain(&rates).find(|array| array.len() < count) {
            return Err(error!(ShortBuffer, "an array of {} cannot hold {count} resources", short.len()));
        }
        counters.read_all(accumulators.unwrap_or_default(), rates.unwrap_or_default());
        Ok(count)
    }

    /// Loads the positional form of a save. Resources past the end of the arrays return to zero.
    pub fn load_arrays(self, accumulators: &[i32], rates: &[i32]) -> Result<()> {
        let (sums, count) = (accumulators.len(), rates.len());
        if sums != count {
            return Err(error!(InvalidArgument, "{sums} accumulators do not match {count} rates"));
        }
        let counter = |(&sum, &rate): (&i32, &i32)| Counter {
            accumulator: sum.into(),
            smoothed: rate.into(),
            started: rate != 0,
        };
        self.0.write(|journal| {
            check_count(count, journal).map(|()| journal.load_counters(accumulators.iter().zip(rates).map(counter)))
        })
    }

    /// Folds every accumulator into its rate, and zeroes it.
    pub fn update(self) -> Result<()> {
        self.0.write_quietly(|journal| {
            journal.count(Counters::update);
            Ok(())
        })
    }

    /// Moves the clock on, runs the updates that fall due, and returns how many did.
    ///
    /// The accurate rule spreads what was added over all the ticks since the last update, these included.
    pub fn advance(self, ticks: u64) -> Result<u64> {
        self.0.write_quietly(|journal| Ok(journal.count(|counters, settings| counters.advance(settings, ticks))))
    }

    /// How many more ticks until the next update falls due.
    pub fn ticks_until_update(self) -> Result<u64> {
        let journal = &self.0.lock()?.journal;
        Ok(journal.definitions.consumption.ticks_until_update(journal.state.counters.phase))
    }
}

fn check_count(given: usize, journal: &Journal) -> Result<()> {
    match journal.state.counters.len() {
        count if given > count => {
            Err(error!(InvalidArgument, "{given} values were given for {count} registered resources"))
        }
        _ => Ok(()),
    }
}
