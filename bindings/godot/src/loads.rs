//! `TallyWorld`'s loads.

use std::sync::Arc;

use godot::global::Error as Code;
use godot::prelude::*;
use tally::{LoadMode, LoadOptions, LoadReport, Note, Result, Store, World};

use crate::ffi::methods;
use crate::files;
use crate::integers::Exact;
use crate::names::Name;
use crate::outcome::{code_only, invalid};
use crate::session::Session;
use crate::task::{TallyTask, Work};
use crate::text::{self, for_display};
use crate::values::read_store;
use crate::world::TallyWorld;

pub const MERGE: i64 = 1;
pub const LATER_GAME: i64 = 2;
pub const BACKUP: i64 = 4;

methods!(
    impl TallyWorld {
        /// Replaces the state with a save's, and emits `reloaded`. On an error nothing changes. `flags` combines the
        /// `LOAD_` constants.
        #[defaults(0)]
        fn load_from_string(session: Arc<Session>, text: GString, flags: Exact<i64>) -> Result<()> {
            load_from_bytes(session, text.to_utf8_buffer(), flags)
        }

        /// `load_from_string`, for the bytes of a save in either form.
        #[defaults(0)]
        fn load_from_bytes(session: Arc<Session>, bytes: PackedByteArray, flags: Exact<i64>) -> Result<()> {
            let load = |options| session.world.load(Store::World, bytes.as_slice(), options);
            session.keep_report(read_flags(flags).and_then(load))
        }

        /// `load_from_bytes`, for a `user://`, `res://` or absolute path.
        #[defaults(0)]
        fn load_from_file(session: Arc<Session>, path: GString, flags: Exact<i64>) -> Result<()> {
            session.keep_report(read_flags(flags).and_then(|options| load_file(session.world, &path, options)))
        }

        /// Reads the file on another thread. The world changes on the main one, just before the task completes. A
        /// `res://` file is read there too.
        #[defaults(0)]
        fn load_from_file_async(session: Arc<Session>, path: GString, flags: Exact<i64>) -> Result<Gd<TallyTask>> {
            let begun = read_flags(flags).and_then(|options| begin_load_file(session.world, &path, options));
            Ok(TallyTask::loading("TallyWorld.load_from_file_async", session, begun))
        }

        /// Like `load_from_string`, but logs nothing. `get_last_error_message` tells the cause of a failure.
        #[defaults(0)]
        fn try_load_from_string(session: Arc<Session>, text: GString, flags: Exact<i64>) -> Result<Code> {
            code_only(load_from_string(session, text, flags))
        }

        /// Like `load_from_bytes`, but logs nothing.
        #[defaults(0)]
        fn try_load_from_bytes(session: Arc<Session>, bytes: PackedByteArray, flags: Exact<i64>) -> Result<Code> {
            code_only(load_from_bytes(session, bytes, flags))
        }

        /// Like `load_from_file`, but logs nothing. A missing file gives `ERR_FILE_NOT_FOUND`, a damaged one
        /// `ERR_FILE_CORRUPT`, and one of a newer format or a later game version `ERR_FILE_UNRECOGNIZED`.
        #[defaults(0)]
        fn try_load_from_file(session: Arc<Session>, path: GString, flags: Exact<i64>) -> Result<Code> {
            code_only(load_from_file(session, path, flags))
        }

        /// Loads what `save_section` gave. The ledger then emits `changed` for each value that moved, with
        /// `CAUSE_LOAD`; for any other store the world emits `reloaded`.
        #[defaults(0)]
        fn load_section(session: Arc<Session>, store: Name, text: GString, flags: Exact<i64>) -> Result<()> {
            let (world, bytes) = (session.writing_all()?, text.to_utf8_buffer());
            let load = |options| world.load(read_store(store.text()?)?, bytes.as_slice(), options);
            session.keep_report(read_flags(flags).and_then(load))
        }

        /// What the latest load that has ended did: the save's `game_version`, the counts `loaded`, `clamped`,
        /// `renamed`, `superseded` and `kept_aside`, and `notes`. Empty if it failed.
        fn get_load_report(session: Arc<Session>) -> Result<VarDictionary> {
            Ok(session.last_load.lock().as_ref().map(write_report).unwrap_or_default())
        }

        /// Makes later loads read an older save's entity `from` as `to`.
        fn rename_entity(world: World, from: Name, to: Name) -> Result<()> {
            world.rename_entity(from.text()?, to.text()?)
        }

        /// Makes later loads read an older save's flag `from` as `to`.
        fn rename_flag(world: World, from: Name, to: Name) -> Result<()> {
            world.rename_flag(from.text()?, to.text()?)
        }
    }
);

pub fn read_flags(flags: Exact<i64>) -> Result<LoadOptions> {
    let flags = flags.get()?;
    if flags & !(MERGE | LATER_GAME | BACKUP) != 0 {
        return Err(invalid(format_args!("{flags} is not a combination of TallyWorld's LOAD_ constants")));
    }
    let mode = if flags & MERGE == 0 { LoadMode::Replace } else { LoadMode::Merge };
    Ok(LoadOptions { mode, later_game: flags & LATER_GAME != 0, backup: flags & BACKUP != 0 })
}

fn load_file(world: World, path: &GString, options: LoadOptions) -> Result<LoadReport> {
    files::read(path, |path| world.load_file(path, options), |bytes| world.load(Store::World, bytes, options))
}

fn begin_load_file(world: World, path: &GString, options: LoadOptions) -> Result<Work> {
    let name = text::read(path)?;
    if files::is_in_project(&name) {
        return Ok(Work::OnMainThread(Box::new(move || load_file(world, &name.as_str().into(), options))));
    }
    world.begin_load_file(files::on_disk(path)?, options).map(Work::from)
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
