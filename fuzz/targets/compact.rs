//! A compact save with right checksums either fails to load and changes nothing, or loads into a state that both
//! forms give back unchanged.
#![no_main]

#[path = "../../tests/core/support/compact.rs"]
mod compact;

use tally::{LoadMode, Store, World};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let world = World::new().unwrap();
    world.define_all(include_bytes!("../../tests/saves/format-1.definitions.json")).unwrap();
    world.flags().set("already here", true).unwrap();
    // The input serves as a document, and as a save whose body follows a label of the length that it states.
    let label = bytes.get(24).map_or(0, |&length| usize::from(length));
    for body in [&compact::pack(bytes), bytes.get(compact::BODY + label..).unwrap_or_default()] {
        let before = world.state_hash().unwrap();
        if world.load(Store::World, &compact::seal(2, body), LoadMode::Replace).is_err() {
            assert_eq!(world.state_hash().unwrap(), before);
            continue;
        }
        let hash = world.state_hash().unwrap();
        for save in [world.save_compact().unwrap(), world.save(Store::World).unwrap().into()] {
            world.load(Store::World, &save, LoadMode::Replace).unwrap();
            assert_eq!(world.state_hash().unwrap(), hash);
        }
    }
    world.destroy().unwrap();
});
