//! Consumption: writers add to an accumulator, and each update folds it into a smoothed rate per day.

mod smoothing;
mod store;

use multiversion::multiversion;

use crate::error::error;
use crate::value::finite;
use crate::{Cause, Key, Named, Ref, Result, Store, World};
pub use smoothing::{ConsumptionSettings, Smoothing};
pub(crate) use store::{ConsumptionStore, Counters};
pub use store::{Counter, ResourceDefinition};

#[derive(Clone, Copy, Debug)]
pub struct Consumption(pub(crate) World);

impl Consumption {
    /// Registers a resource at the next index, or replaces its definition in place.
    pub fn define(self, definition: ResourceDefinition) -> Result<Key> {
        let mut state = self.0.lock()?;
        state.consumption.define(definition).inspect(|_| state.share_ids())
    }

    /// [`Key::index`] is the resource's position in the arrays.
    pub fn key(self, id: &str) -> Result<Key> {
        self.0.lock()?.consumption.catalog.key_of(id)
    }

    /// Like [`Self::key`], but an unregistered id is no error.
    pub fn find<'a>(self, id: impl Into<Ref<'a>>) -> Result<Option<Key>> {
        self.0.lock()?.consumption.catalog.find_key(id.into())
    }

    /// The ids in registration order.
    pub fn registered(self) -> Result<Vec<Named>> {
        Ok(self.0.lock()?.consumption.catalog.list(|_| true))
    }

    pub fn count(self) -> Result<usize> {
        Ok(self.0.lock()?.consumption.catalog.len() as usize)
    }

    pub fn configure(self, settings: ConsumptionSettings) -> Result<()> {
        settings.validate()?;
        self.0.lock()?.consumption.settings = settings;
        Ok(())
    }

    pub fn settings(self) -> Result<ConsumptionSettings> {
        Ok(self.0.lock()?.consumption.settings)
    }

    /// Adds to the resource's accumulator, saturating.
    pub fn add<'a>(self, id: impl Into<Ref<'a>>, amount: i64) -> Result<()> {
        let store = &mut self.0.lock()?.consumption;
        let sum = &mut store.counters.accumulators[store.catalog.resolve(id.into())? as usize];
        *sum = sum.saturating_add(amount);
        Ok(())
    }

    /// Adds an amount to each resource in registration order. A shorter array leaves the later ones alone.
    pub fn add_all(self, amounts: &[i32]) -> Result<()> {
        let store = &mut self.0.lock()?.consumption;
        check_count(amounts.len(), store)?;
        accumulate(&mut store.counters.accumulators, amounts);
        Ok(())
    }

    /// The consumption per day.
    pub fn get<'a>(self, id: impl Into<Ref<'a>>) -> Result<i64> {
        self.counter(id).map(|counter| counter.rate())
    }

    pub fn counter<'a>(self, id: impl Into<Ref<'a>>) -> Result<Counter> {
        let store = &self.0.lock()?.consumption;
        Ok(store.counters.get(store.catalog.resolve(id.into())?))
    }

    /// Overwrites a resource's state, as an editor does.
    pub fn set_counter<'a>(self, id: impl Into<Ref<'a>>, counter: Counter) -> Result<()> {
        let store = &mut self.0.lock()?.consumption;
        let index = store.catalog.resolve(id.into())?;
        let about = |error: crate::Error| error.within(format_args!("resource '{}'", store.catalog.get(index).id));
        let smoothed = finite(counter.smoothed).map_err(about)?;
        store.counters.put(index, Counter { smoothed, ..counter });
        Ok(())
    }

    /// Fills the arrays given in registration order, saturating, and returns the number of resources.
    pub fn read_all(self, accumulators: Option<&mut [i32]>, rates: Option<&mut [i32]>) -> Result<usize> {
        let counters = &self.0.lock()?.consumption.counters;
        let count = counters.smoothed.len();
        if let Some(short) = accumulators.iter().chain(&rates).find(|array| array.len() < count) {
            return Err(error!(ShortBuffer, "an array of {} cannot hold {count} resources", short.len()));
        }
        let narrow = |wide: i64| wide.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        let sums = accumulators.unwrap_or_default().iter_mut().zip(&counters.accumulators);
        sums.for_each(|(out, &sum)| *out = narrow(sum));
        let rates = rates.unwrap_or_default().iter_mut().zip(&counters.smoothed);
        rates.for_each(|(out, &rate)| *out = narrow(smoothing::rounded(rate)));
        Ok(count)
    }

    /// Loads the positional form of a save. Resources past the end of the arrays return to zero.
    pub fn load_arrays(self, accumulators: &[i32], rates: &[i32]) -> Result<()> {
        if accumulators.len() != rates.len() {
            return Err(error!(
                InvalidArgument,
                "{} accumulators do not match {} rates",
                accumulators.len(),
                rates.len()
            ));
        }
        self.0.reload(Store::Consumption, Cause::Load, |state| {
            check_count(rates.len(), &state.consumption)?;
            state.consumption.clear();
            for (index, (&sum, &rate)) in (0..).zip(accumulators.iter().zip(rates)) {
                let counter = Counter { accumulator: sum.into(), smoothed: rate.into(), started: rate != 0 };
                state.consumption.counters.put(index, counter);
            }
            Ok(())
        })
    }

    /// Folds every accumulator into its rate, and zeroes it.
    pub fn update(self) -> Result<()> {
        self.0.lock()?.consumption.update();
        Ok(())
    }

    /// Moves the clock on, runs the updates that fall due, and returns how many did.
    ///
    /// The accurate rule spreads what was added over all the ticks since the last update, these included.
    pub fn advance(self, ticks: u64) -> Result<u64> {
        Ok(self.0.lock()?.consumption.advance(ticks))
    }

    /// How many more ticks until the next update falls due.
    pub fn ticks_until_update(self) -> Result<u64> {
        let store = &self.0.lock()?.consumption;
        Ok(store.settings.ticks_until_update(store.counters.phase))
    }
}

#[multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2"))]
fn accumulate(accumulators: &mut [i64], amounts: &[i32]) {
    for (sum, &amount) in accumulators.iter_mut().zip(amounts) {
        *sum = sum.saturating_add(amount.into());
    }
}

fn check_count(given: usize, store: &ConsumptionStore) -> Result<()> {
    match store.catalog.len() as usize {
        count if given > count => {
            Err(error!(InvalidArgument, "{given} values were given for {count} registered resources"))
        }
        _ => Ok(()),
    }
}
