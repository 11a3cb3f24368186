//! `TallyWorld`'s saves and snapshots.

use std::sync::Arc;

use godot::prelude::*;
use tally::{Result, SaveInfo, Store, World};

use crate::ffi::methods;
use crate::files;
use crate::integers::Exact;
use crate::names::Name;
use crate::outcome::remember;
use crate::session::Session;
use crate::slots::TallySlots;
use crate::snapshot::{TallySnapshot, required};
use crate::task::TallyTask;
use crate::values::read_store;
use crate::world::TallyWorld;

methods!(
    impl TallyWorld {
        /// The whole state, as JSON.
        fn save_to_string(world: World) -> Result<GString> {
            Ok(world.save(Store::World)?.as_str().into())
        }

        /// The whole state, as JSON in UTF-8.
        fn save_to_bytes(world: World) -> Result<PackedByteArray> {
            Ok(world.save(Store::World)?.as_bytes().into())
        }

        /// The whole state in the compact form, which is many times smaller and faster than JSON, and has a checksum.
        /// `load_from_bytes` reads it.
        fn save_compact(world: World) -> Result<PackedByteArray> {
            Ok(world.save_compact()?.as_slice().into())
        }

        /// Writes the save atomically, and keeps the previous one with `.bak` added to its name. A path that ends in
        /// `.tally` gets the compact form, and any other JSON.
        fn save_to_file(world: World, path: GString) -> Result<()> {
            world.save_file(files::for_writing(&path)?)
        }

        /// Captures the state now, and does the rest of `save_to_file` on another thread.
        fn save_to_file_async(session: Arc<Session>, path: GString) -> Result<Gd<TallyTask>> {
            let begun = files::for_writing(&path).and_then(|path| session.world.begin_save_file(path));
            Ok(TallyTask::saving("TallyWorld.save_to_file_async", session, begun))
        }

        /// The world's save slots in a folder, which the first save creates.
        fn open_slots(session: Arc<Session>, folder: GString) -> Result<Gd<TallySlots>> {
            TallySlots::new(session, &folder)
        }

        /// One store as JSON, for a game with a save system of its own. `store` is the name of its property, such as
        /// `"ledger"`.
        fn save_section(world: World, store: Name) -> Result<GString> {
            Ok(world.save(read_store(store.text()?)?)?.as_str().into())
        }

        /// The game's own version number, which is written into saves. A load never changes it.
        fn get_game_version(world: World) -> Result<i64> {
            world.game_version()
        }

        /// Sets the number that `get_game_version` gives.
        fn set_game_version(world: World, version: Exact<i64>) -> Result<()> {
            world.set_game_version(version.get()?)
        }

        /// A number that is equal for equal states, in every engine and on every platform.
        fn get_state_hash(world: World) -> Result<i64> {
            world.state_hash()
        }

        /// The state as it is now, for undo and quick-saves. It shares its memory with the world.
        fn snapshot(world: World) -> Result<Gd<TallySnapshot>> {
            world.snapshot().map(TallySnapshot::new)
        }

        /// Overwrites a snapshot with the present state.
        fn capture(world: World, into: Option<Gd<TallySnapshot>>) -> Result<()> {
            let into = required(into)?;
            let mut state = into.bind().state();
            world.capture(&mut state).map(|()| into.bind().replace(state))
        }

        /// Returns to a snapshot of this world. Emits `reloaded`.
        fn rollback(world: World, snapshot: Option<Gd<TallySnapshot>>) -> Result<()> {
            let state = required(snapshot)?.bind().state();
            world.rollback(&state)
        }
    }
);

pub fn write_info(info: Result<SaveInfo>) -> VarDictionary {
    let write =
        |info: SaveInfo| vdict! { "format_version" => info.format_version, "game_version" => info.game_version };
    info.map_err(remember).map(write).unwrap_or_default()
}
