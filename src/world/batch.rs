//! One verb applied to many slots, given by keys, under one lock.

use std::cell::Cell;

use super::Ledger;
use crate::base::{Key, Ref, Result, error};
use crate::stores::{QuantityDefinition, QuantityWrite};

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
        if verb == BatchVerb::Get {
            let journal = &self.0.lock()?.journal;
            return slots.each(|_, entity, id| journal.get::<QuantityDefinition>(entity, id));
        }
        let amount = |at: usize| amounts[at].get();
        self.0.write(|journal| match verb {
            BatchVerb::Set => {
                slots.each(|at, entity, id| journal.write_quantity(entity, id, QuantityWrite::Set(amount(at))))
            }
            BatchVerb::Add => {
                slots.each(|at, entity, id| journal.write_quantity(entity, id, QuantityWrite::Add(amount(at))))
            }
            _ => {
                slots.each(|at, entity, id| journal.spend(entity, id, amount(at))?.map_err(|why| journal.declined(why)))
            }
        })
    }
}

#[derive(Clone, Copy)]
struct Slots<'a> {
    entities: &'a [Key],
    ids: &'a [Key],
    results: &'a [Cell<i64>],
}

impl Slots<'_> {
    #[inline(always)]
    fn each(self, mut apply: impl FnMut(usize, Ref, Ref) -> Result<i64>) -> Result<()> {
        for (at, (&entity, &id)) in self.entities.iter().zip(self.ids).enumerate() {
            let value = apply(at, entity.into(), id.into()).map_err(|error| error.at_step(at))?;
            self.results.get(at).inspect(|result| result.set(value));
        }
        Ok(())
    }
}
