//! The state hash: a sum over entries, so it needs no sorting and cannot depend on the order of registration.
//!
//! It covers exactly what a save holds, less the game version and the reused names.
//! Its value is part of the format: keep it stable.

use multiversion::multiversion;
use smol_str::SmolStr;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::flags::set_flags;
use crate::names::digest;
use crate::storage::{Cells, Number, Paged, Roster};
use crate::{Result, Store, Value, World};

impl World {
    /// Equal for equal states, on every host. It is never negative, and is no defence against tampering.
    pub fn state_hash(self) -> Result<i64> {
        let state = &mut *self.lock()?;
        let mut sum = Sum::default();
        sum.sheet(Store::Ledger, &mut state.ledger.cells, state.ledger.catalog.ids.names(), &state.entities);
        let attributes = &mut state.attributes.sheet;
        sum.sheet(Store::Attributes, &mut attributes.cells, attributes.catalog.ids.names(), &state.entities);
        for (index, value) in set_flags(&state.flags.values) {
            sum.add(seed(Store::Flags, state.flags.keys.digest(index)), tagged(value));
        }
        let counters = &state.consumption.counters;
        for (id, counter) in counters.entries(state.consumption.catalog.ids.names()) {
            let seed = seed(Store::Consumption, digest(id)).wrapping_add(counter.started.into());
            sum.add(seed, [counter.accumulator.bits(), counter.smoothed.bits()]);
        }
        sum.add(seed(Store::Consumption, 0), [counters.phase.into(), 0]);
        if let Some(ticks) = counters.covered {
            sum.add(seed(Store::Consumption, 0), [ticks.into(), 1]);
        }
        for (name, text) in &state.unknown_sections {
            sum.add(seed(Store::World, digest(name)), [digest(text), 0]);
        }
        Ok((sum.0 >> 1).cast_signed())
    }
}

#[derive(Default)]
struct Sum(u64);

impl Sum {
    fn add(&mut self, seed: u64, words: [u64; 2]) {
        self.0 = self.0.wrapping_add(xxh3_64_with_seed(words.map(u64::to_le_bytes).as_flattened(), seed));
    }

    fn sheet<T: Number>(&mut self, store: Store, cells: &mut Cells<T>, ids: &[SmolStr], entities: &Roster) {
        let live = cells.live.columns_mut().map(|(at, values)| (&ids[at as usize], values));
        let kept = cells.kept.columns_mut().map(|(at, values)| (&cells.kept_ids[at as usize], values));
        for (id, values) in live.chain(kept) {
            let (seed, (array, map)) = (seed(store, digest(id)), values.bits());
            let cells = map.map(|(entity, value)| cell(seed, entities.digest(entity), value));
            self.0 = cells.fold(self.0.wrapping_add(paged(seed, entities.digests(), array)), u64::wrapping_add);
        }
    }
}

#[multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2"))]
fn paged(seed: u64, entities: &[u64], values: Paged<'_>) -> u64 {
    values.hash(entities, |entity, value| cell(seed, entity, value))
}

#[inline(always)]
fn cell(seed: u64, entity_digest: u64, value: u64) -> u64 {
    scramble(entity_digest.wrapping_add(seed) ^ value)
}

/// The finaliser of SplitMix64, with its published constants. No two inputs give one output, and vectors can do it.
#[inline(always)]
fn scramble(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ word >> 31
}

fn seed(store: Store, id_digest: u64) -> u64 {
    xxh3_64_with_seed(&id_digest.to_le_bytes(), store as u64)
}

fn tagged(flag: &Value) -> [u64; 2] {
    match flag {
        Value::None => [0, 0],
        Value::Bool(value) => [1, (*value).into()],
        Value::Int(value) => [2, value.bits()],
        Value::Float(value) => [3, value.bits()],
        Value::Text(value) => [4, digest(value)],
    }
}
