//! `TallyWorld`'s saves and snapshots.

use std::sync::Arc;

use godot::global::Error as Code;
use godot::prelude::*;
use tally::{LoadMode, LoadReport, Note, Result, SaveInfo, Store, World};

use crate::ffi::methods;
use crate::files;
use crate::integers::Exact;
use crate::names::Name;
use crate::outcome::{code_only, invalid, remember};
use crate::session::Session;
use crate::snapshot::TallySnapshot;
use crate::text::for_display;
use crate::world::TallyWorld;

const SECTIONS: [Store; 4] = [Store::Ledger, Store::Flags, Store::Consumption, Store::Attributes];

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

        /// Writes the save atomically, and keeps the previous one with `.bak` added to its name.
        fn save_to_file(world: World, path: GString) -> Result<()> {
            world.save_file(files::for_writing(&path)?)
        }

        /// Replaces the state with a save's, or with `merge` lays the save over it. Emits `reloaded`. On an error
        /// nothing changes.
        #[defaults(false)]
        fn load_from_string(session: Arc<Session>, text: GString, merge: bool) -> Result<()> {
            load_from_bytes(session, text.to_utf8_buffer(), merge)
        }

        /// `load_from_string`, for the bytes of a file.
        #[defaults(false)]
        fn load_from_bytes(session: Arc<Session>, bytes: PackedByteArray, merge: bool) -> Result<()> {
            keep_report(&session, session.world.load(Store::World, bytes.as_slice(), mode(merge)))
        }

        /// `load_from_string`, for a `user://`, `res://` or absolute path.
        #[defaults(false)]
        fn load_from_file(session: Arc<Session>, path: GString, merge: bool) -> Result<()> {
            let (world, mode) = (session.world, mode(merge));
            let from_pack = |bytes: &[u8]| world.load(Store::World, bytes, mode);
            keep_report(&session, files::read(&path, |path| world.load_file(path, mode), from_pack))
        }

        /// Like `load_from_string`, but logs nothing. `get_last_error_message` tells the cause of a failure.
        #[defaults(false)]
        fn try_load_from_string(session: Arc<Session>, text: GString, merge: bool) -> Result<Code> {
            code_only(load_from_string(session, text, merge))
        }

        /// Like `load_from_file`, but logs nothing. A missing file gives `ERR_FILE_NOT_FOUND`, a damaged one
        /// `ERR_FILE_CORRUPT`, and one in a newer format `ERR_FILE_UNRECOGNIZED`.
        #[defaults(false)]
        fn try_load_from_file(session: Arc<Session>, path: GString, merge: bool) -> Result<Code> {
            code_only(load_from_file(session, path, merge))
        }

        /// One store as JSON, for a game with a save system of its own. `store` is `"ledger"`, `"flags"`,
        /// `"consumption"` or `"attributes"`.
        fn save_section(world: World, store: Name) -> Result<GString> {
            Ok(world.save(section(&store)?)?.as_str().into())
        }

        /// Loads what `save_section` gave. The ledger then emits `changed` for each value that moved, with
        /// `CAUSE_LOAD`; for any other store the world emits `reloaded`.
        #[defaults(false)]
        fn load_section(session: Arc<Session>, store: Name, text: GString, merge: bool) -> Result<()> {
            let (world, bytes) = (session.writing_all()?, text.to_utf8_buffer());
            keep_report(&session, world.load(section(&store)?, bytes.as_slice(), mode(merge)))
        }

        /// What the latest load that has returned did: the save's `game_version`, the counts `loaded`, `clamped`,
        /// `renamed`, `superseded` and `kept_aside`, and `notes`. Empty if it failed.
        fn get_load_report(session: Arc<Session>) -> Result<VarDictionary> {
            Ok(session.last_load.lock().as_ref().map(write_report).unwrap_or_default())
        }

        /// Drops what loads kept aside for ids that are not defined, and returns how much that was.
        fn purge(world: World) -> Result<i64> {
            world.purge().map(|count| count as i64)
        }

        /// Makes later loads read an older save's entity `from` as `to`.
        fn rename_entity(world: World, from: Name, to: Name) -> Result<()> {
            world.rename_entity(from.text()?, to.text()?)
        }

        /// Makes later loads read an older save's flag `from` as `to`.
        fn rename_flag(world: World, from: Name, to: Name) -> Result<()> {
            world.rename_flag(from.text()?, to.text()?)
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

        /// A copy of the state in memory, for undo, quick-saves, and saving on another thread.
        fn snapshot(world: World) -> Result<Gd<TallySnapshot>> {
            world.snapshot().map(TallySnapshot::new)
        }

        /// Overwrites a snapshot with the present state, reusing its memory.
        fn capture(world: World, into: Option<Gd<TallySnapshot>>) -> Result<()> {
            required(into)?.bind().capture(world)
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

fn mode(merge: bool) -> LoadMode {
    if merge { LoadMode::Merge } else { LoadMode::Replace }
}

fn section(store: &Name) -> Result<Store> {
    let given = store.text()?;
    let found = SECTIONS.into_iter().find(|store| store.to_string() == given);
    found.ok_or_else(|| invalid(format_args!("'{given}' is not ledger, flags, consumption or attributes")))
}

fn required(snapshot: Option<Gd<TallySnapshot>>) -> Result<Gd<TallySnapshot>> {
    snapshot.ok_or_else(|| invalid("the snapshot is null"))
}

fn keep_report(session: &Session, loaded: Result<LoadReport>) -> Result<()> {
    let mut last_load = session.last_load.lock();
    *last_load = None;
    loaded.map(|report| *last_load = Some(report))
}

fn write_report(report: &LoadReport) -> VarDictionary {
    vdict! {
        "game_version" => report.game_version,
        "loaded" => report.loaded as i64,
        "clamped" => report.clamped as i64,
        "renamed" => report.renamed as i64,
        "superseded" => report.superseded as i64,
        "kept_aside" => report.kept_aside as i64,
        "notes" => &report.notes.iter().map(write_note).collect::<Array<_>>(),
    }
}

fn write_note(note: &Note) -> VarDictionary {
    vdict! {
        "kind" => &GString::from(&format!("{:?}", note.kind)).to_snake_case(),
        "store" => note.store.to_string(),
        "name" => &for_display(&note.name),
        "count" => note.count as i64,
        "message" => &for_display(&note.message),
    }
}
