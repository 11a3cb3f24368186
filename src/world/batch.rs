//! One verb applied to many slots, given by keys, under one lock.

use std::cell::Cell;
use std::hint::black_box;
use std::ops::Deref;

use super::Ledger;
use crate::base::{Key, Result, error};
use crate::state::{Journal, State};
use crate::stores::{QuantityDefinition, QuantityWrite, Sheet};

/// From this many entities, one picked at random is seldom in the processor's cache.
const BEYOND_CACHE: usize = 8192;
/// How many slots are fetched at a time: few enough for their pages to stay mapped until they are used.
const RUN: usize = 256;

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
        if verb == BatchVerb::Get {
            return slots.read(&core.journal);
        }
        self.0.write_locked(core, |journal| match verb {
            BatchVerb::Set => slots.write(journal, amounts, QuantityWrite::Set),
            BatchVerb::Add => slots.write(journal, amounts, QuantityWrite::Add),
            _ => slots.each(journal, |journal, at, entity, id| {
                journal.spend(entity.into(), id.into(), amounts[at].get())?.map_err(|why| journal.declined(why))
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
    #[inline(never)]
    fn read(self, journal: &Journal) -> Result<()> {
        self.each(journal, |journal, _, entity, id| journal.get::<QuantityDefinition>(entity.into(), id.into()))
    }

    #[inline(never)]
    fn write(self, journal: &mut Journal, amounts: &[Cell<i64>], write: impl Fn(i64) -> QuantityWrite) -> Result<()> {
        self.each(journal, |journal, at, entity, id| {
            journal.write_quantity(entity.into(), id.into(), write(amounts[at].get()))
        })
    }

    #[inline(always)]
    fn each<J: Deref<Target = Journal>>(
        self,
        mut journal: J,
        mut apply: impl FnMut(&mut J, usize, Key, Key) -> Result<i64>,
    ) -> Result<()> {
        for (run, (entities, ids)) in self.entities.chunks(RUN).zip(self.ids.chunks(RUN)).enumerate() {
            if journal.state.entities.len() >= BEYOND_CACHE {
                warm(&journal.state, entities, ids);
            }
            for (at, (&entity, &id)) in (run * RUN..).zip(entities.iter().zip(ids)) {
                let value = apply(&mut journal, at, entity, id).map_err(|error| error.at_step(at))?;
                self.results.get(at).inspect(|result| result.set(value));
            }
        }
        Ok(())
    }
}

/// Brings the entities, and then their rows, into the cache. So short a loop keeps many more reads in flight than the
/// work itself would.
fn warm(State { entities: table, .. }: &State, entities: &[Key], ids: &[Key]) {
    black_box(entities.iter().fold(0, |sum, &entity| sum ^ table.warm(entity)));
    let row = |(entity, id): (&Key, &Key)| {
        Some(table.get(entity.index())?.value.rows[QuantityDefinition::ROW].warm(id.index()))
    };
    black_box(entities.iter().zip(ids).filter_map(row).fold(0, u64::wrapping_add));
}
