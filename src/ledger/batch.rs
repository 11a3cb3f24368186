//! One verb applied to many slots, given by keys, under one lock.

use std::cell::Cell;

use super::{Ledger, QuantityDefinition, QuantityWrite};
use crate::error::error;
use crate::storage::Sheet;
use crate::world::State;
use crate::{Key, Result, Store};

/// From this many entities, a slot picked at random is seldom in the processor's cache.
const BEYOND_CACHE: u32 = 16_384;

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
        let slots = Slots { entities, ids, amounts, results };
        let mut state = self.0.lock()?;
        if state.entities.span() >= BEYOND_CACHE {
            slots.fetch(&state);
        }
        let outcome = state.atomically(|state| match verb {
            BatchVerb::Get => slots.read(state),
            BatchVerb::Set => slots.write(state, QuantityWrite::Set),
            BatchVerb::Add => slots.write(state, QuantityWrite::Add),
            BatchVerb::Spend => {
                slots.each(|at, entity, id| Ok(state.spend(entity.into(), id.into(), amounts[at].get())??))
            }
        });
        state.ledger.trim();
        if outcome.is_ok() && verb != BatchVerb::Get {
            self.0.finish(state);
        }
        outcome
    }
}

#[derive(Clone, Copy)]
struct Slots<'a> {
    entities: &'a [Key],
    ids: &'a [Key],
    amounts: &'a [Cell<i64>],
    results: &'a [Cell<i64>],
}

// Each loop is a function of its own, where the compiler knows that a result cannot overwrite the state.
impl Slots<'_> {
    /// Brings the values into the cache. So short a loop keeps many more reads in flight than the work itself would.
    #[inline(never)]
    fn fetch(self, state: &State) {
        let values = self.pairs().map(|(entity, id)| state.ledger.cells.live.peek(id.index(), entity.index()));
        std::hint::black_box(values.fold(0, i64::wrapping_add));
    }

    #[inline(never)]
    fn read(self, state: &State) -> Result<()> {
        self.each(
            #[inline(always)]
            |_, entity, id| match are_live(state, entity, id) {
                true => Ok(state.ledger.read(id.index(), Some(entity.index()))),
                false => state.ledger.look_up(&state.entities, entity.into(), id.into()),
            },
        )
    }

    #[inline(never)]
    fn write(self, state: &mut State, write: impl Fn(i64) -> QuantityWrite) -> Result<()> {
        let journalled = |state: &mut State, at: usize| {
            state.write_quantity(self.entities[at].into(), self.ids[at].into(), write(self.amounts[at].get()))
        };
        if !self.pairs().all(|(entity, id)| are_live(state, entity, id))
            || self.may_be_heard(state)
            || state.events.answers_load()
        {
            return self.each(|at, _, _| journalled(state, at));
        }
        // With good keys and no events to queue, nothing can fail, so nothing need be undone.
        let mut done = 0;
        while done < self.entities.len() {
            done = self.write_touched(&mut state.ledger, done, &write);
            if done < self.entities.len() {
                self.give(done, journalled(state, done))?;
                done += 1;
            }
        }
        Ok(())
    }

    /// Goes on from `start`, and returns the position of the first slot that is untouched, or the end.
    #[inline(never)]
    fn write_touched(
        self,
        ledger: &mut Sheet<QuantityDefinition>,
        start: usize,
        write: impl Fn(i64) -> QuantityWrite,
    ) -> usize {
        let count = self.entities.len();
        let (ids, amounts) = (&self.ids[..count], &self.amounts[..count]);
        for at in start..count {
            let column = ids[at].index();
            let Some(cell) = ledger.cells.live.get_mut(column, self.entities[at].index()) else { return at };
            *cell = write(amounts[at].get()).apply(ledger.catalog.get(column), *cell);
            if let Some(result) = self.results.get(at) {
                result.set(*cell);
            }
        }
        count
    }

    /// The keys must be live.
    #[inline(never)]
    fn may_be_heard(self, State { events, entities, ledger, .. }: &mut State) -> bool {
        events.has_subscribers(Store::Ledger)
            && self.pairs().any(|(entity, id)| {
                events.may_hear(Store::Ledger, (&ledger.catalog.ids, id.index()), Some((entities, entity.index())))
            })
    }

    #[inline(always)]
    fn pairs(self) -> impl Iterator<Item = (Key, Key)> {
        self.entities.iter().copied().zip(self.ids.iter().copied())
    }

    #[inline(always)]
    fn each(self, mut apply: impl FnMut(usize, Key, Key) -> Result<i64>) -> Result<()> {
        for (at, (entity, id)) in self.pairs().enumerate() {
            self.give(at, apply(at, entity, id))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn give(self, at: usize, outcome: Result<i64>) -> Result<()> {
        let value = outcome.map_err(|error| error.at_step(at))?;
        if let Some(result) = self.results.get(at) {
            result.set(value);
        }
        Ok(())
    }
}

#[inline(always)]
fn are_live(state: &State, entity: Key, id: Key) -> bool {
    state.entities.holds(entity) && state.ledger.catalog.ids.holds(id)
}
