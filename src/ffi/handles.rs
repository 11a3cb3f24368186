//! The handle types. Each is a checked, positive 64-bit number that is never reused; 0 is null.

use super::pointers::choose;
use crate::{Key, Result, Store, World};

/// Groups the worlds whose callbacks live in one piece of unloadable code.
pub type tally_host = u64;
/// The stores, with one lock, one change queue and one save.
pub type tally_world = u64;
pub type tally_snapshot = u64;
pub type tally_subscription = u64;
pub type tally_provider = u64;
/// A save or a load in the background.
pub type tally_task = u64;
/// Memory that the library lends until tally_buffer_free.
pub type tally_buffer = u64;
/// A resolved name, valid in one world. It outlives loads, rollbacks and resets.
pub type tally_key = u64;

/// One store, or with TALLY_STORE_WORLD all of them.
pub type tally_store = u32;

pub const TALLY_STORE_WORLD: tally_store = 0;
pub const TALLY_STORE_LEDGER: tally_store = 1;
pub const TALLY_STORE_FLAGS: tally_store = 2;
pub const TALLY_STORE_CONSUMPTION: tally_store = 3;
pub const TALLY_STORE_ATTRIBUTES: tally_store = 4;
/// The game's own.
pub const TALLY_STORE_SECTIONS: tally_store = 5;
pub const TALLY_STORE_EFFECTS: tally_store = 6;

pub(super) fn world_of(handle: tally_world) -> World {
    World(Key(handle))
}

pub(super) fn store_of(store: tally_store) -> Result<Store> {
    choose(&Store::ALL, store, "store")
}
