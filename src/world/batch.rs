//! One verb applied to many slots, given by keys, under one lock.

use std::cell::Cell;
use std::hint::black_box;

use super::Ledger;
use crate::base::{Key, Ref, Result, error};
use crate::state::{Journal, State};
use crate::stores::{QuantityDefinition, QuantityWrite, Sheet};

/// From this many entities, one picked at random is seldom in the processor's cache.
const BEYOND_CACHE: usize = 8192;

/// What a batch does to each of its slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BatchVerb {
    Get,
    Set,
    Add,
    Spend,
}

impl Ledger {
    /// Applies `verb` to each entity, quantity and amount in turn, whole or not at all.
    ///
    /// `results` takes each slot's new value, and may be empty or the same slice as `amounts`. `Get` ignores `amounts`.
    pub fn batch(
        self,
        verb: BatchVerb,
        entities: &[Key],
        ids: &[Key],
        amounts: &[Cell<i64>],
        results: &[Cell<i64>],
    ) -> Result<()> {
        let count = entities.len();
        if ids.len() != count
            || verb != BatchVerb::Get && amounts.len() != count
            || ![0, count].contains(&results.len())
        {
            return Err(error!(InvalidArgument, "the arrays of a batch must all have the same length, {count}"));
        }
        let slots = Slots { entities, ids, results };
        let core = self.0.lock()?;
        if core.journal.state.entities.len() >= BEYOND_CACHE {
            slots.warm(&core.journal.state);
        }
        if verb == BatchVerb::Get {
            return slots.read(&core.journal);
        }
        self.0.write_locked(core, |journal| match verb {
            BatchVerb::Set => slots.write(journal, amounts, QuantityWrite::Set),
            BatchVerb::Add => slots.write(journal, amounts, QuantityWrite::Add),
            _ => slots.each(|at, entity, id| {
                journal.spend(entity, id, amounts[at].get())?.map_err(|why| journal.declined(why))
            }),
        })
    }
}

#[derive(Clone, Copy)]
struct Slots<'a> {
    entities: &'a [Key],
    ids: &'a [Key],
    results: &'a [Cell<i64>],
}

// Each loop is a function of its own, where the compiler knows that a result cannot overwrite the state.
impl Slots<'_> {
    /// Brings the entities, and then their rows, into the cache. So short a loop keeps many more reads in flight than the
    /// work itself would.
    fn warm(self, State { entities, .. }: &State) {
        black_box(self.entities.iter().fold(0, |sum, &entity| sum ^ entities.warm(entity)));
        let cell = |(entity, id): (&Key, &Key)| {
            entities.get(entity.index())?.value.rows[QuantityDefinition::ROW].get(id.index())
        };
        black_box(self.entities.iter().zip(self.ids).filter_map(cell).fold(0, u64::wrapping_add));
    }

    #[inline(never)]
    fn read(self, journal: &Journal) -> Result<()> {
        self.each(|_, entity, id| journal.get::<QuantityDefinition>(entity, id))
    }

    #[inline(never)]
    fn write(self, journal: &mut Journal, amounts: &[Cell<i64>], write: impl Fn(i64) -> QuantityWrite) -> Result<()> {
        self.each(|at, entity, id| journal.write_quantity(entity, id, write(amounts[at].get())))
    }

    #[inline(always)]
    fn each(self, mut apply: impl FnMut(usize, Ref, Ref) -> Result<i64>) -> Result<()> {
        for (at, (&entity, &id)) in self.entities.iter().zip(self.ids).enumerate() {
            let value = apply(at, entity.into(), id.into()).map_err(|error| error.at_step(at))?;
            self.results.get(at).inspect(|result| result.set(value));
        }
        Ok(())
    }
}
