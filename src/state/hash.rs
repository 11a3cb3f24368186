//! The terms of the state hash. It is a sum over entries, so it needs no sorting and cannot depend on the order of
//! registration.
//!
//! It covers exactly what a save holds, less the game version. Its value is part of the format: keep it stable.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::base::Store;

pub(super) fn total(terms: impl Iterator<Item = u64>) -> u64 {
    terms.fold(0, u64::wrapping_add)
}

/// Stands for one id of one store.
pub(super) fn seed(store: Store, id_digest: u64) -> u64 {
    xxh3_64_with_seed(&id_digest.to_le_bytes(), store as u64)
}

pub(super) fn entry(seed: u64, words: [u64; 2]) -> u64 {
    xxh3_64_with_seed(words.map(u64::to_le_bytes).as_flattened(), seed)
}

/// The finaliser of SplitMix64, with its published constants. No two values of one cell give one term.
pub(super) fn cell(seed: u64, entity_digest: u64, bits: u64) -> u64 {
    let word = entity_digest.wrapping_add(seed) ^ bits;
    let word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ word >> 31
}
