//! A save either fails to load and changes nothing, or gives a state that can be played, saved and loaded.

use std::sync::LazyLock;

use tally::{LoadMode, SaveContents, SaveInfo, Store, World};

/// Registering takes longer than most loads, so one world serves every input.
static WORLD: LazyLock<World> = LazyLock::new(|| {
    let world = World::new().unwrap();
    world.define_all(include_bytes!("../../../tests/saves/format-1.definitions.json")).unwrap();
    world.define_all(include_bytes!("../../seeds/definitions/game.jsonc")).unwrap();
    world
});

const START: &[u8] = br#"{"format":"tally","formatVersion":2,
    "ledger":{"schemaVersion":1,"entries":[{"entityId":"player","quantityId":"gold","value":1}]}}"#;

pub fn check(store: Store, save: &[u8]) {
    static AT_START: LazyLock<i64> = LazyLock::new(|| start_again(*WORLD));
    let (world, before) = (*WORLD, *AT_START);
    let mode = if save.len().is_multiple_of(2) { LoadMode::Replace } else { LoadMode::Merge };
    if world.load(store, save, mode).is_err() {
        return assert_eq!(world.state_hash(), Ok(before));
    }
    if store == Store::World {
        SaveInfo::read(save).unwrap();
        // A load passes over a slot's header, which may therefore be damaged.
        if let Ok(contents) = SaveContents::read(save) {
            assert_eq!(contents.diff(&contents, 0), Default::default());
        }
    }
    assert_survives(world);
    play(world);
    assert_survives(world);
    assert_eq!(start_again(world), before);
}

fn start_again(world: World) -> i64 {
    world.load(Store::World, START, LoadMode::Replace).unwrap();
    world.state_hash().unwrap()
}

/// Loading either form of the world's save leaves it as it is.
fn assert_survives(world: World) {
    let state = || (world.state_hash().unwrap(), world.save(Store::World).unwrap());
    let before = state();
    for save in [world.save_compact().unwrap(), before.1.clone().into()] {
        world.load(Store::World, &save, LoadMode::Replace).unwrap();
        assert_eq!(state(), before);
    }
}

/// Uses the times and counters that came from outside. A limit may refuse a call.
pub fn play(world: World) {
    world.effects().active(None).unwrap();
    let _ = world.advance(2.5, 7.0);
    let _ = world.effects().apply("player", "wage");
}
