//! `TallyWorld`'s saves and snapshots.

pub mod kept_aside;
pub mod loads;
pub mod parts;
mod slot_headers;
pub mod slots;
pub mod snapshot;
pub mod task;

use tally::{SaveContents, SaveInfo};

use crate::convert::files;
use crate::convert::outcome::remember;
use crate::convert::values::mismatch;
use crate::prelude::*;
use crate::saves::slots::TallySlots;
use crate::saves::snapshot::{State, TallySnapshot};
use crate::saves::task::TallyTask;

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

        /// The game's own version number, which is written into saves. A load never changes it.
        fn get_game_version(world: World) -> Result<i64> {
            world.game_version()
        }

        /// Sets the number that `get_game_version` gives.
        fn set_game_version(world: World, version: i64) -> Result<()> {
            world.set_game_version(version)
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
        fn capture(world: World, into: State) -> Result<()> {
            // A handler that runs during the capture may use the snapshot, so it is not locked meanwhile.
            let mut state = into.lock().clone();
            world.capture(&mut state).map(|()| *into.lock() = state)
        }

        /// Returns to a snapshot of this world. Emits `reloaded`.
        fn rollback(world: World, snapshot: State) -> Result<()> {
            let state = snapshot.lock().clone();
            world.rollback(&state)
        }
    }
);

described!(info: SaveInfo => format_version, game_version);

pub fn describe_or_empty(info: Result<SaveInfo>) -> VarDictionary {
    info.and_then(|info| info.describe()).map_err(remember).unwrap_or_default()
}

pub fn diff(earlier: &Variant, later: &Variant, limit: usize) -> Result<Array<VarDictionary>> {
    let (earlier, later) = (read_save(earlier, SaveContents::read)?, read_save(later, SaveContents::read)?);
    describe_all(&earlier.diff(&later, limit).differences)
}

pub fn read_save<T>(save: &Variant, read: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    match save.get_type() {
        VariantType::PACKED_BYTE_ARRAY => read(save.to::<PackedByteArray>().as_slice()),
        VariantType::STRING | VariantType::STRING_NAME => read(save.stringify().to_utf8_buffer().as_slice()),
        _ => Err(mismatch("a save, as a string or bytes", save)),
    }
}
