//! Any bytes either fail to load and change nothing, or load into a state that saves and loads unchanged.
#![no_main]

use tally::{LoadMode, SaveInfo, Store, World};

const DEFINITIONS: &[u8] = include_bytes!("../../tests/saves/format-1.definitions.json");
const STORES: [Store; 6] =
    [Store::World, Store::Ledger, Store::Flags, Store::Consumption, Store::Attributes, Store::Sections];

fn state(world: World) -> (String, i64) {
    (world.save(Store::World).unwrap(), world.state_hash().unwrap())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let world = World::new().unwrap();
    world.define_all(DEFINITIONS).unwrap();
    world.flags().set("already here", true).unwrap();
    let mode = if bytes.len().is_multiple_of(2) { LoadMode::Replace } else { LoadMode::Merge };
    let mut before = state(world);
    for store in STORES {
        if world.load(store, bytes, mode).is_ok() {
            assert!(store != Store::World || SaveInfo::read(bytes).is_ok());
            before = state(world);
            world.load(Store::World, before.0.as_bytes(), LoadMode::Replace).unwrap();
        }
    }
    assert_eq!(state(world), before);
    world.destroy().unwrap();
});
